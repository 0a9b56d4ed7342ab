# shellcheck shell=bash
# Fills a new problem's folder from the template.

# copy_template FOLDER
copy_template() {
    local template=$HARNESS/template path
    mkdir -p "$1/testdata" || return
    if [[ -z $CONTEST ]]; then
        mkdir "$1/src" && cp "$template/main.rs" "$1/src" &&
            cp "$template/contest.toml" "$1/Cargo.toml" &&
            cp "$template"/{*.txt,sample.*,generate.rs,brute.rs} "$1/testdata" || return
    else
        template=$CONTEST/problem-template
        find_solution "$template" >/dev/null ||
            die "$template has no solution; add one of ${MAIN_FILES[*]}"
        for path in "$template"/{*,.[!.]*}; do
            [[ -e $path && $path != */target && $path != */.git ]] || continue
            # Links are followed, or an edit to one problem would change them all.
            cp -RL "$path" "$1" || return
        done
    fi
    rm -f "$1/testdata/origin.txt" && chmod -R u+w "$1"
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
