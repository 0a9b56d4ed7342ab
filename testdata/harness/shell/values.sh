# shellcheck shell=bash
# What an option or a setting may be. Each `set_TYPE VARIABLE WHAT VALUE` stores the value in its
# normal form, or exits with a message that names WHAT.

# set_number VARIABLE WHAT VALUE [LEAST [DIGITS]]. No text reaches bash's arithmetic unchecked.
set_number() {
    if [[ -z $3 || $3 == *[!0-9]* || ${#3} -gt ${5:-9} ]] || ((10#$3 < ${4:-1})); then
        die "$2 must be a whole number from ${4:-1} up, of at most ${5:-9} digits, not '$3'"
    fi
    printf -v "$1" '%s' $((10#$3))
}

set_milliseconds() { set_number "$1" "$2, in milliseconds," "$3"; }
set_megabytes() { set_number "$1" "$2, in megabytes," "$3"; }
set_seed() { set_number "$@" 0 18; }
set_port() { set_number "$@" 0 5; }

# set_size VARIABLE WHAT VALUE. The input of some problems is one number, up to 10^18.
set_size() {
    local largest=1000000000000000000
    if [[ $3 == "$largest" ]]; then
        printf -v "$1" '%s' "$3"
    elif [[ $3 =~ ^[0-9]{1,18}$ ]] && ((10#$3 > 0)); then
        printf -v "$1" '%s' $((10#$3))
    else
        die "$2 must be a whole number from 1 to 10^18, written in digits, not '$3'"
    fi
}

set_switch() { printf -v "$1" yes; }

# A compiler's flags stay text. compile.sh or Cargo splits them at spaces.
set_flags() { printf -v "$1" '%s' "$3"; }

set_tolerance() {
    local decimal='^([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?$'
    # With a relative error of 1, the output 0 would be right for any number.
    if ! [[ $3 =~ $decimal ]] || ! LC_ALL=C awk "BEGIN { exit !($3 < 1) }"; then
        die "$2 needs a tolerance below 1, such as 1e-6, not '$3'"
    fi
    printf -v "$1" '%s' "$3"
}

set_edition() {
    case $3 in
        2015 | 2018 | 2021 | 2024) printf -v "$1" '%s' "$3" ;;
        *) die "$2 is 2015, 2018, 2021 or 2024, not '$3'" ;;
    esac
}

set_file_name() {
    [[ -n $3 && $3 != */* && $3 != . && $3 != .. ]] ||
        die "$2 needs a file's name with no folder, not '$3'"
    printf -v "$1" '%s' "$3"
}

set_program() {
    [[ -f $3 ]] || die "$2: there is no file $3"
    is_program "$3" || die "$2: $(unknown_language "$3")"
    printf -v "$1" '%s' "$(absolute "$3")"
}

# --cases may be given several times, so its values go in a list.
set_cases_folder() {
    [[ -d $3 ]] || die "$2: $3 is not a folder"
    CASES_FOLDERS+=("$(absolute "$3")")
}

set_template() {
    [[ -f $3 ]] || die "$2: there is no file $3"
    ! is_source "$3" || [[ $3 == *.rs ]] || die "$2: $3 is not Rust, and it would become main.rs"
    printf -v "$1" '%s' "$3"
}
