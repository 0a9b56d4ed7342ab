# shellcheck shell=bash
# Makes new problems: in the current folder or, from inside this repository, in its workspace.

# Makes the current folder a contest folder.
init() {
    if [[ -d $PWD/problem-template ]]; then
        echo "problem-template/ is here already, and was not changed."
        return
    fi
    CONTEST='' PLACE=$PWD
    with_lock "$PLACE" create_problems '' problem-template || exit 2
    printf '%s\n' \
        "Created problem-template/. Edit it as you like: each new problem is a copy of it." \
        "Here or in any folder below, start problems with one of:" \
        "  $(quote "$SELF") --listen" "  $(quote "$SELF") --new NAME..."
}

# Sets PLACE, the folder that gets the new problems, and CONTEST, the contest folder, if any.
choose_place() {
    local problem
    PLACE=$PWD CONTEST=$(find_contest "$PWD")
    if [[ -z $CONTEST && $PWD/ == "$ROOT"/* ]]; then PLACE=$ROOT; return; fi
    if problem=$(find_problem_around "$PWD") && [[ $problem != */problem-template ]]; then
        tell "note: you are inside the problem ${problem##*/}, so new problems go inside it"
    fi
    [[ $PWD/ != "$CONTEST"/problem-template/* ]] ||
        die "this is inside problem-template/; leave it first"
}

# new_problems NAME...
new_problems() {
    local name
    (($#)) || die "--new needs a name"
    choose_place
    with_lock "$PLACE" create_problems '' "$@" || exit 2
    for name; do
        open_problem "$PLACE/$name"
        if is_for_workspace; then
            echo "Created $name, as the Cargo package $(package_name "$name"):"
        else
            echo "Created $name:"
        fi
        echo "  $(short_path "$MAIN"): the solution"
        echo "  $(short_path "$DATA")/: cases, settings," \
            "and the generator and brute force for --stress"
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
        create_problem "$draft" "$name" "$received" || die "cannot create $name"
    done
    if [[ -f $draft/manifest ]]; then
        mv -f "$draft/manifest" "$ROOT/Cargo.toml" || die "cannot write Cargo.toml"
    fi
    CREATED=("$draft")
}

# create_problem DRAFT NAME RECEIVED
create_problem() {
    copy_template "$1/problem" && take_received "$1/problem/testdata" "$3" || return
    apply_options "$1/problem" && save_checksums "$1/problem" || return
    if is_for_workspace; then join_workspace "$1" "$2" || return; fi
    mv "$1/problem" "$PLACE/$2" && CREATED+=("$PLACE/$2")
}

is_for_workspace() {
    [[ -z $CONTEST && $PLACE == "$ROOT" && $MODE != init ]]
}

check_new_name() {
    local LC_ALL=C path paths=("$PLACE"/*) pattern='^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$'
    [[ -n $1 ]] || die "--new needs a name"
    [[ $1 =~ $pattern ]] ||
        die "'$1' is not a name: use up to 64 letters, digits, - and _," \
            "and start with a letter or digit"
    [[ $MODE == init || ($1 != src && $1 != problem-template) ]] ||
        die "the name $1 is reserved; choose another"
    if [[ $PLACE == "$ROOT" ]]; then paths+=("$ROOT"/testdata/* "$ROOT/target"); fi
    # Letter case is ignored, as it is on the disks of macOS.
    shopt -s nocasematch
    for path in "${paths[@]}"; do
        [[ ${path##*/} != "$1" ]] ||
            die "$(short_path "$path") is taken, and nothing is overwritten"
    done
    shopt -u nocasematch
    if is_for_workspace && is_taken "$(package_name "$1")"; then
        die "the workspace already has a package or program named $(package_name "$1")"
    fi
}
