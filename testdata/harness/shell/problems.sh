# shellcheck shell=bash
# What a problem is, and where its files are.
#
# A problem is known by its FOLDER, and has a solution, MAIN, and a data folder, DATA. In a contest
# folder DATA is FOLDER/testdata. For this repository's own problems it is testdata/NAME.
#
# Each find_ function prints what it finds, or else fails. None sets a variable.

# open_problem FOLDER, which may be empty.
# shellcheck disable=SC2034 # The other parts read these.
open_problem() {
    FOLDER=$1 MAIN='' DATA=''
    if [[ -n $1 ]]; then MAIN=$(find_solution "$1") DATA=$(data_folder "$1"); fi
}

# data_folder FOLDER
data_folder() {
    local own=$ROOT/testdata/${1##*/}
    if [[ ${1%/*} == "$ROOT" && -d $own ]]; then printf %s "$own"; else printf %s "$1/testdata"; fi
}

# find_contest FOLDER: the nearest folder at or above it that has problem-template/. The search does
# not leave this repository, so a clone inside a contest folder works as any other.
find_contest() {
    local folder=$1
    until [[ -d $folder/problem-template ]]; do
        [[ -n $folder && $folder != "$ROOT" ]] || return 1
        folder=${folder%/*}
    done
    [[ -n $folder ]] && printf %s "$folder"
}

# is_problem FOLDER, with its links resolved. It needs a solution and testdata/. If it is set up,
# either is enough, so that the user is told what is missing.
is_problem() {
    [[ $1 != */src && $1 != "$ROOT" ]] || return 1
    if is_set_up "$1"; then
        [[ -d $1/testdata ]] || find_solution "$1"
    else
        [[ -d $1/testdata ]] && find_solution "$1"
    fi >/dev/null
}

# is_plainly_a_problem FOLDER, if the user did not name it. Other projects have testdata/ too.
is_plainly_a_problem() {
    is_set_up "$1" && is_problem "$1"
}

# is_set_up FOLDER: it has settings.txt, or lies in a contest folder.
is_set_up() {
    [[ -f $1/testdata/settings.txt ]] || find_contest "${1%/*}" >/dev/null
}

# find_problem_around FOLDER: the nearest problem whose folders hold this one.
find_problem_around() {
    local folder=$1
    until [[ -z $folder ]] || is_plainly_a_problem "$folder"; do
        if [[ $folder == "$ROOT"/* ]] && find_own_problem "$folder"; then return; fi
        folder=${folder%/*}
    done
    [[ -n $folder ]] && printf %s "$folder"
}

# is_own_problem NAME: whether this repository has such a problem.
is_own_problem() {
    [[ -d $ROOT/testdata/$1 && -f $ROOT/$1/src/main.rs ]]
}

# find_own_problem WORD: given its name, or a path to either of its folders.
find_own_problem() {
    local data name
    for data in "$ROOT"/testdata/*; do
        name=${data##*/}
        if [[ ${1%/} == "$name" || $1 -ef $ROOT/$name || $1 -ef $data ]]; then
            is_own_problem "$name" && printf %s "$ROOT/$name" && return
        fi
    done
    return 1
}

# find_problem WORD: given a path to a problem's folder, or the name of one of our own.
find_problem() {
    local folder
    if folder=$(find_folder "$1") && is_problem "$folder"; then
        printf %s "$folder"
    else
        find_own_problem "$1"
    fi
}

# find_problem_of FILE: the nearest problem whose folders hold the file. If that problem has no data
# folder, the file counts as loose, since its cases may be beside it.
find_problem_of() {
    local problem
    problem=$(find_problem_around "$(find_folder "${1%/*}/")") || return
    [[ -d $(data_folder "$problem") ]] && printf %s "$problem"
}

# find_folder PATH: the folder, with its links resolved.
find_folder() {
    [[ -d $1 ]] && (cd -P -- "$(absolute "$1")" 2>/dev/null && pwd)
}
