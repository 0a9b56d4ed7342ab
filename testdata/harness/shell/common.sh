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

# is_among WORD CANDIDATE...
is_among() {
    local word=$1 candidate
    shift
    for candidate; do
        if [[ $candidate == "$word" ]]; then return 0; fi
    done
    return 1
}

# absolute PATH: prints the path from the root. Links are not resolved.
absolute() {
    local path=$1
    if [[ $path == /* ]]; then
        printf '%s' "$path"
    else
        printf '%s' "${PWD%/}/${path#./}"
    fi
}

# short_path PATH: prints the path as the user would write it.
short_path() {
    printf '%s' "${1#"$PWD"/}"
}

# quote WORD: prints the word as it must be typed to reach a command unchanged.
quote() {
    local word=$1 escaped
    if [[ -z $word || $word == *[!A-Za-z0-9_./=+-]* ]]; then
        # Between single quotes, a single quote is written as '\''.
        escaped=$(printf '%s' "$word" | sed "s/'/'\\\\''/g")
        word="'$escaped'"
    fi
    printf '%s' "$word"
}

# trim VARIABLE TEXT: stores the text with no white space at either end.
trim() {
    local variable=$1 text=$2 leading_space trailing_space
    leading_space=${text%%[![:space:]]*}
    text=${text#"$leading_space"}
    trailing_space=${text##*[![:space:]]}
    text=${text%"$trailing_space"}
    printf -v "$variable" '%s' "$text"
}

# each_line FILE COMMAND: calls COMMAND WHERE LINE for each line that is not blank or a comment.
# WHERE is for messages, such as "settings.txt, line 3". A missing file has no lines.
each_line() {
    local LC_ALL=C file=$1 command=$2 text line number=0
    local shown=${file#"$PWD"/}
    [[ -e $file || -L $file ]] || return 0
    [[ -f $file && -r $file ]] || die "cannot read $shown"
    # This read succeeds only if it finds a NUL, which no variable can hold.
    if IFS= read -r -d '' text <"$file"; then
        die "$shown is not UTF-8; save it as UTF-8"
    fi
    tidy_text text "$text"

    while [[ -n $text ]]; do
        line=${text%%$'\n'*}
        text=${text#*$'\n'}
        number=$((number + 1))
        # A comment runs from a # to the end of the line.
        line=${line%%#*}
        if [[ $line == *[![:space:]]* ]]; then
            "$command" "$shown, line $number" "$line"
        fi
    done
}

# tidy_text VARIABLE TEXT: stores the text with an LF after every line, and without the invisible
# characters that come from Windows editors and from web pages.
tidy_text() {
    local variable=$1 tidied=$2
    local byte_order_mark=$'\xef\xbb\xbf' ctrl_z=$'\x1a' no_break_space=$'\xc2\xa0'
    tidied=${tidied#"$byte_order_mark"}
    tidied=${tidied//$ctrl_z/}
    tidied=${tidied//$no_break_space/ }
    tidied=${tidied//$'\r\n'/$'\n'}
    tidied=${tidied//$'\r'/$'\n'}
    printf -v "$variable" '%s\n' "$tidied"
}

# exec_with_users_variables COMMAND...: a variable of this script, such as MODE, may have the same
# name as a variable that the user exports. The user's programs must get the user's value.
exec_with_users_variables() {
    # Some of bash's own variables are read-only, so those errors are hidden.
    eval "$USERS_VARIABLES" 2>/dev/null
    exec "$@"
}

# Makes WORK, a scratch folder that is removed at the end.
make_work_folder() {
    local parent=${TMPDIR:-/tmp}
    WORK=$(mktemp -d "$(absolute "$parent")/run_tests.XXXXXX") || die "cannot write in $parent"
    trap 'rm -rf "$WORK"' EXIT
}
