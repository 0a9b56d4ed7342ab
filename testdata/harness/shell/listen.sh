# shellcheck shell=bash
# Makes a problem of each that the Competitive Companion extension sends.
#
# The listener, in src/listen/, unpacks each problem into a numbered folder in WORK, and prints that
# number. Any other line that it prints is for the user.

listen() {
    local listener line status=0
    choose_place
    listener=$(bootstrap listener listen/main.rs) || exit 2
    # The lock needs the runner. Building it now keeps the first problem from waiting.
    find_runner >/dev/null || exit 2

    # A named pipe lets the loop below run in this shell. So a signal ends the loop, but only once
    # the current problem is whole.
    mkfifo "$WORK/received" || exit 2
    "$listener" "$SETTING_PORT" "$WORK" ${SETTING_KEEP:+--keep} >"$WORK/received" &
    LISTENER=$!
    trap 'kill $LISTENER 2>/dev/null; rm -rf "$WORK"' EXIT
    # Each status is the usual one: 128 plus the number of the signal.
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM

    while IFS= read -r line; do
        if [[ $line == *[!0-9]* ]]; then
            printf '%s\n' "$line"
        else
            with_lock "$PLACE" adopt_problem "$WORK/$line" || status=2
        fi
    done <"$WORK/received"

    wait $LISTENER || status=$?
    # Its number may now be given to another process, which the trap must not kill.
    LISTENER=
    return $status
}

# adopt_problem RECEIVED: makes a problem from a folder that the listener has filled.
adopt_problem() {
    local received=$1 origin name
    IFS= read -r origin <"$received/files/origin.txt"
    if name=$(find_problem_from "$origin"); then
        echo "$name is here already, and keeps its solution and its cases"
        return
    fi

    name=$(<"$received/name") || exit 2
    name=$(find_free_name "$name")
    create_problems "$received" "$name"
    open_problem "$PLACE/$name"
    echo "Created $(short_path "$MAIN"): $(<"$received/summary")"
    echo "  Test it: $(quote "$SELF") $name"
}

# find_problem_from ORIGIN: prints the name of the problem whose origin.txt starts with this line. A
# name would not do to know a problem by, as two judges may use the same one.
find_problem_from() {
    local wanted=$1 folder file origin
    for folder in "$PLACE"/*; do
        file=$(data_folder "$folder")/origin.txt
        [[ -f $file ]] || continue
        IFS= read -r origin <"$file"
        if [[ ${origin%$'\r'} == "$wanted" ]]; then
            printf '%s' "${folder##*/}"
            return 0
        fi
    done
    return 1
}

# find_free_name NAME: prints the first of NAME, NAME-2, NAME-3... that a new problem can have.
# The listener makes only valid names, so one of these is free.
find_free_name() {
    local wanted=$1 name=$1 number=1
    # The check dies if it refuses a name, so it runs in a subshell.
    until (check_new_name "$name") 2>/dev/null; do
        number=$((number + 1))
        name=$wanted-$number
    done
    printf '%s' "$name"
}
