# shellcheck shell=bash
# Builds the harness's own Rust programs on first use: the runner, the listener and the bundler.
#
# Each is kept under a name such as helpers/runner-1234567890, where the number is a checksum of
# all the sources. After any edit there is no file of the new name, so the program is built again.

# bootstrap NAME SOURCE: prints the path of the built program. SOURCE is a path inside src/.
bootstrap() {
    local name=$1 source=$2 sum_and_size program
    sum_and_size=$(cd "$HARNESS/src" && find . -name '*.rs' -exec cksum {} + | cksum)
    program=$CACHE/helpers/$name-${sum_and_size%% *}
    if [[ ! -x $program ]]; then
        build_own_program "$name" "$source" "$program"
    fi
    printf '%s' "$program"
}

# build_own_program NAME SOURCE PROGRAM: a terminal is told why it has to wait.
build_own_program() {
    local name=$1 source=$2 program=$3 errors erase_line=$'\r\033[K'
    command -v rustc >/dev/null || die "rustc is needed; see https://rustup.rs"
    show_on_terminal "building the $name"
    errors=$(compile_own_program "$source" "$program" 2>&1)
    show_on_terminal "$erase_line"
    [[ -x $program ]] || die "cannot build the $name:"$'\n'"$errors"
}

# show_on_terminal TEXT
show_on_terminal() {
    if [[ -t 2 ]]; then printf '%s' "$1" >&2; fi
}

# compile_own_program SOURCE PROGRAM: call it in a subshell. Another run may be building the same
# program, so each run builds in a draft folder of its own, and renames the result into place.
compile_own_program() {
    local source=$1 program=$2
    mkdir -p "$CACHE/helpers" || return
    DRAFT=$(mktemp -d "$CACHE/helpers/.XXXXXX") || return
    trap 'rm -rf "$DRAFT"' EXIT

    # The caller's folder may ask for another toolchain.
    cd "$ROOT" || return
    # These programs mostly wait for others, so they are built without the optimiser and without
    # unwinding, which is several times quicker.
    rustc --edition 2021 -C debug-assertions=off -C panic=abort -C codegen-units=4 \
        "$HARNESS/src/$source" -o "$DRAFT/program" || return

    remove_other_versions "$program"
    mv -f "$DRAFT/program" "$program"
}

# remove_other_versions PROGRAM: they differ from it only in the checksum that ends the name.
remove_other_versions() {
    local program=$1 version
    for version in "${program%-*}"-*; do
        if [[ $version != "$program" ]]; then
            rm -f "$version"
        fi
    done
}

find_runner() {
    if [[ -n ${RUN_TESTS_HELPER:-} ]]; then
        # The harness's own tests point this at the copy that Cargo built.
        printf '%s' "$RUN_TESTS_HELPER"
    else
        bootstrap runner main.rs
    fi
}

# with_lock FOLDER COMMAND...: runs the command in a subshell, while no other run holds the folder.
with_lock() {
    local folder=$1 runner
    shift
    runner=$(find_runner) || exit 2
    # The runner locks the folder through descriptor 9 and exits. The lock lasts until the subshell
    # closes that descriptor.
    (
        "$runner" lock <&9 || exit
        "$@"
    ) 9<"$folder"
}
