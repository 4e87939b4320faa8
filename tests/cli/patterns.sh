#!/usr/bin/env bash
# life-fast on the infinite plane, and beside Golly.
# shellcheck disable=SC2016 # $ is RLE's, not the shell's.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

glider() {
    echo 'bo$2bo$3o!' >glider.rle
}

test_the_summary_and_the_period() {
    glider
    same "$(life-fast glider.rle -n 99 --find-period --engine hashlife --summary --trace t.csv | sed -E 's/"seconds":[0-9.]+/S/')" \
        '{"generation":4,"population":5,"bbox":[1,1,3,3],"width":null,"height":null,"rule":"B3/S23","states":2,"edges":"infinite","engine":"hashlife",S,"period":4,"displacement":[1,1],"apgcode":"xq4_153"}'
    holds t.csv 'generation,population\n0,5\n1,5\n2,5\n3,5\n4,5\n'
}

test_an_infinite_world_as_a_grid() {
    glider
    prints '.O.\n..O\nOOO\n' life-fast glider.rle -n 4000 --format cells
    prints '0\n' life-fast glider.rle --rule B/S --format matrix
    prints '..#.\n...#\n.###\n' life-fast glider.rle -n 0 --size 4x3 --format ascii
}

test_refusals() {
    glider
    fails 1 'a rule with B0 would fill the infinite plane; give it a grid with dead or wrapped edges' \
        life-fast glider.rle --rule B0/S
    fails 2 'the hashlife engine needs infinite edges' life-fast glider.rle --edges wrap --engine hashlife
    echo 'o999999998bo!' >wide.rle
    fails 1 'the pattern spans 1000000000x1 cells, too many for matrix; the formats rle and mc would do' \
        life-fast wide.rle -n 0 --format matrix
}

# Prints all that a file keeps but its comments, after it has been through a reader of ours.
essence() {
    life-fast "$1" -n 0 --format rle | grep -v '^#[CNO] '
}

# golly_runs FILE GENERATION: writes golly.mc, which unlike bgolly's RLE keeps the position.
golly_runs() {
    bgolly -a HashLife -q -q -m "$2" -o golly.mc "$1" >/dev/null 2>&1
}

test_golly_opens_our_files_at_the_same_place_and_generation() {
    need bgolly
    local name
    life-fast --random 150x90 --edges infinite -n 50 -o ours.rle
    for name in start.rle start.mc; do
        life-fast --random 150x90 --edges infinite -n 50 -o $name
        golly_runs $name 80
        agree "$(essence golly.mc)" "$(life-fast ours.rle -n 30)"
    done
}

run_tests
