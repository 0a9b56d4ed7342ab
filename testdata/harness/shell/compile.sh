#!/usr/bin/env bash
# Each compiler's command. To add a flag, edit it here; the next run rebuilds what it affects.
#
# The runner calls `compile.sh LANGUAGE ARGUMENT`, and adds the source and the output to the words
# that are printed. IS_SOLUTION and DEBUG are `yes` or empty, and SCRATCH is a folder for any use.
# shellcheck disable=SC2086 # RUSTFLAGS and CXXFLAGS are lists of words.
set -f

# The optimiser would merge the calls that panic, and a backtrace could then name none of their lines.
KEEP_LINES=(-C "llvm-args=-sink-common-insts=false -enable-tail-merge=false")

# rust EDITION
rust() {
    compiler rustc "${IS_SOLUTION:+RUSTC}"
    words -O --edition "$1"
    if [[ -n $DEBUG ]]; then words -C overflow-checks=on -C debug-assertions=on -C debuginfo=1 "${KEEP_LINES[@]}"; fi
    words ${RUSTFLAGS:-}
}

# cargo --bin=NAME. CHOSEN_EDITION is the user's choice, or empty.
cargo() {
    words env
    if [[ -n $DEBUG ]]; then words CARGO_PROFILE_RELEASE_{OVERFLOW_CHECKS=true,DEBUG_ASSERTIONS=true,DEBUG=1}; fi
    if [[ -n $CHOSEN_EDITION ]]; then
        words RUSTC_WORKSPACE_WRAPPER="${0%/*}/in_edition.sh" RUN_TESTS_EDITION="$CHOSEN_EDITION"
    fi
    words cargo rustc --quiet --release --message-format json-render-diagnostics "$1"
    if [[ -n $DEBUG ]]; then words -- "${KEEP_LINES[@]}"; fi
}

cpp() {
    compiler c++ CXX
    words -O2 -std=gnu++2a -DONLINE_JUDGE
    # With the user's -Werror, a warning that we ask for would stop the build.
    if [[ -n $IS_SOLUTION && ${CXXFLAGS:-} != *-Werror* ]]; then words -Wall -Wno-sign-compare; fi
    words ${CXXFLAGS:-}
    [[ -n $DEBUG ]] || return 0
    words -fsanitize=undefined -fno-sanitize-recover=all "$(index_checks)"
    # Homebrew's GCC has no libubsan. A trap stops the program too, but does not say why.
    echo 'int main() {}' | "$COMPILER" ${CXXFLAGS:-} -fsanitize=undefined -x c++ - -o "$SCRATCH/probe" 2>/dev/null ||
        words -fsanitize-undefined-trap-on-error
}

python() {
    compiler python3 PYTHON
}

# Prints the flag that makes the C++ library check an index. libc++ has had three such flags, and
# each version refuses some of the others.
index_checks() {
    local version
    version=$(echo '#include <cstddef>' | "$COMPILER" ${CXXFLAGS:-} -dM -E -x c++ - 2>/dev/null |
        awk '$2 == "_LIBCPP_VERSION" { version = $3 } END { print version + 0 }')
    if ((version == 0)); then
        echo -D_GLIBCXX_ASSERTIONS
    elif ((version >= 180000)); then
        echo -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE
    elif ((version >= 15000)); then
        echo -D_LIBCPP_ENABLE_ASSERTIONS=1
    else
        echo -D_LIBCPP_DEBUG=0
    fi
}

# compiler USUAL VARIABLE: prints the program that the variable names, or else the usual one.
compiler() {
    COMPILER=$1
    if [[ -n $2 ]]; then COMPILER=${!2:-$1}; fi
    if ! type -P -- "$COMPILER" >/dev/null; then
        echo "there is no program '$COMPILER'; install it${2:+, or name another in $2}" >&2
        exit 1
    fi
    words "$COMPILER"
}

words() {
    printf '%s\0' "$@"
}

"$@"
