# shellcheck shell=bash
# --snippet: chooses and prints snippets. They are the library's, in testdata/snippets/, and the
# modules that testdata/snippets.txt names.
#
# A snippet needs each other snippet that its code names after `super::`, and brings that along.

# snippet NAME...: prints each with all that it needs, or with no name lists them.
snippet() {
    local text
    # The text is gathered first, so that nothing is printed if any part fails.
    if (($#)); then
        text=$(snippet_texts "$@") || exit 2
    else
        text=$(snippet_list) || exit 2
    fi
    printf '%s\n' "$text" 2>/dev/null || die "cannot write the output"
}

# Prints each snippet's name, and the first line of its docs.
snippet_list() {
    local names name text first_line
    names=$(offered_snippets) || exit 2
    while IFS= read -r name; do
        text=$(snippet_text "$name") || exit 2
        first_line=${text%%$'\n'*}
        printf '%-14s %s\n' "$name" "${first_line#/// }"
    done <<<"$names"
}

# snippet_texts NAME...: prints these snippets, and then those that they need, each once.
snippet_texts() {
    local offered known printed='' name text needed
    offered=$(offered_snippets) || exit 2
    for name; do
        has_line "$offered" "$name" || die "there is no snippet '$name'; --snippet lists them"
    done
    # A hidden module cannot be asked for, but another snippet may need it.
    known=$offered$'\n'$(library_modules all)

    # The arguments are the queue of snippets to print.
    while (($#)); do
        name=$1
        shift
        if has_line "$printed" "$name"; then
            continue
        fi

        text=$(snippet_text "$name") || exit 2
        if [[ -n $printed ]]; then
            echo
        fi
        printf '%s\n' "$text"
        printed+=$'\n'$name

        for needed in $(names_after_super <<<"$text"); do
            if has_line "$known" "$needed"; then
                set -- "$@" "$needed"
            fi
        done
    done
}

# has_line TEXT LINE: whether LINE is one whole line of the text, and not an empty one.
has_line() {
    local text=$1 line=$2 newline=$'\n'
    if [[ -z $line || $line == *"$newline"* ]]; then
        return 1
    fi
    [[ $newline$text$newline == *"$newline$line$newline"* ]]
}

# Prints the names that a user may ask for: the library's, and then the user's own.
offered_snippets() {
    local own
    own=$(own_snippets) || exit 2
    # Of each line that is not blank, awk prints the first word, unless it has done so before.
    printf '%s\n' "$(library_modules offered)" "$own" | awk 'NF && !seen[$1]++ { print $1 }'
}

# Prints each line of snippets.txt as NAME, WHERE and FILE, with tabs between. WHERE names the line
# for an error message.
own_snippets() {
    each_line "$ROOT/testdata/snippets.txt" own_snippet
}

# own_snippet WHERE LINE
own_snippet() {
    local where=$1 name file
    read -r name file <<<"$2"
    printf '%s\t%s\t%s\n' "$name" "$where" "$file"
}

# snippet_text NAME: the user's own module of that name, or else the library's.
snippet_text() {
    local wanted=$1 name where file
    while IFS=$'\t' read -r name where file; do
        [[ $name == "$wanted" ]] || continue
        [[ -n $file ]] || die "$where: a line is 'NAME FILE'"
        [[ -f $ROOT/$file ]] || die "$where: there is no file $file"
        cut_module "$name" <"$ROOT/$file" || die "$where: there is no 'pub mod $name {' in $file"
        return
    done <<<"$(own_snippets)"
    library_module "$wanted"
}
