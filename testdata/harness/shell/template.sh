# shellcheck shell=bash
# Fills a new problem's folder from the template. That is the contest folder's problem-template/, if
# there is a contest folder, and otherwise the harness's own template/.

# copy_template FOLDER
copy_template() {
    local folder=$1
    mkdir -p "$folder/testdata" || return
    if [[ -n $CONTEST ]]; then
        copy_contest_template "$folder" || return
    else
        copy_built_in_template "$folder" || return
    fi

    # A template that was made from a received problem must not pass on that problem's origin.
    rm -f "$folder/testdata/origin.txt" || return
    # The template's files may be read-only.
    chmod -R u+w "$folder" || return
    add_git_files "$folder" || return
    if [[ -n $CONTEST && -f $folder/Cargo.toml ]]; then
        keep_relative_paths "$folder/Cargo.toml"
    fi
}

# copy_built_in_template FOLDER
copy_built_in_template() {
    local folder=$1 data=$1/testdata template=$HARNESS/template
    mkdir "$folder/src" || return
    cp "$template/main.rs" "$folder/src" || return
    cp "$template/contest.toml" "$folder/Cargo.toml" || return
    cp "$template"/{*.txt,sample.*,brute.rs} "$data" || return

    # The generator gets its own random.rs, and so loses the line that points to the library's.
    cp "$ROOT/testdata/snippets/random.rs" "$data" || return
    sed '/^#\[path/d' "$template/generate.rs" >"$data/generate.rs"
}

# copy_contest_template FOLDER
copy_contest_template() {
    local folder=$1 template=$CONTEST/problem-template
    find_solution "$template" >/dev/null ||
        die "$template has no solution; add one of ${MAIN_FILES[*]}"
    copy_folder "$template" "$folder"
}

# add_git_files FOLDER: adds those that the template lacks.
add_git_files() {
    local folder=$1
    if [[ ! -e $folder/.gitattributes ]]; then
        # Under core.autocrlf, git would add CRs to the inputs.
        echo '* -text' >"$folder/.gitattributes" || return
    fi
    if [[ -f $folder/Cargo.toml && ! -e $folder/.gitignore ]]; then
        echo /target/ >"$folder/.gitignore"
    fi
}

# copy_folder FROM TO: links are followed, or an edit to one problem would change them all.
copy_folder() {
    local from=$1 to=$2 path
    mkdir -p "$to" || return
    # The second pattern finds the hidden files. A pattern that finds nothing is left as it is, and
    # then passes none of the tests below.
    for path in "$from"/* "$from"/.[!.]*; do
        if is_left_out_of_copies "$path"; then
            continue
        elif [[ -d $path ]]; then
            copy_folder "$path" "$to/${path##*/}" || return
        elif [[ -e $path ]]; then
            cp -L "$path" "$to" || return
        elif [[ -L $path ]]; then
            die "$(short_path "$path") is a link that leads nowhere; repair it or remove it"
        fi
    done
}

# is_left_out_of_copies PATH: whether it belongs to git, to an editor or to a build.
is_left_out_of_copies() {
    local path=$1 pattern
    for pattern in .git "${EDITORS_FILES[@]}"; do
        # shellcheck disable=SC2053 # It is a pattern.
        if [[ ${path##*/} == $pattern ]]; then return 0; fi
    done
    [[ $path == "$CONTEST/problem-template/target" || -f $path/CACHEDIR.TAG ]]
}

# keep_relative_paths MANIFEST: `cargo add --path` stores a path from the template, and a round's
# problems lie deeper than the template. So each such path gets a ../ for each level between them.
keep_relative_paths() {
    local manifest=$1 folder=$PLACE up='' text='' line before path after
    # This splits a line such as  a = { path = "../lib" }  into what is before the ../, the rest of
    # the path, and what is after the path. It skips comments.
    local quotes=\"\'
    local pattern="^([^#]*path *= *[$quotes])\.\./([^$quotes]*)(.*)\$"

    while [[ $folder != "$CONTEST" ]]; do
        folder=${folder%/*}
        up+=../
    done

    # The second test keeps a last line that has no LF.
    while IFS= read -r line || [[ -n $line ]]; do
        if [[ $line =~ $pattern ]]; then
            before=${BASH_REMATCH[1]}
            path=${BASH_REMATCH[2]}
            after=${BASH_REMATCH[3]}
            if [[ -e $PLACE/$path ]]; then
                : # The path was written for the problems' own depth, and stays as it is.
            elif [[ -e $CONTEST/$path ]]; then
                line=$before$up../$path$after
            else
                die "../$path is not found; correct this line of problem-template/Cargo.toml: $line"
            fi
        fi
        text+=$line$'\n'
    done <"$manifest"
    printf %s "$text" >"$manifest"
}

# save_checksums FOLDER: the template may change later, and its copies must still count as unedited.
save_checksums() {
    local folder=$1 file
    OWN_FILES=()
    add_own_files "$folder"
    add_own_files "$folder/testdata"
    for file in ${OWN_FILES[@]+"${OWN_FILES[@]}"}; do
        if is_in_any_language "$file" || [[ -x $file ]]; then
            cksum <"$file"
        fi
    done >"$folder/testdata/.template-checksums"
}

# take_received DATA RECEIVED: replaces the template's samples, and sets the limits.
take_received() {
    local data=$1 received=$2
    rm -f "$data"/sample*.{in,out,ans} || return
    cp "$received"/files/* "$data" || return

    # The template may have no settings.txt.
    touch "$data/settings.txt" || return
    merge_settings "$received/settings" "$data/settings.txt" >"$received/merged" || return
    cat "$received/merged" >"$data/settings.txt"
}

# merge_settings NEW OLD: prints OLD with the values of NEW, and then the lines that only NEW has.
# The first word of a line is the name of its setting.
merge_settings() {
    LC_ALL=C awk '
        # A line of NEW.
        FILENAME == ARGV[1] {
            names[++count] = $1
            new_line[$1] = $0
            next
        }

        # A line of OLD that gets a new value, and keeps its comment.
        $1 in new_line {
            comment = ""
            hash = index($0, "#")
            if (hash > 0) comment = "  " substr($0, hash)
            print new_line[$1] comment
            used[$1] = 1
            next
        }

        # Any other line of OLD.
        { print }

        END {
            for (at = 1; at <= count; at++) {
                if (!(names[at] in used)) print new_line[names[at]]
            }
        }
    ' "$1" "$2"
}

# apply_options FOLDER: --template and --edition.
apply_options() {
    local folder=$1
    if [[ -n $OPTION_TEMPLATE ]]; then
        replace_main_file "$folder" || return
    fi
    if [[ -n $OPTION_EDITION ]]; then
        replace_edition "$folder/Cargo.toml"
    fi
}

# replace_main_file FOLDER
replace_main_file() {
    local folder=$1 main
    main=$(find_file "$folder/src/main.rs" "$folder/main.rs") ||
        die "--template replaces main.rs, and problem-template/ has none"
    cat "$OPTION_TEMPLATE" >"$main"
}

# replace_edition MANIFEST
replace_edition() {
    local manifest=$1 text
    grep -q '^edition' "$manifest" 2>/dev/null ||
        die "--edition changes the edition in Cargo.toml, and problem-template/ has none"
    text=$(sed "/^edition/s/20[0-9][0-9]/$OPTION_EDITION/" "$manifest") || return
    printf '%s\n' "$text" >"$manifest"
}
