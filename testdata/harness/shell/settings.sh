# shellcheck shell=bash
# A problem's settings.txt, with the flags laid over it. The other parts read what this sets.
# shellcheck disable=SC2034

# each_line FILE COMMAND: calls COMMAND WHERE LINE for each line that says something.
each_line() {
    local line number=0
    [[ -f $1 ]] || return 0
    while IFS= read -r line <&3 || [[ -n $line ]]; do
        number=$((number + 1))
        case $line in
            $'\xff\xfe'* | $'\xfe\xff'*) die "${1#"$ROOT"/} is UTF-16; save it as UTF-8" ;;
        esac
        line=${line#$'\xef\xbb\xbf'}
        line=${line//[$'\r\x1a']/}
        line=${line%%#*}
        if [[ $line == *[![:space:]]* ]]; then "$2" "${1#"$ROOT"/}, line $number" "$line"; fi
    done 3<"$1"
}

# find_tool NAME: prints the problem's program of that name. Rust yields to the other languages, as
# the template's .rs files must stay for as long as Cargo.toml lists them.
find_tool() {
    local file
    for file in "$DATA/$1"{.cpp,.cc,.py,.rs,}; do
        if [[ -n $PROBLEM && -f $file ]]; then
            printf '%s' "$file"
            return
        fi
    done
    return 1
}

load_settings() {
    local brute
    DATA=$ROOT/testdata/$PROBLEM
    TIME=2000 MEMORY=256 OUTPUT=64 LARGE_TIME='' LARGE_MEMORY='' LARGE_OUTPUT='' COMPARE=''
    REFERENCES=() REFERENCE_SIZES=() LIMITED_SOLUTIONS=() LIMITED_TO=()
    if [[ -n $PROBLEM ]]; then each_line "$DATA/settings.txt" take_setting; fi
    if ((${#REFERENCES[@]} == 0)) && brute=$(find_tool brute); then
        REFERENCES=("$brute") REFERENCE_SIZES=(100)
    fi
    LIMITS=("${FLAG_TIME:-$TIME}" "${FLAG_MEMORY:-$MEMORY}" "${FLAG_OUTPUT:-$OUTPUT}")
    LARGE_LIMITS=("${FLAG_TIME:-${LARGE_TIME:-$TIME}}" "${FLAG_MEMORY:-${LARGE_MEMORY:-$MEMORY}}"
        "${FLAG_OUTPUT:-${LARGE_OUTPUT:-$OUTPUT}}")
    choose_method "${FLAG_COMPARE:-$COMPARE}"
}

take_setting() {
    local key value file size
    [[ $2 == *=* ]] || die "$1: a setting is 'name = value'"
    read -r key <<<"${2%%=*}"
    read -r value <<<"${2#*=}"
    case $key in
        time-limit) set_number TIME "$1: $key" "$value" 1 ;;
        memory-limit) set_number MEMORY "$1: $key" "$value" 1 ;;
        output-limit) set_number OUTPUT "$1: $key" "$value" 1 ;;
        large-time-limit) set_number LARGE_TIME "$1: $key" "$value" 1 ;;
        large-memory-limit) set_number LARGE_MEMORY "$1: $key" "$value" 1 ;;
        large-output-limit) set_number LARGE_OUTPUT "$1: $key" "$value" 1 ;;
        compare)
            case $value in
                lines | exact | checker) ;;
                float[[:space:]]*) check_tolerance "$1: float" "${value##*[[:space:]]}" ;;
                *) die "$1: compare is lines, exact, float EPS or checker, not '$value'" ;;
            esac
            COMPARE=$value
            ;;
        "reference up to "*)
            set_number size "$1: the size" "${key##* }" 1
            set_program file "$1" "$(find_tool "$value" || printf '%s' "$DATA/$value")"
            REFERENCES+=("$file") REFERENCE_SIZES+=("$size")
            ;;
        "cases for "*)
            file=$ROOT/$PROBLEM/src/bin/${key#cases for }.rs
            [[ -f $file ]] || die "$1: there is no ${file#"$ROOT"/}"
            LIMITED_SOLUTIONS+=("$file") LIMITED_TO+=("$value")
            ;;
        *) die "$1: unknown setting '$key'; docs/harness.md lists them" ;;
    esac
}

# Sets METHOD, the helper's arguments for judging an output.
choose_method() {
    local checker=$FLAG_CHECKER
    if [[ -z $1 || $1 == checker ]] && { [[ -n $checker ]] || checker=$(find_tool check); }; then
        build_or_report FAIL tool "$checker" || return 1
        METHOD=(checker "$BUILT")
    elif [[ $1 == checker ]]; then
        die "testdata/$PROBLEM/settings.txt asks for a checker, but there is no check.rs beside it"
    elif [[ $1 == float* ]]; then
        METHOD=(float "${1##*[[:space:]]}")
    else
        METHOD=("${1:-lines}")
    fi
}
