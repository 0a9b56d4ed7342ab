# shellcheck shell=bash
# Finds a problem's cases, and generates those that generated.txt lists.
#
# A case is one word, NAME/KIND/SOURCE, since a name holds no slash. KIND is `stored`, with the
# input's path as SOURCE, or else `small`, `large` or `bench`, with "SEED SIZE FAMILY ANSWER".

# For generators and references: milliseconds, then megabytes of memory and of output.
TOOL_LIMITS=(60000 4096 1024)

# stored_case INPUT: sets STORED to the case for this file.
stored_case() {
    local name=${1##*/}
    STORED=${name%.in}/stored/$1
}

# select_cases KINDS: sets CASES, in natural order, to those that were asked for or else to all of
# these kinds.
select_cases() {
    local folder=${CASES_FOLDER:-$DATA} file entry
    ALL_CASES=() CASES=() GENERATED=
    for file in "$folder"/*.in; do
        stored_case "$file"
        if [[ -e $file || -L $file ]]; then ALL_CASES+=("$STORED"); fi
    done
    if [[ -z $CASES_FOLDER ]]; then each_line "$DATA/generated.txt" add_generated_case; fi
    if ((${#WANTED_CASES[@]} == 0)); then choose_cases '*' "$1"; fi
    for file in ${WANTED_CASES[@]+"${WANTED_CASES[@]}"}; do
        choose_cases "${file%.in}" "$1" && continue
        [[ $file == *.in && -f $file ]] || die "there is no case '$file'$(forgotten_flag "$file")"
        stored_case "$(absolute "$file")"
        CASES+=("$STORED")
    done
    ((${#CASES[@]} > 0)) || return 1
    printf '%s\0' "${CASES[@]}" | "$HELPER" sort >"$WORK/cases" || exit 2
    CASES=()
    while IFS= read -r -d '' entry; do CASES+=("$entry"); done <"$WORK/cases"
}

# choose_cases PATTERN KINDS: adds what matches to CASES. An exact name picks a case of any kind.
choose_cases() {
    local entry kind before=${#CASES[@]}
    for entry in ${ALL_CASES[@]+"${ALL_CASES[@]}"}; do
        kind=${entry#*/}
        if [[ ${entry%%/*} == "$1" ]] || { [[ $2 == *"${kind%%/*}"* ]] && matches "$entry" "$1"; }; then
            CASES+=("$entry")
        fi
    done
    ((${#CASES[@]} > before))
}

# matches CASE PATTERN...
matches() {
    local name=${1%%/*} pattern
    for pattern in "${@:2}"; do
        # shellcheck disable=SC2053 # The right side is meant as a pattern.
        [[ $name == $pattern ]] && return
    done
    return 1
}

add_generated_case() {
    local name kind seed size family answer entry
    read -r name kind seed size family answer <<<"$2"
    [[ -n $answer && $name != */* ]] || die "$1: a case is 'NAME KIND SEED SIZE FAMILY ANSWER'"
    [[ $kind == small || $kind == large || $kind == bench ]] ||
        die "$1: KIND is small, large or bench, not '$kind'"
    set_number seed "$1: SEED" "$seed" 0 18
    set_number size "$1: SIZE" "$size" 0
    for entry in ${ALL_CASES[@]+"${ALL_CASES[@]}"}; do
        [[ ${entry%%/*} != "$name" ]] || die "$1: there is already a case '$name'"
    done
    ALL_CASES+=("$name/$kind/$seed $size $family $answer")
}

# open_case CASE: sets CASE_NAME, INPUT, EXPECTED and CASE_LIMITS, or reports why it cannot.
# shellcheck disable=SC2034 # Its callers read CASE_LIMITS.
open_case() {
    local rest=${1#*/}
    CASE_NAME=${1%%/*} CASE_LIMITS=("${LIMITS[@]}")
    case $rest in
        stored/*)
            INPUT=${rest#*/}
            EXPECTED=${INPUT%.in}.out
            [[ -e $EXPECTED ]] || EXPECTED=${INPUT%.in}.ans
            return 0
            ;;
        large/* | bench/*) CASE_LIMITS=("${LARGE_LIMITS[@]}") ;;
    esac
    [[ -n $GENERATED ]] || open_generated_folder || return 1
    INPUT=$GENERATED/$CASE_NAME.in EXPECTED=$GENERATED/$CASE_NAME.out
    [[ -f $INPUT && -f $EXPECTED ]] || generate_case "${rest#*/}"
}

# Sets GENERATOR and REFERENCE_PROGRAMS, or reports why it cannot.
build_generator_and_references() {
    local source
    source=$(find_tool generate) || die "testdata/$PROBLEM has no generate.rs"
    build_or_report FAIL tool "$source" || return 1
    GENERATOR=$BUILT REFERENCE_PROGRAMS=() MADE_FROM=("$source" "$BUILT.sums")
    for source in ${REFERENCES[@]+"${REFERENCES[@]}"}; do
        build_or_report FAIL tool "$source" || return 1
        REFERENCE_PROGRAMS+=("$BUILT") MADE_FROM+=("$source" "$BUILT.sums")
    done
}

# The folder is named after all that its cases are made from, so an edit leaves none of them stale.
open_generated_folder() {
    local key
    build_generator_and_references || return 1
    key=$(cat "$DATA/generated.txt" "$DATA/settings.txt" "${MADE_FROM[@]}" 2>/dev/null | cksum)
    GENERATED=$CACHE/cases/$PROBLEM/${key// /-}
    [[ -d $GENERATED ]] || rm -rf "${CACHE:?}/cases/$PROBLEM"
    mkdir -p "$GENERATED" || die "cannot write to $CACHE"
}

# generate_case "SEED SIZE FAMILY ANSWER"
generate_case() {
    local seed size family answer index=0
    read -r seed size family answer <<<"$1"
    [[ $family != - ]] || family=
    progress "generating $CASE_NAME"
    run_tool "$CASE_NAME: the generator" /dev/null "$WORK/input" \
        "$GENERATOR" "$seed" "$size" ${family:+"$family"} || return 1
    if [[ $answer == reference ]]; then
        while ((index < ${#REFERENCES[@]} && REFERENCE_SIZES[index] < size)); do index=$((index + 1)); done
        ((index < ${#REFERENCES[@]})) || die "$CASE_NAME: no reference goes up to size $size"
        run_tool "$CASE_NAME: the reference" "$WORK/input" "$WORK/answer" \
            "${REFERENCE_PROGRAMS[index]}" || return 1
    else
        printf '%s\n' "$answer" >"$WORK/answer"
    fi
    progress ''
    # From another disk a move is a copy. The second move cannot be cut off halfway.
    { mv "$WORK/input" "$INPUT.$$" && mv "$INPUT.$$" "$INPUT" &&
        mv "$WORK/answer" "$EXPECTED.$$" && mv "$EXPECTED.$$" "$EXPECTED"; } ||
        die "cannot write to $CACHE"
}

# run_tool WHO INPUT OUTPUT PROGRAM [ARGUMENT...]: a failure here is never the solution's.
# shellcheck disable=SC2034 # report_result reads RESULT.
run_tool() {
    RESULT=$("$HELPER" run "${TOOL_LIMITS[@]}" "$WORK" "${@:2}") && return
    progress ''
    report_result "$1 failed" FAIL
    return 1
}
