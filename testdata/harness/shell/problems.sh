# shellcheck shell=bash
# What a problem is, and where its files are.
#
# A problem is known by its FOLDER, and has a solution, MAIN, and a data folder, DATA:
#
#                        FOLDER       MAIN                     DATA
#   in a contest folder  round/a      round/a/src/main.rs      round/a/testdata
#   in this repository   magic_ball   magic_ball/src/main.rs   testdata/magic_ball
#
# Each find_ function prints what it finds, or else fails. None sets a variable.

# open_problem FOLDER: sets those three variables. For an empty FOLDER, all of them are empty.
# shellcheck disable=SC2034 # The other parts read these.
open_problem() {
    FOLDER=$1
    MAIN=''
    DATA=''
    if [[ -n $FOLDER ]]; then
        MAIN=$(find_solution "$FOLDER")
        DATA=$(data_folder "$FOLDER")
    fi
}

# data_folder FOLDER: prints the problem's data folder, which may not exist.
data_folder() {
    local folder=$1
    local parent=${folder%/*} name=${folder##*/}
    if [[ $parent == "$ROOT" && -d $ROOT/testdata/$name ]]; then
        printf %s "$ROOT/testdata/$name"
    else
        printf %s "$folder/testdata"
    fi
}

# find_contest FOLDER: the nearest folder at or above it that has problem-template/. The search does
# not leave this repository, so a clone inside a contest folder works as any other clone does.
find_contest() {
    local folder=$1
    while [[ -n $folder ]]; do
        if [[ -d $folder/problem-template ]]; then
            printf %s "$folder"
            return
        fi
        if [[ $folder == "$ROOT" ]]; then break; fi
        folder=${folder%/*}
    done
    return 1
}

# is_problem FOLDER, with its links resolved. A problem needs a solution and testdata/. In a folder
# that is set up, either is enough, so that the user is told what is missing.
is_problem() {
    local folder=$1
    if [[ $folder == */src || $folder == "$ROOT" ]]; then
        return 1
    elif is_set_up "$folder"; then
        [[ -d $folder/testdata ]] || find_solution "$folder" >/dev/null
    else
        [[ -d $folder/testdata ]] && find_solution "$folder" >/dev/null
    fi
}

# is_plainly_a_problem FOLDER: the stricter test for a folder that the user did not name. Other
# projects have testdata/ too.
is_plainly_a_problem() {
    is_set_up "$1" && is_problem "$1"
}

# is_set_up FOLDER: it has settings.txt, or lies in a contest folder.
is_set_up() {
    [[ -f $1/testdata/settings.txt ]] || find_contest "${1%/*}" >/dev/null
}

# find_problem_around FOLDER: the nearest problem whose folder or data folder holds FOLDER.
find_problem_around() {
    local folder=$1
    while [[ -n $folder ]]; do
        if is_plainly_a_problem "$folder"; then
            printf %s "$folder"
            return
        fi
        if [[ $folder == "$ROOT"/* ]] && find_own_problem "$folder"; then return; fi
        folder=${folder%/*}
    done
    return 1
}

# is_own_problem NAME: whether this repository has such a problem.
is_own_problem() {
    [[ -d $ROOT/testdata/$1 && -f $ROOT/$1/src/main.rs ]]
}

# find_own_problem WORD: a problem of this repository, by its name or a path to either of its folders.
find_own_problem() {
    local word=$1 data name
    for data in "$ROOT"/testdata/*; do
        name=${data##*/}
        [[ ${word%/} == "$name" || $word -ef $ROOT/$name || $word -ef $data ]] || continue
        if is_own_problem "$name"; then
            printf %s "$ROOT/$name"
            return
        fi
    done
    return 1
}

# find_problem WORD: by a path to a problem's folder, or the name of a problem of this repository.
find_problem() {
    local word=$1 folder
    if folder=$(find_folder "$word") && is_problem "$folder"; then
        printf %s "$folder"
    else
        find_own_problem "$word"
    fi
}

# find_problem_of FILE: the nearest problem whose folders hold the file. If that problem has no data
# folder, the file counts as loose, since its cases may be beside it.
find_problem_of() {
    local file=$1 folder problem
    folder=$(find_folder "${file%/*}/")
    problem=$(find_problem_around "$folder") || return
    [[ -d $(data_folder "$problem") ]] || return
    printf %s "$problem"
}

# find_folder PATH: the folder, with its links resolved.
find_folder() {
    local path=$1
    [[ -d $path ]] || return
    (
        cd -P -- "$(absolute "$path")" 2>/dev/null || exit
        pwd
    )
}
