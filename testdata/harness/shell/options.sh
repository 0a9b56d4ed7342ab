# shellcheck shell=bash
# The command line. Each option becomes a variable for the other parts, empty if it was not given.
# shellcheck disable=SC2034

MODE=judge PROBLEM='' PROBLEMS=() NAMES=() CASES_FOLDERS=()
# IS_LOOSE is set if a file of no problem stands in place of PROBLEM.
SOLUTION='' IS_LOOSE='' DEBUG='' VERBOSE='' TEMPLATE='' PORT='' STRIP=''
FLAG_TIME='' FLAG_MEMORY='' FLAG_OUTPUT='' FLAG_EDITION='' FLAG_INPUT_FILE='' FLAG_OUTPUT_FILE=''
FLAG_CHECKER='' FLAG_INTERACTOR='' FLAG_EXACT='' FLAG_FLOAT='' FLAG_TOKENS='' FLAG_IGNORE_CASE=''
STRESS_SECONDS='' STRESS_SEED='' STRESS_SIZE='' STRESS_GENERATOR='' STRESS_REFERENCE=''
# The command that replays a case, but for the case's name.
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
            --stress | --bench | --run | --add | --new | --listen | --snippet | --bundle)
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
    take_words ${words[@]+"${words[@]}"}
}

# is_for MODE OPTION: whether it does something in that mode. Every option is for `any`.
is_for() {
    local modes
    case $2 in
        --solution) modes='judge stress bench run bundle' ;;
        --cases) modes='judge stress bench add' ;;
        --edition) modes='judge stress bench run bundle new listen' ;;
        --debug | --memory-limit | --input-file | --output-file) modes='judge stress bench run' ;;
        --time-limit | --output-limit | --checker | --interactor) modes='judge stress bench' ;;
        --exact | --float | --tokens | --ignore-case) modes='judge stress bench' ;;
        -v | --verbose) modes='judge stress' ;;
        --seconds | --seed | --size | --generator | --reference) modes=stress ;;
        --template) modes='new listen' ;;
        --port) modes=listen ;;
        --strip) modes=bundle ;;
        *) return 1 ;;
    esac
    [[ " any $modes " == *" $1 "* ]]
}

takes_value() {
    case $1 in
        --debug | --strip | --exact | --tokens | --ignore-case | -v | --verbose) return 1 ;;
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

# set_once VARIABLE TYPE WHAT VALUE...: a second value may override an alias, but not in silence.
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
        listen) (($# == 0)) || die "--listen takes no names, but got '$1'"; return ;;
    esac
    find_problems
    if (($#)) && { choose_problem "$1" || choose_file "$1"; }; then
        if [[ -n $IS_LOOSE || $SOLUTION -ef $1 ]]; then
            REPLAY=("$0" "$1" ${REPLAY[@]+"${REPLAY[@]}"})
        else
            REPLAY=("$0" "$PROBLEM" ${REPLAY[@]+"${REPLAY[@]}"})
        fi
        shift
    elif (($#)) && [[ -z $SOLUTION || ${#CASES_FOLDERS[@]} == 0 ]]; then
        die "there is no problem '$1'$(forgotten_flag "$1"); the problems are: ${PROBLEMS[*]:-none}"
    fi
    NAMES=("$@")
    case $MODE,$PROBLEM$IS_LOOSE in
        judge, | bench,)
            [[ ${SOLUTION:+given} == "${CASES_FOLDERS[0]:+given}" ]] ||
                die "name a PROBLEM, or give both --solution and --cases"
            ;;
        *,) die "--$MODE needs a PROBLEM or a FILE" ;;
        stress,*) (($# + ${#CASES_FOLDERS[@]} == 0)) || die "--stress makes its own cases, and takes none" ;;
        add,* | run,* | bundle,*)
            (($# == 0)) || die "--$MODE takes no cases, but got '$1'"
            ((${#CASES_FOLDERS[@]} <= 1)) || die "--$MODE takes one --cases folder"
            ;;
    esac
}

find_problems() {
    local folder
    for folder in "$ROOT"/testdata/*; do
        if [[ -d $folder && -f $ROOT/${folder##*/}/src/main.rs ]]; then PROBLEMS+=("${folder##*/}"); fi
    done
}

# choose_problem WORD: sets PROBLEM, given its name or a path to either of its folders.
choose_problem() {
    for PROBLEM in ${PROBLEMS[@]+"${PROBLEMS[@]}"}; do
        [[ ${1%/} == "$PROBLEM" || $1 -ef $ROOT/$PROBLEM || $1 -ef $ROOT/testdata/$PROBLEM ]] && return
    done
    PROBLEM=
    return 1
}

# choose_file WORD: sets SOLUTION, and PROBLEM if the file lies in either of a problem's folders.
choose_file() {
    local folder
    is_program "$1" || return 1
    # Beside these two options a word is a case, and some disks call every file executable.
    [[ -z $SOLUTION || ${#CASES_FOLDERS[@]} == 0 ]] || return 1
    [[ -z $SOLUTION ]] || { is_source "$1" && die "$1 and --solution both name a solution"; } || return 1
    SOLUTION=$(absolute "$1")
    folder=${SOLUTION%/*}/.
    until choose_problem "$folder" || [[ $folder -ef $folder/.. || ! -d $folder ]]; do folder+=/..; done
    [[ -n $PROBLEM ]] || IS_LOOSE=yes
}

# forgotten_flag WORD: a hint for a path that stands where a name should.
forgotten_flag() {
    if [[ -d $1 || ($1 == *.in && -f $1) ]]; then printf ' (for your own cases, use --cases FOLDER)'; fi
}
