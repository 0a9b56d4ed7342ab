# shellcheck shell=bash
# What an option or a setting may be. Each `set_TYPE VARIABLE WHAT VALUE` stores the value in its
# normal form, or exits with a message that names WHAT. For example,
#
#   set_number OPTION_SECONDS --seconds 030
#
# sets OPTION_SECONDS to 30. The 10# in this file keeps bash from reading 030 as octal.

# set_number VARIABLE WHAT VALUE [LEAST [MOST_DIGITS]]
set_number() {
    local variable=$1 what=$2 value=$3 least=${4:-1} most_digits=${5:-9}
    if is_digits "$value" "$most_digits" && ((10#$value >= least)); then
        printf -v "$variable" '%s' $((10#$value))
    else
        die "$what must be a whole number from $least up, of at most $most_digits digits," \
            "not '$value'"
    fi
}

# is_digits TEXT MOST_DIGITS: bash's arithmetic can run commands, so no text reaches it unchecked.
is_digits() {
    local text=$1 most_digits=$2
    [[ -n $text && $text != *[!0-9]* ]] && ((${#text} <= most_digits))
}

# Every number of this many digits fits in bash's 64-bit arithmetic.
SAFE_DIGITS=18

set_milliseconds() {
    set_number "$1" "$2, in milliseconds," "$3"
}

set_megabytes() {
    set_number "$1" "$2, in megabytes," "$3"
}

set_seed() {
    set_number "$@" 0 "$SAFE_DIGITS"
}

set_port() {
    local least=0 most_digits=5
    set_number "$@" "$least" "$most_digits"
}

# The input of some problems is one number, up to 10^18.
set_size() {
    local variable=$1 what=$2 value=$3 largest=1000000000000000000
    if [[ $value == "$largest" ]]; then
        printf -v "$variable" '%s' "$value"
    elif is_digits "$value" "$SAFE_DIGITS" && ((10#$value > 0)); then
        printf -v "$variable" '%s' $((10#$value))
    else
        die "$what must be a whole number from 1 to 10^18, written in digits, not '$value'"
    fi
}

set_switch() {
    printf -v "$1" yes
}

# A compiler's flags stay text. compile.sh or Cargo splits them at spaces.
set_flags() {
    printf -v "$1" '%s' "$3"
}

set_tolerance() {
    local variable=$1 what=$2 value=$3
    is_tolerance "$value" || die "$what needs a tolerance below 1, such as 1e-6, not '$value'"
    printf -v "$variable" '%s' "$value"
}

# is_tolerance TEXT: with a relative error of 1, the output 0 would be right for any number.
is_tolerance() {
    local text=$1 decimal='^([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?$'
    [[ $text =~ $decimal ]] || return 1
    # Bash has no fractions, so awk compares. The status 0 means that the number is below 1.
    LC_ALL=C awk "BEGIN { exit ($text < 1 ? 0 : 1) }"
}

set_edition() {
    local variable=$1 what=$2 value=$3
    case $value in
        2015 | 2018 | 2021 | 2024) printf -v "$variable" '%s' "$value" ;;
        *) die "$what is 2015, 2018, 2021 or 2024, not '$value'" ;;
    esac
}

set_file_name() {
    local variable=$1 what=$2 value=$3
    if [[ -z $value || $value == */* || $value == . || $value == .. ]]; then
        die "$what needs a file's name with no folder, not '$value'"
    fi
    printf -v "$variable" '%s' "$value"
}

set_program() {
    local variable=$1 what=$2 path=$3
    [[ -f $path ]] || die "$what: there is no file $path"
    is_program "$path" || die "$what: $(unknown_language "$path")"
    printf -v "$variable" '%s' "$(absolute "$path")"
}

# --cases may be given several times, so its values go in a list, and not in VARIABLE.
set_cases_folder() {
    local what=$2 path=$3
    [[ -d $path ]] || die "$what: $path is not a folder"
    CASES_FOLDERS+=("$(absolute "$path")")
}

set_template() {
    local variable=$1 what=$2 path=$3
    [[ -f $path ]] || die "$what: there is no file $path"
    if is_source "$path" && is_not_rust "$path"; then
        die "$what: $path is not Rust, and it would become main.rs"
    fi
    printf -v "$variable" '%s' "$path"
}
