# shellcheck shell=bash
# Every option and setting, one to a row.
#
# The row `time-limit` gives the option --time-limit, whose value is in OPTION_TIME_LIMIT; the line
# `time-limit = 500` in settings.txt; SETTING_TIME_LIMIT, the value that holds for the current
# problem; and the runner's flag `time-limit=500`, which src/flags.rs reads.

# The function set_TYPE reads a value; most are in values.sh. USES says which of `option`, `file`
# and `runner` the row gives; a `variable` is added to the compilers' environment variable of its
# name. MODES are those in which the option may be given. `-` is nothing.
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

ROW_NAME=() ROW_TYPE=() ROW_DEFAULT=() ROW_USES=() ROW_MODES=() ROW_VARIABLE=()

row() {
    ROW_NAME+=("$1") ROW_TYPE+=("$2") ROW_DEFAULT+=("${3#-}") ROW_USES+=("$4") ROW_MODES+=("$5")
}

# Fills the ROW_ arrays, and leaves every option empty.
read_rows() {
    local variable
    list_settings
    for variable in $(printf '%s\n' "${ROW_NAME[@]}" | LC_ALL=C tr 'a-z-' 'A-Z_'); do
        ROW_VARIABLE+=("$variable")
        printf -v "OPTION_$variable" %s ''
    done
}

# find_row NAME USE: prints the row's number.
find_row() {
    local index
    for index in "${!ROW_NAME[@]}"; do
        [[ ${ROW_NAME[index]} == "$1" && ${ROW_USES[index]} == *"$2"* ]] && echo "$index" && return
    done
    return 1
}

# is_for MODE ROW: whether the option may be given in that mode.
is_for() {
    [[ " ${ROW_MODES[$2]} " == *" $1 "* ]]
}

use_defaults() {
    local index
    for index in "${!ROW_NAME[@]}"; do
        printf -v "SETTING_${ROW_VARIABLE[index]}" %s "${ROW_DEFAULT[index]}"
    done
}

# Each option that was given overrides its setting.
use_options() {
    local variable option
    for variable in "${ROW_VARIABLE[@]}"; do
        option=OPTION_$variable
        if [[ -n ${!option} ]]; then printf -v "SETTING_$variable" %s "${!option}"; fi
    done
}
