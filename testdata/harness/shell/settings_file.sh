# shellcheck shell=bash
# Reads a problem's settings.txt. A line there overrides the default, and an option overrides both.
#
#   time-limit = 500                  most lines have a row in settings.sh
#   compare = tokens, float 1e-6      this line stands for several options
#   reference up to 20 = brute.rs     a line that names a program has no row
# shellcheck disable=SC2034 # job.sh and tools.sh read what this sets.

# load_settings FOLDER: opens the problem, and chooses its settings and its programs. FOLDER is empty
# for a solution that belongs to no problem.
load_settings() {
    open_problem "$1"
    if needs_own_solution; then
        choose_solutions
    else
        MAINS=("$OPTION_SOLUTION")
        IS_STARTED=yes
    fi

    use_defaults
    read_settings_file
    use_options
    use_large_limit TIME_LIMIT
    use_large_limit MEMORY_LIMIT
    use_large_limit OUTPUT_LIMIT
    use_comparison_options

    choose_interactor
    choose_case_makers
    choose_checker
}

# --add runs no solution. --bench compares the problem's own solution with that of --solution.
needs_own_solution() {
    [[ -n $FOLDER && $MODE != add ]] || return 1
    [[ -z $OPTION_SOLUTION || $MODE == bench ]]
}

read_settings_file() {
    NAMED_INTERACTOR=''
    # Each reference, and the largest size that it can solve.
    REFERENCES=()
    REFERENCE_SIZES=()
    # Each second solution that runs on only some cases, and the patterns of those cases.
    LIMITED_SOLUTIONS=()
    LIMITED_TO=()
    if [[ -n $DATA ]]; then
        each_line "$DATA/settings.txt" take_setting
    fi
}

# take_setting WHERE LINE
take_setting() {
    local where=$1 line=$2 key='' value='' row
    [[ $line == *=* ]] || die "$where: a setting is 'name = value'"
    trim key "${line%%=*}"
    trim value "${line#*=}"

    case $key in
        interactor) NAMED_INTERACTOR=${value:-interact} ;;
        "reference up to "*) take_reference "$where" "${key##* }" "$value" ;;
        "cases for "*) take_limited_solution "$where" "${key#cases for }" "$value" ;;
        *)
            row=$(find_row "$key" file) ||
                die "$where: unknown setting '$key'; docs/problems.md lists them"
            "set_${ROW_TYPE[row]}" "SETTING_${ROW_VARIABLE[row]}" "$where: $key" "$value"
            ;;
    esac
}

# take_reference WHERE SIZE NAME: the line `reference up to SIZE = NAME`.
take_reference() {
    local where=$1 size=$2 name=$3
    local file=$DATA/$name
    set_size size "$where: the size" "$size"
    if choose_tool "$name"; then
        file=$TOOL
    fi
    set_program file "$where" "$file"
    REFERENCES+=("$file")
    REFERENCE_SIZES+=("$size")
}

# take_limited_solution WHERE NAME PATTERNS: the line `cases for NAME = PATTERNS`.
take_limited_solution() {
    local where=$1 name=$2 patterns=$3
    local file=$FOLDER/src/bin/$name.rs
    [[ -f $file ]] || die "$where: there is no $(short_path "$file")"
    LIMITED_SOLUTIONS+=("$file")
    LIMITED_TO+=("$patterns")
}

# set_comparison VARIABLE WHAT VALUE: the type of `compare`. That setting stands for the options
# --exact, --tokens, --ignore-case and --float.
set_comparison() {
    local what=$2 value=$3
    SETTING_COMPARE=$value
    SETTING_EXACT=''
    clear_loosening
    case $value in
        checker) ;;
        exact) SETTING_EXACT=yes ;;
        *) take_loosening "$what" "${value//,/ }" ;;
    esac
}

clear_loosening() {
    SETTING_FLOAT=''
    SETTING_TOKENS=''
    SETTING_IGNORE_CASE=''
}

# take_loosening WHAT WORDS: one or more words, such as "tokens float 1e-6".
take_loosening() {
    local what=$1 rest=$2 word='' tolerance=''
    local choices='lines, exact, checker, or any of tokens, ignore-case and float EPS'
    while true; do
        split_first_word word rest "$rest"
        case $word in
            lines) ;;
            tokens) SETTING_TOKENS=yes ;;
            ignore-case) SETTING_IGNORE_CASE=yes ;;
            float)
                split_first_word tolerance rest "$rest"
                set_tolerance SETTING_FLOAT "$what = float" "$tolerance"
                ;;
            *) die "$what is $choices; '$word' is none of these" ;;
        esac
        if [[ -z $rest ]]; then return; fi
    done
}

# split_first_word WORD_VARIABLE REST_VARIABLE TEXT
split_first_word() {
    local word_variable=$1 rest_variable=$2 text=$3
    local first=${text%%[[:space:]]*}
    printf -v "$word_variable" %s "$first"
    trim "$rest_variable" "${text#"$first"}"
}

# use_large_limit LIMIT: an option sets a limit for large cases too. So does a setting, unless the
# large cases have a setting of their own.
use_large_limit() {
    local option=OPTION_$1 usual=SETTING_$1 large=SETTING_LARGE_$1
    if [[ -n ${!option} || -z ${!large} ]]; then
        # use_options has already put the option's value in the usual setting.
        printf -v "$large" %s "${!usual}"
    fi
}

# --exact and --checker replace the comparison of settings.txt. The other options loosen it further.
use_comparison_options() {
    if [[ -n $OPTION_EXACT || -n $OPTION_CHECKER ]]; then
        SETTING_EXACT=$OPTION_EXACT
        clear_loosening
    elif has_loosening_option; then
        SETTING_EXACT=''
    fi
}
