# shellcheck shell=bash
# The command line: its mode, its options, and the words that are left.
#
# In `a sample --bench --time-limit 500`, MODE is bench and OPTION_TIME_LIMIT is 500. The words `a`
# and `sample` go to choose.sh, which tells the problem from the case. settings.sh lists the options.
# shellcheck disable=SC2034 # choose.sh and job.sh read what this sets.

MODE=judge
# The words that name cases, new problems or snippets.
NAMES=()
CASES_FOLDERS=()
# This tells `b --add` from `--add b`.
WORDS_BEFORE_MODE=0
# The rows in settings.sh of the options that were given.
GIVEN_ROWS=()
# The options that belong in a command that judges one case again.
REPLAY_OPTIONS=()

parse_options() {
    local word option row words=()
    read_rows
    while (($# > 0)); do
        word=$1
        shift
        case $word in
            -h | --help)
                MODE=help
                return
                ;;
            --stress | --bench | --run | --add | --init | --new | --listen | --snippet | --bundle)
                [[ $MODE == judge ]] || die "--$MODE and $word do not go together"
                MODE=${word#--}
                WORDS_BEFORE_MODE=${#words[@]}
                ;;
            --)
                words+=("$@")
                break
                ;;
            -*)
                option=${word%%=*}
                row=$(find_option "$option") || die "unknown option $word; see --help"
                if [[ ${ROW_TYPE[row]} == switch ]]; then
                    [[ $word == "$option" ]] || die "$option takes no value"
                    take_option "$row" "$option"
                elif [[ $word == *=* ]]; then
                    take_option "$row" "$option" "${word#*=}"
                else
                    (($# > 0)) || die "$option needs a value"
                    take_option "$row" "$option" "$1"
                    shift
                fi
                ;;
            *) words+=("$word") ;;
        esac
    done

    check_options
    use_defaults
    use_options
    take_words ${words[@]+"${words[@]}"}
}

# find_option OPTION: prints the number of its row.
find_option() {
    local option=$1
    if [[ $option == -v ]]; then
        option=--verbose
    fi
    find_row "${option#--}" option
}

# take_option ROW OPTION [VALUE]
take_option() {
    local row=$1 option=$2 value=${3-}
    local variable=OPTION_${ROW_VARIABLE[row]} type=${ROW_TYPE[row]}
    local earlier=${!variable}
    "set_$type" "$variable" "$option" "$value"

    # A second value overrides the first, which may come from an alias.
    if [[ -n $earlier && $earlier != "${!variable}" ]]; then
        if [[ $type == program || $type == template ]]; then
            die "$option is given twice; give one file"
        fi
        tell "$option is given twice, and ${!variable} takes the place of $earlier"
    fi

    GIVEN_ROWS+=("$row")
    if is_for judge "$row"; then
        REPLAY_OPTIONS+=("${@:2}")
    fi
}

# Dies unless the options fit the mode and each other.
check_options() {
    local row
    for row in ${GIVEN_ROWS[@]+"${GIVEN_ROWS[@]}"}; do
        check_mode "$row"
    done

    local comparisons=()
    if [[ -n $OPTION_CHECKER ]]; then comparisons+=(checker); fi
    if [[ -n $OPTION_EXACT ]]; then comparisons+=(exact); fi
    if has_loosening_option; then comparisons+=(loose); fi
    if ((${#comparisons[@]} > 1)); then
        die "give only one of --checker, --exact, and any of --float, --tokens and --ignore-case"
    fi

    if [[ -n $OPTION_NO_ANSWER && -n $OPTION_REFERENCE ]]; then
        die "give only one of --reference and --no-answer"
    fi
}

# check_mode ROW: dies unless the option may be given in this mode.
check_mode() {
    local row=$1
    local option=--${ROW_NAME[row]} modes=${ROW_MODES[row]}
    if is_for "$MODE" "$row"; then
        return
    elif is_for judge "$row"; then
        die "$option does not go with --$MODE"
    else
        # The modes "init new" are shown as "--init, --new".
        die "$option is for --${modes// /, --}"
    fi
}

# take_words WORD...: the words that are not options.
take_words() {
    case $MODE in
        new | snippet) NAMES=("$@") ;;
        init | listen) (($# == 0)) || die "--$MODE takes no names, but got '$1'" ;;
        *)
            choose_problems "$@"
            check_cases
            ;;
    esac
}

# Dies if the user has named cases that this mode cannot take.
check_cases() {
    case $MODE in
        stress)
            if has_picked_cases; then
                die "--stress makes its own cases, and takes none; for their size, give --size N"
            fi
            ;;
        run | bundle)
            ((${#NAMES[@]} == 0)) || die "--$MODE takes no cases, but got '${NAMES[0]}'"
            ;;
        add)
            if ((${#NAMES[@]} > 1 || ${#CASES_FOLDERS[@]} > 1)); then
                die "--add takes one name and one --cases folder"
            fi
            if ((${#NAMES[@]} == 1)); then
                check_case_name "${NAMES[0]}"
            fi
            ;;
    esac
}

# check_case_name NAME
check_case_name() {
    local name=$1
    if [[ -z $name || $name == .* || $name == */* ]]; then
        die "--add needs a case's name with no folder and no leading dot, not '$name'"
    fi
}

has_cases_option() {
    ((${#CASES_FOLDERS[@]} > 0))
}

has_picked_cases() {
    ((${#NAMES[@]} > 0)) || has_cases_option
}

has_loosening_option() {
    [[ -n $OPTION_FLOAT || -n $OPTION_TOKENS || -n $OPTION_IGNORE_CASE ]]
}

is_comparison_given() {
    [[ -n $OPTION_CHECKER || -n $OPTION_EXACT ]] || has_loosening_option
}
