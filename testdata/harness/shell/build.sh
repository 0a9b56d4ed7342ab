# shellcheck shell=bash
# Turns a source file into a program, and caches it. Builds go by content, never by file times.

CACHE=$ROOT/target/run_tests
RUSTC_VERSION=

build_helper() {
    RUSTC_VERSION=$(rustc -V) || die "rustc is needed; see https://rustup.rs"
    # The harness's own tests point this at the copy that Cargo built.
    HELPER=${RUN_TESTS_HELPER:-}
    [[ -z $HELPER ]] || return 0
    if ! build tool "$ROOT/testdata/harness/src/main.rs"; then
        cat "$WORK/build-log" >&2
        die "cannot build the helper"
    fi
    HELPER=$BUILT
}

# build submission|tool SOURCE: sets BUILT, or fails and leaves the reason in $WORK/build-log.
build() {
    local kind=$1 source=$2 command version flags
    case $source in
        *.rs)
            command=(rustc -O --edition 2021 --crate-name program "--emit=link,dep-info")
            version=$RUSTC_VERSION
            if [[ $kind == submission && -n ${RUSTC:-} ]]; then
                command[0]=$RUSTC
                require_program "$RUSTC" RUSTC
                version=$("$RUSTC" -V 2>"$WORK/build-log") || return 1
            fi
            if [[ $kind == submission && -n $DEBUG ]]; then
                command+=(-C overflow-checks=on -C debug-assertions=on)
            fi
            ;;
        *.cpp | *.cc)
            read -r -a flags <<<"${CXXFLAGS:-}"
            command=("${CXX:-c++}" -O2 -std=gnu++2a -DONLINE_JUDGE -MMD -MP ${flags[@]+"${flags[@]}"})
            require_program "${command[0]}" CXX
            version=$("${command[0]}" --version 2>"$WORK/build-log") || return 1
            if [[ $kind == submission && -n $DEBUG ]]; then
                command+=(-fsanitize=undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
            fi
            ;;
        *.py) wrap_python "$source"; return ;;
        *) BUILT=$source; return ;;
    esac
    compile "$source" "$version" "${command[@]}"
}

# require_program PROGRAM VARIABLE: a compiler that is missing is no fault of the source.
require_program() {
    command -v -- "$1" >/dev/null || die "there is no program '$1'; install it, or name another in $2"
}

# build_or_report VERDICT submission|tool SOURCE
build_or_report() {
    build "$2" "$3" && return
    report "$1" "$(short_path "$3") does not compile"
    head -n 40 "$WORK/build-log" | cut -c 1-200 | indent
    return 1
}

# compile SOURCE VERSION COMMAND...
compile() {
    local source=$1 version=$2 folder key own_sum scratch output
    shift 2
    key=$(printf '%s\n' "$source" "$version" "$@" | cksum)
    folder=$CACHE/programs/${key// /-}
    BUILT=$folder/program
    # Taken before compiling, so that a file saved meanwhile is compiled again next time.
    own_sum=$(cksum 2>"$WORK/build-log" <"$source") || return 1
    if [[ -x $BUILT && -f $BUILT.sums && $(<"$BUILT.sums") == "$(sums "$own_sum" "$BUILT.d")" ]]; then
        return 0
    fi
    mkdir -p "$folder" || die "cannot write to $CACHE"
    # Built aside and moved in, so that another run never starts half a file.
    scratch=$(mktemp -d "$folder/building.XXXXXX") || exit 2
    # Given -o for two files, rustc would put a warning of its own above the user's errors.
    if [[ $source == *.rs ]]; then output=(--out-dir "$scratch"); else output=(-o "$scratch/program"); fi
    if "$@" "$source" "${output[@]}" >"$WORK/build-log" 2>&1 </dev/null; then
        sums "$own_sum" "$scratch/program.d" >"$scratch/program.sums"
        mv -f "$scratch/program" "$scratch/program.d" "$scratch/program.sums" "$folder"
        rm -rf "$scratch"
    else
        rm -rf "$scratch"
        return 1
    fi
}

# sums OWN_SUM DEPENDENCIES: checksums of all that a build read. Compilers list each as `FILE:`.
sums() {
    local line files=(/dev/null)
    while IFS= read -r line; do
        line=${line//\\ / }
        if [[ $line == *: && $line != '# '* ]]; then files+=("${line%:}"); fi
    done <"$2"
    # A file that cannot be found gives a text that never matches, and so a fresh build.
    printf '%s\n' "$1"
    cksum "${files[@]}" 2>/dev/null || printf '%s\n' "unknown $WORK"
}

# Checks the syntax, and makes a script that starts the real interpreter: a version manager's
# stand-in would add its own time to every case.
wrap_python() {
    local python check='import sys; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")'
    require_program "${PYTHON:-python3}" PYTHON
    python=$("${PYTHON:-python3}" -c "$check; print(sys.executable)" "$1" 2>"$WORK/build-log") ||
        return 1
    BUILT=$(mktemp "$WORK/python.XXXXXX") || exit 2
    printf '#!/bin/sh\nexec %s %s "$@"\n' "$(quote "$python")" "$(quote "$1")" >"$BUILT"
    chmod +x "$BUILT"
}
