# shellcheck shell=bash
# Makes a problem of each that the Competitive Companion extension sends.

# The listener prints a number for each problem that it has unpacked into a folder of that name.
listen() {
    local listener line status=0
    choose_place
    listener=$(bootstrap listener listen/main.rs) && find_runner >/dev/null || exit 2
    mkfifo "$WORK/received" || exit 2
    "$listener" "$SETTING_PORT" "$WORK" ${SETTING_KEEP:+--keep} >"$WORK/received" &
    LISTENER=$!
    # The loop runs in this shell, so a signal ends it as soon as the current problem is whole.
    trap 'kill $LISTENER 2>/dev/null; rm -rf "$WORK"' EXIT
    trap 'exit 129' HUP; trap 'exit 130' INT; trap 'exit 143' TERM
    while IFS= read -r line; do
        if [[ $line == *[!0-9]* ]]; then
            printf '%s\n' "$line"
        else
            with_lock "$PLACE" adopt_problem "$WORK/$line" || status=2
        fi
    done <"$WORK/received"
    wait $LISTENER || status=$?
    LISTENER=
    return $status
}

# adopt_problem RECEIVED. A problem is known by the first line of its origin.txt, so that no two
# share a folder.
adopt_problem() {
    local wanted name file origin number=1
    IFS= read -r wanted <"$1/files/origin.txt"
    for name in "$PLACE"/*; do
        file=$(data_folder "$name")/origin.txt
        [[ -f $file ]] || continue
        IFS= read -r origin <"$file"
        if [[ ${origin%$'\r'} == "$wanted" ]]; then
            echo "${name##*/} is here already, and keeps its solution and its cases"
            return
        fi
    done
    wanted=$(<"$1/name") name=$wanted
    until (check_new_name "$name") 2>/dev/null; do
        number=$((number + 1)) name=$wanted-$number
        ((number < 1000)) || die "cannot find a free name for $wanted"
    done
    create_problems "$1" "$name"
    open_problem "$PLACE/$name"
    echo "Created $(short_path "$MAIN"): $(<"$1/summary")"
    echo "  Test it: $(quote "$SELF") $name"
}
