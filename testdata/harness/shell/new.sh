# shellcheck shell=bash
# Makes new problems: in the current folder if that is in a contest folder, or else in this repository.

# Makes the current folder a contest folder.
init() {
    if [[ -d $PWD/problem-template ]]; then
        echo "problem-template/ is here already, and was not changed."
        return
    fi
    [[ $PWD != "$ROOT" ]] || tell "note: this is the judge's own repository; a folder outside it is better"
    CONTEST='' PLACE=$PWD
    with_lock "$PLACE" create_problems '' problem-template || exit 2
    printf '%s\n' "Created problem-template/. Edit it as you like: each new problem is a copy of it." \
        "Here or in any folder below, start problems with one of:" \
        "  $(quote "$SELF") --listen" "  $(quote "$SELF") --new NAME..."
}

# Sets PLACE, the folder that gets the new problems.
choose_place() {
    PLACE=$ROOT
    if find_problem_around "$PWD" && [[ $FOUND != */problem-template ]]; then
        tell "note: you are inside the problem ${FOUND##*/}, so new problems go inside it"
    fi
    find_contest "$PWD" || return 0
    PLACE=$PWD
    [[ $PWD/ != "$CONTEST"/problem-template/* ]] || die "this is inside problem-template/; leave it first"
}

# new_problems NAME...
new_problems() {
    local name
    (($#)) || die "--new needs a name"
    choose_place
    with_lock "$PLACE" create_problems '' "$@" || exit 2
    for name; do
        open_problem "$PLACE/$name"
        if [[ -n $CONTEST ]]; then echo "Created $name:"; else echo "Created $name, as the Cargo package $(package_name "$name"):"; fi
        echo "  $(short_path "$MAIN"): the solution"
        echo "  $(short_path "$DATA")/: cases, settings, and the generator and brute force for --stress"
    done
    printf '%s\n' \
        "Add a sample:  $(quote "$SELF") $1 --add" \
        "Run it:        $(quote "$SELF") $1 --run" \
        "Test it:       $(quote "$SELF") $1"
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
    # Each part arrives by one rename, so the draft must be on the same disk.
    draft=$(mktemp -d "$PLACE/.new.XXXXXX") || die "cannot write in $PLACE"
    CREATED+=("$draft")
    for name; do
        check_new_name "$name"
        { copy_template "$draft/problem" && take_received "$draft/problem/testdata" "$received" &&
            { ! is_for_workspace || join_workspace "$draft" "$name"; } && apply_options "$draft/problem" &&
            mv "$draft/problem" "$PLACE/$name" && CREATED+=("$PLACE/$name"); } || die "cannot create $name"
    done
    [[ ! -f $draft/manifest ]] || mv -f "$draft/manifest" "$ROOT/Cargo.toml" || die "cannot write Cargo.toml"
    CREATED=("$draft")
}

is_for_workspace() {
    [[ -z $CONTEST && $MODE != init ]]
}

# copy_template FOLDER
copy_template() {
    local template=$HARNESS/template path
    mkdir -p "$1/testdata" || return
    if [[ -z $CONTEST ]]; then
        mkdir "$1/src" && cp "$template/main.rs" "$1/src" && cp "$template/contest.toml" "$1/Cargo.toml" &&
            cp "$template"/{*.txt,sample.*,generate.rs,brute.rs} "$1/testdata" || return
    else
        find_solution "$CONTEST/problem-template" ||
            die "$CONTEST/problem-template has no src/main.rs, main.rs, main.cpp or main.py; add one"
        for path in "$CONTEST"/problem-template/{*,.[!.]*}; do
            # Links are followed, or an edit to one problem would change them all.
            [[ ! -e $path || $path == */target || $path == */.git ]] || cp -RL "$path" "$1" || return
        done
    fi
    rm -f "$1/testdata/origin.txt" && chmod -R u+w "$1"
}

# take_received DATA RECEIVED: replaces the template's samples, and sets the limits.
take_received() {
    [[ -n $2 ]] || return 0
    rm -f "$1"/sample*.{in,out,ans} && cp "$2"/files/* "$1" && touch "$1/settings.txt" &&
        merge_settings "$2/settings" "$1/settings.txt" >"$2/merged" && cat "$2/merged" >"$1/settings.txt"
}

# apply_options FOLDER: --template and --edition.
apply_options() {
    local manifest
    find_solution "$1"
    if [[ -n $TEMPLATE ]]; then
        [[ $MAIN == *.rs ]] || die "--template replaces main.rs, and problem-template/ has none"
        cat "$TEMPLATE" >"$MAIN" || return
    fi
    [[ -n $FLAG_EDITION ]] || return 0
    manifest=$(grep -q '^edition' "$1/Cargo.toml" 2>/dev/null && sed "/^edition/s/20[0-9][0-9]/$FLAG_EDITION/" "$1/Cargo.toml") ||
        die "--edition changes the edition in Cargo.toml, and problem-template/ has none"
    printf '%s\n' "$manifest" >"$1/Cargo.toml"
}

# merge_settings NEW OLD: prints OLD with the values of NEW, and then the lines that only NEW has.
merge_settings() {
    LC_ALL=C awk '
        FILENAME == ARGV[1] { lines[$1] = $0; keys[++count] = $1; next }
        $1 in lines { print lines[$1] (index($0, "#") ? "  " substr($0, index($0, "#")) : ""); used[$1]; next }
        { print }
        END { for (at = 1; at <= count; at++) if (!(keys[at] in used)) print lines[keys[at]] }' "$1" "$2"
}

check_new_name() {
    local LC_ALL=C path paths=("$PLACE"/*) pattern='^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$'
    [[ -n $1 ]] || die "--new needs a name"
    [[ $1 =~ $pattern ]] ||
        die "'$1' is not a name: use up to 64 letters, digits, - and _, and start with a letter or digit"
    [[ $MODE == init || ($1 != src && $1 != problem-template) ]] || die "the name $1 is reserved; choose another"
    if [[ $PLACE == "$ROOT" ]]; then paths+=("$ROOT"/testdata/* "$ROOT/target"); fi
    # Letter case is ignored, as it is on the disks of macOS.
    shopt -s nocasematch
    for path in "${paths[@]}"; do
        [[ ${path##*/} != "$1" ]] || die "$(short_path "$path") is taken, and nothing is overwritten"
    done
    shopt -u nocasematch
    if is_for_workspace && is_taken "$(package_name "$1")"; then
        die "the workspace already has a package or program named $(package_name "$1")"
    fi
}
