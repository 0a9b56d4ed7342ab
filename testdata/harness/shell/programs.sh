# shellcheck shell=bash
# Which files are programs, and which one is meant if there are several. The languages are in
# compile.sh.

# In order of precedence. A new language goes last, so that it changes no stored problem.
MAIN_FILES=(src/main.rs main.rs main.cpp main.py)
for extension in "${EXTENSIONS[@]}"; do
    [[ " ${MAIN_FILES[*]} " == *" main.$extension "* ]] || MAIN_FILES+=("main.$extension")
done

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

# find_solution FOLDER: the first of its main files.
find_solution() {
    local name
    for name in "${MAIN_FILES[@]}"; do find_file "$1/$name" && return; done
    return 1
}

# find_tool NAME: the open problem's program of that name. Most languages come before Rust, as the
# template's .rs files must stay while Cargo.toml lists them. The others take the place of a .rs file
# only if that is still the template's, so that a new language changes no stored problem.
find_tool() {
    local usual extension
    [[ -n $DATA ]] || return
    usual=$(find_file "$DATA/$1"{.cpp,.cc,.py,.rs,})
    if [[ -z $usual ]] || { [[ $usual == *.rs ]] && is_from_template "$usual"; }; then
        for extension in "${EXTENSIONS[@]}"; do
            [[ $extension != rs ]] && find_file "$DATA/$1.$extension" && return
        done
    fi
    find_file "$usual"
}

# is_from_template FILE: whether the user has left this file of the open problem as it was made.
is_from_template() {
    local contest
    cmp -s "$1" "$HARNESS/template/${1##*/}" ||
        { contest=$(find_contest "$FOLDER") && cmp -s "$1" "$contest/problem-template${1#"$FOLDER"}"; }
}

# find_file PATH...: the first that is a file.
find_file() {
    local path
    for path; do
        if [[ -f $path ]]; then printf %s "$path"; return; fi
    done
    return 1
}
