# shellcheck shell=bash
# Which problems the command line names. What a word means depends on the files that are there:
#
#   run_tests.sh a b        two problems, if both exist; or else the problem a and its case b
#   run_tests.sh round      every problem in that folder
#   run_tests.sh a.cpp      that solution, on the cases of its problem or on the cases beside it
#   run_tests.sh sample     inside a problem, a case of that problem
#   run_tests.sh c          the problem abc338_c, by the rules in short_names.sh
#   run_tests.sh            the problem around the current folder, or else every problem in it
# shellcheck disable=SC2034 # job.sh reads what this sets.

# The problems' folders. An empty string stands for a solution that belongs to no problem.
CHOSEN=()
# The first word of the command line, if that word alone chose the problem. Otherwise it is empty.
PROBLEM_WORD=()
# Set if a file that belongs to no problem stands in place of PROBLEM.
IS_LOOSE=''
# Set if all of this repository's problems are judged. Its Cargo tests then run too.
IS_WHOLE_SUITE=''
# The message for a short name that fits several problems.
AMBIGUITY=''

# choose_problems WORD...: fills CHOSEN, and leaves the words that are cases in NAMES.
choose_problems() {
    local first=${1-} around=$PWD
    if ! is_problem "$PWD"; then
        around=$(find_problem_around "$PWD")
    fi

    NAMES=("$@")
    if [[ -n $around ]] && names_a_new_case "$@"; then
        CHOSEN+=("$around")
    elif (($# > 1)) && takes_several && choose_each "$@"; then
        NAMES=()
    elif (($# > 0)) && choose_by_name "$first"; then
        use_up_first_word "$@"
    elif (($# > 0)) && names_a_solution "$first"; then
        choose_file "$first"
        use_up_first_word "$@"
    elif [[ -n $around ]]; then
        CHOSEN+=("$around")
    elif [[ -n $OPTION_SOLUTION ]] && has_cases_option && takes_several; then
        CHOSEN+=('')
    elif (($# > 0)); then
        choose_by_ending "$first" || refuse_name "$first"
        use_up_first_word "$@"
    else
        choose_without_a_name
    fi

    [[ -z $AMBIGUITY ]] || die "$AMBIGUITY"
    if ((${#CHOSEN[@]} > 1)) && ! takes_several; then
        die "--$MODE takes one problem, and $first has several"
    fi
}

# use_up_first_word WORD...: the first word has chosen the problem, so only the others are cases.
use_up_first_word() {
    PROBLEM_WORD=("$1")
    shift
    NAMES=("$@")
}

# Whether this mode can work on several problems.
takes_several() {
    [[ $MODE == judge || $MODE == bench ]]
}

# choose_each WORD...: fails, and chooses nothing, unless every word names a problem.
choose_each() {
    local word
    for word; do
        if choose_by_name "$word"; then continue; fi
        # The name of a file means that file, even if it is also a problem's short name.
        if [[ ! -f $word ]] && choose_by_ending "$word"; then continue; fi

        CHOSEN=()
        AMBIGUITY=''
        return 1
    done
}

# choose_by_name WORD: a problem, or a round's folder with problems in it.
choose_by_name() {
    local word=$1 folder
    if folder=$(find_problem "$word"); then
        CHOSEN+=("$folder")
    elif folder=$(find_folder "$word"); then
        choose_problems_in "$folder"
    else
        return 1
    fi
}

# choose_problems_in FOLDER: fails if there are none.
choose_problems_in() {
    local parent=$1 folder count_before=${#CHOSEN[@]}
    for folder in "$parent"/*; do
        if is_listed_problem "$folder"; then
            CHOSEN+=("$folder")
        fi
    done
    ((${#CHOSEN[@]} > count_before))
}

# is_listed_problem PATH: the template is a problem too, but it is judged only by its full name.
is_listed_problem() {
    [[ -d $1 && $1 != */problem-template ]] && is_problem "$1"
}

# names_a_new_case WORD...: inside a problem, whether the only word is the case's name for --add.
names_a_new_case() {
    [[ $MODE == add && $# == 1 ]] || return 1
    local word=$1

    # A path or a source file says which problem gets the case.
    if [[ $word == */* || $word == .* ]]; then return 1; fi
    if [[ -f $word ]] && is_source "$word"; then return 1; fi
    # So does a problem's name in `b --add`. In `--add b`, the case is named b.
    if ((WORDS_BEFORE_MODE > 0)) && find_problem "$word" >/dev/null; then return 1; fi
    return 0
}

# names_a_solution WORD, as opposed to a case.
names_a_solution() {
    local word=$1
    is_program "$word" || return 1
    # Some disks call every file executable, inputs included.
    if is_named_as_input "$word"; then return 1; fi
    if [[ -z $OPTION_SOLUTION ]]; then return 0; fi

    # Beside --solution, a word is a case. A source file with no --cases is more likely a mistake.
    if is_source "$word" && ! has_cases_option; then
        die "$word and --solution both name a solution"
    fi
    return 1
}

# is_named_as_input FILE
is_named_as_input() {
    [[ $1 == *.in || $1 == *.txt ]]
}

# choose_file FILE: makes the file the solution, and chooses the problem that holds it, if any.
choose_file() {
    local file=$1 problem
    OPTION_SOLUTION=$(absolute "$file")
    if problem=$(find_problem_of "$OPTION_SOLUTION"); then
        CHOSEN+=("$problem")
    else
        CHOSEN+=('')
        IS_LOOSE=yes
    fi
}

choose_without_a_name() {
    takes_several || die "--$MODE needs a PROBLEM or a FILE"
    if [[ -n $OPTION_SOLUTION ]] || has_cases_option; then
        die "name a PROBLEM, or give both --solution and --cases"
    fi

    choose_all
    if [[ -z $IS_WHOLE_SUITE ]] && ((${#CHOSEN[@]} == 0)); then
        die "there is no problem in this folder; $(advise_on_files ./*)"
    fi
}

# Chooses the problems in the current folder. In a folder of this repository that has none, it
# chooses the repository's own problems.
choose_all() {
    if [[ $PWD == "$ROOT" ]]; then
        choose_own_problems
    elif choose_problems_in "$PWD"; then
        return
    elif is_part_of_repository; then
        choose_own_problems
    fi
}

choose_own_problems() {
    local data name
    for data in "$ROOT"/testdata/*; do
        name=${data##*/}
        if is_own_problem "$name"; then
            CHOSEN+=("$ROOT/$name")
        fi
    done
    if [[ $MODE == judge ]]; then
        IS_WHOLE_SUITE=yes
    fi
}

# A contest folder is the user's own, wherever it is.
is_part_of_repository() {
    [[ $PWD == "$ROOT"/* ]] && ! find_contest "$PWD" >/dev/null
}
