# shellcheck shell=bash
# The command line. Each option becomes a variable for the other parts, empty if it was not given.
# shellcheck disable=SC2034

MODE=judge NAMES=() CASES_FOLDERS=()
SOLUTION='' DEBUG='' VERBOSE='' TEMPLATE='' PORT='' KEEP='' NO_ANSWER='' STRIP=''
FLAG_TIME='' FLAG_MEMORY='' FLAG_OUTPUT='' FLAG_EDITION='' FLAG_INPUT_FILE='' FLAG_OUTPUT_FILE=''
FLAG_CHECKER='' FLAG_INTERACTOR='' FLAG_EXACT='' FLAG_FLOAT='' FLAG_TOKENS='' FLAG_IGNORE_CASE=''
STRESS_SECONDS='' STRESS_SEED='' STRESS_SIZE='' STRESS_GENERATOR='' STRESS_REFERENCE=''
# The command that replays a case. An empty word stands for the case's name.
REPLAY=()

parse_options() {
    local words=() given=() option count
    while (($#)); do
        option=$1 count=1
        case $1 in
            --*=*)
                option=${1%%=*}
                takes_value "$option" || ! is_for any "$option" || die "$option takes no value"
                takes_value "$option" || die "unknown option $1; see --help"
                set -- "$option" "${1#*=}" "${@:2}"
                continue
                ;;
            -h | --help) MODE=help; return ;;
            --stress | --bench | --run | --add | --init | --new | --listen | --snippet | --bundle)
                [[ $MODE == judge ]] || die "--$MODE and $1 do not go together"
                MODE=${1#--}
                ;;
            --) words+=("${@:2}"); break ;;
            -*)
                is_for any "$1" || die "unknown option $1; see --help"
                if takes_value "$1"; then count=2; fi
                (($# >= count)) || die "$1 needs a value"
                take_option "${@:1:count}"
                given+=("$1")
                if is_for judge "$1"; then REPLAY+=("${@:1:count}"); fi
                ;;
            *) words+=("$1") ;;
        esac
        shift $count
    done
    for option in ${given[@]+"${given[@]}"}; do check_use "$option"; done
    [[ -z $NO_ANSWER || -z $STRESS_REFERENCE ]] || die "give only one of --reference and --no-answer"
    take_words ${words[@]+"${words[@]}"}
}

# is_for MODE OPTION: whether it does something in that mode. Every option is for `any`.
is_for() {
    local modes
    case $2 in
        --solution) modes='judge stress bench run bundle' ;;
        --cases | --no-answer) modes='judge stress bench add' ;;
        --edition) modes='judge stress bench run bundle init new listen' ;;
        --debug | --memory-limit | --input-file | --output-file) modes='judge stress bench run' ;;
        --time-limit | --output-limit | --checker | --interactor) modes='judge stress bench' ;;
        --exact | --float | --tokens | --ignore-case) modes='judge stress bench' ;;
        -v | --verbose) modes='judge stress' ;;
        --seconds | --seed | --size | --generator | --reference) modes=stress ;;
        --template) modes='init new listen' ;;
        --port | --keep) modes=listen ;;
        --strip) modes=bundle ;;
        *) return 1 ;;
    esac
    [[ " any $modes " == *" $1 "* ]]
}

takes_value() {
    case $1 in
        --debug | --keep | --no-answer | --strip | --exact | --tokens | --ignore-case | -v | --verbose) return 1 ;;
        *) is_for any "$1" ;;
    esac
}

check_use() {
    if is_for "$MODE" "$1"; then
        return
    elif is_for stress "$1" && ! is_for judge "$1"; then
        die "--seconds, --seed, --size, --generator and --reference are for --stress"
    elif [[ $1 == --strip ]]; then
        die "--strip is for --bundle"
    elif [[ $MODE == judge ]]; then
        die "$1 is for $(is_for new "$1" && echo '--new and ')--listen"
    fi
    die "$1 does not go with --$MODE"
}

take_option() {
    case $1 in
        --debug) DEBUG=yes ;;
        --no-answer) NO_ANSWER=yes ;;
        --keep) KEEP=yes ;;
        --strip) STRIP=yes ;;
        -v | --verbose) VERBOSE=yes ;;
        --exact) FLAG_EXACT=yes ;;
        --tokens) FLAG_TOKENS=yes ;;
        --ignore-case) FLAG_IGNORE_CASE=yes ;;
        --float) set_once FLAG_FLOAT tolerance "$@" ;;
        --solution) set_once SOLUTION program "$@" ;;
        --checker) set_once FLAG_CHECKER program "$@" ;;
        --interactor) set_once FLAG_INTERACTOR program "$@" ;;
        --generator) set_once STRESS_GENERATOR program "$@" ;;
        --reference) set_once STRESS_REFERENCE program "$@" ;;
        --template) set_once TEMPLATE template "$@" ;;
        --edition) set_once FLAG_EDITION edition "$@" ;;
        --input-file) set_once FLAG_INPUT_FILE file_name "$@" ;;
        --output-file) set_once FLAG_OUTPUT_FILE file_name "$@" ;;
        --time-limit) set_once FLAG_TIME number "$1, in milliseconds," "$2" ;;
        --memory-limit) set_once FLAG_MEMORY number "$1, in megabytes," "$2" ;;
        --output-limit) set_once FLAG_OUTPUT number "$1, in megabytes," "$2" ;;
        --seconds) set_once STRESS_SECONDS number "$@" ;;
        --size) set_once STRESS_SIZE number "$@" ;;
        --seed) set_once STRESS_SEED number "$@" 0 18 ;;
        --port) set_once PORT number "$@" 0 5 ;;
        --cases)
            [[ -d $2 ]] || die "--cases: $2 is not a folder"
            CASES_FOLDERS+=("$(absolute "$2")")
            ;;
    esac
    case $FLAG_EXACT,${FLAG_CHECKER:+yes},${FLAG_FLOAT:+yes}$FLAG_TOKENS$FLAG_IGNORE_CASE in
        *yes*,*yes*) die "give only one of --checker, --exact, and any of --float, --tokens and --ignore-case" ;;
    esac
}

# set_once VARIABLE TYPE WHAT VALUE...: a second value overrides the first, which may come from an alias.
set_once() {
    local earlier=${!1}
    "set_$2" "$1" "${@:3}"
    [[ -n $earlier && $earlier != "${!1}" ]] || return 0
    [[ $2 != program && $2 != template ]] || die "$3 is given twice; give one file"
    tell "${3%%,*} is given twice, and ${!1} takes the place of $earlier"
}

take_words() {
    case $MODE in
        new | snippet) NAMES=("$@"); return ;;
        init | listen) (($# == 0)) || die "--$MODE takes no names, but got '$1'"; return ;;
    esac
    choose_problems "$@"
    case $MODE in
        stress) ((${#NAMES[@]} + ${#CASES_FOLDERS[@]} == 0)) || die "--stress makes its own cases, and takes none" ;;
        run | bundle) ((${#NAMES[@]} == 0)) || die "--$MODE takes no cases, but got '${NAMES[0]}'" ;;
        add)
            ((${#NAMES[@]} <= 1 && ${#CASES_FOLDERS[@]} <= 1)) || die "--add takes one name and one --cases folder"
            [[ ${NAMES[0]-name} == [!.]* && ${NAMES[0]-} != */* ]] ||
                die "--add needs a case's name with no folder and no leading dot, not '${NAMES[0]}'"
            ;;
    esac
}
