# shellcheck shell=bash
# What the user reads: verdict lines, errors and the final count.

PASSED=0 FAILED=0 GREEN='' RED='' BOLD='' PLAIN=''
if [[ -t 1 && -z ${NO_COLOR:-} && ${TERM:-} != dumb ]]; then
    GREEN=$'\033[32m' RED=$'\033[1;31m' BOLD=$'\033[1m' PLAIN=$'\033[0m'
fi

die() {
    printf 'run_tests.sh: %s\n' "$1" >&2
    exit 2
}

heading() {
    printf '%s== %s%s\n' "$BOLD" "$1" "$PLAIN"
}

indent() {
    local line
    while IFS= read -r line || [[ -n $line ]]; do printf '      %s\n' "$line"; done
}

# report VERDICT NAME [FIGURES]: prints a result, and counts it.
report() {
    local colour=$RED
    if [[ $1 == AC ]]; then
        colour=$GREEN PASSED=$((PASSED + 1))
    else
        FAILED=$((FAILED + 1))
    fi
    printf '%s%-4s%s  %-*s%s\n' "$colour" "$1" "$PLAIN" $(($# > 2 ? 28 : 0)) "$2" "${3:-}"
}

# figures MICROSECONDS KILOBYTES: sets FIGURES. A subshell would cost as much as a small case.
figures() {
    printf -v FIGURES '%7d.%d ms %5d.%d MB' \
        $(($1 / 1000)) $(($1 / 100 % 10)) $(($2 / 1024)) $(($2 * 10 / 1024 % 10))
}

# report_result NAME [VERDICT]: reports the helper's last RESULT, under another verdict if given.
# A RESULT is the line "VERDICT MICROSECONDS KILOBYTES", then the reasons.
report_result() {
    local first=${RESULT%%$'\n'*} usage
    [[ -n $first ]] || die "the helper died while it ran $1"
    usage=${first#* }
    figures "${usage% *}" "${usage#* }"
    report "${2:-${first%% *}}" "$1" "$FIGURES"
    [[ $RESULT == "$first" ]] || printf '%s\n' "${RESULT#*$'\n'}" | indent
}

# Shows a line that the next one replaces, on a terminal only.
progress() {
    if [[ -t 1 ]]; then printf '\r\033[K%s' "$1"; fi
}

# A path as the user would write it.
short_path() {
    local path=${1#"$PWD"/}
    printf '%s' "${path#"$ROOT"/}"
}

# A word as it must be typed to reach a command unchanged.
quote() {
    if [[ -n $1 && $1 != *[!A-Za-z0-9_./=+-]* ]]; then
        printf '%s' "$1"
    else
        printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
    fi
}

summarise() {
    printf '%d passed, %d failed\n' "$PASSED" "$FAILED"
    ((PASSED > 0 && FAILED == 0))
}
