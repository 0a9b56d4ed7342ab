# shellcheck shell=bash
# A problem's short name, which is its letter in the contest.
#
# `c` stands for the folder abc338_c or 1850C, and `round/c` for such a folder inside round/. A
# letter in the problem's title counts for more than the folder's name: the problem arc058_a is
# "C - Three" in the contest abc042, so its short name is `c`.
# shellcheck disable=SC2034 # choose.sh reads what this sets.

# choose_by_ending WORD: fails if no problem has this short name. If several do, it sets AMBIGUITY.
choose_by_ending() {
    local word=$1 short_name=${1##*/} parent=. real_parent path problem fitting=()
    if [[ $word == */* ]]; then
        parent=${word%/*}/
    fi

    for path in "$parent"/*; do
        has_short_name "$path" "$short_name" || continue
        real_parent=$(find_folder "$parent") || continue
        problem=$real_parent/${path##*/}
        if is_listed_problem "$problem"; then
            fitting+=("$problem")
        fi
    done

    case ${#fitting[@]} in
        0) return 1 ;;
        1) CHOSEN+=("${fitting[0]}") ;;
        *) AMBIGUITY="'$word' fits several problems: ${fitting[*]##*/}" ;;
    esac
}

# has_short_name FOLDER SHORT_NAME
has_short_name() {
    local LC_ALL=C folder=$1 short_name=$2 origin=''
    # The title is at the end of origin.txt. It starts like "C - ", "B2. " or "Problem A: ".
    local title_start=$'(\n|" ")' label='(Problem |Task )?'
    local letter='([A-Z][0-9x]?)' longest_letter=2 gap='(\.| -|:|\)) '
    local pattern=$title_start$label$letter$gap

    if [[ -f $folder/testdata/origin.txt ]]; then
        read -r -d '' origin <"$folder/testdata/origin.txt"
    fi
    if ((${#short_name} <= longest_letter)) && [[ $origin =~ $pattern ]]; then
        local letter_in_title=${BASH_REMATCH[3]}
        ends_in "$letter_in_title" "$short_name"
    else
        ends_in "${folder##*/}" "$short_name"
    fi
}

# ends_in NAME ENDING, in either letter case. The ending must be a whole part of the name: `e` is
# not the ending of `castle`, and `1` is not the ending of `p11`.
ends_in() {
    local LC_ALL=C name=$1 ending=$2 status=1
    local cut=$((${#name} - ${#ending}))
    if [[ -z $ending ]] || ((cut < 0)); then return 1; fi
    if ((cut > 0)) && is_inside_a_part "${name:cut-1:2}"; then return 1; fi

    shopt -s nocasematch
    if [[ ${name:cut} == "$ending" ]]; then
        status=0
    fi
    shopt -u nocasematch
    return $status
}

# is_inside_a_part PAIR: whether two neighbouring characters belong to one number or to one word.
# A capital after a small letter starts a new word, as in `taskC`.
is_inside_a_part() {
    [[ $1 == [0-9][0-9] || $1 == [A-Z][A-Z] || $1 == [A-Za-z][a-z] ]]
}
