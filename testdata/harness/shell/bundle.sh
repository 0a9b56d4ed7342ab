# shellcheck shell=bash
# --bundle: prints a solution as one file, and judges that file. src/bundle/ makes it.

bundle() {
    local program source rustc=${RUSTC:-rustc}
    make_work_folder
    load_settings "${CHOSEN[0]}"
    source=${MAINS[0]}
    [[ $source == *.rs ]] ||
        die "--bundle is for Rust, and $(short_path "$source") is not a .rs file"
    program=$(bootstrap bundler bundle/main.rs) || exit 2
    command -v -- "$rustc" >/dev/null ||
        die "there is no program '$rustc'; install it, or name another in RUSTC"
    (exec_with_users_variables "$program" "$source" "$(short_path "$source")" "$SETTING_EDITION" \
        "$SETTING_STRIP" "$rustc" "$WORK" "$CACHE/bundle") || return
    (run_job bundle) </dev/null >&2
}
