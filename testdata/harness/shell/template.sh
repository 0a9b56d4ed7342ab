# shellcheck shell=bash
# Fills a new problem's folder from the template.

# copy_template FOLDER
copy_template() {
    local template=$HARNESS/template
    mkdir -p "$1/testdata" || return
    if [[ -z $CONTEST ]]; then
        mkdir "$1/src" && cp "$template/main.rs" "$1/src" &&
            cp "$template/contest.toml" "$1/Cargo.toml" &&
            cp "$template"/{*.txt,sample.*,brute.rs} "$1/testdata" &&
            cp "$ROOT/testdata/snippets/random.rs" "$1/testdata" &&
            sed '/^#\[path/d' "$template/generate.rs" >"$1/testdata/generate.rs" || return
    else
        template=$CONTEST/problem-template
        find_solution "$template" >/dev/null ||
            die "$template has no solution; add one of ${MAIN_FILES[*]}"
        copy_folder "$template" "$1" || return
    fi
    rm -f "$1/testdata/origin.txt" && chmod -R u+w "$1" || return
    # Under core.autocrlf, git would add CRs to the inputs.
    [[ -e $1/.gitattributes ]] || echo '* -text' >"$1/.gitattributes" || return
    [[ -f $1/Cargo.toml ]] || return 0
    [[ -e $1/.gitignore ]] || echo /target/ >"$1/.gitignore" || return
    if [[ -n $CONTEST ]]; then keep_relative_paths "$1/Cargo.toml"; fi
}

# copy_folder FROM TO, without build folders and editors' files. Links are followed, or an edit to
# one problem would change them all.
copy_folder() {
    local path
    mkdir -p "$2" || return
    for path in "$1"/{*,.[!.]*}; do
        case ${path##*/} in .git | .DS_Store | .#* | \#*\# | .*.sw? | *~) continue ;; esac
        if [[ $path == "$CONTEST/problem-template/target" || -f $path/CACHEDIR.TAG ]]; then
            continue
        fi
        if [[ -d $path ]]; then
            copy_folder "$path" "$2/${path##*/}" || return
        elif [[ -e $path ]]; then
            cp -L "$path" "$2" || return
        elif [[ -L $path ]]; then
            die "$(short_path "$path") is a link that leads nowhere; repair it or remove it"
        fi
    done
}

# keep_relative_paths MANIFEST: `cargo add --path` stores a path from the template, and a round's
# problems lie deeper than that. A path that was written for their depth stays as it is.
keep_relative_paths() {
    local pattern='^([^#]*path *= *["'\''])(\.\./[^"'\'']*)(.*)$'
    local up='' folder=$PLACE text='' line path
    while [[ $folder != "$CONTEST" ]]; do folder=${folder%/*} up+=../; done
    while IFS= read -r line || [[ -n $line ]]; do
        if [[ $line =~ $pattern ]] && path=${BASH_REMATCH[2]#../} && [[ ! -e $PLACE/$path ]]; then
            [[ -e $CONTEST/$path ]] ||
                die "../$path is not found; correct this line of problem-template/Cargo.toml: $line"
            line=${BASH_REMATCH[1]}$up../$path${BASH_REMATCH[3]}
        fi
        text+=$line$'\n'
    done <"$1"
    printf %s "$text" >"$1"
}

# save_checksums FOLDER: the template may change later, and its copies must still count as unedited.
save_checksums() {
    local file
    for file in "$1"/{*,src/*,src/bin/*,testdata/*}; do
        if is_in_any_language "$file" || [[ -f $file && -x $file ]]; then cksum <"$file"; fi
    done >"$1/testdata/.template-checksums"
}

# take_received DATA RECEIVED: replaces the template's samples, and sets the limits.
take_received() {
    [[ -n $2 ]] || return 0
    rm -f "$1"/sample*.{in,out,ans} && cp "$2"/files/* "$1" && touch "$1/settings.txt" &&
        merge_settings "$2/settings" "$1/settings.txt" >"$2/merged" &&
        cat "$2/merged" >"$1/settings.txt"
}

# merge_settings NEW OLD: prints OLD with the values of NEW, and then the lines that only NEW has.
merge_settings() {
    LC_ALL=C awk '
        FILENAME == ARGV[1] { lines[$1] = $0; keys[++count] = $1; next }
        $1 in lines {
            print lines[$1] (index($0, "#") ? "  " substr($0, index($0, "#")) : "")
            used[$1]
            next
        }
        { print }
        END { for (at = 1; at <= count; at++) if (!(keys[at] in used)) print lines[keys[at]] }
    ' "$1" "$2"
}

# apply_options FOLDER: --template and --edition.
apply_options() {
    local main manifest
    if [[ -n $OPTION_TEMPLATE ]]; then
        main=$(find_file "$1"/{src/main.rs,main.rs}) ||
            die "--template replaces main.rs, and problem-template/ has none"
        cat "$OPTION_TEMPLATE" >"$main" || return
    fi
    [[ -n $OPTION_EDITION ]] || return 0
    grep -q '^edition' "$1/Cargo.toml" 2>/dev/null ||
        die "--edition changes the edition in Cargo.toml, and problem-template/ has none"
    manifest=$(sed "/^edition/s/20[0-9][0-9]/$OPTION_EDITION/" "$1/Cargo.toml") &&
        printf '%s\n' "$manifest" >"$1/Cargo.toml"
}
