# shellcheck shell=bash
# A problem's settings.txt, and the options that override it. The other parts read what this sets.
# shellcheck disable=SC2034

# find_tool NAME: sets TOOL to the problem's program of that name. The other languages come before
# Rust, as the template's .rs files must stay while Cargo.toml lists them.
find_tool() {
    for TOOL in "$DATA/$1"{.cpp,.cc,.py,.rs,}; do
        [[ -n $DATA && -f $TOOL ]] && return
    done
    TOOL=
    return 1
}

# load_settings FOLDER, which may be empty.
load_settings() {
    open_problem "$1"
    [[ -z $1 || -f $MAIN || $MODE == add || (-n $SOLUTION && $MODE != bench) ]] ||
        die "${1##*/} has no solution; add src/main.rs, main.rs, main.cpp or main.py"
    TIME=2000 MEMORY=256 OUTPUT=64 LARGE_TIME='' LARGE_MEMORY='' LARGE_OUTPUT=''
    EDITION='' INPUT_FILE='' OUTPUT_FILE='' INTERACTOR='' MISSING_INTERACTOR=''
    COMPARE='' FLOAT='' TOKENS='' IGNORE_CASE='' CHECKER=''
    REFERENCES=() REFERENCE_SIZES=() LIMITED_SOLUTIONS=() LIMITED_TO=()
    if [[ -n $DATA ]]; then each_line "$DATA/settings.txt" take_setting; fi
    if [[ -n $STRESS_REFERENCE ]]; then
        REFERENCES=("$STRESS_REFERENCE") REFERENCE_SIZES=("${STRESS_SIZE:-100}")
    elif ((${#REFERENCES[@]} == 0)) && find_tool brute; then
        REFERENCES=("$TOOL") REFERENCE_SIZES=(100)
    fi
    LARGE_TIME=${FLAG_TIME:-${LARGE_TIME:-$TIME}} TIME=${FLAG_TIME:-$TIME}
    LARGE_MEMORY=${FLAG_MEMORY:-${LARGE_MEMORY:-$MEMORY}} MEMORY=${FLAG_MEMORY:-$MEMORY}
    LARGE_OUTPUT=${FLAG_OUTPUT:-${LARGE_OUTPUT:-$OUTPUT}} OUTPUT=${FLAG_OUTPUT:-$OUTPUT}
    INPUT_FILE=${FLAG_INPUT_FILE:-$INPUT_FILE} OUTPUT_FILE=${FLAG_OUTPUT_FILE:-$OUTPUT_FILE}
    EDITION=${FLAG_EDITION:-$EDITION}
    choose_interactor
    choose_comparison
}

take_setting() {
    local key='' value='' file size=''
    [[ $2 == *=* ]] || die "$1: a setting is 'name = value'"
    trim key "${2%%=*}"
    trim value "${2#*=}"
    case $key in
        time-limit) set_number TIME "$1: $key" "$value" ;;
        memory-limit) set_number MEMORY "$1: $key" "$value" ;;
        output-limit) set_number OUTPUT "$1: $key" "$value" ;;
        large-time-limit) set_number LARGE_TIME "$1: $key" "$value" ;;
        large-memory-limit) set_number LARGE_MEMORY "$1: $key" "$value" ;;
        large-output-limit) set_number LARGE_OUTPUT "$1: $key" "$value" ;;
        edition) set_edition EDITION "$1: $key" "$value" ;;
        input-file) set_file_name INPUT_FILE "$1: $key" "$value" ;;
        output-file) set_file_name OUTPUT_FILE "$1: $key" "$value" ;;
        interactor) INTERACTOR=${value:-interact} ;;
        compare) take_comparison "$1" "$value" ;;
        "reference up to "*)
            set_number size "$1: the size" "${key##* }"
            find_tool "$value"
            set_program file "$1" "${TOOL:-$DATA/$value}"
            REFERENCES+=("$file") REFERENCE_SIZES+=("$size")
            ;;
        "cases for "*)
            file=$FOLDER/src/bin/${key#cases for }.rs
            [[ -f $file ]] || die "$1: there is no $(short_path "$file")"
            LIMITED_SOLUTIONS+=("$file") LIMITED_TO+=("$value")
            ;;
        *) die "$1: unknown setting '$key'; docs/problems.md lists them" ;;
    esac
}

# take_comparison WHERE VALUE
take_comparison() {
    local rest=${2//,/ } word
    COMPARE=lines FLOAT='' TOKENS='' IGNORE_CASE=''
    if [[ $2 == exact || $2 == checker ]]; then COMPARE=$2; return; fi
    while :; do
        word=${rest%%[[:space:]]*}
        trim rest "${rest#"$word"}"
        case $word in
            lines) ;;
            tokens) TOKENS=yes ;;
            ignore-case) IGNORE_CASE=yes ;;
            float)
                word=${rest%%[[:space:]]*}
                trim rest "${rest#"$word"}"
                set_tolerance FLOAT "$1: float" "$word"
                ;;
            *) die "$1: compare is lines, exact, checker, or any of tokens, ignore-case and float EPS; '$word' is none of these" ;;
        esac
        [[ -n $rest ]] || return 0
    done
}

choose_interactor() {
    local name=$INTERACTOR
    INTERACTOR=$FLAG_INTERACTOR
    if [[ -z $INTERACTOR ]]; then
        if find_tool "${name:-interact}"; then INTERACTOR=$TOOL; else MISSING_INTERACTOR=$name; fi
    fi
    [[ -z $INTERACTOR || -z $INPUT_FILE$OUTPUT_FILE ]] ||
        die "an interactor talks through stdin and stdout, so it takes no input-file or output-file"
}

# Options that loosen the comparison add to the settings' own, and all of them replace the checker.
choose_comparison() {
    if [[ -n $FLAG_EXACT$FLAG_CHECKER ]]; then
        COMPARE=${FLAG_EXACT:+exact} CHECKER=$FLAG_CHECKER FLOAT='' TOKENS='' IGNORE_CASE=''
    elif [[ -n $FLAG_FLOAT$FLAG_TOKENS$FLAG_IGNORE_CASE ]]; then
        COMPARE=lines FLOAT=${FLAG_FLOAT:-$FLOAT} TOKENS+=$FLAG_TOKENS IGNORE_CASE+=$FLAG_IGNORE_CASE
    elif [[ ${COMPARE:-checker} == checker ]] && find_tool check; then
        CHECKER=$TOOL
    elif [[ $COMPARE == checker ]]; then
        die "$(short_path "$DATA")/settings.txt asks for a checker, but there is no check.rs beside it; add one"
    fi
}
