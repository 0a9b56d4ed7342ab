# shellcheck shell=bash
# Which files are programs, and which one is meant if there are several. The languages are in
# compile.sh.

# In order of precedence. A new language goes last, so that it changes no stored problem.
MAIN_FILES=(src/main.rs main.rs main.cpp main.py)
for extension in "${EXTENSIONS[@]}"; do
    [[ " ${MAIN_FILES[*]} " == *" main.$extension "* ]] || MAIN_FILES+=("main.$extension")
done

is_source() {
    [[ $1 == *.* && " ${EXTENSIONS[*]} " == *" ${1##*.} "* && ${1##*.} != *' '* ]]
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
    local usual='' extension
    [[ -n $DATA ]] || return
    for extension in .cpp .cc .py .rs ''; do
        if [[ -f $DATA/$1$extension ]]; then usual=$DATA/$1$extension; break; fi
    done
    for extension in "${EXTENSIONS[@]}"; do
        [[ $extension != rs && -f $DATA/$1.$extension ]] || continue
        if [[ -z $usual ]] || { [[ $usual == *.rs ]] && is_from_template "$usual"; }; then
            usual=$DATA/$1.$extension
        fi
    done
    find_file "$usual"
}

# is_from_template FILE: whether the user has left this file of the open problem as it was made.
is_from_template() {
    local contest
    local lists=("$DATA/.template-checksums" "$HARNESS/template/released-checksums")
    if grep -q -s -x "$(cksum <"$1")" "${lists[@]}"; then return; fi
    # Older problems have no checksums. And a problem may only be linked into the contest folder.
    contest=$(find_contest "$FOLDER" || find_contest "$PWD") &&
        cmp -s "$1" "$contest/problem-template${1#"$FOLDER"}"
}

# Of the open problem's main files, makes the first that the user has edited the solution.
choose_main() {
    local name file shown all=() edited=''
    for name in "${MAIN_FILES[@]}"; do
        if [[ -f $FOLDER/$name ]]; then all+=("$FOLDER/$name"); fi
    done
    if ((${#all[@]} > 1)); then
        for file in "${all[@]}"; do
            if is_from_template "$file"; then continue; fi
            if [[ -n $edited ]]; then
                shown=$(short_path "$file")
                NOTES+=("$shown is not judged; to judge it: $(quote "$SELF") $(quote "$shown")")
            else
                edited=$file
            fi
        done
    fi
    MAIN=${edited:-$MAIN}
    for file in "$FOLDER"/[Mm]ain.*; do note_unknown_language "$file" "$MAIN"; done
}

# note_unused_tools NAME...: a file that was meant as a tool must not be passed over in silence.
note_unused_tools() {
    local name tool file
    for name; do
        for file in "$DATA/$name".*; do
            [[ -f $file && $file != *.rs ]] || continue
            tool=$(find_tool "$name")
            if [[ $file != "$tool" ]] && is_source "$file"; then
                NOTES+=("$(short_path "$file") is not used, because ${tool##*/} is there")
            fi
            note_unknown_language "$file" "$tool"
        done
    done
}

note_unedited_generator() {
    local tool
    if tool=$(find_tool generate) && is_from_template "$tool" && ! is_from_template "$MAIN"; then
        NOTES+=("${tool##*/} is still the template's, so its inputs may not fit this problem")
    fi
}

# note_unknown_language FILE CHOSEN: unless the user has written the program that was chosen.
note_unknown_language() {
    case ${1##*.} in in | out | ans | txt | md | h | hpp | o | d | bak | *~) return ;; esac
    if [[ -f $1 ]] && ! is_program "$1" && { [[ -z $2 ]] || is_from_template "$2"; }; then
        NOTES+=("$(unknown_language "$(short_path "$1")")")
    fi
}

# find_file PATH...: the first that is a file.
find_file() {
    local path
    for path; do
        if [[ -f $path ]]; then printf %s "$path"; return; fi
    done
    return 1
}
