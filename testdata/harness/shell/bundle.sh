# shellcheck shell=bash
# --bundle: prints a solution as one file. src/bundle/ does the work.

# bundle SOURCE
bundle() {
    local program
    [[ $1 == *.rs ]] || die "--bundle is for Rust, and $(short_path "$1") is not a .rs file"
    program=$(bootstrap bundle/main.rs) || exit 2
    command -v -- "${RUSTC:-rustc}" >/dev/null ||
        die "there is no program '${RUSTC:-rustc}'; install it, or name another in RUSTC"
    (exec_with_users_variables "$program" "$1" "$(short_path "$1")" "$SETTING_EDITION" \
        "$SETTING_STRIP" "${RUSTC:-rustc}" "$WORK" "$CACHE/bundle")
}
