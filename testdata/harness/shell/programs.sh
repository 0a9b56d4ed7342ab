# shellcheck shell=bash
# Which files are programs, and which one is meant if there are several. compile.sh has the languages.

# find_language FILE
find_language() {
    local index
    for index in "${!EXTENSIONS[@]}"; do
        [[ $1 == *."${EXTENSIONS[index]}" ]] && echo "${LANGUAGE_OF_EXTENSION[index]}" && return
    done
    return 1
}

is_source() {
    find_language "$1" >/dev/null
}

is_program() {
    [[ -f $1 ]] && { is_source "$1" || [[ -x $1 ]]; }
}

# unknown_language FILE: prints the message for it.
unknown_language() {
    echo "$1 is not an executable, nor in a language that the judge knows (${EXTENSIONS[*]/#/.});" \
        "docs/contest.md shows how to add a language"
}

# find_solution FOLDER
find_solution() {
    find_file "$1"/{src/main.rs,main.rs,main.cpp,main.py}
}

# find_tool NAME: the open problem's program of that name. The other languages come before Rust, as
# the template's .rs files must stay while Cargo.toml lists them.
find_tool() {
    [[ -n $DATA ]] && find_file "$DATA/$1"{.cpp,.cc,.py,.rs,}
}

# find_file PATH...: the first that is a file.
find_file() {
    local path
    for path; do
        if [[ -f $path ]]; then printf %s "$path"; return; fi
    done
    return 1
}
