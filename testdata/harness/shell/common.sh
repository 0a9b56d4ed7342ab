# shellcheck shell=bash
# What every part needs: errors, paths and text files.
# shellcheck disable=SC2034 # The other parts read what this sets.

# What editors and file managers leave beside the user's files.
EDITORS_FILES=('.*.sw?' '.#*' '#*#' '*~' .DS_Store)

# A long message may come in several parts, which are joined by spaces.
tell() {
    printf 'run_tests.sh: %s\n' "$*" >&2
}

die() {
    tell "$@"
    exit 2
}

absolute() {
    if [[ $1 == /* ]]; then printf '%s' "$1"; else printf '%s' "${PWD%/}/${1#./}"; fi
}

# A path as the user would write it.
short_path() {
    printf '%s' "${1#"$PWD"/}"
}

# A word as it must be typed to reach a command unchanged.
quote() {
    if [[ -n $1 && $1 != *[!A-Za-z0-9_./=+-]* ]]; then
        printf '%s' "$1"
    else
        printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
    fi
}

# trim VARIABLE TEXT
trim() {
    set -- "$1" "${2#"${2%%[![:space:]]*}"}"
    printf -v "$1" '%s' "${2%"${2##*[![:space:]]}"}"
}

# each_line FILE COMMAND: calls COMMAND WHERE LINE for each line that is not blank or a comment.
each_line() {
    local LC_ALL=C text line number=0
    [[ -e $1 || -L $1 ]] || return 0
    [[ -f $1 && -r $1 ]] || die "cannot read ${1#"$PWD"/}"
    # This read succeeds only if it finds a NUL, which no variable can hold.
    if IFS= read -r -d '' text <"$1"; then die "${1#"$PWD"/} is not UTF-8; save it as UTF-8"; fi
    text=${text#$'\xef\xbb\xbf'}
    text=${text//$'\x1a'/}
    # Text that is copied from a web page may have no-break spaces.
    text=${text//$'\xc2\xa0'/ }
    text=${text//$'\r\n'/$'\n'}
    text=${text//$'\r'/$'\n'}$'\n'
    while [[ -n $text ]]; do
        line=${text%%$'\n'*} text=${text#*$'\n'} number=$((number + 1))
        line=${line%%#*}
        if [[ $line == *[![:space:]]* ]]; then "$2" "${1#"$PWD"/}, line $number" "$line"; fi
    done
}

# exec_with_users_variables COMMAND...: a variable of ours, such as MODE, may have the name of one
# that the user exports. Their programs must get their own value.
exec_with_users_variables() {
    # Some of bash's own variables are read-only.
    eval "$USERS_VARIABLES" 2>/dev/null
    exec "$@"
}

# Makes WORK, a scratch folder that is removed at the end.
make_work_folder() {
    local parent=${TMPDIR:-/tmp}
    WORK=$(mktemp -d "$(absolute "$parent")/run_tests.XXXXXX") || die "cannot write in $parent"
    trap 'rm -rf "$WORK"' EXIT
}
