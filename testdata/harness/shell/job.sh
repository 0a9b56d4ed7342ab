# shellcheck shell=bash
# Describes a job to the runner, and hands this process over to it. src/flags.rs reads the flags.

FLAGS=()

# run_job JOB: on the chosen problems. An empty one stands for a file that belongs to no problem.
run_job() {
    local job=$1 index runner
    flag harness "$HARNESS"; flag cache "$CACHE"; flag cargo-test "${IS_WHOLE_SUITE:+$ROOT}"
    flag verbose "$VERBOSE"; flag seconds "$STRESS_SECONDS"; flag seed "$STRESS_SEED"; flag size "$STRESS_SIZE"
    flag cases ${CASES_FOLDERS[@]+"${CASES_FOLDERS[@]}"}
    FLAGS+=(${NAMES[@]+"${NAMES[@]/#/case=}"} ${REPLAY[@]+"${REPLAY[@]/#/replay=}"})
    for ((index = 0; index < ${#CHOSEN[@]}; index++)); do
        load_settings "${CHOSEN[index]}"
        FLAGS+=("problem=${CHOSEN_BY[index]:-}")
        describe_problem
        describe_programs "$job"
    done
    runner=$(find_runner) || exit 2
    exec "$runner" "$job" "${FLAGS[@]}"
}

# flag NAME VALUE...: adds a flag for each value that is not empty.
flag() {
    local value
    for value in "${@:2}"; do
        if [[ -n $value ]]; then FLAGS+=("$1=$value"); fi
    done
}

describe_problem() {
    local other
    for other in "$FOLDER"/main.{rs,cpp,py}; do
        [[ -n $SOLUTION || ! -f $other || $other == "$MAIN" ]] ||
            flag note "$(short_path "$other") is not judged; name it, or delete $(short_path "$MAIN")"
    done
    flag folder "${FOLDER:-${IS_LOOSE:+${SOLUTION%/*}/}}"; flag data "$DATA"
    flag time-limit "$TIME"; flag memory-limit "$MEMORY"; flag output-limit "$OUTPUT"
    flag large-time-limit "$LARGE_TIME"; flag large-memory-limit "$LARGE_MEMORY"; flag large-output-limit "$LARGE_OUTPUT"
    if [[ $COMPARE == exact ]]; then flag exact yes; fi
    flag tokens "$TOKENS"; flag ignore-case "$IGNORE_CASE"; flag float "$FLOAT"
    flag input-file "$INPUT_FILE"; flag output-file "$OUTPUT_FILE"
    flag debug "$DEBUG"; flag no-answer "$NO_ANSWER"; flag edition "$EDITION"
    flag interactive "$INTERACTOR$MISSING_INTERACTOR"; flag missing-interactor "$MISSING_INTERACTOR"
}

# describe_programs JOB: the solution comes first. The runner builds only the ones that it needs.
describe_programs() {
    local index
    case $1 in
        add) return ;;
        run) program solution "${SOLUTION:-$MAIN}"; return ;;
        stress) program solution "${SOLUTION:-$MAIN}" ;;
        bench) program solution "$MAIN"; program solution "$SOLUTION" ;;
        judge) describe_solutions ;;
    esac
    program checker "$CHECKER"
    program interactor "$INTERACTOR"
    find_tool generate
    program generator "${STRESS_GENERATOR:-$TOOL}"
    for ((index = 0; index < ${#REFERENCES[@]}; index++)); do
        # An interactive problem needs no reference, so the template's does not show that one was meant.
        if [[ -n $INTERACTOR ]] && cmp -s "${REFERENCES[index]}" "$HARNESS/template/brute.rs"; then continue; fi
        program reference "${REFERENCES[index]}"
        flag up-to "${REFERENCE_SIZES[index]}"
    done
}

# program ROLE SOURCE, which may be empty.
program() {
    if [[ -n $2 ]]; then FLAGS+=("program=$1" "source=$2"); fi
}

describe_solutions() {
    local source
    describe_solution "${SOLUTION:-$MAIN}"
    [[ -z $SOLUTION && ${#CASES_FOLDERS[@]} == 0 ]] || return 0
    for source in "$FOLDER"/src/bin/*.rs; do
        if [[ -f $source ]]; then describe_solution "$source"; fi
    done
    # The wrong solutions test the problem's own cases, compared in the problem's own way.
    [[ -z $FLAG_CHECKER$FLAG_EXACT$FLAG_FLOAT$FLAG_TOKENS$FLAG_IGNORE_CASE ]] || return 0
    for source in "$DATA"/wrong/*; do
        if is_program "$source"; then program wrong "$source"; fi
    done
}

describe_solution() {
    local index
    program solution "$1"
    # If the user picks both the solution and the cases, all of those cases run.
    [[ -z $SOLUTION ]] || ((${#NAMES[@]} + ${#CASES_FOLDERS[@]} == 0)) || return 0
    for ((index = 0; index < ${#LIMITED_SOLUTIONS[@]}; index++)); do
        if [[ $1 -ef ${LIMITED_SOLUTIONS[index]} ]]; then FLAGS+=("only=${LIMITED_TO[index]}"); fi
    done
}
