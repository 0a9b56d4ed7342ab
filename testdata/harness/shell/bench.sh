# shellcheck shell=bash
# Times a problem's solution on its large cases, and another solution in turn with it.

ROUNDS=5

bench() {
    local entry source sources=() programs=()
    if [[ -n $PROBLEM ]]; then sources+=("$ROOT/$PROBLEM/src/main.rs"); fi
    if [[ -n $SOLUTION ]]; then sources+=("$SOLUTION"); fi
    heading "${PROBLEM:-$(short_path "$SOLUTION")}: medians of $ROUNDS runs"
    # A problem with no large cases is timed on those that it has.
    if ! select_cases "large bench" && ! select_cases "stored small"; then
        report FAIL "no cases in $(short_path "${CASES_FOLDER:-$DATA}")"
        return
    fi
    for source in "${sources[@]}"; do
        build_or_report CE submission "$source" || return 0
        programs+=("$BUILT")
    done
    printf '%34s' ''
    for source in "${sources[@]}"; do printf '%23.22s' "${source##*/}"; done
    if ((${#sources[@]} == 2)); then printf '   ratio'; fi
    printf '\n'
    for entry in "${CASES[@]}"; do
        if open_case "$entry"; then bench_case; fi
    done
}

# Checks each program's answer once, then times them in turn, so that a busy spell hits both. Timed
# output is thrown away, or the disk would be timed too. Reads bench's `sources` and `programs`.
bench_case() {
    local index round microseconds kilobytes row='' medians=()
    for ((round = 0; round <= ROUNDS; round++)); do
        for ((index = 0; index < ${#programs[@]}; index++)); do
            if ((round == 0)); then
                : >"$WORK/runs-$index"
                judge_case "${programs[index]}" && continue
            elif RESULT=$("$HELPER" run "${CASE_LIMITS[@]}" "$WORK" "$INPUT" /dev/null "${programs[index]}"); then
                printf '%s\n' "$RESULT" >>"$WORK/runs-$index"
                continue
            fi
            report_result "$CASE_NAME ($(short_path "${sources[index]}"))"
            return
        done
    done
    for ((index = 0; index < ${#programs[@]}; index++)); do
        microseconds=$(median 2 "$WORK/runs-$index") kilobytes=$(median 3 "$WORK/runs-$index")
        figures "$microseconds" "$kilobytes"
        row+=$FIGURES medians+=($((microseconds > 0 ? microseconds : 1)))
    done
    if ((${#medians[@]} == 2)); then
        local hundredths=$(((100 * medians[1] + medians[0] / 2) / medians[0]))
        row+=$(printf '%5d.%02d' $((hundredths / 100)) $((hundredths % 100)))
    fi
    report AC "$CASE_NAME" "$row"
}

# median FIELD FILE
median() {
    cut -d ' ' -f "$1" "$2" | sort -n | sed -n "$((ROUNDS / 2 + 1))p"
}
