# shellcheck shell=bash
# Which problems the command line names.
# shellcheck disable=SC2034 # job.sh reads what this sets.

# The problems' folders. An empty one stands for a solution that belongs to no problem.
CHOSEN=()
# IS_LOOSE is set if a file of no problem stands in place of PROBLEM.
IS_LOOSE='' IS_WHOLE_SUITE='' AMBIGUITY=''

# choose_problems WORD...: fills CHOSEN, and leaves the words that are cases in NAMES.
choose_problems() {
    local around first=()
    if is_problem "$PWD"; then around=$PWD; else around=$(find_problem_around "$PWD"); fi
    if [[ -n $around ]] && names_a_new_case "$@"; then
        CHOSEN+=("$around")
    elif (($# > 1)) && takes_several && choose_each "$@"; then
        set --
    elif (($#)) && choose_by_name "$1"; then
        first=("$1")
    elif (($#)) && names_a_solution "$1"; then
        choose_file "$1"
        first=("$1")
    elif [[ -n $around ]]; then
        CHOSEN+=("$around")
    elif [[ -n $OPTION_SOLUTION ]] && ((${#CASES_FOLDERS[@]})) && takes_several; then
        CHOSEN+=('')
    elif (($#)); then
        choose_by_ending "$1" || refuse_name "$1"
        first=("$1")
    else
        choose_without_a_name
    fi
    [[ -z $AMBIGUITY ]] || die "$AMBIGUITY"
    takes_several || ((${#CHOSEN[@]} == 1)) || die "--$MODE takes one problem, and $1 has several"
    shift ${#first[@]}
    NAMES=("$@") REPLAY=("$SELF" ${first[@]+"${first[@]}"} '' ${REPLAY[@]+"${REPLAY[@]}"})
}

# Whether this mode can work on several problems.
takes_several() {
    [[ $MODE == judge || $MODE == bench ]]
}

# choose_each WORD...: fails, and chooses nothing, unless every word names a problem.
choose_each() {
    local word
    for word; do
        choose_by_name "$word" || { [[ ! -f $word ]] && choose_by_ending "$word"; } ||
            { CHOSEN=() AMBIGUITY=''; return 1; }
    done
}

# choose_by_name WORD: a problem, or a round's folder with problems in it.
choose_by_name() {
    local folder
    if folder=$(find_problem "$1"); then
        CHOSEN+=("$folder")
    else
        folder=$(find_folder "$1") && choose_problems_in "$folder"
    fi
}

# choose_problems_in FOLDER: fails if there are none.
choose_problems_in() {
    local folder count=${#CHOSEN[@]}
    for folder in "$1"/*; do
        if is_listed_problem "$folder"; then CHOSEN+=("$folder"); fi
    done
    ((${#CHOSEN[@]} > count))
}

is_listed_problem() {
    [[ -d $1 && $1 != */problem-template ]] && is_problem "$1"
}

# choose_by_ending WORD: `c` for abc338_c or 1850C, and `round/c` for the same in that folder.
choose_by_ending() {
    local parent=. folder fitting=()
    if [[ $1 == */* ]]; then parent=${1%/*}/; fi
    for folder in "$parent"/*; do
        if is_called "$folder" "${1##*/}" && folder=$(find_folder "$parent")/${folder##*/} &&
            is_listed_problem "$folder"; then
            fitting+=("$folder")
        fi
    done
    case ${#fitting[@]} in
        0) return 1 ;;
        1) CHOSEN+=("${fitting[0]}") ;;
        *) AMBIGUITY="'$1' fits several problems: ${fitting[*]##*/}" ;;
    esac
}

# is_called FOLDER WORD. A letter that starts the problem's title beats its name's ending:
# arc058_a is "C - Three" in the contest abc042. The title is at the end of origin.txt.
is_called() {
    local LC_ALL=C origin=''
    local start=$'(\n|" ")' word='(Problem |Task )?' letter='([A-Z][0-9x]?)' gap='(\.| -|:|\)) '
    if [[ -f $1/testdata/origin.txt ]]; then read -r -d '' origin <"$1/testdata/origin.txt"; fi
    if ((${#2} <= 2)) && [[ $origin =~ $start$word$letter$gap ]]; then
        ends_in "${BASH_REMATCH[3]}" "$2"
    else
        ends_in "${1##*/}" "$2"
    fi
}

# ends_in NAME ENDING, in either letter case. The ending must be a whole part of the name: `e` is
# not the ending of `castle`, and `1` is not that of `p11`.
ends_in() {
    local LC_ALL=C start=$((${#1} - ${#2})) status=1
    [[ -n $2 ]] && ((start >= 0)) || return 1
    if ((start > 0)); then
        case ${1:start-1:2} in [0-9][0-9] | [A-Z][A-Z] | [A-Za-z][a-z]) return 1 ;; esac
    fi
    shopt -s nocasematch
    if [[ ${1:start} == "$2" ]]; then status=0; fi
    shopt -u nocasematch
    return $status
}

# names_a_new_case WORD...: inside a problem, whether the one word is the name for --add. It is,
# unless it is a path or a source file, or it names a problem and stands before --add.
names_a_new_case() {
    [[ $MODE == add && $# == 1 && $1 != */* && $1 != .* ]] || return 1
    if is_source "$1" && [[ -f $1 ]]; then return 1; fi
    ((WORDS_BEFORE_MODE == 0)) || ! find_problem "$1" >/dev/null
}

# names_a_solution WORD, as opposed to a case.
names_a_solution() {
    # Some disks call every file executable, inputs included.
    if ! is_program "$1" || [[ $1 == *.in || $1 == *.txt ]]; then return 1; fi
    # Beside --solution, a word is a case. A source file with no --cases is more likely a mistake.
    if [[ -n $OPTION_SOLUTION ]] && is_source "$1" && ((${#CASES_FOLDERS[@]} == 0)); then
        die "$1 and --solution both name a solution"
    fi
    [[ -z $OPTION_SOLUTION ]]
}

# choose_file FILE: it is the solution, of the problem that it is in or of none.
choose_file() {
    local problem
    OPTION_SOLUTION=$(absolute "$1")
    problem=$(find_problem_of "$OPTION_SOLUTION") || IS_LOOSE=yes
    CHOSEN+=("$problem")
}

choose_without_a_name() {
    takes_several || die "--$MODE needs a PROBLEM or a FILE"
    if [[ -n $OPTION_SOLUTION ]] || ((${#CASES_FOLDERS[@]})); then
        die "name a PROBLEM, or give both --solution and --cases"
    fi
    choose_all
    if [[ -z $IS_WHOLE_SUITE ]] && ((${#CHOSEN[@]} == 0)); then
        die "there is no problem in this folder; $(advise_on_files ./*)"
    fi
}

# The problems in the current folder, or else this repository's, if the folder is a part of it.
choose_all() {
    local data
    if [[ $PWD != "$ROOT" ]]; then
        if choose_problems_in "$PWD" || ! is_part_of_repository; then return; fi
    fi
    for data in "$ROOT"/testdata/*; do
        if is_own_problem "${data##*/}"; then CHOSEN+=("$ROOT/${data##*/}"); fi
    done
    if [[ $MODE == judge ]]; then IS_WHOLE_SUITE=yes; fi
}

# A contest folder is the user's own, wherever it is.
is_part_of_repository() {
    [[ $PWD == "$ROOT"/* ]] && ! find_contest "$PWD" >/dev/null
}

# advise_on_files FILE...: prints the sources among them, with the command that judges the first.
advise_on_files() {
    local file sources=()
    for file; do
        if [[ -f $file ]] && is_source "$file"; then sources+=("${file#./}"); fi
    done
    if ((${#sources[@]} == 0)); then
        echo "name a source file, or start a problem with --new or --listen"
        return
    fi
    file=${sources[0]}
    if [[ $file == -* ]]; then file=./$file; fi
    echo "to judge a source file (${sources[*]}), name it: $(quote "$SELF") $(quote "$file")"
}

refuse_name() {
    local hint='' file namesakes=()
    if [[ -d $1 || (-f $1 && ($1 == *.in || $1 == *.txt)) ]]; then
        hint=' (for your own cases, use --cases FOLDER)'
    elif [[ -f $1 ]] && ! is_program "$1"; then
        die "$(unknown_language "$1")"
    fi

    shopt -s nocasematch
    for file in "$1".* *; do
        if [[ -f $file && ${file%.*} == "$1" ]] && is_source "$file"; then
            [[ " ${namesakes[*]-} " == *" $file "* ]] || namesakes+=("$file")
        fi
    done
    shopt -u nocasematch
    if ((${#namesakes[@]})); then
        die "there is no problem '$1'; $(advise_on_files "${namesakes[@]}")"
    fi

    choose_all
    if ((${#CHOSEN[@]})); then
        die "there is no problem '$1'$hint; the problems are: ${CHOSEN[*]##*/}"
    fi
    die "there is no problem '$1'$hint; $(advise_on_files ./*)"
}
