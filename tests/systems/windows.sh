#!/usr/bin/env bash
# What the programs promise on Windows. Here they run under Wine, where a SIGINT becomes Ctrl-C.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

endless=(life-fast --random 301x307 --edges wrap --rule B34/S34 -n 1e15)

test_backslashes_wildcards_and_long_paths() {
    local deep
    deep=$(printf 'a-long-name-for-a-folder/%.0s' {1..14})
    mkdir -p games "$deep"
    echo '(;B[aa];W[aa])' | tee games/é.sgf games/b.sgf >"$deep/c.sgf"
    expect 1 'games\\b.sgf: game 1, move 2: occupied\ngames\\é.sgf: game 1, move 2: occupied\n' '' \
        goban check 'games\*.sgf'
    expect 1 "${deep}c.sgf: game 1, move 2: occupied\n" '' goban check "${deep%%/*}"
    life-fast --random 9 -o "$deep/grid.txt"
    life-fast "$deep/grid.txt" -n 0 | cmp - "$deep/grid.txt"
    echo 1 >games/in.txt
    fails 2 "life-fast: --trace would overwrite 'games/in.txt'" life-fast 'GAMES\IN.TXT' --trace games/in.txt
    fails 2 "life-fast: --trace would overwrite 'new.txt'" life-fast --random 9 -o New.txt --trace new.txt
    fails 2 "life-fast: --trace would overwrite 'é.txt'" life-fast --random 9 -o É.txt --trace é.txt
    fails 2 "life-fast: --trace would overwrite 'new.txt'" life-fast --random 9 -o new.txt. --trace new.txt
    fails 1 'at-12:30.txt: cannot write: Invalid argument' timeout 60 "${endless[@]}" -o at-12:30.txt
    prints '' life-fast --random 9 -o NUL
}

test_a_grid_that_grows_as_it_is_read_keeps_its_cells() {
    life-fast --random 9000 -n 0 -o grid.pbm
    life-fast grid.pbm -n 0 --format ascii | life-fast - -n 0 --format pbm | cmp - grid.pbm
}

test_a_file_is_replaced_whole() {
    echo old >out.txt
    ln out.txt twin.txt
    life-fast --random 2 --density 1 -o out.txt
    holds out.txt '1 1\n1 1\n'
    holds twin.txt 'old\n'
    same "$(ls -A)" $'out.txt\ntwin.txt'
}

test_ctrl_c_saves_the_checkpoint_and_leaves_the_old_output() {
    echo old >out.txt
    "${endless[@]}" -o out.txt --checkpoint run.pbm --checkpoint-every 0.1 2>../said &
    local status=0
    wait_until test -e run.pbm
    kill -s INT $!
    wait $! || status=$?
    same "exit $status" 'exit 130'
    grep "generation $(life-fast run.pbm -n 0 --summary | jq .generation) is saved" ../said
    holds out.txt 'old\n'
    same "$(ls -A)" $'out.txt\nrun.pbm'
}

test_a_killed_run_leaves_nothing_behind() {
    "${endless[@]}" -o out.txt &
    wait_until compgen -G '.life-fast.*'
    kill -s KILL $!
    wait_until rmdir "$PWD"
}

test_the_console_shows_utf_8_and_takes_keys() {
    need script
    printf '1 1\n1 1\n' >block.txt
    { wait_until grep -qs 'q quit' screen && printf q && wait_until test -e ended; } |
        script --quiet --flush --return --command 'timeout --foreground 60 life-fast block.txt -n 1e9 --watch && touch ended' screen
    { on_terminal 'life-fast é碁.txt' || true; } | grep -a 'é碁.txt: cannot read'
    { on_terminal 'life-fast --random 8x8 --format pbm' || true; } | grep -a 'pbm is binary'
}

run_tests
