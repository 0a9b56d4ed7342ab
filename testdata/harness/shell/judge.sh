# shellcheck shell=bash
# Judges a problem's solutions on its cases, and its cases on its wrong solutions.

judge_problem() {
    local source
    if ! select_cases "stored small large"; then
        report FAIL "no cases in $(short_path "${CASES_FOLDER:-$DATA}"); a case is NAME.in and NAME.out"
        return
    fi
    judge_solution "${SOLUTION:-$ROOT/$PROBLEM/src/main.rs}"
    [[ -z $SOLUTION$CASES_FOLDER ]] || return 0
    for source in "$ROOT/$PROBLEM"/src/bin/*.rs; do
        if [[ -f $source ]]; then judge_solution "$source"; fi
    done
    # Fewer cases, or another way to compare, say nothing about the problem's own.
    [[ ${#WANTED_CASES[@]} == 0 && -z $FLAG_COMPARE ]] || return 0
    if [[ -d $DATA/wrong ]]; then heading "testdata/$PROBLEM/wrong"; fi
    for source in "$DATA"/wrong/*; do
        if is_program "$source"; then judge_wrong_solution "$source"; fi
    done
}

# judge_case PROGRAM: judges it on the open case, and sets RESULT.
judge_case() {
    RESULT=$("$HELPER" judge "${CASE_LIMITS[@]}" "$WORK" "$INPUT" "$EXPECTED" "$1" "${METHOD[@]}")
}

judge_solution() {
    local entry program index patterns=('*') chosen=()
    # Cases that the user picked for a solution that the user picked are all run.
    if [[ -z $SOLUTION || (${#WANTED_CASES[@]} == 0 && -z $CASES_FOLDER) ]]; then
        for ((index = 0; index < ${#LIMITED_SOLUTIONS[@]}; index++)); do
            if [[ $1 -ef ${LIMITED_SOLUTIONS[index]} ]]; then read -r -a patterns <<<"${LIMITED_TO[index]}"; fi
        done
    fi
    for entry in "${CASES[@]}"; do
        if matches "$entry" ${patterns[@]+"${patterns[@]}"}; then chosen+=("$entry"); fi
    done
    ((${#chosen[@]} > 0)) || return 0
    heading "$(short_path "$1")"
    build_or_report CE submission "$1" || return 0
    program=$BUILT
    for entry in "${chosen[@]}"; do
        open_case "$entry" || continue
        judge_case "$program"
        report_result "$CASE_NAME"
    done
}

# Passes if a case rejects it. Stored and small cases go first, as they are quick.
judge_wrong_solution() {
    local name=${1##*/} program kind entry
    build_or_report FAIL tool "$1" || return 0
    program=$BUILT
    for kind in stored small large; do
        for entry in "${CASES[@]}"; do
            [[ ${entry#*/} == "$kind"/* ]] || continue
            open_case "$entry" || return 0
            judge_case "$program" && continue
            [[ $RESULT != FAIL* ]] || continue
            report AC "$name" "  is rejected by $CASE_NAME"
            return
        done
    done
    report FAIL "$name" "  passes every case; add one that rejects it"
}
