# shellcheck shell=bash
# --bundle: prints a solution as one file, and judges that file. The bundler, in src/bundle/, makes
# the file, and leaves a copy in WORK for the runner.

bundle() {
    local bundler source shown rustc=${RUSTC:-rustc}
    make_work_folder
    load_settings "${CHOSEN[0]}"
    source=${MAINS[0]}
    shown=$(short_path "$source")
    [[ $source == *.rs ]] || die "--bundle is for Rust, and $shown is not a .rs file"

    bundler=$(bootstrap bundler bundle/main.rs) || exit 2
    command -v -- "$rustc" >/dev/null ||
        die "there is no program '$rustc'; install it, or name another in RUSTC"

    # Each of these two steps ends in `exec`, so each needs a subshell.
    (
        exec_with_users_variables "$bundler" "$source" "$shown" \
            "$SETTING_EDITION" "$SETTING_STRIP" "$rustc" "$WORK" "$CACHE/bundle"
    ) || return
    # The verdicts go to stderr, so that stdout holds only the bundle.
    (run_job bundle) </dev/null >&2
}
