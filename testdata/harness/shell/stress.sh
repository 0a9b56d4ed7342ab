# shellcheck shell=bash
# Compares a solution with references on random cases, and keeps the smallest that it fails.

TRIES_PER_SIZE=12
TIMER=

# $SECONDS counts whole seconds, so a sleeping child is the finer clock.
start_timer() {
    stop_timer
    sleep "$1" >/dev/null 2>&1 &
    TIMER=$!
}

time_is_left() {
    kill -0 "$TIMER" 2>/dev/null
}

stop_timer() {
    if [[ -n $TIMER ]] && time_is_left; then { kill "$TIMER" && wait "$TIMER"; } 2>/dev/null; fi
    TIMER=
}

# shellcheck disable=SC2034 # judge_case reads CASE_LIMITS.
stress() {
    local source=${SOLUTION:-$ROOT/$PROBLEM/src/main.rs} size=1 largest=1 tries=0
    choose_references "$source"
    SEED=${STRESS_SEED:-$((RANDOM * 32768 + RANDOM))}
    heading "$(short_path "$source"), on random cases from seed $SEED"
    build_or_report CE submission "$source" || return 0
    PROGRAM=$BUILT INPUT=$WORK/input EXPECTED=$WORK/answer CASE_LIMITS=("${LIMITS[@]}")
    build_generator_and_references || return 0
    mkdir "$WORK/smallest"
    start_timer "${STRESS_SECONDS:-10}"
    while ((tries == 0)) || time_is_left; do
        progress "$tries passed, now at size $size"
        generate_input "$size" && try_input "$size"
        case $? in
            1) progress ''; return 0 ;;
            2) PASSED=$tries; blame_reference || { shrink "$size"; save_failure; }; return 0 ;;
        esac
        tries=$((tries + 1)) largest=$((size > largest ? size : largest))
        if ((tries % TRIES_PER_SIZE == 0)); then size=$(next_size "$size" "$LARGEST_SIZE"); fi
    done
    progress ''
    report AC "$tries random cases, of sizes 1 to $largest"
    PASSED=$tries
}

# Keeps the references other than the solution itself, and sets LARGEST_SIZE. A solution that is
# listed as a reference is given no more than its own size.
choose_references() {
    local index sources=() sizes=() cap=$STRESS_SIZE
    if [[ -n $STRESS_REFERENCE ]]; then
        REFERENCES=("$STRESS_REFERENCE") REFERENCE_SIZES=("${STRESS_SIZE:-100}")
    fi
    LARGEST_SIZE=0
    for ((index = 0; index < ${#REFERENCES[@]}; index++)); do
        if [[ ${REFERENCES[index]} -ef $1 ]]; then
            cap=${cap:-${REFERENCE_SIZES[index]}}
            continue
        fi
        sources+=("${REFERENCES[index]}") sizes+=("${REFERENCE_SIZES[index]}")
        if ((REFERENCE_SIZES[index] > LARGEST_SIZE)); then LARGEST_SIZE=${REFERENCE_SIZES[index]}; fi
    done
    ((LARGEST_SIZE > 0)) || die "there is no reference: add testdata/$PROBLEM/brute.rs, or give --reference"
    REFERENCES=("${sources[@]}") REFERENCE_SIZES=("${sizes[@]}")
    ((${STRESS_SIZE:-0} <= LARGEST_SIZE)) ||
        die "no reference goes up to --size $STRESS_SIZE; raise 'reference up to $LARGEST_SIZE' in testdata/$PROBLEM/settings.txt, or give --reference"
    if ((${cap:-$LARGEST_SIZE} < LARGEST_SIZE)); then LARGEST_SIZE=$cap; fi
}

# next_size SIZE LARGEST: about an eighth more, and after the largest the smallest again.
next_size() {
    local next=$(($1 + $1 / 8 + 1))
    printf '%d' $(($1 >= $2 ? 1 : next < $2 ? next : $2))
}

generate_input() {
    CASE_SEED=$SEED SEED=$((SEED + 1))
    run_tool "generate $CASE_SEED $1" /dev/null "$INPUT" "$GENERATOR" "$CASE_SEED" "$1"
}

# try_input SIZE: returns 0 for a pass, 1 after reporting a tool's fault, and 2 for a failure,
# which it keeps. The references that can take this size answer in turn.
try_input() {
    local index=$((CASE_SEED % ${#REFERENCES[@]}))
    while ((REFERENCE_SIZES[index] < $1)); do index=$(((index + 1) % ${#REFERENCES[@]})); done
    if run_tool "the reference ${REFERENCES[index]##*/}" "$INPUT" "$EXPECTED" "${REFERENCE_PROGRAMS[index]}"; then
        judge_case "$PROGRAM" && return
        if [[ $RESULT != FAIL* ]]; then
            SMALLEST_ORIGIN="generate $CASE_SEED $1" SMALLEST_RESULT=$RESULT SMALLEST_REFERENCE=$index
            cp "$INPUT" "$EXPECTED" "$WORK/smallest"
            return 2
        fi
        progress ''
        report_result "the checker or ${REFERENCES[index]##*/}"
    fi
    show_input "$INPUT" "generate $CASE_SEED $1"
    return 1
}

# Succeeds, after saying so, if the reference that disagreed is wrong on a sample that the solution
# gets right. Its answer, once saved, would fail every right solution.
blame_reference() {
    local INPUT EXPECTED sample
    for sample in "$DATA"/sample*.in; do
        stored_case "$sample"
        open_case "$STORED"
        judge_case "$PROGRAM" || continue
        judge_case "${REFERENCE_PROGRAMS[SMALLEST_REFERENCE]}"
        [[ $RESULT == WA* ]] || continue
        progress ''
        report_result "the reference ${REFERENCES[SMALLEST_REFERENCE]##*/} is wrong on $CASE_NAME" FAIL
        return 0
    done
    return 1
}

# shrink SIZE: sweeps the sizes up to the smallest that has failed, again and again, for an input
# of fewer bytes. It stops when that has long been in vain, or time is up.
shrink() {
    local smallest=$1 size=1 in_vain=0 bytes seconds=${STRESS_SECONDS:-10}
    bytes=$(wc -c <"$INPUT")
    start_timer $((seconds / 2 + 2))
    while time_is_left && ((in_vain++ < 150 * smallest)); do
        progress "failed at size $smallest; looking for a smaller input"
        generate_input "$size" || break
        if (($(wc -c <"$INPUT") < bytes)); then
            try_input "$size"
            case $? in
                1) break ;;
                2) smallest=$size bytes=$(wc -c <"$INPUT") in_vain=0 ;;
            esac
        fi
        # Sizes just below the smallest are the likeliest to fail too, so every sweep ends with them.
        size=$((size >= smallest ? 1 : size + (smallest - size) / 4 + 1))
    done
    progress ''
}

save_failure() {
    local number=0 stem word replay
    while :; do
        number=$((number + 1))
        stem=$DATA/stress-$number
        cmp -s "$WORK/smallest/input" "$stem.in" && cmp -s "$WORK/smallest/answer" "$stem.out" && break
        [[ -e $stem.in || -e $stem.out || -e $stem.ans ]] && continue
        { cp "$WORK/smallest/answer" "$stem.out" && cp "$WORK/smallest/input" "$stem.in"; } ||
            report FAIL "cannot save the case in testdata/$PROBLEM"
        break
    done
    RESULT=$SMALLEST_RESULT
    report_result "${stem##*/}"
    show_input "$WORK/smallest/input" "$SMALLEST_ORIGIN"
    replay=$(quote "$0")
    for word in "$PROBLEM" "${stem##*/}" ${REPLAY_OPTIONS[@]+"${REPLAY_OPTIONS[@]}"}; do
        replay+=" $(quote "$word")"
    done
    printf '%s\n' "the answer is from ${REFERENCES[SMALLEST_REFERENCE]##*/}; if that is wrong, delete the saved case" \
        "saved as $(short_path "$stem.in"); to replay it:" "  $replay" | indent
}

# show_input FILE ORIGIN
show_input() {
    {
        printf 'input, from %s:\n' "$2"
        awk 'NR > 30 { print "  ..."; exit } { print "  " substr($0, 1, 200) (length > 200 ? "..." : "") }' "$1"
    } | indent
}
