# shellcheck shell=bash
# What a problem is, and which problems the command line names.
#
# A problem is known by its FOLDER, and has a solution, MAIN, and a data folder, DATA. In a contest
# folder DATA is FOLDER/testdata. For this repository's own problems it is testdata/NAME.
# shellcheck disable=SC2034

# The folders of the problems that the command is for, and the word that named each after the first.
CHOSEN=() CHOSEN_BY=('')
OWN_PROBLEMS=()
# IS_LOOSE is set if a file of no problem stands in place of PROBLEM.
IS_LOOSE='' IS_WHOLE_SUITE=''

# open_problem FOLDER, which may be empty.
open_problem() {
    FOLDER=$1 MAIN='' DATA=${1:+$1/testdata}
    [[ -n $1 ]] || return 0
    find_solution "$1"
    if [[ ${1%/*} == "$ROOT" && -d $ROOT/testdata/${1##*/} ]]; then DATA=$ROOT/testdata/${1##*/}; fi
}

# find_solution FOLDER: sets MAIN.
find_solution() {
    for MAIN in "$1"/{src/main.rs,main.rs,main.cpp,main.py}; do
        [[ -f $MAIN ]] && return
    done
    return 1
}

# find_contest FOLDER: sets CONTEST to the nearest folder at or above it that has problem-template/.
# The search does not leave this repository, so a clone inside a contest folder works as any other.
find_contest() {
    CONTEST=$1
    until [[ -z $CONTEST || -d $CONTEST/problem-template ]]; do
        if [[ $CONTEST == "$ROOT" ]]; then CONTEST=; else CONTEST=${CONTEST%/*}; fi
    done
    [[ -n $CONTEST ]]
}

# is_contest_problem FOLDER, with its links resolved.
is_contest_problem() {
    [[ $1 != */src && $1 != "$ROOT" ]] && { find_solution "$1" || [[ -d $1/testdata ]]; } && find_contest "${1%/*}"
}

# choose_problems WORD...: fills CHOSEN, and leaves the words that may be cases in NAMES.
choose_problems() {
    local folder
    for folder in "$ROOT"/testdata/*; do
        if [[ -d $folder && -f $ROOT/${folder##*/}/src/main.rs ]]; then OWN_PROBLEMS+=("$ROOT/${folder##*/}"); fi
    done
    if (($#)) && { find_problem "$1" || choose_file "$1"; }; then
        CHOSEN=("$FOUND") REPLAY=("$SELF" "$1" '' ${REPLAY[@]+"${REPLAY[@]}"})
        [[ $SOLUTION -ef $1 || ($MODE != judge && $MODE != bench) ]] || choose_more "${@:2}"
        shift
    elif find_problem_around "$PWD"; then
        CHOSEN=("$FOUND") REPLAY=("$SELF" '' ${REPLAY[@]+"${REPLAY[@]}"})
    elif [[ -n $SOLUTION ]] && ((${#CASES_FOLDERS[@]})) && [[ $MODE == judge || $MODE == bench ]]; then
        CHOSEN=('')
    elif (($#)); then
        refuse_name "$1"
    elif [[ $MODE != judge && $MODE != bench ]]; then
        die "--$MODE needs a PROBLEM or a FILE"
    elif [[ -n $SOLUTION ]] || ((${#CASES_FOLDERS[@]})); then
        die "name a PROBLEM, or give both --solution and --cases"
    else
        choose_all
        [[ -n $IS_WHOLE_SUITE ]] || ((${#CHOSEN[@]})) || die "there is no problem in this folder; --new or --listen makes one"
    fi
    NAMES=("$@")
}

# choose_more WORD...: the runner drops a problem whose word also names a case of the first.
choose_more() {
    local word
    for word; do
        if [[ -d $word || -d $ROOT/$word ]] && find_problem "$word"; then CHOSEN+=("$FOUND") CHOSEN_BY+=("$word"); fi
    done
}

# In a contest folder, the problems in the current folder. Elsewhere, this repository's.
choose_all() {
    local folder
    if find_contest "$PWD" && [[ $PWD != "$ROOT" ]]; then
        for folder in "$PWD"/*; do
            if [[ $folder != */problem-template ]] && is_contest_problem "$folder"; then CHOSEN+=("$folder"); fi
        done
    else
        CHOSEN=(${OWN_PROBLEMS[@]+"${OWN_PROBLEMS[@]}"})
        if [[ $MODE == judge ]]; then IS_WHOLE_SUITE=yes; fi
    fi
}

# find_problem WORD: sets FOUND, given a path to a problem's folder, or the name of one of our own.
find_problem() {
    [[ -d $1 ]] && FOUND=$(cd -P -- "$(absolute "$1")" 2>/dev/null && pwd) && is_contest_problem "$FOUND" && return
    for FOUND in ${OWN_PROBLEMS[@]+"${OWN_PROBLEMS[@]}"}; do
        [[ ${1%/} == "${FOUND##*/}" || $1 -ef $FOUND || $1 -ef $ROOT/testdata/${FOUND##*/} ]] && return
    done
    FOUND=
    return 1
}

# find_problem_around FOLDER: sets FOUND to the contest problem that the folder is in.
find_problem_around() {
    FOUND=$1
    until [[ -z $FOUND ]] || is_contest_problem "$FOUND"; do FOUND=${FOUND%/*}; done
    [[ -n $FOUND ]]
}

# choose_file WORD: sets SOLUTION, and FOUND if the file is in a problem's folders.
choose_file() {
    local folder
    # Some disks call every file executable. An input is a case, and so is any word beside these two options.
    is_program "$1" && [[ $1 != *.in && $1 != *.txt ]] || return 1
    [[ -z $SOLUTION || ${#CASES_FOLDERS[@]} == 0 ]] || return 1
    [[ -z $SOLUTION ]] || { is_source "$1" && die "$1 and --solution both name a solution"; } || return 1
    SOLUTION=$(absolute "$1")
    folder=${SOLUTION%/*}/.
    until find_problem "$folder" || [[ $folder -ef $folder/.. || ! -d $folder ]]; do folder+=/..; done
    # With no data folder, its cases may be beside it.
    open_problem "$FOUND"
    [[ -d $DATA ]] || FOUND='' IS_LOOSE=yes
}

refuse_name() {
    local hint='' which=problems names
    if [[ -d $1 || ($1 == *.in && -f $1) ]]; then hint=' (for your own cases, use --cases FOLDER)'; fi
    choose_all
    if ((${#CHOSEN[@]} > 5)); then which=nearest; fi
    names=$(printf '%s\n' ${CHOSEN[@]+"${CHOSEN[@]##*/}"} | with_edit_distance "$1" | sort -n | head -n 5 | cut -f 2 | paste -s -d ' ' -)
    die "there is no problem '$1'$hint; the $which are: ${names:-none}"
}

# with_edit_distance WORD: puts before each line its distance from the word, ignoring letter case.
with_edit_distance() {
    WORD=$1 LC_ALL=C awk '
        function least(a, b) { return a < b ? a : b }
        {
            a = tolower($0); b = tolower(ENVIRON["WORD"])
            for (i = 0; i <= length(a); i++)
                for (j = 0; j <= length(b); j++)
                    d[i, j] = !i || !j ? i + j : least(least(d[i - 1, j], d[i, j - 1]) + 1, d[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)))
            print d[length(a), length(b)] "\t" $0
        }'
}
