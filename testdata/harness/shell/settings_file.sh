# shellcheck shell=bash
# A problem's settings.txt, and the tools that follow from it and from the options.
# shellcheck disable=SC2034 # job.sh reads what this sets.

# load_settings FOLDER, which may be empty.
load_settings() {
    open_problem "$1"
    MAINS=("$OPTION_SOLUTION") IS_STARTED=yes
    if [[ -n $1 && $MODE != add && (-z $OPTION_SOLUTION || $MODE == bench) ]]; then
        choose_solutions
    fi
    REFERENCES=() REFERENCE_SIZES=() LIMITED_SOLUTIONS=() LIMITED_TO=() NAMED_INTERACTOR=''
    use_defaults
    if [[ -n $DATA ]]; then each_line "$DATA/settings.txt" take_setting; fi
    use_options
    use_large_limit TIME_LIMIT
    use_large_limit MEMORY_LIMIT
    use_large_limit OUTPUT_LIMIT
    choose_interactor
    choose_makers
    choose_comparison
}

# An option sets a limit for large cases too. So does a setting, unless they have their own.
use_large_limit() {
    local option=OPTION_$1 large=SETTING_LARGE_$1 usual=SETTING_$1
    printf -v "$large" %s "${!option:-${!large:-${!usual}}}"
}

# take_setting WHERE LINE. The settings that name a program have no row.
take_setting() {
    local key='' value='' file size='' row
    [[ $2 == *=* ]] || die "$1: a setting is 'name = value'"
    trim key "${2%%=*}"
    trim value "${2#*=}"
    case $key in
        interactor) NAMED_INTERACTOR=${value:-interact} ;;
        "reference up to "*)
            set_size size "$1: the size" "${key##* }"
            choose_tool "$value"
            set_program file "$1" "${TOOL:-$DATA/$value}"
            REFERENCES+=("$file") REFERENCE_SIZES+=("$size")
            ;;
        "cases for "*)
            file=$FOLDER/src/bin/${key#cases for }.rs
            [[ -f $file ]] || die "$1: there is no $(short_path "$file")"
            LIMITED_SOLUTIONS+=("$file") LIMITED_TO+=("$value")
            ;;
        *)
            row=$(find_row "$key" file) ||
                die "$1: unknown setting '$key'; docs/problems.md lists them"
            "set_${ROW_TYPE[row]}" "SETTING_${ROW_VARIABLE[row]}" "$1: $key" "$value"
            ;;
    esac
}

# The type of `compare`, which stands for the options --exact, --tokens, --ignore-case and --float.
set_comparison() {
    local rest=${3//,/ } word
    local choices='lines, exact, checker, or any of tokens, ignore-case and float EPS'
    SETTING_COMPARE=$3 SETTING_EXACT='' SETTING_FLOAT='' SETTING_TOKENS='' SETTING_IGNORE_CASE=''
    if [[ $3 == exact ]]; then SETTING_EXACT=yes; fi
    if [[ $3 == exact || $3 == checker ]]; then return; fi
    while :; do
        word=${rest%%[[:space:]]*}
        trim rest "${rest#"$word"}"
        case $word in
            lines) ;;
            tokens) SETTING_TOKENS=yes ;;
            ignore-case) SETTING_IGNORE_CASE=yes ;;
            float)
                word=${rest%%[[:space:]]*}
                trim rest "${rest#"$word"}"
                set_tolerance SETTING_FLOAT "$2 = float" "$word"
                ;;
            *) die "$2 is $choices; '$word' is none of these" ;;
        esac
        [[ -n $rest ]] || return 0
    done
}

# Sets GENERATOR and the references, if this run may make cases.
choose_makers() {
    GENERATOR=$OPTION_GENERATOR
    [[ $MODE == stress ]] ||
        LC_ALL=C grep -E -q -s $'(^|\r)[^#]*[a-z]' "$DATA/generated.txt" || return 0
    if [[ -z $GENERATOR ]] && choose_tool generate; then GENERATOR=$TOOL; fi
    if [[ -n $OPTION_REFERENCE ]]; then
        REFERENCES=("$OPTION_REFERENCE") REFERENCE_SIZES=("$OPTION_SIZE")
        return
    fi
    if ((${#REFERENCES[@]} == 0)) && choose_tool brute; then
        # The runner knows the default size.
        REFERENCES=("$TOOL") REFERENCE_SIZES=('')
    fi
    if [[ -n $SETTING_INTERACTOR ]]; then drop_unedited_references; fi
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

choose_interactor() {
    MISSING_INTERACTOR=''
    if [[ -z $OPTION_INTERACTOR ]]; then
        choose_tool "${NAMED_INTERACTOR:-interact}" || MISSING_INTERACTOR=$NAMED_INTERACTOR
        SETTING_INTERACTOR=$TOOL
    fi
    [[ -z $SETTING_INTERACTOR || -z $SETTING_INPUT_FILE$SETTING_OUTPUT_FILE ]] ||
        die "an interactor talks through stdin and stdout, so it takes no input-file or output-file"
}

# Options that loosen the comparison add to the settings' own, and all of them replace the checker.
choose_comparison() {
    if [[ -n $OPTION_EXACT$OPTION_CHECKER ]]; then
        SETTING_EXACT=$OPTION_EXACT SETTING_FLOAT='' SETTING_TOKENS='' SETTING_IGNORE_CASE=''
    elif [[ -n $OPTION_FLOAT$OPTION_TOKENS$OPTION_IGNORE_CASE ]]; then
        SETTING_EXACT=''
    elif [[ ${SETTING_COMPARE:-checker} == checker ]]; then
        choose_tool check
        SETTING_CHECKER=$TOOL
    fi
    if [[ $SETTING_COMPARE == checker && -z $SETTING_CHECKER ]] && ! is_comparison_given; then
        die "$(short_path "$DATA")/settings.txt asks for a checker," \
            "but there is no check.rs beside it; add one"
    fi
}

is_comparison_given() {
    [[ -n $OPTION_CHECKER$OPTION_EXACT$OPTION_FLOAT$OPTION_TOKENS$OPTION_IGNORE_CASE ]]
}
