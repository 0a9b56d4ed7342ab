# shellcheck shell=bash
# Describes a job to the runner, and hands this process over to it. src/flags.rs reads the flags.
#
# The flags are one flat list of NAME=VALUE. `problem=` starts a problem, `program=ROLE` starts a
# program, and the flags after each of these describe it:
#
#   judge cache=... problem= folder=/round/a time-limit=2000 program=solution source=... language=c

FLAGS=()

# run_job JOB: on the chosen problems.
run_job() {
    local job=$1 problem runner
    flag harness "$HARNESS"
    flag cache "$CACHE"
    flag extension "${EXTENSIONS[@]}"
    flag other-extension "${OTHER_EXTENSIONS[@]}"
    describe_non_data
    describe_command_line

    for problem in ${CHOSEN[@]+"${CHOSEN[@]}"}; do
        FLAGS+=(problem=)
        if has_several_problems && describe_refusal "$problem"; then continue; fi
        load_settings "$problem"
        describe_problem "$job"
        describe_programs "$job"
    done

    runner=$(find_runner) || exit 2
    exec_with_users_variables "$runner" "$job" "${FLAGS[@]}"
}

# flag NAME VALUE...: adds a flag for each value that is not empty.
flag() {
    local name=$1 value
    shift
    for value; do
        if [[ -n $value ]]; then
            FLAGS+=("$name=$value")
        fi
    done
}

has_several_problems() {
    ((${#CHOSEN[@]} > 1))
}

# The files that a problem's tools get no copy of. They change during a contest, and a generated case
# would then be made again for nothing.
describe_non_data() {
    local extension
    flag not-data settings.txt generated.txt Cargo.toml Cargo.lock "${EDITORS_FILES[@]}"
    for extension in "${EXTENSIONS[@]}"; do
        if is_among "$extension" "${SCRIPT_EXTENSIONS[@]}"; then
            # A tool may start any other script.
            flag not-data "main.$extension" "check.$extension"
        else
            flag not-data "*.$extension"
        fi
    done
}

describe_command_line() {
    local name word
    if [[ -n $IS_WHOLE_SUITE ]]; then
        flag cargo-test "$ROOT"
    fi
    flag cases ${CASES_FOLDERS[@]+"${CASES_FOLDERS[@]}"}
    for name in ${NAMES[@]+"${NAMES[@]}"}; do
        FLAGS+=("case=$name")
    done

    # The command that judges one case again. The runner puts the case's name in the empty word.
    for word in "$SELF" ${PROBLEM_WORD[@]+"${PROBLEM_WORD[@]}"} '' \
        ${REPLAY_OPTIONS[@]+"${REPLAY_OPTIONS[@]}"}; do
        FLAGS+=("replay=$word")
    done
}

# describe_refusal FOLDER: fails if the problem's settings load well. A mistake in one of several
# problems must not end the run, so the settings are tried in a subshell, and the runner reports
# the mistake.
describe_refusal() {
    local problem=$1 message
    if message=$(load_settings "$problem" 2>&1); then return 1; fi
    flag refusal "${message#run_tests.sh: }"
    flag folder "$problem"
}

# describe_problem JOB
describe_problem() {
    local job=$1
    if [[ $job == stress && -n $IS_STARTED && -n $GENERATOR ]] && ! is_edited "$GENERATOR"; then
        echo "note: ${GENERATOR##*/} is the template's, so its inputs may not fit this problem"
    fi

    if [[ -z $IS_STARTED ]] && has_several_problems; then
        flag fault "${FOLDER#"$PWD"/} is not started"
    elif [[ -n $MISSING_INTERACTOR ]]; then
        local file=${DATA#"$PWD"/}/$MISSING_INTERACTOR
        local example="\"Interactors\" in $ROOT/docs/problems.md has an example"
        flag fault "it needs an interactor: write $file.rs or $file.py"$'\n'"$example"
    fi

    flag folder "$FOLDER"
    if [[ -n $IS_LOOSE ]]; then
        flag loose "$OPTION_SOLUTION"
    fi
    flag data "$DATA"
    # A problem is interactive even before its interactor is written.
    flag interactive "${SETTING_INTERACTOR:-$MISSING_INTERACTOR}"
    describe_settings
}

describe_settings() {
    local row setting
    for row in "${!ROW_NAME[@]}"; do
        setting=SETTING_${ROW_VARIABLE[row]}
        [[ -n ${!setting} ]] || continue
        if has_use "$row" runner; then
            flag "${ROW_NAME[row]}" "${!setting}"
        elif has_use "$row" variable; then
            describe_compiler_flags "${ROW_NAME[row]}" "${!setting}"
        fi
    done
}

# describe_compiler_flags VARIABLE FLAGS: the problem's own flags come after the flags in the user's
# environment, so that the problem's win.
describe_compiler_flags() {
    local variable=$1 flags=$2
    local users_flags=${!variable:-}
    if [[ -n $users_flags ]]; then
        flags="$users_flags $flags"
    fi
    flag variable "$variable=$flags"
}

# describe_programs JOB: the solution comes first. The runner builds only the programs that it needs.
describe_programs() {
    local job=$1
    case $job in
        add) ;;
        run)
            program solution "${MAINS[0]}"
            ;;
        bundle)
            describe_solution "${MAINS[0]}"
            flag bundle "$WORK/bundle.rs"
            describe_judging_tools
            ;;
        stress)
            program solution "${MAINS[0]}"
            describe_all_tools
            ;;
        bench)
            program solution "$MAIN"
            program solution "$OPTION_SOLUTION"
            describe_all_tools
            ;;
        judge)
            describe_solutions
            describe_all_tools
            ;;
    esac
}

describe_judging_tools() {
    program checker "$SETTING_CHECKER"
    program interactor "$SETTING_INTERACTOR"
}

describe_all_tools() {
    local index
    describe_judging_tools
    program generator "$GENERATOR"
    for ((index = 0; index < ${#REFERENCES[@]}; index++)); do
        program reference "${REFERENCES[index]}"
        flag up-to "${REFERENCE_SIZES[index]}"
    done
}

# program ROLE SOURCE: adds nothing if SOURCE is empty. An executable gets no language.
program() {
    local role=$1 source=$2 index
    [[ -n $source ]] || return 0
    flag program "$role"
    flag source "$source"
    for index in "${!EXTENSIONS[@]}"; do
        if [[ $source == *."${EXTENSIONS[index]}" ]]; then
            flag language "${LANGUAGE_OF_EXTENSION[index]}"
        fi
    done
}

# The main files, and then the problem's second solutions and its wrong solutions.
describe_solutions() {
    local source
    for source in "${MAINS[@]}"; do
        describe_solution "$source"
    done

    if [[ -n $OPTION_SOLUTION ]] || has_cases_option; then return; fi
    for source in "$FOLDER"/src/bin/*.rs; do
        if [[ -f $source ]]; then
            describe_solution "$source"
        fi
    done

    # The wrong solutions test the problem's own cases, compared in the problem's own way.
    if is_comparison_given; then return; fi
    for source in "$DATA"/wrong/*; do
        if is_program "$source"; then
            program wrong "$source"
        fi
    done
}

# describe_solution SOURCE: with the cases that settings.txt limits it to.
describe_solution() {
    local source=$1 index
    program solution "$source"

    # If the user picks both the solution and the cases, all of those cases run.
    if [[ -n $OPTION_SOLUTION ]] && has_picked_cases; then return; fi
    for ((index = 0; index < ${#LIMITED_SOLUTIONS[@]}; index++)); do
        if [[ $source -ef ${LIMITED_SOLUTIONS[index]} ]]; then
            FLAGS+=("only=${LIMITED_TO[index]}")
        fi
    done
}
