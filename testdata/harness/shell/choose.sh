# shellcheck shell=bash
# Which problems the command line names.
# shellcheck disable=SC2034 # job.sh reads what this sets.

# The problems' folders, and the word that named each after the first. An empty folder stands for a
# solution that belongs to no problem.
CHOSEN=() CHOSEN_BY=('')
# IS_LOOSE is set if a file of no problem stands in place of PROBLEM.
IS_LOOSE='' IS_WHOLE_SUITE=''

# choose_problems WORD...: fills CHOSEN, and leaves the words that may be cases in NAMES.
choose_problems() {
    local problem first=()
    if (($#)) && problem=$(find_problem "$1"); then
        CHOSEN=("$problem") first=("$1")
        shift
        choose_more "$@"
    elif (($#)) && names_a_solution "$1"; then
        choose_file "$1"
        first=("$1")
        shift
    elif problem=$(find_problem_around "$PWD"); then
        CHOSEN=("$problem")
    elif [[ -n $OPTION_SOLUTION ]] && ((${#CASES_FOLDERS[@]})) && takes_several; then
        CHOSEN=('')
    elif (($#)); then
        refuse_name "$1"
    else
        choose_without_a_name
    fi
    NAMES=("$@") REPLAY=("$SELF" ${first[@]+"${first[@]}"} '' ${REPLAY[@]+"${REPLAY[@]}"})
}

# Whether this mode can work on several problems.
takes_several() {
    [[ $MODE == judge || $MODE == bench ]]
}

# choose_more WORD...: the runner drops a problem whose word also names a case of the first.
choose_more() {
    local word problem
    takes_several || return 0
    for word; do
        if [[ -d $word || -d $ROOT/$word ]] && problem=$(find_problem "$word"); then
            CHOSEN+=("$problem") CHOSEN_BY+=("$word")
        fi
    done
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
    CHOSEN=("$problem")
}

choose_without_a_name() {
    takes_several || die "--$MODE needs a PROBLEM or a FILE"
    if [[ -n $OPTION_SOLUTION ]] || ((${#CASES_FOLDERS[@]})); then
        die "name a PROBLEM, or give both --solution and --cases"
    fi
    choose_all
    [[ -n $IS_WHOLE_SUITE ]] || ((${#CHOSEN[@]})) ||
        die "there is no problem in this folder; --new or --listen makes one"
}

# In a contest folder, the problems in the current folder. Elsewhere, this repository's.
choose_all() {
    local folder
    if [[ $PWD != "$ROOT" ]] && find_contest "$PWD" >/dev/null; then
        for folder in "$PWD"/*; do
            if [[ $folder != */problem-template ]] && is_contest_problem "$folder"; then
                CHOSEN+=("$folder")
            fi
        done
    else
        for folder in "$ROOT"/testdata/*; do
            if is_own_problem "${folder##*/}"; then CHOSEN+=("$ROOT/${folder##*/}"); fi
        done
        if [[ $MODE == judge ]]; then IS_WHOLE_SUITE=yes; fi
    fi
}

refuse_name() {
    local hint='' which=problems names
    if [[ -d $1 || ($1 == *.in && -f $1) ]]; then hint=' (for your own cases, use --cases FOLDER)'; fi
    choose_all
    if ((${#CHOSEN[@]} > 5)); then which=nearest; fi
    names=$(printf '%s\n' ${CHOSEN[@]+"${CHOSEN[@]##*/}"} | with_edit_distance "$1" | sort -n | head -n 5 | cut -f 2 | paste -s -d ' ' -)
    die "there is no problem '$1'$hint; the $which are: ${names:-none}"
}

# with_edit_distance WORD: puts before each line its distance from the word, ignoring letter case.
with_edit_distance() {
    WORD=$1 LC_ALL=C awk '
        function least(a, b) { return a < b ? a : b }
        {
            a = tolower($0); b = tolower(ENVIRON["WORD"])
            for (i = 0; i <= length(a); i++)
                for (j = 0; j <= length(b); j++)
                    d[i, j] = !i || !j ? i + j : least(least(d[i - 1, j], d[i, j - 1]) + 1, d[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)))
            print d[length(a), length(b)] "\t" $0
        }'
}
