# shellcheck shell=bash
# --bundle: prints a solution as one file, once that file has compiled on its own.

# bundle SOURCE
bundle() {
    local source=$1 edition folder=$WORK/bundle program
    edition=${EDITION:-$(rust_edition "$(find_manifest "$source")")}
    [[ $source == *.rs ]] || die "--bundle is for Rust, and $(short_path "$source") is no .rs file"
    program=$(build_helper bundle/main.rs) || exit 2
    command -v -- "${RUSTC:-rustc}" >/dev/null || die "there is no program '${RUSTC:-rustc}'"
    mkdir -p "$folder" || exit 2
    if ! "$program" "$source" "$edition" "$folder" 2>"$WORK/errors"; then
        tell "cannot bundle $(short_path "$source"): $(<"$WORK/errors")"
        return 1
    fi
    if ! bundle_compiles "$source" "$folder" "$edition" "${RUSTC:-rustc}" >"$WORK/errors" 2>&1; then
        # A macro can hide from the bundler that a module is used.
        cp "$folder/bundle.rs" "$WORK/pruned.rs"
        if ! { "$program" "$source" "$edition" "$folder" --whole &&
            ! cmp -s "$folder/bundle.rs" "$WORK/pruned.rs" &&
            bundle_compiles "$source" "$folder" "$edition" "${RUSTC:-rustc}"; } >/dev/null 2>&1; then
            tell "$(short_path "$source") does not compile as one file:"
            head -n 40 "$WORK/errors" | cut -c 1-200 | cat - "$folder/notes" >&2
            return 1
        fi
        tell "it does not compile without the modules that seem unused, so they all stay"
    fi
    cat "$folder/bundle.rs" 2>/dev/null || die "cannot write the output"
    describe_bundle "$source" "$folder" "$edition"
}

# describe_bundle SOURCE FOLDER EDITION
describe_bundle() {
    local size=$(($(wc -c <"$2/bundle.rs"))) line
    tell "$(short_path "$1") is $size bytes as one file"
    while read -r line _; do
        tell "$line is not a path dependency, so it stays as it is; the judge must have it"
    done <"$2/registry"
    while IFS= read -r line; do tell "$line"; done <"$2/notes"
    ((size <= 50000)) || tell "warning: some judges take only 50,000 bytes"
    [[ $3 != 2024 ]] || return 0
    if ! rustc --edition 2024 --print sysroot >/dev/null 2>&1; then
        tell "warning: this rustc is too old to try it as edition 2024"
    elif ! bundle_compiles "$1" "$2" 2024 rustc >"$WORK/errors" 2>&1; then
        tell "warning: it does not compile as edition 2024, which AtCoder, Luogu and Library Checker use"
        grep -m 1 '^error' "$WORK/errors" >&2
    fi
    return 0
}

# bundle_compiles SOURCE FOLDER EDITION COMPILER: only its registry crates are there for it to find.
bundle_compiles() {
    local above=$1
    if [[ ! -s $2/registry ]]; then
        "$4" --edition "$3" -C debug-assertions=off -A warnings --remap-path-prefix "$2/=" \
            "$2/bundle.rs" -o "$2/program"
        return
    fi
    printf '%s\n' '[workspace]' '[package]' 'name = "bundle"' 'version = "0.0.0"' "edition = \"$3\"" \
        '[[bin]]' 'name = "bundle"' 'path = "bundle.rs"' '[dependencies]' |
        cat - "$2/registry" >"$2/Cargo.toml"
    # The solution's lock file keeps the versions that it was tested with.
    while [[ $above == */* && ! -f $above/Cargo.lock ]]; do above=${above%/*}; done
    [[ ! -f $above/Cargo.lock ]] || cat "$above/Cargo.lock" >"$2/Cargo.lock"
    RUSTC=$4 cargo rustc --quiet --release --manifest-path "$2/Cargo.toml" \
        --target-dir "$CACHE/bundle" -- -A warnings -C opt-level=0
} </dev/null
