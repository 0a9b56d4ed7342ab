# shellcheck shell=bash
# Makes a problem of each that the Competitive Companion extension sends.

# The listener prints a number for each problem that it has unpacked into a folder of that name.
listen() {
    local listener
    listener=$(build_helper listen/main.rs) || exit 2
    # With a trap, bash would hold the signal back until the listener ends.
    trap - TERM
    "$listener" "${PORT:-27121}" "$WORK" | {
        local line status=0
        while IFS= read -r line; do
            if [[ $line == *[!0-9]* ]]; then
                printf '%s\n' "$line"
            else
                with_lock "$ROOT" adopt_problem "$WORK/$line" || status=2
            fi
        done
        exit $status
    }
    [[ ${PIPESTATUS[*]} == "0 0" ]] || exit 2
}

# adopt_problem RECEIVED. A problem is known by its origin.txt, so that no two share a folder.
adopt_problem() {
    local wanted name file number=1
    for file in "$ROOT"/testdata/*/origin.txt; do
        name=${file%/*} name=${name##*/}
        if [[ -d $ROOT/$name && -f $file && $(tr -d '\r' <"$file") == "$(<"$1/files/origin.txt")" ]]; then
            echo "$name is here already, and keeps its solution and its cases"
            return
        fi
    done
    wanted=$(<"$1/name") name=$wanted
    until (check_new_name "$name") 2>/dev/null; do
        number=$((number + 1)) name=$wanted-$number
        ((number < 1000)) || die "cannot find a free name for $wanted"
    done
    create_problems "$1" "$name"
    echo "Created $name/src/main.rs: $(<"$1/summary")"
    echo "  Test it: $(quote "$SELF") $name"
}
