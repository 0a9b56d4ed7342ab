# shellcheck shell=bash
# Describes a job to the runner, and hands this process over to it. src/flags.rs reads the flags.

FLAGS=()

# run_job JOB: on the chosen problems.
run_job() {
    local index runner
    flag harness "$HARNESS"
    flag cache "$CACHE"
    flag extension "${EXTENSIONS[@]}"
    flag other-extension "${OTHER_EXTENSIONS[@]}"
    describe_non_data
    flag cargo-test "${IS_WHOLE_SUITE:+$ROOT}"
    flag cases ${CASES_FOLDERS[@]+"${CASES_FOLDERS[@]}"}
    FLAGS+=(${NAMES[@]+"${NAMES[@]/#/case=}"} "${REPLAY[@]/#/replay=}")
    for ((index = 0; index < ${#CHOSEN[@]}; index++)); do
        FLAGS+=(problem=)
        if is_refused "$index"; then continue; fi
        load_settings "${CHOSEN[index]}"
        describe_problem "$1"
        describe_programs "$1"
    done
    runner=$(find_runner) || exit 2
    exec_with_users_variables "$runner" "$1" "${FLAGS[@]}"
}

# The files that a problem's tools get no copy of. They change during a contest, and a generated case
# would then be made again for nothing.
describe_non_data() {
    local extension
    flag not-data settings.txt generated.txt Cargo.toml Cargo.lock "${EDITORS_FILES[@]}"
    for extension in "${EXTENSIONS[@]}"; do
        if has_extension ".$extension" "${SCRIPT_EXTENSIONS[@]}"; then
            # A tool may start any other script.
            flag not-data "main.$extension" "check.$extension"
        else
            flag not-data "*.$extension"
        fi
    done
}

# is_refused INDEX: one of several problems must not end the run, so the runner reports its mistake.
is_refused() {
    local problem=${CHOSEN[$1]} refusal
    ((${#CHOSEN[@]} > 1)) || return 1
    if refusal=$(load_settings "$problem" 2>&1); then return 1; fi
    flag refusal "${refusal#run_tests.sh: }"
    flag folder "$problem"
}

# flag NAME VALUE...: adds a flag for each value that is not empty.
flag() {
    local value
    for value in "${@:2}"; do
        if [[ -n $value ]]; then FLAGS+=("$1=$value"); fi
    done
}

# describe_problem JOB
describe_problem() {
    if [[ $1 == stress && -n $IS_STARTED && -n $GENERATOR ]] && ! is_edited "$GENERATOR"; then
        echo "note: ${GENERATOR##*/} is the template's, so its inputs may not fit this problem"
    fi
    if [[ -z $IS_STARTED ]] && ((${#CHOSEN[@]} > 1)); then
        flag fault "${FOLDER#"$PWD"/} is not started"
    elif [[ -n $MISSING_INTERACTOR ]]; then
        flag fault "it needs an interactor: write ${DATA#"$PWD"/}/$MISSING_INTERACTOR.rs or .py"
    fi
    flag folder "$FOLDER"
    flag loose "${IS_LOOSE:+$OPTION_SOLUTION}"
    flag data "$DATA"
    flag interactive "$SETTING_INTERACTOR$MISSING_INTERACTOR"
    describe_settings
}

describe_settings() {
    local row name setting
    for row in "${!ROW_NAME[@]}"; do
        name=${ROW_NAME[row]}
        setting=SETTING_${ROW_VARIABLE[row]}
        if [[ ${ROW_USES[row]} == *runner* ]]; then
            flag "$name" "${!setting}"
        elif [[ ${ROW_USES[row]} == *variable* && -n ${!setting} ]]; then
            # The problem's own flags come last, so they win.
            flag variable "$name=${!name:+${!name} }${!setting}"
        fi
    done
}

# describe_programs JOB: the solution comes first. The runner builds only the ones that it needs.
describe_programs() {
    local index
    case $1 in
        add) return ;;
        run) program solution "${MAINS[0]}"; return ;;
        stress) program solution "${MAINS[0]}" ;;
        bench) program solution "$MAIN"; program solution "$OPTION_SOLUTION" ;;
        judge) describe_solutions ;;
        bundle) describe_solution "${MAINS[0]}"; flag bundle "$WORK/bundle.rs" ;;
    esac
    program checker "$SETTING_CHECKER"
    program interactor "$SETTING_INTERACTOR"
    [[ $1 != bundle ]] || return 0
    program generator "$GENERATOR"
    for ((index = 0; index < ${#REFERENCES[@]}; index++)); do
        program reference "${REFERENCES[index]}"
        flag up-to "${REFERENCE_SIZES[index]}"
    done
}

# program ROLE SOURCE, which may be empty.
program() {
    local index
    [[ -n $2 ]] || return 0
    FLAGS+=("program=$1" "source=$2")
    for index in "${!EXTENSIONS[@]}"; do
        [[ $2 != *."${EXTENSIONS[index]}" ]] || flag language "${LANGUAGE_OF_EXTENSION[index]}"
    done
}

describe_solutions() {
    local source
    for source in "${MAINS[@]}"; do describe_solution "$source"; done
    [[ -z $OPTION_SOLUTION && ${#CASES_FOLDERS[@]} == 0 ]] || return 0
    for source in "$FOLDER"/src/bin/*.rs; do
        if [[ -f $source ]]; then describe_solution "$source"; fi
    done
    # The wrong solutions test the problem's own cases, compared in the problem's own way.
    if is_comparison_given; then return; fi
    for source in "$DATA"/wrong/*; do
        if is_program "$source"; then program wrong "$source"; fi
    done
}

describe_solution() {
    local index
    program solution "$1"
    # If the user picks both the solution and the cases, all of those cases run.
    [[ -z $OPTION_SOLUTION ]] || ((${#NAMES[@]} + ${#CASES_FOLDERS[@]} == 0)) || return 0
    for ((index = 0; index < ${#LIMITED_SOLUTIONS[@]}; index++)); do
        if [[ $1 -ef ${LIMITED_SOLUTIONS[index]} ]]; then FLAGS+=("only=${LIMITED_TO[index]}"); fi
    done
}
