# shellcheck shell=bash
# Starts new problems from testdata/harness/template.

# new_problems NAME...
new_problems() {
    local name package
    (($#)) || die "--new needs a name"
    with_lock "$ROOT" create_problems '' "$@" || exit 2
    for name; do
        package=$(package_name "$name")
        if [[ -n $TEMPLATE ]]; then
            echo "Created $name, as the Cargo package $package. Its tests sum a list until you fill them in:"
        else
            echo "Created $name, as the Cargo package $package. It sums a list until you fill it in:"
        fi
        echo "  $name/src/main.rs: the solution"
        echo "  testdata/$name/: sample.in and sample.out, and generate.rs and brute.rs for --stress"
    done
    printf '%s\n' \
        "Add a sample:  $(quote "$SELF") $1 --add" \
        "Run it:        $(quote "$SELF") $1 --run" \
        "Test it:       $(quote "$SELF") $1" \
        "C++ or Python: $(quote "$SELF") $1 --solution FILE"
}

# create_problems RECEIVED NAME...: makes all of them or none. RECEIVED is a folder with the samples
# and settings to use, or empty. It runs in a subshell, under the lock.
create_problems() {
    local received=$1 draft name
    shift
    for name; do check_new_name "$name"; done
    trap '' HUP INT QUIT TERM
    CREATED=()
    trap 'rm -rf ${CREATED[@]+"${CREATED[@]}"}' EXIT
    # The manifest goes last, and by one rename, so its draft must be on the same disk.
    draft=$(mktemp -d "$ROOT/.new.XXXXXX") || die "cannot write to $ROOT"
    CREATED+=("$draft")
    cp -p "$ROOT/Cargo.toml" "$draft/manifest" || die "cannot read Cargo.toml"
    for name; do
        check_new_name "$name"
        add_members "$name" <"$draft/manifest" >"$draft/next" || die "cannot find 'members = [' in Cargo.toml"
        if ! { cat "$draft/next" >"$draft/manifest" && draft_problem "$draft" "$name" "$received" &&
            mv "$draft/data" "$ROOT/testdata/$name" && CREATED+=("$ROOT/testdata/$name") &&
            mv "$draft/solution" "$ROOT/$name" && CREATED+=("$ROOT/$name"); }; then
            die "cannot create $name"
        fi
    done
    mv -f "$draft/manifest" "$ROOT/Cargo.toml" || die "cannot write Cargo.toml"
    CREATED=("$draft")
}

# draft_problem FOLDER NAME RECEIVED: fills FOLDER/solution and FOLDER/data.
draft_problem() {
    local template=$HARNESS/template package
    package=$(package_name "$2")
    mkdir -p "$1/solution/src" "$1/data" &&
        cat "${TEMPLATE:-$template/main.rs}" >"$1/solution/src/main.rs" &&
        sed -e "s/PACKAGE/$package/" -e "/^edition/s/2021/${FLAG_EDITION:-2021}/" "$template/solution.toml" >"$1/solution/Cargo.toml" &&
        sed "s/PACKAGE/$package/" "$template/testdata.toml" >"$1/data/Cargo.toml" &&
        cp "$template"/{generate.rs,brute.rs,generated.txt} "$1/data" || return 1
    if [[ -z $3 ]]; then
        cp "$template"/{sample.in,sample.out,settings.txt} "$1/data"
    else
        cp "$3"/files/* "$1/data" && merge_settings "$3/settings" "$template/settings.txt" >"$1/data/settings.txt"
    fi
}

# merge_settings NEW OLD: prints OLD with the values of NEW, and then the lines that only NEW has.
merge_settings() {
    LC_ALL=C awk '
        FILENAME == ARGV[1] { lines[$1] = $0; keys[++count] = $1; next }
        $1 in lines { print lines[$1] (index($0, "#") ? "  " substr($0, index($0, "#")) : ""); delete lines[$1]; next }
        { print }
        END { for (at = 1; at <= count; at++) if (keys[at] in lines) print lines[keys[at]] }' "$1" "$2"
}

check_new_name() {
    local LC_ALL=C path package pattern='^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$'
    [[ -n $1 ]] || die "--new needs a name"
    [[ $1 =~ $pattern ]] ||
        die "'$1' is not a name: use up to 64 letters, digits, - and _, and start with a letter or digit"
    # Case is ignored, as it is on the disks of macOS.
    shopt -s nocasematch
    for path in "$ROOT"/* "$ROOT"/testdata/* "$ROOT/target"; do
        [[ ${path##*/} != "$1" ]] || die "${path#"$ROOT"/} is taken, and nothing is overwritten"
    done
    shopt -u nocasematch
    package=$(package_name "$1")
    if is_taken "$package"; then die "the workspace already has a package or program named $package"; fi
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

# add_members NAME: copies a workspace's manifest, with the problem first in its lists of members.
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
        }'
}
