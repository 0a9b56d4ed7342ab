# shellcheck shell=bash
# Starts a new problem from testdata/harness/template.

new_problem() {
    local name=$1 template=$ROOT/testdata/harness/template package workspace
    check_new_name "$name"
    package=$(package_name "$name")
    if is_taken "$package"; then die "the workspace already has a package or program named $package"; fi
    workspace=$(add_members "$name") || die "cannot find 'members = [' in Cargo.toml"

    local data=$ROOT/testdata/$name
    mkdir "$ROOT/$name" || die "cannot create $name"
    if ! {
        mkdir "$ROOT/$name/src" "$data" &&
            cp "$template/main.rs" "$ROOT/$name/src" &&
            cp "$template"/{generate.rs,brute.rs,sample.in,sample.out,settings.txt,generated.txt} "$data" &&
            sed "s/PACKAGE/$package/" "$template/solution.toml" >"$ROOT/$name/Cargo.toml" &&
            sed "s/PACKAGE/$package/" "$template/testdata.toml" >"$data/Cargo.toml" &&
            printf '%s\n' "$workspace" >"$ROOT/Cargo.toml.new" &&
            mv "$ROOT/Cargo.toml.new" "$ROOT/Cargo.toml"
    }; then
        rm -rf "${ROOT:?}/$name" "$data" "$ROOT/Cargo.toml.new"
        die "cannot create $name"
    fi
    printf '%s\n' \
        "Created $name, as the Cargo package $package. It sums a list until you fill it in:" \
        "  $name/src/main.rs: the solution" \
        "  testdata/$name/: sample.in and sample.out, and generate.rs and brute.rs for --stress" \
        "Run it:        cargo run -q --release -p $package" \
        "Test it:       $(quote "$0") $name" \
        "C++ or Python: $(quote "$0") $name --solution FILE"
}

check_new_name() {
    local LC_ALL=C path pattern='^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$'
    [[ -n $1 ]] || die "--new needs a name"
    [[ $1 =~ $pattern ]] ||
        die "'$1' is not a name: use up to 64 letters, digits, - and _, and start with a letter or digit"
    # Case is ignored, as it is on the disks of macOS.
    shopt -s nocasematch
    for path in "$ROOT"/* "$ROOT"/testdata/* "$ROOT/target"; do
        [[ ${path##*/} != "$1" ]] || die "${path#"$ROOT"/} is taken, and nothing is overwritten"
    done
    shopt -u nocasematch
}

# Cargo wants no digit first and keeps some names for itself, and rustc warns of capitals.
package_name() {
    local package
    package=$(printf '%s' "$1" | LC_ALL=C tr '[:upper:]' '[:lower:]' | sed -e 's/[-_][-_][-_]*/_/g' -e 's/[-_]$//')
    case $package in
        [0-9]* | build | deps | examples | incremental | std | core | alloc | test) package=problem_$package ;;
    esac
    printf '%s' "$package"
}

# Whether a package or program of the workspace has a name that this package would bring.
is_taken() {
    {
        cat "$ROOT"/*/Cargo.toml "$ROOT"/testdata/*/Cargo.toml 2>/dev/null | sed -n 's/^name *= *"\(.*\)".*/\1/p'
        printf '%s\n' "$ROOT"/*/src/bin/*.rs | sed -e 's|.*/||' -e 's/\.rs$//'
    } | tr - _ | grep -E -x -q "${1//-/_}(_testdata|_generate|_brute)?"
}

# Prints the workspace's manifest with the problem first in its lists of members.
add_members() {
    awk -v name="$1" '
        function add(path) { if (!index(rest, "\"" path "\"")) added = added "\n    \"" path "\"," }
        { lines[NR] = $0 }
        END {
            for (line = 1; line <= NR; line++) {
                if (lines[line] ~ /^(default-)?members *= *\[/) {
                    rest = added = ""
                    for (next_line = line; next_line <= NR && !index(rest, "]"); next_line++) rest = rest lines[next_line]
                    add(name)
                    if (lines[line] ~ /^members/) { add("testdata/" name); found = 1 }
                    sub(/\[/, "[" added, lines[line])
                }
                print lines[line]
            }
            exit !found
        }' "$ROOT/Cargo.toml"
}
