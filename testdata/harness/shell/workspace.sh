# shellcheck shell=bash
# What a new problem needs to join this repository's Cargo workspace.

# join_workspace DRAFT NAME: moves the data of DRAFT/problem to testdata/NAME, and edits
# DRAFT/manifest.
join_workspace() {
    local package template=$HARNESS/template
    package=$(package_name "$2")
    [[ -f $1/manifest ]] || cp -p "$ROOT/Cargo.toml" "$1/manifest" || die "cannot read Cargo.toml"
    add_members "$2" <"$1/manifest" >"$1/next" || die "cannot find 'members = [' in Cargo.toml"
    cat "$1/next" >"$1/manifest" &&
        sed "s/2021/${OPTION_EDITION:-2021}/; s/PACKAGE/$package/" "$template/solution.toml" \
            >"$1/problem/Cargo.toml" &&
        sed "s/PACKAGE/$package/" "$template/testdata.toml" >"$1/problem/testdata/Cargo.toml" &&
        mv "$1/problem/testdata" "$ROOT/testdata/$2" && CREATED+=("$ROOT/testdata/$2")
}

# Cargo forbids a leading digit and reserves some names, and rustc warns about capital letters.
package_name() {
    local package
    package=$(printf '%s' "$1" | LC_ALL=C tr '[:upper:]' '[:lower:]' |
        sed -e 's/[-_][-_][-_]*/_/g' -e 's/[-_]$//')
    case $package in
        [0-9]* | build | deps | examples | incremental | std | core | alloc | test)
            package=problem_$package
            ;;
    esac
    printf '%s' "$package"
}

# Whether a package or program of the workspace has a name that this package would bring.
is_taken() {
    {
        cat "$ROOT"/*/Cargo.toml "$ROOT"/testdata/*/Cargo.toml 2>/dev/null |
            sed -n 's/^name *= *"\(.*\)".*/\1/p'
        printf '%s\n' "$ROOT"/*/src/bin/*.rs | sed -e 's|.*/||' -e 's/\.rs$//'
    } | tr - _ | grep -E -x -q "${1//-/_}(_testdata|_generate|_brute)?"
}

# add_members NAME: copies a workspace's manifest, with the problem first in its lists of members.
add_members() {
    awk -v name="$1" '
        function add(path) {
            if (!index(rest, "\"" path "\"")) added = added "\n    \"" path "\","
        }
        { lines[NR] = $0 }
        END {
            for (line = 1; line <= NR; line++) {
                if (lines[line] ~ /^(default-)?members *= *\[/) {
                    rest = added = ""
                    for (at = line; at <= NR && !index(rest, "]"); at++) rest = rest lines[at]
                    add(name)
                    if (lines[line] ~ /^members/) { add("testdata/" name); found = 1 }
                    sub(/\[/, "[" added, lines[line])
                }
                print lines[line]
            }
            exit !found
        }'
}
