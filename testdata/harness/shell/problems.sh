# shellcheck shell=bash
# What a problem is, and which problem the command line names.
#
# A problem is known by its FOLDER, and has a solution, MAIN, and a data folder, DATA.
# shellcheck disable=SC2034

# The folders of the problems that the command is for, and of the repository's own.
CHOSEN=() OWN_PROBLEMS=()
# IS_LOOSE is set if a file of no problem stands in place of PROBLEM.
IS_LOOSE='' IS_WHOLE_SUITE=''

# open_problem FOLDER, which may be empty.
open_problem() {
    FOLDER=$1 MAIN=${1:+$1/src/main.rs} DATA=${1:+$ROOT/testdata/${1##*/}}
}

# choose_problems WORD...: fills CHOSEN, and leaves the other words in NAMES.
choose_problems() {
    local folder
    for folder in "$ROOT"/testdata/*; do
        if [[ -d $folder && -f $ROOT/${folder##*/}/src/main.rs ]]; then OWN_PROBLEMS+=("$ROOT/${folder##*/}"); fi
    done
    if (($#)) && { find_problem "$1" || choose_file "$1"; }; then
        CHOSEN=("$FOUND") REPLAY=("$SELF" "$1" '' ${REPLAY[@]+"${REPLAY[@]}"})
        shift
    elif [[ -n $SOLUTION ]] && ((${#CASES_FOLDERS[@]})) && [[ $MODE == judge || $MODE == bench ]]; then
        CHOSEN=('')
    elif (($#)); then
        refuse_name "$1"
    elif [[ $MODE != judge && $MODE != bench ]]; then
        die "--$MODE needs a PROBLEM or a FILE"
    elif [[ -n $SOLUTION ]] || ((${#CASES_FOLDERS[@]})); then
        die "name a PROBLEM, or give both --solution and --cases"
    else
        CHOSEN=(${OWN_PROBLEMS[@]+"${OWN_PROBLEMS[@]}"})
        if [[ $MODE == judge ]]; then IS_WHOLE_SUITE=yes; fi
    fi
    NAMES=("$@")
}

# find_problem WORD: sets FOUND, given a problem's name or a path to either of its folders.
find_problem() {
    for FOUND in ${OWN_PROBLEMS[@]+"${OWN_PROBLEMS[@]}"}; do
        [[ ${1%/} == "${FOUND##*/}" || $1 -ef $FOUND || $1 -ef $ROOT/testdata/${FOUND##*/} ]] && return
    done
    FOUND=
    return 1
}

# choose_file WORD: sets SOLUTION, and FOUND if the file is in a problem's folders.
choose_file() {
    local folder
    is_program "$1" || return 1
    # With these two options a word is a case, and some disks call every file executable.
    [[ -z $SOLUTION || ${#CASES_FOLDERS[@]} == 0 ]] || return 1
    [[ -z $SOLUTION ]] || { is_source "$1" && die "$1 and --solution both name a solution"; } || return 1
    SOLUTION=$(absolute "$1")
    folder=${SOLUTION%/*}/.
    until find_problem "$folder" || [[ $folder -ef $folder/.. || ! -d $folder ]]; do folder+=/..; done
    [[ -n $FOUND ]] || IS_LOOSE=yes
}

refuse_name() {
    local hint='' names=(${OWN_PROBLEMS[@]+"${OWN_PROBLEMS[@]##*/}"})
    if [[ -d $1 || ($1 == *.in && -f $1) ]]; then hint=' (for your own cases, use --cases FOLDER)'; fi
    die "there is no problem '$1'$hint; the problems are: ${names[*]:-none}"
}
