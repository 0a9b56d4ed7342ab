# shellcheck shell=bash
# Which of a problem's files are its solutions.
#
# A solution is a main file, such as src/main.rs or main.cpp, that the user has edited. If there is
# none, the template's main file is judged. But its AC must not pass for the verdict on a file that
# the user wrote under another name, such as mian.cpp, so such a file is refused.
# shellcheck disable=SC2034 # job.sh reads what this sets.

# src/main.rs, and then main.EXTENSION for each language.
MAIN_FILES=(src/main.rs "${EXTENSIONS[@]/#/main.}")

# find_solution FOLDER: the first of its main files.
find_solution() {
    local problem=$1 name
    for name in "${MAIN_FILES[@]}"; do
        if find_file "$problem/$name"; then return; fi
    done
    return 1
}

# Sets MAINS to the open problem's edited main files, or else to the template's, and MAIN to the
# first of them. IS_STARTED is set if the user has begun a solution, a checker or an interactor.
choose_solutions() {
    IS_STARTED=''
    collect_edited_mains
    refuse_misnamed_mains

    if ((${#MAINS[@]} == 0)); then
        check_other_sources
        [[ -n $MAIN ]] || die "${FOLDER##*/} has no solution; add one of ${MAIN_FILES[*]}"
        MAINS=("$MAIN")
    elif ((${#MAINS[@]} > 1)) && [[ $MODE != judge && -z $OPTION_SOLUTION ]]; then
        die "--$MODE takes one solution, so name one of these: ${MAINS[*]#"$PWD"/}"
    else
        MAIN=${MAINS[0]}
        IS_STARTED=yes
    fi
}

collect_edited_mains() {
    local name
    MAINS=()
    for name in "${MAIN_FILES[@]}"; do
        if [[ -f $FOLDER/$name ]] && is_edited "$FOLDER/$name"; then
            MAINS+=("$FOLDER/$name")
        fi
    done
}

# A file such as Main.java or src/main.c is surely meant as a solution, so it is refused even beside
# an edited main file.
refuse_misnamed_mains() {
    local file
    for file in "$FOLDER"/[Mm]ain.* "$FOLDER"/src/[Mm]ain.*; do
        if is_among "${file#"$FOLDER"/}" "${MAIN_FILES[@]}"; then continue; fi
        if is_edited_source "$file"; then
            refuse_source "$file"
        fi
    done
}

# For a problem with no edited main file. An edited source that has a role sets IS_STARTED, and any
# other edited source is refused.
check_other_sources() {
    local file
    OWN_FILES=()
    add_own_files "$FOLDER"
    for file in ${OWN_FILES[@]+"${OWN_FILES[@]}"} "$DATA"/{check,interact}.*; do
        if is_edited_source "$file"; then
            has_a_role "$file" || refuse_source "$file"
            IS_STARTED=yes
        fi
    done
}

# is_edited_source FILE
is_edited_source() {
    is_in_any_language "$1" && is_edited "$1"
}

# has_a_role FILE: whether the file is used, although it is not a main file.
has_a_role() {
    local file=$1 main_extension=${MAIN##*.}
    # A checker or an interactor.
    if [[ $file == "$DATA"/* ]]; then return 0; fi
    # A second solution, in a mode that may run several.
    if [[ $file == "$FOLDER"/src/bin/* ]] && takes_several; then return 0; fi
    # A module that came with the template's main file.
    has_extension "$file" "$main_extension" && find_in_template "$file" >/dev/null
}

# refuse_source FILE
refuse_source() {
    local file extension=${1##*.}
    file=$(short_path "$1")
    is_program "$file" || die "$(unknown_language "$file")"
    die "$file is not a main file, so it would not be judged; make it main.$extension," \
        "or give its name: $(quote "$SELF") $(quote "$file")"
}
