# shellcheck shell=bash
# What to say when the command line names no problem: the message lists the files or the problems
# that the user may have meant.

# refuse_name WORD: dies, as no problem has this name.
refuse_name() {
    local word=$1 hint=''
    if [[ -d $word ]] || is_input_file "$word"; then
        hint=' (for your own cases, use --cases FOLDER)'
    elif [[ -f $word ]] && ! is_program "$word"; then
        die "$(unknown_language "$word")"
    fi
    refuse_if_stem_of_source "$word"

    choose_all
    if ((${#CHOSEN[@]} > 0)); then
        die "there is no problem '$word'$hint; the problems are: ${CHOSEN[*]##*/}"
    fi
    die "there is no problem '$word'$hint; $(advise_on_files ./*)"
}

# is_input_file PATH
is_input_file() {
    [[ -f $1 ]] && is_named_as_input "$1"
}

# refuse_if_stem_of_source WORD: a user who types `a` beside a.cpp or A.cpp probably means that file.
refuse_if_stem_of_source() {
    local word=$1 file sources=()
    shopt -s nocasematch
    # The first pattern also reaches into another folder, as for `round/a`. The second finds the
    # name in another letter case. Both may find the same file.
    for file in "$word".* *; do
        if is_among "$file" ${sources[@]+"${sources[@]}"}; then continue; fi
        if [[ -f $file && ${file%.*} == "$word" ]] && is_source "$file"; then
            sources+=("$file")
        fi
    done
    shopt -u nocasematch

    if ((${#sources[@]} > 0)); then
        die "there is no problem '$word'; $(advise_on_files "${sources[@]}")"
    fi
}

# advise_on_files FILE...: prints the sources among them, with the command that judges the first.
advise_on_files() {
    local file sources=()
    for file; do
        if [[ -f $file ]] && is_source "$file"; then
            sources+=("${file#./}")
        fi
    done
    if ((${#sources[@]} == 0)); then
        echo "name a source file, or start a problem with --new or --listen"
        return
    fi

    local first=${sources[0]}
    # With a leading dash, the name would be taken for an option.
    if [[ $first == -* ]]; then
        first=./$first
    fi
    echo "to judge a source file (${sources[*]}), name it: $(quote "$SELF") $(quote "$first")"
}
