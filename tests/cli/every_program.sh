#!/usr/bin/env bash
# What all the programs promise: help, errors, and safe output.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# A run that never settles and never ends.
endless='life-fast --random 301x307 --edges wrap --rule B34/S34 -n 1e15'

test_help_and_version() {
    local program
    for program in life-fast life-census lifebench goban; do
        $program --help | grep '^Examples:'
        $program --version | grep -Ex "$program [0-9]+\.[0-9]+\.[0-9]+"
    done
}

test_failures_leave_the_old_output() {
    echo old >out.txt
    printf '0 1\n0\n' >ragged.txt
    printf '0 1 0\n0 2 0\n' >two.txt
    printf 'a\0\0\0b' >binary.txt
    : >empty.txt
    fails 1 'ragged.txt:2: this row has 1 cell, but the first row has 2' life-fast ragged.txt -o out.txt
    fails 1 "two.txt:2:3: expected 0 or 1, found '2'" life-fast two.txt -o out.txt
    fails 1 'binary.txt: this is a binary file, not text' life-fast binary.txt -o out.txt
    fails 1 'empty.txt: the file is empty' life-fast empty.txt -o out.txt
    fails 1 'no?[1m: cannot read: No such file or directory' life-fast $'no\e[1m' -o out.txt
    fails 1 '.: cannot read: Is a directory' life-fast . -o out.txt
    fails 1 'a grid of 65536x65536 needs 512 MiB of memory, but the limit is 100 MiB' \
        life-fast --random 65536x65536 --max-memory 100M -o out.txt
    fails 1 'a pattern of 9x9 does not fit in a grid of 8x20' \
        life-fast --random 9x9 --size 8x20 -o out.txt
    holds out.txt 'old\n'
    same "$(find . -type f | wc -l)" 5
}

test_a_file_too_large_for_the_limit_is_refused_with_its_need() {
    life-fast --random 4096x4096 -n 0 --format ascii -o big.txt
    fails 1 'big.txt: a grid of about 4096x4096 needs 2.125 MiB of memory, but the limit is 1 MiB' \
        life-fast big.txt --max-memory 1M
}

test_a_kernel_of_another_cpu_is_an_error() {
    local foreign=neon
    [[ $(uname -m) == x86_64 ]] || foreign=avx2
    fails 1 "this CPU cannot run the $foreign kernel" life-fast --random 3x3 --kernel $foreign
}

test_a_bad_output_path_fails_before_the_run() {
    # shellcheck disable=SC2086
    fails 1 'no/out.txt: cannot write: No such file or directory' timeout 60 $endless -o no/out.txt
}

test_the_output_may_be_the_input() {
    printf '1 1\n1 0\n' >grid.txt
    prints '' life-fast grid.txt -o grid.txt
    holds grid.txt '1 1\n1 1\n'
}

test_names_and_bytes_pass_unchanged() {
    mkdir 'jeux é'
    life-fast --random 300x200 -n 0 -o 'jeux é/碁🙂.pbm'
    life-fast 'jeux é/碁🙂.pbm' -n 0 | cmp - 'jeux é/碁🙂.pbm'
    life-fast - -n 0 <'jeux é/碁🙂.pbm' >copy
    cmp copy 'jeux é/碁🙂.pbm'
    printf '(;CA[Shift_JIS]PB[\x8c\xe9];B[aa])' >'jeux é/一.sgf'
    goban info 'jeux é' | grep '^jeux é/一.sgf,1,.*,碁,'
}

test_a_closed_pipe_ends_the_run_quietly() {
    echo old >out.txt
    prints 'generation 0\n' bash -c "$endless --verbose -o out.txt | head -n 1"
    holds out.txt 'old\n'
}

run_tests
