#!/usr/bin/env bash
# life-fast's flags and output.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

upright='0 1 0\n0 1 0\n0 1 0\n'
flat='0 0 0\n1 1 1\n0 0 0\n'

blinker() {
    printf %b "$upright" >blinker.txt
}

summary() {
    life-fast "$@" --summary | sed -E 's/"seconds":[0-9]+\.[0-9]+}$/"seconds":S}/'
}

test_the_call_of_the_python_tool() {
    blinker
    local frames='' pair
    for pair in 0 2 4 6 8; do
        frames+="generation $pair\n${upright}generation $((pair + 1))\n$flat"
    done
    prints "${frames}generation 10\n$upright" \
        life-fast --input blinker.txt --num-steps 10 --output-file out.txt --verbose 1
    holds out.txt "$upright"
}

test_verbose_prints_the_last_generation_once() {
    blinker
    prints "generation 0\n${upright}generation 1\n$flat" life-fast --verbose blinker.txt -n 1
    prints "$flat" life-fast blinker.txt -n 1 --verbose 0
    prints 'generation 0\n.#.\n.#.\n.#.\ngeneration 2\n.#.\n.#.\n.#.\ngeneration 3\n...\n###\n...\n' \
        life-fast blinker.txt -n 3 --verbose=1 --every 2 --format ascii
}

test_ways_to_give_a_value() {
    blinker
    prints "$flat" life-fast --input=blinker.txt --num-steps=1
    prints "$flat" life-fast -i - -n3 -o - <blinker.txt
    prints "$upright" life-fast -n 1e3 -- blinker.txt
    prints "$flat" life-fast blinker.txt -n 3^3 --kernel reference --threads 3 --max-memory 1.5M
    prints "$flat" life-fast blinker.txt -n 2.5e1
}

test_the_format_follows_the_flag_then_the_extension_then_the_input() {
    printf '.#\n##\n' >in.txt
    prints '##\n##\n' life-fast in.txt
    prints '' life-fast in.txt -o out.dat
    holds out.dat '##\n##\n'
    prints '' life-fast in.txt -o capitals.JSON
    holds capitals.JSON '[[1, 1], [1, 1]]\n'
    prints '' life-fast in.txt -o out.json --format matrix
    holds out.json '1 1\n1 1\n'
    fails 1 "in.txt:1:1: expected 0 or 1, found '.'" life-fast in.txt --input-format matrix
}

test_summary() {
    blinker
    same "$(summary blinker.txt -n 1 --size 8x7 --edges wrap --rule highlife -o out.txt)" \
        '{"generation":1,"population":3,"bbox":[3,3,5,3],"width":8,"height":7,"rule":"B36/S23","states":2,"edges":"wrap","engine":"dense","seconds":S}'
    same "$(wc -l <out.txt)" 7
    same "$(summary --random 5x4 --density 0)" \
        '{"generation":10,"population":0,"bbox":null,"width":5,"height":4,"rule":"B3/S23","states":2,"edges":"dead","engine":"dense","seconds":S}'
}

test_the_random_start() {
    # splitmix64 from 0 starts with 0x...af, and goes on with 0x...f4.
    prints '1 1 1 1 0 1 0 1\n0 0 1 0 1 1 1 1\n' life-fast --random 8x2 --seed 0 -n 0
}

test_trace() {
    printf '1 1 1 1\n' >row.txt
    prints '0 0 0 0\n' life-fast row.txt -n 5 --every 2 --trace trace.csv
    holds trace.csv 'generation,population\n0,4\n2,0\n4,0\n5,0\n'
    prints 'generation,population\n0,4\n1,2\n' life-fast row.txt -n 1 --trace - -o out.txt
}

test_every_with_nothing_to_space() {
    expect 0 '0\n' 'warning: --every does nothing without --verbose, --watch, --trace or a GIF\n' \
        life-fast --random 1 --every 2
}

test_a_pbm_carries_a_run_on() {
    life-fast --random 70x50 --rule B36/S23 --edges wrap -n 30 -o half.pbm
    life-fast --random 70x50 --rule B36/S23 --edges wrap -n 100 -o whole.pbm
    life-fast half.pbm --until-generation 100 | cmp - whole.pbm
    fails 1 'half.pbm is already at generation 30, after --until-generation 29' \
        life-fast half.pbm --until-generation 29
}

test_golly_continues_our_rle_to_the_same_cells() {
    need bgolly
    local edges
    for edges in dead wrap; do
        life-fast --random 71x50 --edges $edges -n 5 -o start.rle
        bgolly -q -q -m 60 -o golly.rle start.rle >/dev/null 2>&1
        life-fast --random 71x50 --edges $edges -n 60 -o ours.rle
        agree "$(grep -v '^#' ours.rle | tr -d '\n')" "$(grep -v '^#' golly.rle | tr -d '\n')"
    done
}

test_a_title_is_a_warning() {
    printf 'Block\n1 1\n1 1\n' >in.txt
    expect 0 '1 1\n1 1\n' \
        'warning: in.txt:1: this line is not a row of 0 or 1, so it is skipped as a title\n' \
        life-fast in.txt
}

test_wrong_calls() {
    blinker
    fails 2 'life-fast: no start: give --input FILE or --random WxH; see --help' life-fast
    fails 2 'life-fast: --num-steps cannot be negative, but is -3' life-fast blinker.txt -n -3
    local value range='a whole number from 0 to 4611686018427387904'
    for value in 1.5 1e-2 ten 2^63 2^64 1e30; do
        fails 2 "life-fast: --num-steps must be $range, not '$value'" life-fast blinker.txt -n $value
    done
    fails 2 "life-fast: unknown flag '--num'; see --help" life-fast blinker.txt --num 3
    fails 2 'life-fast: --output-file needs a value' life-fast blinker.txt -o --summary
    fails 2 'life-fast: --summary takes no value' life-fast blinker.txt --summary=1
    fails 2 "life-fast: --verbose must be 0 or 1, not '2'" life-fast blinker.txt --verbose 2
    fails 2 "life-fast: --density must be a number from 0 to 1, not 'nan'" \
        life-fast --random 3x3 --density nan
    fails 2 "life-fast: --random must be WIDTHxHEIGHT, each from 1 to 2^63 - 1, not '0x3'" \
        life-fast --random 0x3
    fails 2 'life-fast: give an input file or --random, not both' life-fast blinker.txt --random 3
    fails 2 'life-fast: give --num-steps or --until-generation, not both' \
        life-fast blinker.txt -n 1 --until-generation 2
    fails 2 "life-fast: --trace would overwrite './blinker.txt'" \
        life-fast blinker.txt --trace ./blinker.txt
    fails 2 "life-fast: --trace would overwrite './new'" life-fast blinker.txt --trace ./new -o new
    fails 2 "life-fast: unknown flag '-output'; see --help" life-fast blinker.txt -output
}

test_lifebench() {
    need jq
    local population
    population=$(life-fast --random 300x200 --seed 5 -n 50 --rule B36/S23 --edges wrap --summary |
        jq .population)
    local job=(--size 300x200 --seed 5 --steps 50 --rule B36/S23 --edges wrap --threads 1)
    same "$(lifebench "${job[@]}" --kernel scalar --json |
        jq -c '[.population, .kernel, .threads, .ceiling_share > 0,
                (.cell_updates_per_second * .seconds / 3e6 * 100 | round)]')" \
        "[$population,\"scalar\",1,true,100]"
    same "$(lifebench "${job[@]}" --workload single-steps --no-ceiling --json |
        jq -c '[.population, .ceiling_share]')" "[$population,null]"
    lifebench "${job[@]}" | grep -x "population  *$population"
    local threads=3
    [[ $(lifebench --version) != *'without OpenMP'* ]] || threads=1
    same "$(OMP_NUM_THREADS=3 lifebench --size 8 --no-ceiling --json | jq .threads)" $threads
    same "$(lifebench --size 8 --no-ceiling --json --threads 3 | jq .threads)" $threads
}

run_tests
