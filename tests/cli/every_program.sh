#!/usr/bin/env bash
# What all the programs promise: help, errors, safe output, signals and the terminal.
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
    fails 1 '/dev/full: cannot write: No space left on device' \
        life-fast --random 9x9 --trace /dev/full -o out.txt
    (
        ulimit -f 100
        fails 1 'out.txt: cannot write: File too large' life-fast --random 999x999 -o out.txt
    )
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

test_the_output_may_be_the_input_a_pipe_or_a_stream() {
    printf '1 1\n1 0\n' >grid.txt
    prints '' life-fast grid.txt -o grid.txt
    holds grid.txt '1 1\n1 1\n'

    mkfifo pipe
    life-fast grid.txt -o pipe &
    prints '1 1\n1 1\n' cat pipe
    wait $!
    [[ -p pipe ]]

    echo first >log
    life-fast grid.txt -o /dev/stdout >>log
    holds log 'first\n1 1\n1 1\n'
}

test_a_closed_pipe_ends_the_run_quietly() {
    echo old >out.txt
    prints 'generation 0\n' bash -c "$endless --verbose -o out.txt | head -n 1"
    holds out.txt 'old\n'
}

# process_has PID PATTERN: whether the process's status has such a line.
process_has() {
    grep -Eq "$2" "/proc/$1/status"
}

# SIGINT is bit 1 of the mask. Until the name has changed, the handlers are still the shell's.
catches_ctrl_c() {
    process_has "$1" '^Name:\s+life-fast$' && process_has "$1" '^SigCgt:.*[2367abef]$'
}

# Nothing before the stepping takes ten ticks of CPU time.
is_stepping() {
    catches_ctrl_c "$1" && (($(cut -d ' ' -f 14 "/proc/$1/stat") >= 10))
}

is_waiting() {
    catches_ctrl_c "$1" && process_has "$1" '^State:\s+S'
}

# ctrl_c_once CONDITION COMMAND...: runs the command, and interrupts it once CONDITION PID holds.
ctrl_c_once() {
    "${@:2}" <&0 &
    local pid=$! signal=INT
    wait_until "$1" $pid || signal=KILL
    kill -s $signal $pid
    wait $pid
}

test_ctrl_c_while_stepping_and_while_waiting_for_input() {
    echo old >out.txt
    # shellcheck disable=SC2086
    fails 130 'life-fast: interrupted' ctrl_c_once is_stepping $endless -o out.txt
    mkfifo silent
    fails 130 'life-fast: interrupted' ctrl_c_once is_waiting life-fast - -o out.txt 0<>silent
    holds out.txt 'old\n'
    same "$(find . -type f)" ./out.txt
}

test_binary_output_is_not_sent_to_a_terminal() {
    need script
    expect 2 'pbm is binary, and is not sent to a terminal: use --output-file FILE, or --format ascii\r\n' \
        '' on_terminal 'life-fast --random 8x8 --format pbm'
}

# until_a_bar_shows FILE: an endless run on a terminal, whose screen goes to the file.
until_a_bar_shows() {
    on_terminal "echo \$\$ >pid; exec $endless --summary" >"$1" &
    local terminal=$! signal=INT status=0
    wait_until grep -qs 'gen/s.* left' "$1" || signal=KILL
    kill -s $signal "$(cat pid)"
    wait $terminal || status=$?
    same "exit $status" 'exit 130'
}

test_a_long_run_shows_a_bar_on_a_terminal() {
    need script
    TERM=xterm NO_COLOR='' until_a_bar_shows coloured
    grep -E $'\e''\[36mstepping \[[#.]{20}\] +0%  [0-9.]+ [kM]?gen/s  .* left' coloured
    TERM=xterm NO_COLOR=1 until_a_bar_shows plain
    same "$(grep -c $'\e' plain)" 0
}

run_tests
