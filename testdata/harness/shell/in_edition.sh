#!/usr/bin/env bash
# in_edition.sh RUSTC ARGUMENT...: runs rustc with the edition in RUN_TESTS_EDITION. Cargo has no
# flag for another edition, so compile.sh has Cargo call rustc through this script.

# Only a program has this variable. A library keeps its own edition.
if [[ -z ${CARGO_BIN_NAME:-} ]]; then
    exec "$@"
fi

command=()
for word; do
    if [[ $word != --edition=* ]]; then
        command+=("$word")
    fi
done
exec "${command[@]}" "--edition=$RUN_TESTS_EDITION"
