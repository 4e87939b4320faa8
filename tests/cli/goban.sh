#!/usr/bin/env bash
# goban's commands and output.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
PATH=$PATH:/usr/games

ko='(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])'

boards() {
    printf '.#.\n#o#\n.#.\n\no#\n..\n' >boards.txt
}

numpy() {
    local python
    for python in python3 /usr/bin/python3; do
        if $python -c 'import numpy' 2>/dev/null; then
            $python -c "import numpy; $1"
            return
        fi
    done
    skip 'NumPy is not installed'
}

test_status_and_taken() {
    boards
    prints 'white\n' goban status boards.txt 1 1
    prints 'black\n' goban status - 1 0 <boards.txt
    prints 'empty\n' goban status boards.txt 0 0
    prints 'out\n' goban status boards.txt -1 0
    prints 'out\n' goban status boards.txt 2 0 --board 1
    prints 'true\n' goban taken boards.txt 1 1
    prints 'false\n' goban taken boards.txt 0 0 --board=1
    prints 'false\n' goban taken boards.txt 0 -99999999999999999999
    fails 1 'boards.txt: there is no board 2: the last is 1' goban taken boards.txt 0 0 --board 2
}

test_groups() {
    boards
    local first='0,black,1,0,1,2\n0,black,0,1,1,2\n0,white,1,1,1,0\n0,black,2,1,1,2\n0,black,1,2,1,2\n'
    local header='board,colour,x,y,stones,liberties\n' second='1,white,0,0,1,1\n1,black,1,0,1,1\n'
    prints "$header$first$second" goban groups boards.txt
    prints "$header$second" goban groups boards.txt --board 1 --kernel reference
    prints '{"boards":2,"groups":7,"stones":7,"liberties":10,"taken_groups":1,"taken_stones":1}\n' \
        goban groups boards.txt --summary
}

test_a_move_of_a_record() {
    echo "$ko" | iconv -t UTF-16 >ko.sgf
    prints 'white\n' goban status ko.sgf 1 1 --move 0
    prints 'empty\n' goban status ko.sgf 1 1 --move 1
    expect 0 'white\n' 'warning: ko.sgf: game 1, move 2: ko\n' goban status ko.sgf 1 1
    echo '(;B[aa])' >one.sgf
    fails 1 'one.sgf: there is no move 2: board 0 has 1' goban show one.sgf --move 2
}

test_show() {
    printf 'o#.\n#o.\n' >board.txt
    prints "   0   1   2\n0  o0x #1! .\n1  #0x o1! .\n
# black, o white, each with its group's liberties\ngroups: 4, in atari (!): 2, taken (x): 2\n" \
        goban show board.txt
}

test_check_goes_on_past_damage() {
    mkdir -p games/deeper
    echo '(;B[aa];W[aa' >games/a.sgf
    echo "(;B[aa])$ko" >games/deeper/b.SGF
    echo '(;B[aa](;W[bb])(;W[aa]))' >games/z.sgf
    echo 'not a game' | tee games/notes.txt >games/._z.sgf
    local damage="games/a.sgf:1:10: this value has no closing ']'\n"
    expect 1 'games/deeper/b.SGF: game 2, move 2: ko\n' "$damage" goban check games
    expect 1 '{"files":4,"games":3,"moves":5,"captured":2,"illegal_games":1,"unreadable":2}\n' \
        "${damage}gone.sgf: cannot read: No such file or directory\n" goban check games/ gone.sgf --summary
    prints '' goban check games/z.sgf
    expect 1 'games/z.sgf: game 1, move 2: occupied\n' '' goban check games/z.sgf --variations
}

test_a_large_folder_is_checked_whole_and_in_order() {
    mkdir games
    local i
    for ((i = 10000; i < 30000; i++)); do echo '(;B[zz])' >games/$i.sgf; done
    agree "$(goban check games | cut -c 7-11 | md5sum)" "$(seq 10000 29999 | md5sum)"
}

test_names_of_any_length_come_in_the_order_of_their_bytes() {
    mkdir games
    local name
    for name in {a,é,Z,a.sgf}{,0,00,01,1,é}{,-,.x,same-long-middle-}{,1,2,10}; do
        echo '(;B[zz])' >"games/$name.sgf"
    done
    agree "$(goban check games | cut -d : -f 1)" "$(printf '%s\n' games/* | LC_ALL=C sort)"
}

test_files_of_any_size_in_a_folder_are_read_whole() {
    mkdir games
    local size
    for size in 100 16383 16384 16385 40000; do
        printf '%*s' "$size" '(;B[aa];W[bb])' >games/$size.sgf
    done
    echo '(;B[aa])' | gzip >games/packed.sgf
    prints '{"files":6,"games":6,"moves":11,"captured":0,"illegal_games":0,"unreadable":0}\n' \
        goban check games --summary
}

test_records_stream_in_little_memory() {
    yes '(;SZ[9];B[aa];W[ab];B[cc];W[ba])' | head -n 100000 >many.sgf || true
    prints '{"files":1,"games":100000,"moves":400000,"captured":100000,"illegal_games":0,"unreadable":0}\n' \
        goban check many.sgf --summary --superko --variations --max-memory 200K
    prints '' goban planes many.sgf --packed -o many.npy --max-memory 200K
}

test_planes() {
    echo '(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[])(;SZ[9];B[aa])' >games.sgf
    local warning='warning: skipped 1 game not on a 4x3 board; --size picks another\n'
    expect 0 '' "$warning" goban planes games.sgf -o plain.npy
    expect 0 '' "$warning" goban planes games.sgf -o packed.npy --packed
    goban planes games.sgf -o - | cmp - plain.npy
    numpy "
data = numpy.load('plain.npy', mmap_mode='r')
print(data['planes'].shape, data['move'].tolist())
for plane in data['planes'][1]: print('/'.join(''.join(map(str, row)) for row in plane))
bits = numpy.unpackbits(numpy.load('packed.npy')['planes'], axis=-1, count=12)
print((bits.reshape(2, 6, 3, 4) == data['planes']).all(), data['planes'][0, 5].sum())" >seen
    holds seen '(2, 6, 3, 4) [6, 12]
0010/0001/0010\n0100/1010/0100\n0010/0010/0010\n0100/0001/0100\n0000/1000/0000\n0000/0100/0000
True 0\n'
    expect 1 '' 'warning: skipped 2 games not on a 19x19 board; --size picks another
goban: found no moves, so nothing is written\n' goban planes games.sgf --size 19 -o none.npy
    [[ ! -e none.npy ]]
}

test_wrong_calls() {
    boards
    fails 2 "goban: unknown command 'group'; see --help" goban group boards.txt
    fails 2 'goban: taken takes FILE X Y; see --help' goban taken boards.txt 1
    fails 2 "goban: Y must be a whole number, not 'b'" goban taken boards.txt 1 b
    fails 2 'goban: --superko does not go with groups' goban groups boards.txt --superko
    fails 2 'goban: planes needs --output-file' goban planes boards.txt
    fails 2 "goban: --output-file would overwrite 'boards.txt'" goban groups boards.txt -o boards.txt
}

# Prints "colour,stones,liberties" for the group at each "x y" on standard input.
ask_gnugo() {
    {
        echo "loadsgf $1"
        awk -v side="$2" '{
            point = substr("ABCDEFGHJKLMNOPQRST", $1 + 1, 1) (side - $2)
            print "color " point "\nworm_stones " point "\ncountlib " point
        }'
    } | gnugo --mode gtp | awk 'NF && n++ { printf "%s%s", n % 3 == 0 ? NF - 1 : $2, n % 3 == 1 ? "\n" : "," }'
}

test_groups_agree_with_gnu_go() {
    need gnugo
    local side game stones
    for side in 5 9 19; do
        mkdir $side
        go-inputs games 12 $side $((side * side * 5 / 4)) $side
        for game in "$side"/*.sgf; do
            goban groups "$game" | tail -n +2 >ours.csv
            agree "$(cut -d , -f 2,5,6 ours.csv)" "$(cut -d , -f 3,4 ours.csv | tr , ' ' | ask_gnugo "$game" $side)"
            # And GNU Go has no stones beside those.
            stones=$(printf 'loadsgf %s\nlist_stones black\nlist_stones white\n' "$game" |
                gnugo --mode gtp | grep -oE '[A-T][0-9]+' | wc -l)
            same "$(awk -F , '{ n += $5 } END { print n }' ours.csv)" "$stones"
        done
    done
}

test_a_large_diagram_is_the_same_however_it_arrives() {
    go-inputs random 3500 >board.txt
    local expected
    expected=$(goban groups board.txt --summary --threads 1)
    agree "$(goban groups board.txt --summary --threads 2)" "$expected"
    agree "$(sed 's/$/\r/' board.txt | tee crlf.txt | goban groups - --summary --threads 2)" "$expected"
    agree "$(goban groups crlf.txt --summary --threads 2)" "$expected"
    agree "$({ read -r && goban groups - --summary --threads 2; } <board.txt)" \
        "$(tail -n +2 board.txt | goban groups - --summary --threads 1)"
    sed '3000s/./?/7' board.txt >mistyped.txt
    fails 1 "mistyped.txt:3000:7: expected '#', 'o' or '.', found '?'" \
        goban groups mistyped.txt --summary --threads 2
}

test_lifebench_agrees() {
    need jq
    go-inputs comb 100 >comb.txt
    agree "$(lifebench --workload go-groups --shape comb --size 100 --json | jq -c '[.groups, .liberties]')" \
        "$(goban groups comb.txt --summary | jq -c '[.groups, .liberties]')"
    agree "$(lifebench --workload go-batch --count 20 --json | jq -c '[.groups, .liberties]')" \
        "$(go-inputs positions 20 | goban groups - --summary | jq -c '[.groups, .liberties]')"
    go-inputs games 20 19 200 .
    agree "$(lifebench --workload go-replay --count 20 --json | jq -c '[.moves, .captured]')" \
        "$(goban check . --summary | jq -c '[.moves, .captured]')"
}

run_tests
