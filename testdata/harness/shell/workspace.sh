# shellcheck shell=bash
# What a new problem needs to join this repository's Cargo workspace.
#
# There a problem is two packages. NAME/ has the solution, and testdata/NAME/ has the cases and the
# test programs. Both are members, but a plain `cargo build` builds only the first.

# join_workspace DRAFT NAME: moves the data of DRAFT/problem to testdata/NAME, and adds both
# packages to DRAFT/manifest, which is a copy of the workspace's Cargo.toml.
join_workspace() {
    local draft=$1 name=$2
    local manifest=$draft/manifest problem=$draft/problem

    # An earlier problem of the same command may have made the copy.
    if [[ ! -f $manifest ]]; then
        cp -p "$ROOT/Cargo.toml" "$manifest" || die "cannot read Cargo.toml"
    fi
    add_members "$name" <"$manifest" >"$draft/next" || die "cannot find 'members = [' in Cargo.toml"
    # Unlike mv, this keeps the manifest's permissions.
    cat "$draft/next" >"$manifest" || return

    write_package_manifests "$problem" "$(package_name "$name")" || return
    mv "$problem/testdata" "$ROOT/testdata/$name" || return
    CREATED+=("$ROOT/testdata/$name")
}

# write_package_manifests FOLDER PACKAGE: fills in the template's two manifests.
write_package_manifests() {
    local folder=$1 template=$HARNESS/template
    local set_name="s/PACKAGE/$2/" set_edition="s/2021/${OPTION_EDITION:-2021}/"
    sed -e "$set_edition" -e "$set_name" "$template/solution.toml" >"$folder/Cargo.toml" || return
    sed -e "$set_name" "$template/testdata.toml" >"$folder/testdata/Cargo.toml"
}

# package_name NAME: prints a name like the problem's that Cargo and rustc accept.
package_name() {
    local package
    # rustc warns about a capital letter, and about two separators in a row. A separator at the end
    # would be doubled in NAME_testdata.
    local join_separators='s/[-_][-_][-_]*/_/g' drop_last_separator='s/[-_]$//'
    package=$(printf '%s' "$1" |
        LC_ALL=C tr '[:upper:]' '[:lower:]' |
        sed -e "$join_separators" -e "$drop_last_separator")

    # Cargo forbids a leading digit, and reserves some names.
    case $package in
        [0-9]* | build | deps | examples | incremental | std | core | alloc | test)
            package=problem_$package
            ;;
    esac
    printf '%s' "$package"
}

# is_package_taken PACKAGE: whether the workspace has any of the names that this package would
# bring. To Cargo, - and _ in a name are the same.
is_package_taken() {
    local package=${1//-/_}
    names_in_workspace | tr - _ | grep -E -x -q "$package(_testdata|_generate|_brute)?"
}

# Prints the name of each package and each program in the workspace.
names_in_workspace() {
    # Each name = "NAME" in a manifest.
    cat "$ROOT"/*/Cargo.toml "$ROOT"/testdata/*/Cargo.toml 2>/dev/null |
        sed -n 's/^name *= *"\(.*\)".*/\1/p'
    # Each src/bin/NAME.rs, which Cargo finds by itself.
    printf '%s\n' "$ROOT"/*/src/bin/*.rs | sed -e 's|.*/||' -e 's/\.rs$//'
}

# add_members NAME: copies a workspace's manifest, with the problem first in its lists of members.
# It fails if there is no list named `members`.
add_members() {
    awk -v name="$1" '
        # The text from this line to the line that closes its list.
        function list_from(number,    text) {
            text = ""
            while (number <= NR && !index(text, "]")) {
                text = text lines[number]
                number++
            }
            return text
        }

        # A new line for the list, or nothing if the list has the path already.
        function new_member(list, path) {
            if (index(list, "\"" path "\"")) return ""
            return "\n    \"" path "\","
        }

        { lines[NR] = $0 }

        END {
            for (at = 1; at <= NR; at++) {
                line = lines[at]
                if (line ~ /^(default-)?members *= *\[/) {
                    members = list_from(at)
                    added = new_member(members, name)
                    if (line ~ /^members/) {
                        added = added new_member(members, "testdata/" name)
                        found = 1
                    }
                    sub(/\[/, "[" added, line)
                }
                print line
            }
            exit !found
        }'
}
