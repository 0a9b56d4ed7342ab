# shellcheck shell=bash
# Which files are programs, and which of them the user means. The languages are in compile.sh.

MAIN_FILES=(src/main.rs "${EXTENSIONS[@]/#/main.}")

# A file with one of these extensions is someone's program, so it is never passed over in silence.
OTHER_EXTENSIONS=(C c++ cr cs dart fs go hs java jl js kt lua ml nim pas php pl rb scala sh swift
    ts zig)

# has_extension FILE EXTENSION...
has_extension() {
    local extension
    for extension in "${@:2}"; do [[ $1 != *."$extension" ]] || return 0; done
    return 1
}

is_source() {
    has_extension "$1" "${EXTENSIONS[@]}"
}

is_in_any_language() {
    [[ -f $1 ]] && has_extension "$1" "${EXTENSIONS[@]}" "${OTHER_EXTENSIONS[@]}"
}

is_program() {
    [[ -f $1 ]] && { is_source "$1" || [[ -x $1 ]]; }
}

# unknown_language FILE: prints the message for it.
unknown_language() {
    echo "$1 is not an executable, nor in a language that run_tests.sh knows" \
        "(${EXTENSIONS[*]/#/.}); docs/contest.md shows how to add a language"
}

# is_edited FILE: whether this file of the open problem is not a copy of the template's.
is_edited() {
    local sums lists=("$DATA/.template-checksums" "$HARNESS/template/released-checksums")
    # Git may have put a CR on each line, of the file and of a list.
    sums=$(cksum <"$1" && tr -d '\r' <"$1" | cksum)
    ! grep -q -s -w -F "$sums" "${lists[@]}" && ! cmp -s "$1" "$(find_in_template "$1")"
}

# find_in_template FILE: the file of that name in problem-template/. A problem may only be linked
# into the contest folder.
find_in_template() {
    local contest
    contest=$(find_contest "$FOLDER" || find_contest "$PWD") &&
        find_file "$contest/problem-template${1#"$FOLDER"}"
}

# find_solution FOLDER: the first of its main files.
find_solution() {
    local name
    for name in "${MAIN_FILES[@]}"; do find_file "$1/$name" && return; done
    return 1
}

# Sets MAINS to the open problem's edited main files, or else to the template's, and MAIN to the
# first of them. IS_STARTED is set if the user has begun a solution, a checker or an interactor.
# shellcheck disable=SC2034 # job.sh reads what this sets.
choose_solutions() {
    local name file
    MAINS=() IS_STARTED=''
    for name in "${MAIN_FILES[@]}"; do
        if [[ -f $FOLDER/$name ]] && is_edited "$FOLDER/$name"; then MAINS+=("$FOLDER/$name"); fi
    done
    for file in "$FOLDER"/{,src/}[Mm]ain.*; do
        [[ " ${MAIN_FILES[*]} " == *" ${file#"$FOLDER"/} "* ]] || ! is_in_any_language "$file" ||
            ! is_edited "$file" || refuse_source "$file"
    done
    if ((${#MAINS[@]} > 1)) && [[ $MODE != judge && -z $OPTION_SOLUTION ]]; then
        die "--$MODE takes one solution, so name one of these: ${MAINS[*]#"$PWD"/}"
    elif ((${#MAINS[@]})); then
        MAIN=${MAINS[0]} IS_STARTED=yes
        return
    fi
    while IFS= read -r -d '' file; do
        if is_in_any_language "$file" && is_edited "$file"; then
            has_a_role "$file" || refuse_source "$file"
            IS_STARTED=yes
        fi
    done < <(
        list_own_files "$FOLDER"
        printf '%s\0' "$DATA"/{check,interact}.*
    )
    [[ -n $MAIN ]] || die "${FOLDER##*/} has no solution; add one of ${MAIN_FILES[*]}"
    MAINS=("$MAIN")
}

# list_own_files FOLDER: prints the files in a problem's folder and below it, with a NUL after each.
# It leaves out testdata/, build folders and hidden files, and does not follow a link to a folder.
list_own_files() {
    local path
    for path in "$1"/*; do
        if [[ -f $path ]]; then
            printf '%s\0' "$path"
        elif [[ -L $path && $path != */src ]]; then
            continue
        elif [[ -d $path && ! -f $path/CACHEDIR.TAG ]]; then
            if [[ $path != */testdata && $path != */target ]]; then list_own_files "$path"; fi
        fi
    done
}

# has_a_role FILE: it is a tool, a second solution that runs, or a module that the template has.
has_a_role() {
    [[ $1 == "$DATA"/* ]] || { [[ $1 == "$FOLDER"/src/bin/* ]] && takes_several; } ||
        { [[ $1 == *."${MAIN##*.}" ]] && find_in_template "$1" >/dev/null; }
}

refuse_source() {
    set -- "$(short_path "$1")"
    is_program "$1" || die "$(unknown_language "$1")"
    die "$1 is not a main file, so it would not be judged; make it main.${1##*.}," \
        "or give its name: $(quote "$SELF") $(quote "$1")"
}

# choose_tool NAME: sets TOOL to the open problem's program of that name, and fails if it has none.
choose_tool() {
    local file
    TOOLS=() TOOL=''
    [[ -n $DATA ]] || return 1
    if [[ -f $DATA/$1 ]]; then TOOLS=("$DATA/$1"); fi
    for file in "$DATA/$1".*; do
        if [[ ${file%.*} == "$DATA/$1" ]] && is_in_any_language "$file"; then TOOLS+=("$file"); fi
    done
    ((${#TOOLS[@]})) || return 1
    prefer is_edited
    prefer is_program
    # The .rs file must stay while Cargo.toml lists it.
    for file in "${TOOLS[@]}"; do
        if is_source "$file" && is_not_rust "$file"; then prefer is_not_rust; fi
    done
    ((${#TOOLS[@]} == 1)) || die "keep only one of these: ${TOOLS[*]#"$PWD"/}"
    TOOL=${TOOLS[0]}
    is_program "$TOOL" || die "$(unknown_language "$(short_path "$TOOL")")"
}

# prefer TEST: keeps in TOOLS only the files that pass the test, if any does.
prefer() {
    local file passed=()
    ((${#TOOLS[@]} > 1)) || return 0
    for file in "${TOOLS[@]}"; do
        if "$1" "$file"; then passed+=("$file"); fi
    done
    if ((${#passed[@]})); then TOOLS=("${passed[@]}"); fi
}

is_not_rust() {
    [[ $1 != *.rs ]]
}

# find_file PATH...: the first that is a file.
find_file() {
    local path
    for path; do
        if [[ -f $path ]]; then printf %s "$path"; return; fi
    done
    return 1
}
