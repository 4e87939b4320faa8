#!/usr/bin/env bash
# What the programs promise on Unix: devices, pipes, signals and the terminal.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# A run that never settles and never ends.
endless='life-fast --random 301x307 --edges wrap --rule B34/S34 -n 1e15'

test_a_full_disk_leaves_the_old_output() {
    echo old >out.txt
    fails 1 '/dev/full: cannot write: No space left on device' \
        life-fast --random 9x9 --trace /dev/full -o out.txt
    (
        ulimit -f 100
        fails 1 'out.txt: cannot write: File too large' life-fast --random 999x999 -o out.txt
    )
    holds out.txt 'old\n'
    same "$(ls -A)" out.txt
}

test_a_folder_may_hold_pipes_links_and_control_codes() {
    mkdir games
    echo '(;B[aa];W[aa])' >games/$'b\e.sgf'
    mkfifo games/pipe.sgf
    ln -s . games/circle
    ln -s nowhere games/lost.sgf
    expect 1 'games/b?.sgf: game 1, move 2: occupied\n' \
        'games/lost.sgf: cannot read: No such file or directory\n' goban check games
}

test_the_output_may_be_a_pipe_or_a_stream() {
    printf '1 1\n1 0\n' >grid.txt
    mkfifo pipe
    life-fast grid.txt -o pipe &
    prints '1 1\n1 1\n' cat pipe
    wait $!
    [[ -p pipe ]]

    echo first >log
    life-fast grid.txt -o /dev/stdout >>log
    holds log 'first\n1 1\n1 1\n'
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
