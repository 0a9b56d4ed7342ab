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
# template's .rs files must stay while Cargo.toml lists them. The others take the place of a .rs
# file only if that is still the template's, so that a new language changes no stored problem.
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
    if cmp -s "$1" "$HARNESS/template/${1##*/}"; then return; fi
    # The problem may only be linked into the contest folder.
    contest=$(find_contest "$FOLDER" || find_contest "$PWD") &&
        cmp -s "$1" "$contest/problem-template${1#"$FOLDER"}"
}

# Of the open problem's main files, makes the first that the user has edited the solution.
choose_main() {
    local name file edited=''
    for name in "${MAIN_FILES[@]}"; do
        file=$FOLDER/$name
        if [[ ! -f $file ]] || is_from_template "$file"; then continue; fi
        if [[ -n $edited ]]; then
            NOTES+=("$(short_path "$file") is not judged; name it, or delete ${edited#"$FOLDER"/}")
        fi
        edited=${edited:-$file}
    done
    MAIN=${edited:-$MAIN}
    if [[ -z $edited ]]; then note_unknown_languages "$FOLDER"/[Mm]ain.*; fi
}

# note_unused_tools NAME...: a file that was meant as a tool must not be passed over in silence.
note_unused_tools() {
    local name tool file
    for name; do
        tool=$(find_tool "$name")
        for file in "$DATA/$name".*; do
            if [[ $file != "$tool" && $file != *.rs && -f $file ]] && is_source "$file"; then
                NOTES+=("$(short_path "$file") is not used, because ${tool##*/} is there")
            fi
        done
        if [[ -z $tool ]] || is_from_template "$tool"; then
            note_unknown_languages "$DATA/$name".*
        fi
    done
}

note_unedited_generator() {
    local tool
    if tool=$(find_tool generate) && is_from_template "$tool" && ! is_from_template "$MAIN"; then
        NOTES+=("${tool##*/} is still the template's, so its inputs may not fit this problem")
    fi
}

# note_unknown_languages FILE...
note_unknown_languages() {
    local file
    for file; do
        case ${file##*.} in in | out | ans | txt | md | h | hpp | o | d | bak | *~) continue ;; esac
        if [[ -f $file ]] && ! is_program "$file"; then
            NOTES+=("$(unknown_language "$(short_path "$file")")")
        fi
    done
}

# find_file PATH...: the first that is a file.
find_file() {
    local path
    for path; do
        if [[ -f $path ]]; then printf %s "$path"; return; fi
    done
    return 1
}
