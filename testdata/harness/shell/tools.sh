# shellcheck shell=bash
# Which of a problem's files are its tools: the checker, interactor, generator and references.
#
# A tool is found by its name in the data folder: `brute` may be brute.rs, brute.py or an executable
# named brute. There are often two, since the user's brute.py stands beside the template's brute.rs.
# shellcheck disable=SC2034 # job.sh reads what this sets.

# choose_tool NAME: sets TOOL to the open problem's program of that name, and fails if it has none.
choose_tool() {
    local name=$1
    TOOL=''
    [[ -n $DATA ]] || return 1
    collect_candidates "$DATA/$name"
    ((${#CANDIDATES[@]} > 0)) || return 1

    prefer is_edited
    prefer is_program
    # The user cannot simply remove the .rs file, as Cargo.toml lists it.
    if has_source_besides_rust; then
        prefer is_not_rust
    fi

    ((${#CANDIDATES[@]} == 1)) || die "keep only one of these: ${CANDIDATES[*]#"$PWD"/}"
    TOOL=${CANDIDATES[0]}
    is_program "$TOOL" || die "$(unknown_language "$(short_path "$TOOL")")"
}

# collect_candidates STEM: sets CANDIDATES to the file STEM and each source STEM.EXTENSION.
collect_candidates() {
    local stem=$1 file
    CANDIDATES=()
    if [[ -f $stem ]]; then
        CANDIDATES+=("$stem")
    fi
    for file in "$stem".*; do
        # The pattern also finds a name such as brute.old.rs, whose stem is another.
        if [[ ${file%.*} == "$stem" ]] && is_in_any_language "$file"; then
            CANDIDATES+=("$file")
        fi
    done
}

# prefer TEST: keeps only the candidates that pass the test, if any does.
prefer() {
    local test=$1 file passed=()
    ((${#CANDIDATES[@]} > 1)) || return 0
    for file in "${CANDIDATES[@]}"; do
        if "$test" "$file"; then
            passed+=("$file")
        fi
    done
    if ((${#passed[@]} > 0)); then
        CANDIDATES=("${passed[@]}")
    fi
}

has_source_besides_rust() {
    local file
    for file in "${CANDIDATES[@]}"; do
        if is_source "$file" && is_not_rust "$file"; then return 0; fi
    done
    return 1
}

# is_not_rust FILE
is_not_rust() {
    [[ $1 != *.rs ]]
}

# Sets SETTING_INTERACTOR. If settings.txt names an interactor that is not there, that name goes in
# MISSING_INTERACTOR.
choose_interactor() {
    MISSING_INTERACTOR=''
    if [[ -n $OPTION_INTERACTOR ]]; then
        SETTING_INTERACTOR=$OPTION_INTERACTOR
    elif choose_tool "${NAMED_INTERACTOR:-interact}"; then
        SETTING_INTERACTOR=$TOOL
    else
        MISSING_INTERACTOR=$NAMED_INTERACTOR
    fi

    if [[ -n $SETTING_INTERACTOR && (-n $SETTING_INPUT_FILE || -n $SETTING_OUTPUT_FILE) ]]; then
        die "an interactor talks through stdin and stdout, so it takes no input-file or output-file"
    fi
}

# Sets GENERATOR and the references, if this run may make cases.
choose_case_makers() {
    GENERATOR=$OPTION_GENERATOR
    if [[ $MODE == stress ]] || lists_generated_cases; then
        if [[ -z $GENERATOR ]] && choose_tool generate; then
            GENERATOR=$TOOL
        fi
        choose_references
    fi
}

# Whether generated.txt has a letter outside its comments. To grep, a lone CR does not end a line.
lists_generated_cases() {
    local line_start=$'(^|\r)'
    LC_ALL=C grep -E -q -s "${line_start}[^#]*[a-z]" "$DATA/generated.txt"
}

# The reference is the option's, or else those of settings.txt, or else the brute force.
choose_references() {
    if [[ -n $OPTION_REFERENCE ]]; then
        REFERENCES=("$OPTION_REFERENCE")
        REFERENCE_SIZES=("$OPTION_SIZE")
        return
    fi

    if ((${#REFERENCES[@]} == 0)) && choose_tool brute; then
        REFERENCES=("$TOOL")
        # The runner knows the default size.
        REFERENCE_SIZES=('')
    fi
    if [[ -n $SETTING_INTERACTOR ]]; then
        drop_unedited_references
    fi
}

# An interactive problem needs no reference, so the template's is only left over.
drop_unedited_references() {
    local index sources=() sizes=()
    for ((index = 0; index < ${#REFERENCES[@]}; index++)); do
        if is_edited "${REFERENCES[index]}"; then
            sources+=("${REFERENCES[index]}")
            sizes+=("${REFERENCE_SIZES[index]}")
        fi
    done
    REFERENCES=(${sources[@]+"${sources[@]}"})
    REFERENCE_SIZES=(${sizes[@]+"${sizes[@]}"})
}

# Sets SETTING_CHECKER, unless an option or settings.txt asks for another way to compare.
choose_checker() {
    if is_comparison_given; then return; fi
    [[ -z $SETTING_COMPARE || $SETTING_COMPARE == checker ]] || return 0

    if choose_tool check; then
        SETTING_CHECKER=$TOOL
    elif [[ $SETTING_COMPARE == checker ]]; then
        die "$(short_path "$DATA")/settings.txt asks for a checker," \
            "but there is no check.rs beside it; add one"
    fi
}
