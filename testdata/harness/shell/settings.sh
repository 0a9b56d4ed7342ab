# shellcheck shell=bash
# Every option and setting, one to a row.
#
# The row `time-limit` gives the option --time-limit, whose value is in OPTION_TIME_LIMIT; the line
# `time-limit = 500` in settings.txt; SETTING_TIME_LIMIT, the value that holds for the current
# problem; and the runner's flag `time-limit=500`, which src/flags.rs reads.

# The columns, in which `-` is nothing:
#
#   TYPE    the function set_TYPE reads a value; most of these functions are in values.sh
#   USES    `option`: it may be given on the command line
#           `file`: it may be given in settings.txt
#           `runner`: the runner gets it as a flag
#           `variable`: it is added to the compilers' environment variable of the same name
#   MODES   the modes in which the option may be given
list_settings() {
    local judging='judge stress bench' all=option,file,runner
    #   NAME               TYPE         DEFAULT USES          MODES
    row time-limit         milliseconds 2000    $all          "$judging"
    row memory-limit       megabytes    256     $all          "$judging run"
    row output-limit       megabytes    64      $all          "$judging"
    row large-time-limit   milliseconds -       file,runner   -
    row large-memory-limit megabytes    -       file,runner   -
    row large-output-limit megabytes    -       file,runner   -
    row input-file         file_name    -       $all          "$judging run"
    row output-file        file_name    -       $all          "$judging run"
    row edition            edition      -       $all          "$judging run bundle init new listen"
    row RUSTFLAGS          flags        -       file,variable -
    row CXXFLAGS           flags        -       file,variable -
    row CFLAGS             flags        -       file,variable -
    row compare            comparison   -       file          -
    row exact              switch       -       option,runner "$judging"
    row tokens             switch       -       option,runner "$judging"
    row ignore-case        switch       -       option,runner "$judging"
    row float              tolerance    -       option,runner "$judging"
    row checker            program      -       option        "$judging"
    row interactor         program      -       option        "$judging"
    row solution           program      -       option        "$judging run bundle"
    row cases              cases_folder -       option        "$judging add"
    row no-answer          switch       -       option,runner "$judging add"
    row debug              switch       -       option,runner "$judging run"
    row verbose            switch       -       option,runner 'judge stress'
    row seconds            number       10      option,runner stress
    row seed               seed         -       option,runner stress
    row size               size         -       option,runner stress
    row generator          program      -       option        stress
    row reference          program      -       option        stress
    row strip              switch       -       option        bundle
    row template           template     -       option        'init new listen'
    row port               port         27121   option        listen
    row keep               switch       -       option        listen
}

# The table, with one array to a column. A ROW is an index into these arrays.
ROW_NAME=()
ROW_TYPE=()
ROW_DEFAULT=()
ROW_USES=()
ROW_MODES=()
# The name as a part of a variable's name: TIME_LIMIT for time-limit.
ROW_VARIABLE=()

# row NAME TYPE DEFAULT USES MODES
row() {
    local name=$1 type=$2 default=${3#-} uses=$4 modes=$5
    ROW_NAME+=("$name")
    ROW_TYPE+=("$type")
    ROW_DEFAULT+=("$default")
    ROW_USES+=("$uses")
    ROW_MODES+=("$modes")
}

# Fills the ROW_ arrays, and leaves every option empty.
read_rows() {
    local variable
    list_settings
    # Bash 3.2 cannot make capitals, so one call of tr does that for all the names.
    for variable in $(printf '%s\n' "${ROW_NAME[@]}" | LC_ALL=C tr 'a-z-' 'A-Z_'); do
        ROW_VARIABLE+=("$variable")
        printf -v "OPTION_$variable" %s ''
    done
}

# find_row NAME USE: prints the row's number.
find_row() {
    local name=$1 use=$2 row
    for row in "${!ROW_NAME[@]}"; do
        if [[ ${ROW_NAME[row]} == "$name" ]] && has_use "$row" "$use"; then
            echo "$row"
            return
        fi
    done
    return 1
}

# has_use ROW USE
has_use() {
    local row=$1 use=$2
    [[ ${ROW_USES[row]} == *"$use"* ]]
}

# is_for MODE ROW: whether the option may be given in that mode.
is_for() {
    local mode=$1 row=$2
    # shellcheck disable=SC2086 # The modes are a list of words.
    is_among "$mode" ${ROW_MODES[row]}
}

use_defaults() {
    local row
    for row in "${!ROW_NAME[@]}"; do
        printf -v "SETTING_${ROW_VARIABLE[row]}" %s "${ROW_DEFAULT[row]}"
    done
}

# Each option that was given overrides its setting.
use_options() {
    local variable option
    for variable in "${ROW_VARIABLE[@]}"; do
        option=OPTION_$variable
        if [[ -n ${!option} ]]; then
            printf -v "SETTING_$variable" %s "${!option}"
        fi
    done
}
