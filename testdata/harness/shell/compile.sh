#!/usr/bin/env bash
# The languages, and each compiler's command. Edit them here; the next run rebuilds what changed.
#
# A language is a line `language NAME EXTENSION...` and a function describe_NAME, which calls:
#
#   compiler USUAL [VARIABLE]   the program to run, unless the user names another in the variable
#   words WORD...               its arguments, which make "$PROGRAM" from "$SOURCE"
#   empty_program TEXT          if this does not compile either, the verdict is FAIL and not CE
#
# If the compiler also writes the dependency file "$PROGRAM.d", in make's format, the build is
# cached. If not, or if the function calls `uncached`, the program is built again for each run.
#
# These variables are `yes` or empty:
#
#   IS_SOLUTION   the program is a solution, and not a tool
#   DEBUG         this is the checked build, which finds overflows and bad indexes
#   ASSERTIONS    the checked build also runs the user's own debugging code, as --debug asks
#
# EDITION is Rust's, and SCRATCH is a folder for any use.
# shellcheck disable=SC2086 # RUSTFLAGS and the like are lists of words.
# shellcheck disable=SC2034 # run_tests.sh reads the lists of extensions.

EXTENSIONS=() LANGUAGE_OF_EXTENSION=()

language() {
    local extension
    for extension in "${@:2}"; do EXTENSIONS+=("$extension") LANGUAGE_OF_EXTENSION+=("$1"); done
}

language rust rs
describe_rust() {
    compiler rustc "${IS_SOLUTION:+RUSTC}"
    words -O --edition "$EDITION"
    if [[ -n $DEBUG ]]; then
        words -C overflow-checks=on -C debuginfo=1
        if [[ -n $ASSERTIONS ]]; then words -C debug-assertions=on; fi
        keep_rust_lines
        checks_off RUSTFLAGS -Coverflow-checks=off
        check -Coverflow-checks=off ' with overflow'
    else
        words -C strip=debuginfo
    fi
    local flags=${RUSTFLAGS:-}
    flags=${flags//-C /-C}
    cache_only_if_plain ${flags//--cfg /--cfg=}
    # Given -o for two files, rustc would put a warning of its own above the user's errors.
    words ${RUSTFLAGS:-} "$SOURCE" --crate-name program --emit=link,dep-info --out-dir "$OUT_FOLDER"
    empty_program 'fn main() {}'
}

language cpp cpp cc cxx
describe_cpp() {
    compiler c++ CXX
    words -O2 -std=gnu++2a -DONLINE_JUDGE
    if [[ -n $DEBUG ]]; then cpp_checks; fi
    c_family c++ ${CXXFLAGS:-}
    # These could make the precompiled header differ from the real one, or warn about it.
    [[ "${CXX:-} ${CXXFLAGS:-}" =~ \ (@|--?include|--?imacros)|pch ]] ||
        [[ -n ${CPLUS_INCLUDE_PATH:-} ]] || precompile bits/stdc++.h
    empty_program 'int main() {}'
}

language c c
describe_c() {
    compiler cc CC
    words -O2 -std=gnu11 -DONLINE_JUDGE
    checks_off CFLAGS -fno-sanitize=all
    c_family c ${CFLAGS:-}
    words -lm
    empty_program 'int main(void) { return 0; }'
}

# The runner starts a Python program through launch.py. No compiler reports a script's sources.
language python py
SCRIPT_EXTENSIONS=(py)
describe_python() {
    compiler python3 PYTHON
    empty_program pass
}

# For Rust in a package that needs Cargo. OUT_FOLDER is the package's, TARGET is such as --bin=NAME,
# and EDITION is empty unless the user has chosen one.
describe_cargo() {
    compiler env
    if [[ -n $DEBUG ]]; then
        words CARGO_PROFILE_RELEASE_{OVERFLOW_CHECKS=true,DEBUG=1}
        if [[ -n $ASSERTIONS ]]; then words CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=true; fi
    fi
    if [[ -n $EDITION ]]; then
        words RUSTC_WORKSPACE_WRAPPER="${0%/*}/in_edition.sh" RUN_TESTS_EDITION="$EDITION"
    fi
    words cargo rustc --quiet --release --message-format json-render-diagnostics "$TARGET"
    words --manifest-path "$OUT_FOLDER/Cargo.toml" --
    # Cargo notices a change of flags, but not one in what the wrapper does.
    if [[ -n $EDITION ]]; then words -C "metadata=edition-$EDITION"; fi
    if [[ -n $DEBUG ]]; then keep_rust_lines; fi
}

# The optimiser would merge the calls that panic, and a backtrace could then name none of them.
keep_rust_lines() {
    words -C 'llvm-args=-sink-common-insts=false -enable-tail-merge=false'
}

# cache_only_if_plain FLAG...: a plain flag sets a macro, a warning or how code is made. Any other
# may bring in a file that no dependency file names: a library, or a header that hides another.
cache_only_if_plain() {
    local flag
    for flag; do
        case $flag in
            -W?,* | */*) uncached ;;
            -[ADOUWfgmw]* | -std=* | -static | -p* | --cfg=*) ;;
            -Ctarget-* | -Copt-level=* | -Coverflow-checks* | -Cdebug-assertions*) ;;
            *) uncached ;;
        esac
    done
}

# c_family LANGUAGE USERS_FLAG...
c_family() {
    cache_only_if_plain "${COMPILER[@]:1}" "${@:2}"
    [[ -z ${CPATH:-}${C_INCLUDE_PATH:-}${CPLUS_INCLUDE_PATH:-} ]] || uncached
    # With the user's -Werror, a warning that we ask for would stop the build.
    if [[ -n $IS_SOLUTION && $* != *-Werror* ]]; then words -Wall -Wno-sign-compare; fi
    # -H lists the precompiled headers, which -MD leaves out.
    words "$SOURCE" -o "$PROGRAM" -MD -H
    local flag flags=()
    for flag in "${@:2}"; do
        # AddressSanitizer cannot be linked statically.
        if [[ -z $DEBUG || $flag != -static* ]]; then flags+=("$flag"); fi
    done
    if [[ -n $DEBUG ]]; then sanitizers "$1" ${flags[@]+"${flags[@]}"}; fi
    # The user's flags come last, where a library must be, and where they can turn a check off.
    words ${flags[@]+"${flags[@]}"}
}

# sanitizers LANGUAGE USERS_FLAG...
sanitizers() {
    # The rest of -fsanitize=undefined rejects code that works on every judge, such as an unaligned
    # load or an array of length 0. Its null checks also stop some constexpr code from compiling.
    local undefined=-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent
    undefined+=,bounds,builtin,return,unreachable
    words $undefined -fno-sanitize-recover=all
    check -fno-sanitize=signed-integer-overflow 'cannot be represented in type'
    check -fno-sanitize=shift-exponent 'runtime error: shift exponent'
    check -fno-sanitize=bounds 'out of bounds for type'
    check -fno-sanitize=builtin 'runtime error: passing zero to'
    check -fno-sanitize=undefined 'runtime error: '

    # AddressSanitizer finds a bad index into an array, and gives the line of any crash. A leak, or
    # `delete` for `delete[]`, does no harm on a judge.
    local address=(-fsanitize=address -g1)
    local options=handle_abort=1:handle_sigill=1:quarantine_size_mb=16
    options+=:detect_leaks=0:alloc_dealloc_mismatch=0
    # On newer kernels, older versions crash at random if the program's own address is random.
    if [[ $OSTYPE == linux* ]]; then address+=(-no-pie); fi
    if ASAN_OPTIONS=$options works_with "$1" $undefined "${address[@]}" "${@:2}"; then
        words "${address[@]}"
        check -fno-sanitize=address 'ERROR: AddressSanitizer'
        variables "ASAN_OPTIONS=$options:${ASAN_OPTIONS:-}" \
            "UBSAN_OPTIONS=print_stacktrace=1:${UBSAN_OPTIONS:-}"
        return
    fi
    note 'AddressSanitizer does not work with this compiler, so arrays and pointers are not checked'
    # Homebrew's GCC has no libubsan. A trap stops the program too, but does not say why.
    if ! works_with "$1" $undefined "${@:2}"; then
        words -fsanitize-undefined-trap-on-error
        check -fno-sanitize=undefined ''
    fi
}

# The checks that C++ has and C does not.
cpp_checks() {
    local definition macro
    definition=$(index_checks)
    macro=${definition#-D}
    macro=${macro%%=*}
    # A program's own `operator delete` must get every call, also under AddressSanitizer.
    words "$definition" -fno-sized-deallocation
    checks_off CXXFLAGS "-fno-sanitize=all -U$macro"
    check "-U$macro" ": Assertion '"
    check "-U$macro" ': assertion '
}

# works_with LANGUAGE FLAG...: whether an empty program builds and runs.
works_with() {
    echo 'int main() {}' | "${COMPILER[@]}" -x "$1" - -x none "${@:2}" -o "$SCRATCH/probe-$$" &&
        "$SCRATCH/probe-$$"
} &>/dev/null

# Prints the flag that makes the C++ library check an index. libc++ has had three such flags, and
# each version refuses some of the others.
index_checks() {
    local version
    version=$(echo '#include <cstddef>' |
        "${COMPILER[@]}" ${CXXFLAGS:-} -dM -E -x c++ - 2>/dev/null |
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

# compiler NAME [VARIABLE]. As in make, the variable may hold a command such as `ccache g++`. For
# Rust and Python it must be one program, because Cargo and launch.py need that.
compiler() {
    local name=$1
    if [[ -n ${2:-} ]]; then name=${!2:-$1}; fi
    COMPILER=("$name")
    if [[ $1 != rustc && $1 != python3 ]] && ! type -P -- "$name" >/dev/null; then
        # shellcheck disable=SC2206 # Patterns are off.
        COMPILER=($name)
    fi
    if ! type -P -- "${COMPILER[0]:-}" >/dev/null; then
        echo "there is no program '$name'; install it${2:+, or name another in $2}" >&2
        exit 1
    fi
    printf 'compiler=%s\0' "${COMPILER[@]}"
}

words() { if (($#)); then printf 'word=%s\0' "$@"; fi; }
# variables NAME=VALUE...: the program runs with these.
variables() { printf 'variable=%s\0' "$@"; }
# checks_off VARIABLE FLAGS: in that variable, these flags turn every check off.
checks_off() { printf 'flags-variable=%s\0checks-off=%s\0' "$1" "$2"; }
# check FLAG WORDS: the flag turns off the check that says these words. The first that fits counts.
check() { printf 'check=%s %s\0' "$1" "$2"; }
uncached() { printf 'uncached=\0'; }
note() { printf 'note=%s\0' "$1"; }
precompile() { printf 'precompile=%s\0' "$1"; }
empty_program() { printf 'empty-program=%s\0' "$1"; }

# run_tests.sh reads this file for the extensions. The runner calls `compile.sh NAME`, and puts the
# real paths in place of these three.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    set -f
    SOURCE='{source}' PROGRAM='{folder}/program' OUT_FOLDER='{folder}'
    "describe_$1"
fi
