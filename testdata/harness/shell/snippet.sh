# shellcheck shell=bash
# --snippet: chooses and prints snippets. They are the library's, in testdata/snippets/, and the
# modules that testdata/snippets.txt names.

# snippet NAME...: prints each with all that it needs, or with no name lists them.
snippet() {
    local text
    if (($#)); then text=$(snippet_texts "$@"); else text=$(snippet_list); fi || exit 2
    printf '%s\n' "$text" 2>/dev/null || die "cannot write the output"
}

snippet_list() {
    local names name text
    names=$(offered_snippets) || exit 2
    while IFS= read -r name; do
        text=$(snippet_text "$name") || exit 2
        text=${text%%$'\n'*}
        printf '%-14s %s\n' "$name" "${text#/// }"
    done <<<"$names"
}

snippet_texts() {
    local offered known printed='' name text needed
    offered=$(offered_snippets) || exit 2
    known=$offered$'\n'$(library_modules all)
    for name; do
        has_line "$offered" "$name" || die "there is no snippet '$name'; --snippet lists them"
    done
    while (($#)); do
        name=$1
        shift
        if has_line "$printed" "$name"; then continue; fi
        text=$(snippet_text "$name") || exit 2
        printf '%s%s\n' "${printed:+$'\n'}" "$text"
        printed+=$'\n'$name
        for needed in $(names_after_super <<<"$text"); do
            if has_line "$known" "$needed"; then set -- "$@" "$needed"; fi
        done
    done
}

has_line() {
    [[ -n $2 && $2 != *$'\n'* && $'\n'$1$'\n' == *$'\n'"$2"$'\n'* ]]
}

offered_snippets() {
    local own
    own=$(each_line "$ROOT/testdata/snippets.txt" own_snippet) || exit 2
    printf '%s\n' "$(library_modules offered)" "$own" | awk 'NF && !seen[$1]++ { print $1 }'
}

# own_snippet WHERE LINE: prints a line of snippets.txt as NAME, WHERE and FILE, with tabs between.
own_snippet() {
    local name file
    read -r name file <<<"$2"
    printf '%s\t%s\t%s\n' "$name" "$1" "$file"
}

# snippet_text NAME: the user's own module of that name, or else the library's.
snippet_text() {
    local name where file
    while IFS=$'\t' read -r name where file; do
        [[ $name == "$1" ]] || continue
        [[ -n $file ]] || die "$where: a line is 'NAME FILE'"
        [[ -f $ROOT/$file ]] || die "$where: there is no file $file"
        cut_module "$name" <"$ROOT/$file" || die "$where: there is no 'pub mod $name {' in $file"
        return
    done <<<"$(each_line "$ROOT/testdata/snippets.txt" own_snippet)"
    library_module "$1"
}
