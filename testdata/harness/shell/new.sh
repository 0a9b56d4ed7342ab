# shellcheck shell=bash
# Makes new problems: in the current folder or, from inside this repository, in its workspace.
#
# A problem is put together in a hidden draft folder, and then renamed into place. Whatever has been
# made so far is listed in CREATED, and is removed again if any step fails.

# Makes the current folder a contest folder.
init() {
    if [[ -d $PWD/problem-template ]]; then
        echo "problem-template/ is here already, and was not changed."
        return
    fi
    CONTEST=''
    PLACE=$PWD
    with_lock "$PLACE" create_problems '' problem-template || exit 2
    printf '%s\n' \
        "Created problem-template/. Edit it as you like: each new problem is a copy of it." \
        "Here or in any folder below, start problems with one of:" \
        "  $(quote "$SELF") --listen" \
        "  $(quote "$SELF") --new NAME..."
}

# Sets PLACE, the folder that gets the new problems, and CONTEST, the contest folder, if any.
choose_place() {
    local problem
    CONTEST=$(find_contest "$PWD")
    if [[ -z $CONTEST && $PWD/ == "$ROOT"/* ]]; then
        PLACE=$ROOT
        return
    fi

    PLACE=$PWD
    if problem=$(find_problem_around "$PWD") && [[ $problem != */problem-template ]]; then
        tell "note: you are inside the problem ${problem##*/}, so new problems go inside it"
    fi
    if [[ $PWD/ == "$CONTEST"/problem-template/* ]]; then
        die "this is inside problem-template/; leave it first"
    fi
}

# new_problems NAME...
new_problems() {
    local name
    (($#)) || die "--new needs a name"
    refuse_name_of_current_problem "$@"
    choose_place
    with_lock "$PLACE" create_problems '' "$@" || exit 2

    for name; do
        announce_problem "$name"
    done
    printf '%s\n' \
        "Add a sample:  $(quote "$SELF") $1 --add" \
        "Run it:        $(quote "$SELF") $1 --run" \
        "Test it:       $(quote "$SELF") $1"
}

# refuse_name_of_current_problem NAME...: inside the problem c, `run_tests.sh c` would then judge the
# new c/c, and its template would pass in place of the user's solution.
refuse_name_of_current_problem() {
    local problem name
    problem=$(find_problem_around "$PWD") || return 0
    for name; do
        if [[ $name == "${problem##*/}" ]]; then die "you are already inside the problem $name"; fi
    done
}

# announce_problem NAME: tells the user where a new problem's files are.
announce_problem() {
    local name=$1
    open_problem "$PLACE/$name"
    if is_for_workspace; then
        echo "Created $name, as the Cargo package $(package_name "$name"):"
    else
        echo "Created $name:"
    fi
    echo "  $(short_path "$MAIN"): the solution"
    echo "  $(short_path "$DATA")/: cases, settings, and the generator and brute force for --stress"
}

# create_problems RECEIVED NAME...: makes all of them or none. RECEIVED is a folder with the samples
# and settings to use, or empty. It runs in a subshell, under the lock.
create_problems() {
    local received=$1 draft name
    shift
    for name; do
        check_new_name "$name"
    done

    # A signal must not leave half of a problem.
    trap '' HUP INT QUIT TERM
    CREATED=()
    trap 'rm -rf ${CREATED[@]+"${CREATED[@]}"}' EXIT
    # Each part arrives by one rename, so the draft must be on the same disk.
    draft=$(mktemp -d "$PLACE/.new.XXXXXX") || die "cannot write in $PLACE"
    CREATED+=("$draft")

    for name; do
        # The name is checked again, as it may clash with an earlier name of this command.
        check_new_name "$name"
        create_problem "$draft" "$name" "$received" || die "cannot create $name"
    done
    if [[ -f $draft/manifest ]]; then
        mv -f "$draft/manifest" "$ROOT/Cargo.toml" || die "cannot write Cargo.toml"
    fi

    # All went well, so only the draft is left to remove.
    CREATED=("$draft")
}

# create_problem DRAFT NAME RECEIVED
create_problem() {
    local draft=$1 name=$2 received=$3
    local problem=$draft/problem
    copy_template "$problem" || return
    if [[ -n $received ]]; then
        take_received "$problem/testdata" "$received" || return
    fi
    apply_options "$problem" || return
    save_checksums "$problem" || return
    if is_for_workspace; then
        join_workspace "$draft" "$name" || return
    fi
    mv "$problem" "$PLACE/$name" || return
    CREATED+=("$PLACE/$name")
}

is_for_workspace() {
    [[ -z $CONTEST && $PLACE == "$ROOT" && $MODE != init ]]
}

# check_new_name NAME: dies unless a new problem can have this name.
check_new_name() {
    # In other locales, A-Z may match more than the 26 letters.
    local LC_ALL=C name=$1 pattern='^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$' package
    [[ -n $name ]] || die "--new needs a name"
    [[ $name =~ $pattern ]] ||
        die "'$name' is not a name: use up to 64 letters, digits, - and _," \
            "and start with a letter or digit"
    if [[ $MODE != init && ($name == src || $name == problem-template) ]]; then
        die "the name $name is reserved; choose another"
    fi

    check_path_is_free "$name"
    if is_for_workspace; then
        package=$(package_name "$name")
        if is_package_taken "$package"; then
            die "the workspace already has a package or program named $package"
        fi
    fi
}

# check_path_is_free NAME: dies if a file or a folder is in the way of a problem with this name.
check_path_is_free() {
    local name=$1 path paths=("$PLACE"/*)
    if [[ $PLACE == "$ROOT" ]]; then
        paths+=("$ROOT"/testdata/* "$ROOT/target")
    fi
    # Letter case is ignored, as it is on the disks of macOS.
    shopt -s nocasematch
    for path in "${paths[@]}"; do
        if [[ ${path##*/} == "$name" ]]; then
            die "$(short_path "$path") is taken, and nothing is overwritten"
        fi
    done
    shopt -u nocasematch
}
