#!/usr/bin/env bash
# A local judge. docs/contest.md is its manual, and its parts are in testdata/harness/.
# All of it must run on bash 3.2 with BSD tools, as stock macOS has them.

# `sh run_tests.sh` may start another shell than bash.
if [ -z "${BASH_VERSION:-}" ]; then
    exec bash "$0" "$@"
fi

# This is saved before any variable changes, for exec_with_users_variables.
USERS_VARIABLES=$(export -p)
set -u
# With CDPATH, cd could go to another folder of the same name, and print its path.
unset CDPATH

usage() {
    cat <<'END'
usage: run_tests.sh [PROBLEM... | PROBLEM CASE...]  judge them, or what is here
  PROBLEM --add [NAME] | --run        paste a case | run on stdin
  PROBLEM --stress                    find a wrong answer, overflow or slow case
  PROBLEM --bundle [--strip]          print a Rust solution as one (small) file
  --bench [PROBLEM [CASE...]]         median time and memory on the large cases
  --init                              make problem-template/, for you to edit
  --new NAME... | --listen [--keep] [--port N]   start problems
  --snippet [NAME...]                 list the snippets, or print some
PROBLEM is a problem's name or letter, a round's folder, or a source file.
CASE is a case's name, a pattern, or an input file.
  --solution FILE, --cases DIR        judge this source file or executable
  --time-limit MS (2000), --memory-limit MB (256), --output-limit MB (64)
  --tokens, --ignore-case             ignore spacing | ignore letter case
  --float EPS, --exact                allow this tolerance | compare bytes
  --no-answer                         allow cases with no expected output
  --checker FILE, --interactor FILE   testlib-style programs
  --input-file NAME, --output-file NAME   in place of stdin and stdout
  --debug                             check overflows and indexes
  -v, --verbose                       show every case in full
  --edition YEAR, --template FILE     Rust's edition | a new problem's main.rs
for --stress: --seconds N (10), --seed N, --size N (the largest),
              --generator FILE, --reference FILE
Exit status: 0 if something ran and all passed, 1 if not, 2 for a wrong command.
docs/contest.md and docs/problems.md have the rest.
END
}

# Sets ROOT to this file's real folder. The file may be reached through links, say from a folder on
# PATH.
locate_root() {
    local script=${BASH_SOURCE[0]} target
    if [[ $script != */* ]]; then
        script=./$script
    fi
    while [[ -L $script ]]; do
        target=$(readlink -- "$script")
        if [[ $target == /* ]]; then
            script=$target
        else
            script=${script%/*}/$target
        fi
    done
    ROOT=$(cd -P -- "${script%/*}/" && pwd) || exit 2
}

locate_root
HARNESS=$ROOT/testdata/harness
CACHE=$ROOT/target/run_tests

# How the user calls this script, for the commands that it suggests. On PATH, its name is enough.
SELF=$0
if [[ $(type -P -- "${SELF##*/}") == "$SELF" ]]; then
    SELF=${SELF##*/}
fi

# Paths are compared as text, so PWD must have its links resolved, as ROOT has.
cd -P . || exit 2

# shellcheck source-path=testdata/harness/shell
{
    source "$ROOT/testdata/harness/shell/common.sh"
    source "$ROOT/testdata/harness/shell/compile.sh"
    source "$ROOT/testdata/harness/shell/programs.sh"
    source "$ROOT/testdata/harness/shell/solutions.sh"
    source "$ROOT/testdata/harness/shell/tools.sh"
    source "$ROOT/testdata/harness/shell/values.sh"
    source "$ROOT/testdata/harness/shell/settings.sh"
    source "$ROOT/testdata/harness/shell/options.sh"
    source "$ROOT/testdata/harness/shell/problems.sh"
    source "$ROOT/testdata/harness/shell/choose.sh"
    source "$ROOT/testdata/harness/shell/short_names.sh"
    source "$ROOT/testdata/harness/shell/advice.sh"
    source "$ROOT/testdata/harness/shell/settings_file.sh"
    source "$ROOT/testdata/harness/shell/bootstrap.sh"
    source "$ROOT/testdata/harness/shell/job.sh"
    source "$ROOT/testdata/harness/shell/new.sh"
    source "$ROOT/testdata/harness/shell/template.sh"
    source "$ROOT/testdata/harness/shell/workspace.sh"
    source "$ROOT/testdata/harness/shell/listen.sh"
    source "$ROOT/testdata/harness/shell/read_rust.sh"
    source "$ROOT/testdata/harness/shell/library.sh"
    source "$ROOT/testdata/harness/shell/snippet.sh"
    source "$ROOT/testdata/harness/shell/bundle.sh"
}

parse_options "$@"
# Under `set -u`, bash 3.2 takes an empty array for an unset one. So every part of this script
# writes ${NAMES[@]+"${NAMES[@]}"} in place of "${NAMES[@]}" if the array may be empty.
case $MODE in
    help) usage ;;
    snippet) snippet ${NAMES[@]+"${NAMES[@]}"} ;;
    init) init ;;
    new) new_problems ${NAMES[@]+"${NAMES[@]}"} ;;
    listen)
        make_work_folder
        listen
        ;;
    bundle) bundle ;;
    *) run_job "$MODE" ;;
esac
