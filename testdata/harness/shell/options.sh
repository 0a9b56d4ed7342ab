# shellcheck shell=bash
# The command line: its mode, its options, and the words that are left.
# shellcheck disable=SC2034 # choose.sh reads what this sets.

MODE=judge NAMES=() CASES_FOLDERS=() WORDS_BEFORE_MODE=0
# The command that replays a case. An empty word stands for the case's name.
REPLAY=()

parse_options() {
    local words=() given=() row count
    read_rows
    while (($#)); do
        count=1
        case $1 in
            -h | --help) MODE=help; return ;;
            --stress | --bench | --run | --add | --init | --new | --listen | --snippet | --bundle)
                [[ $MODE == judge ]] || die "--$MODE and $1 do not go together"
                MODE=${1#--} WORDS_BEFORE_MODE=${#words[@]}
                ;;
            --) words+=("${@:2}"); break ;;
            -*)
                row=$(find_option "${1%%=*}") || die "unknown option $1; see --help"
                if [[ ${ROW_TYPE[row]} != switch ]]; then count=2; fi
                if [[ $1 == *=* ]]; then
                    ((count == 2)) || die "${1%%=*} takes no value"
                    set -- "${1%%=*}" "${1#*=}" "${@:2}"
                fi
                (($# >= count)) || die "$1 needs a value"
                take_option "$row" "${@:1:count}"
                given+=("$row")
                if is_for judge "$row"; then REPLAY+=("${@:1:count}"); fi
                ;;
            *) words+=("$1") ;;
        esac
        shift $count
    done
    for row in ${given[@]+"${given[@]}"}; do check_mode "$row"; done
    check_conflicts
    use_defaults
    use_options
    take_words ${words[@]+"${words[@]}"}
}

# find_option WORD: prints the number of its row.
find_option() {
    if [[ $1 == -v ]]; then find_row verbose option; else find_row "${1#--}" option; fi
}

# take_option ROW OPTION [VALUE]. A second value overrides the first, which may come from an alias.
take_option() {
    local variable=OPTION_${ROW_VARIABLE[$1]} type=${ROW_TYPE[$1]} earlier
    earlier=${!variable}
    "set_$type" "$variable" "$2" "${3-}"
    [[ -n $earlier && $earlier != "${!variable}" ]] || return 0
    [[ $type != program && $type != template ]] || die "$2 is given twice; give one file"
    tell "$2 is given twice, and ${!variable} takes the place of $earlier"
}

# check_mode ROW
check_mode() {
    local option=--${ROW_NAME[$1]}
    if is_for "$MODE" "$1"; then return; fi
    is_for judge "$1" || die "$option is for --${ROW_MODES[$1]// /, --}"
    die "$option does not go with --$MODE"
}

check_conflicts() {
    local loosening=${OPTION_FLOAT:+yes}$OPTION_TOKENS$OPTION_IGNORE_CASE
    if [[ $OPTION_EXACT,${OPTION_CHECKER:+yes},$loosening == *yes*,*yes* ]]; then
        die "give only one of --checker, --exact, and any of --float, --tokens and --ignore-case"
    fi
    if [[ -n $OPTION_NO_ANSWER && -n $OPTION_REFERENCE ]]; then
        die "give only one of --reference and --no-answer"
    fi
}

take_words() {
    case $MODE in
        new | snippet) NAMES=("$@"); return ;;
        init | listen) (($# == 0)) || die "--$MODE takes no names, but got '$1'"; return ;;
    esac
    choose_problems "$@"
    local names=${#NAMES[@]} folders=${#CASES_FOLDERS[@]}
    case $MODE in
        stress) ((names + folders == 0)) || die "--stress makes its own cases, and takes none" ;;
        run | bundle) ((names == 0)) || die "--$MODE takes no cases, but got '${NAMES[0]}'" ;;
        add)
            ((names <= 1 && folders <= 1)) || die "--add takes one name and one --cases folder"
            [[ ${NAMES[0]-name} == [!.]* && ${NAMES[0]-} != */* ]] ||
                die "--add needs a case's name with no folder and no leading dot, not '${NAMES[0]}'"
            ;;
    esac
}
