# shellcheck shell=bash
# Which files are programs, and whether the user has edited them. The languages are in compile.sh.
#
# A new problem is a copy of the template, so it has a solution, a generator and a brute force
# before the user has written any. Only an edit shows which of the files the user means.

# A file with one of these extensions is someone's program, so it is never passed over in silence.
OTHER_EXTENSIONS=(C c++ cr cs dart fs go hs java jl js kt lua ml nim pas php pl rb scala sh swift
    ts zig)

# has_extension FILE EXTENSION...
has_extension() {
    local file=$1 extension
    shift
    for extension; do
        if [[ $file == *."$extension" ]]; then return 0; fi
    done
    return 1
}

# is_source NAME: whether compile.sh knows its language. The file need not exist.
is_source() {
    has_extension "$1" "${EXTENSIONS[@]}"
}

# is_in_any_language FILE: also in a language that compile.sh does not know.
is_in_any_language() {
    [[ -f $1 ]] && has_extension "$1" "${EXTENSIONS[@]}" "${OTHER_EXTENSIONS[@]}"
}

# is_program FILE: whether the runner can build it or start it.
is_program() {
    local file=$1
    [[ -f $file ]] || return 1
    is_source "$file" || [[ -x $file ]]
}

# unknown_language FILE: prints the message for a file that is not a program.
unknown_language() {
    local file=$1 with_dots=${EXTENSIONS[*]/#/.}
    echo "$file is not an executable, nor in a language that run_tests.sh knows" \
        "($with_dots); docs/contest.md shows how to add a language"
}

# is_edited FILE: whether this file of the open problem differs from the template's, both as the
# template was when the problem was made and as it is now.
is_edited() {
    local file=$1 sums lists=("$DATA/.template-checksums" "$HARNESS/template/released-checksums")
    # Git may have put a CR on each line of the file, so the file is also summed without CRs. The
    # lists may have CRs too, so grep matches words and not whole lines.
    sums=$(cksum <"$file" && tr -d '\r' <"$file" | cksum)
    if grep -q -s -w -F "$sums" "${lists[@]}"; then return 1; fi
    ! cmp -s "$file" "$(find_in_template "$file")"
}

# find_in_template FILE: the file in problem-template/ that matches this file of the open problem.
find_in_template() {
    local path_in_problem=${1#"$FOLDER"} contest
    # The problem may lie elsewhere, and only be linked into the contest folder.
    contest=$(find_contest "$FOLDER" || find_contest "$PWD") || return
    find_file "$contest/problem-template$path_in_problem"
}

# add_own_files FOLDER: adds to OWN_FILES the files in a problem's folder and below it, except the
# hidden ones.
add_own_files() {
    local folder=$1 path
    for path in "$folder"/*; do
        if [[ -f $path ]]; then
            OWN_FILES+=("$path")
        elif is_own_folder "$path"; then
            add_own_files "$path"
        fi
    done
}

# is_own_folder PATH: whether it is a folder that may hold the problem's own sources. That excludes
# testdata/, build folders, and every link but src/.
is_own_folder() {
    local path=$1
    if [[ $path == */testdata || $path == */target || -f $path/CACHEDIR.TAG ]]; then return 1; fi
    if [[ -L $path && $path != */src ]]; then return 1; fi
    [[ -d $path ]]
}

# find_file PATH...: the first that is a file.
find_file() {
    local path
    for path; do
        if [[ -f $path ]]; then
            printf %s "$path"
            return
        fi
    done
    return 1
}
