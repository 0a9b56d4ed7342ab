# shellcheck shell=bash
# Builds the harness's own Rust programs on first use: the runner, the listener and the bundler.

# bootstrap NAME PATH: prints the program for a source in src/. Its file's name has a
# checksum of the sources.
bootstrap() {
    local name=$1 program errors
    program=$(cd "$HARNESS/src" && find . -name '*.rs' -exec cksum {} + | cksum)
    program=$CACHE/helpers/$name-${program%% *}
    if [[ ! -x $program ]]; then
        command -v rustc >/dev/null || die "rustc is needed; see https://rustup.rs"
        if [[ -t 2 ]]; then printf "building the %s" "$name" >&2; fi
        errors=$(compile_own_program "$2" "$program" 2>&1)
        if [[ -t 2 ]]; then printf '\r\033[K' >&2; fi
        [[ -x $program ]] || die "cannot build the $name:"$'\n'"$errors"
    fi
    printf '%s' "$program"
}

# compile_own_program PATH PROGRAM: it runs in a subshell. Another run may do the same.
compile_own_program() {
    local old
    mkdir -p "$CACHE/helpers" && DRAFT=$(mktemp -d "$CACHE/helpers/.XXXXXX") || return
    trap 'rm -rf "$DRAFT"' EXIT
    # The caller's folder may ask for another toolchain. These programs mostly wait for others, so
    # they are built without the optimiser and without unwinding, which is several times quicker.
    cd "$ROOT" || return
    rustc --edition 2021 -C debug-assertions=off -C panic=abort -C codegen-units=4 \
        "$HARNESS/src/$1" -o "$DRAFT/program" || return
    for old in "${2%-*}"-*; do
        if [[ $old != "$2" ]]; then rm -f "$old"; fi
    done
    mv -f "$DRAFT/program" "$2"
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
    local runner
    runner=$(find_runner) || exit 2
    ("$runner" lock <&9 && "${@:2}") 9<"$1"
}
