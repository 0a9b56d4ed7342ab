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

EXTENSIONS=()
LANGUAGE_OF_EXTENSION=()

# language NAME EXTENSION...
language() {
    local name=$1 extension
    shift
    for extension; do
        EXTENSIONS+=("$extension")
        LANGUAGE_OF_EXTENSION+=("$name")
    done
}

language rust rs
describe_rust() {
    # RUSTC may name a judge's old compiler, which only the solution has to suit.
    if [[ -n $IS_SOLUTION ]]; then
        compiler rustc RUSTC
    else
        compiler rustc
    fi
    words -O --edition "$EDITION"
    if [[ -n $DEBUG ]]; then
        rust_checks
    else
        words -C strip=debuginfo
    fi
    users_rust_flags
    # Given -o for two files, rustc would put a warning of its own above the user's errors.
    words "$SOURCE" --crate-name program --emit=link,dep-info --out-dir "$OUT_FOLDER"
    empty_program 'fn main() {}'
}

language cpp cpp cc cxx
describe_cpp() {
    compiler c++ CXX
    words -O2 -std=gnu++2a -DONLINE_JUDGE
    if [[ -n $DEBUG ]]; then
        cpp_checks
    fi
    c_family c++ ${CXXFLAGS:-}
    if ! may_spoil_precompiled_header; then
        precompile bits/stdc++.h
    fi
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
    # The command is `env VARIABLE=VALUE... cargo rustc ... -- FLAG...`.
    compiler env
    if [[ -n $DEBUG ]]; then
        words CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=true CARGO_PROFILE_RELEASE_DEBUG=1
        if [[ -n $ASSERTIONS ]]; then
            words CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=true
        fi
    fi
    if [[ -n $EDITION ]]; then
        words RUSTC_WORKSPACE_WRAPPER="${0%/*}/in_edition.sh" RUN_TESTS_EDITION="$EDITION"
    fi

    words cargo rustc --quiet --release --message-format json-render-diagnostics "$TARGET"
    words --manifest-path "$OUT_FOLDER/Cargo.toml" --

    if [[ -n $EDITION ]]; then
        # Cargo notices a change of flags, but not a change in what the wrapper does.
        words -C "metadata=edition-$EDITION"
    fi
    if [[ -n $DEBUG ]]; then
        keep_rust_lines
    fi
}

rust_checks() {
    words -C overflow-checks=on -C debuginfo=1
    if [[ -n $ASSERTIONS ]]; then
        words -C debug-assertions=on
    fi
    keep_rust_lines
    checks_off RUSTFLAGS -Coverflow-checks=off
    check -Coverflow-checks=off ' with overflow'
}

users_rust_flags() {
    # cache_only_if_plain reads one word at a time, so each value is joined to its flag.
    local joined=${RUSTFLAGS:-}
    joined=${joined//-C /-C}
    joined=${joined//--cfg /--cfg=}
    cache_only_if_plain $joined
    words ${RUSTFLAGS:-}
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
            # A path, or words for another tool, as in -Wl,-L.
            */* | -W?,*) uncached ;;
            -[ADOUWfgmw]* | -std=* | -static | -p* | --cfg=*) ;;
            -Ctarget-* | -Copt-level=* | -Coverflow-checks* | -Cdebug-assertions*) ;;
            *) uncached ;;
        esac
    done
}

# Whether the user's flags or include path could make the precompiled header differ from the real
# header, or make the compiler warn about it.
may_spoil_precompiled_header() {
    local command="${CXX:-} ${CXXFLAGS:-}" reads_a_file=' (@|--?include|--?imacros)'
    [[ $command =~ $reads_a_file || $command == *pch* || -n ${CPLUS_INCLUDE_PATH:-} ]]
}

# c_family LANGUAGE USERS_FLAG...: what C and C++ share.
c_family() {
    local language=$1 flag flags=()
    shift
    # CC and CXX may hold flags too, after the compiler's name.
    cache_only_if_plain "${COMPILER[@]:1}" "$@"
    if [[ -n ${CPATH:-} || -n ${C_INCLUDE_PATH:-} || -n ${CPLUS_INCLUDE_PATH:-} ]]; then
        uncached
    fi

    # With the user's -Werror, a warning that we ask for would stop the build.
    if [[ -n $IS_SOLUTION && $* != *-Werror* ]]; then
        words -Wall -Wno-sign-compare
    fi
    # -H lists the precompiled headers, which -MD leaves out.
    words "$SOURCE" -o "$PROGRAM" -MD -H

    for flag; do
        # AddressSanitizer cannot be linked statically.
        if [[ -n $DEBUG && $flag == -static* ]]; then continue; fi
        flags+=("$flag")
    done
    if [[ -n $DEBUG ]]; then
        sanitizers "$language" ${flags[@]+"${flags[@]}"}
    fi
    # The user's flags come last, where a library must be, and where they can turn a check off.
    words ${flags[@]+"${flags[@]}"}
}

# The rest of -fsanitize=undefined rejects code that works on every judge, such as an unaligned
# load or an array of length 0. Its null checks also stop some constexpr code from compiling.
SANITIZE_UNDEFINED=-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent
SANITIZE_UNDEFINED+=,bounds,builtin,return,unreachable

# sanitizers LANGUAGE USERS_FLAG...
sanitizers() {
    local language=$1
    shift
    words "$SANITIZE_UNDEFINED" -fno-sanitize-recover=all
    check -fno-sanitize=signed-integer-overflow 'cannot be represented in type'
    check -fno-sanitize=shift-exponent 'runtime error: shift exponent'
    check -fno-sanitize=bounds 'out of bounds for type'
    check -fno-sanitize=builtin 'runtime error: passing zero to'
    check -fno-sanitize=undefined 'runtime error: '
    if address_sanitizer "$language" "$@"; then return; fi

    note 'AddressSanitizer does not work with this compiler, so arrays and pointers are not checked'
    # Homebrew's GCC has no libubsan. A trap stops the program too, but does not say why.
    if ! works_with "$language" "$SANITIZE_UNDEFINED" "$@"; then
        words -fsanitize-undefined-trap-on-error
        check -fno-sanitize=undefined ''
    fi
}

# address_sanitizer LANGUAGE USERS_FLAG...: fails if AddressSanitizer does not work here. It finds a
# bad index into an array, and gives the line of any crash.
address_sanitizer() {
    local language=$1 flags=(-fsanitize=address -g1)
    local options=handle_abort=1:handle_sigill=1:quarantine_size_mb=16
    shift
    # A leak, or `delete` for `delete[]`, does no harm on a judge.
    options+=:detect_leaks=0:alloc_dealloc_mismatch=0
    # On newer kernels, older versions crash at random if the program's own address is random.
    if [[ $OSTYPE == linux* ]]; then
        flags+=(-no-pie)
    fi
    ASAN_OPTIONS=$options works_with "$language" "$SANITIZE_UNDEFINED" "${flags[@]}" "$@" || return

    words "${flags[@]}"
    check -fno-sanitize=address 'ERROR: AddressSanitizer'
    variables "ASAN_OPTIONS=$options:${ASAN_OPTIONS:-}"
    variables "UBSAN_OPTIONS=print_stacktrace=1:${UBSAN_OPTIONS:-}"
}

# The checks that C++ has and C does not.
cpp_checks() {
    local definition macro
    definition=$(index_checks)
    # The NAME in -DNAME=VALUE.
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
    local language=$1 probe=$SCRATCH/probe-$$
    shift
    # After `-x none`, a file among the flags is known by its extension again.
    echo 'int main() {}' | "${COMPILER[@]}" -x "$language" - -x none "$@" -o "$probe" || return
    "$probe"
} &>/dev/null

# Prints the flag that makes the C++ library check an index. libc++ has had three such flags, and
# each version refuses some of the others.
index_checks() {
    local version
    # The version of libc++, or 0 for GCC's library.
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

# The functions below print the description for src/build/compiler.rs, as a list of NAME=VALUE with
# a NUL after each.

# compiler USUAL [VARIABLE]: also sets COMPILER to the words of the command.
compiler() {
    local usual=$1 variable=${2:-} command=$1 advice='install it'
    if [[ -n $variable ]]; then
        command=${!variable:-$usual}
        advice+=", or name another in $variable"
    fi

    # As in make, the variable may hold a command such as `ccache g++`. For Rust and Python it must
    # be one program, because Cargo and launch.py need that.
    if [[ $usual == rustc || $usual == python3 ]] || is_installed "$command"; then
        COMPILER=("$command")
    else
        # shellcheck disable=SC2206 # Patterns are off.
        COMPILER=($command)
    fi

    if ! is_installed "${COMPILER[0]:-}"; then
        echo "there is no program '$command'; $advice" >&2
        exit 1
    fi
    printf 'compiler=%s\0' "${COMPILER[@]}"
}

# is_installed PROGRAM
is_installed() {
    type -P -- "$1" >/dev/null
}

# words WORD...
words() {
    # With no words, printf would still print its format once.
    if (($# > 0)); then
        printf 'word=%s\0' "$@"
    fi
}

# variables NAME=VALUE...: the built program runs with these in its environment.
variables() { printf 'variable=%s\0' "$@"; }

# checks_off VARIABLE FLAGS: the user can put these flags in that variable to turn every check off.
checks_off() { printf 'flags-variable=%s\0checks-off=%s\0' "$1" "$2"; }

# check FLAG TEXT: the flag turns off the check whose error has this text. The first match counts.
check() { printf 'check=%s %s\0' "$1" "$2"; }

uncached() { printf 'uncached=\0'; }

# note TEXT: for the user.
note() { printf 'note=%s\0' "$1"; }

# precompile HEADER
precompile() { printf 'precompile=%s\0' "$1"; }

# empty_program TEXT
empty_program() { printf 'empty-program=%s\0' "$1"; }

# run_tests.sh sources this file only for the extensions. The runner calls `compile.sh NAME`.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    # The user's flags are split into words, but a * in them must stay as it is.
    set -f
    # The runner puts the real paths in place of {source} and {folder}.
    SOURCE='{source}'
    PROGRAM='{folder}/program'
    OUT_FOLDER='{folder}'
    "describe_$1"
fi
