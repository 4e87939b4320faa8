# shellcheck shell=bash
# What a second thread gains, on free cores and while other programs keep them busy.

read -ra cores <<<"$(for ((core = 0; core < $(nproc --all); core++)); do
    taskset --cpu-list $core true 2>/dev/null && echo -n "$core "
done)"
first=${cores[0]} second=${cores[1]:-${cores[0]}}
bench="taskset --cpu-list $first,$second lifebench --json --no-ceiling"
long="--size $(size 8192 1024) --steps $(size 8000 200)"
small="--size 1000 --steps $(size 100000 1000)"

# one_and_two NAME FLAGS
one_and_two() {
    job "$1_one" "$2" "$bench $2 --threads 1"
    job "$1_two" "$2" "$bench $2 --threads 2"
}

# measure_beside_loops CORE...: they are pinned, or the scheduler would pair them up.
measure_beside_loops() {
    local core spinners=()
    for core in "$@"; do
        taskset --cpu-list "$core" bash -c "while kill -0 $$ 2>/dev/null; do :; done" &
        spinners+=($!)
    done
    measure
    kill "${spinners[@]}"
}

pinned="lifebench --json --no-ceiling $long --threads 1"
job together "$long" "$bench $long --threads 2"
job apart "$long" "{ taskset --cpu-list $first $pinned & taskset --cpu-list $second $pinned; wait; } |
    jq -sc '.[0] + {cell_updates_per_second: map(.cell_updates_per_second) | add}'"
one_and_two free_small "$small"
measure
row 'Two threads on the headline grid, rate relative to two pinned processes (median / worst round)' \
    '\([.together.rates, .apart.rates] | transpose | map(.[0] / .[1]) | median_and_worst)'
row 'Two threads on 1000x1000, speed-up over one' '\(.free_small_two.rate / .free_small_one.rate | ratio)'

one_and_two uneven "$long"
measure_beside_loops "$second"
row 'Two threads on the headline grid with one core busy, speed-up over one' \
    '\(.uneven_two.rate / .uneven_one.rate | ratio)'

one_and_two busy_large "--size $(size 8192 1024) --steps 1000"
one_and_two busy_small "--size 1000 --steps $(size 50000 1000)"
one_and_two busy_single "--size 4096 --steps $(size 1000 50) --workload single-steps"
measure_beside_loops "$first" "$second"
title='Two threads with both cores busy, speed-up over one'
row "$title: headline" '\(.busy_large_one.time / .busy_large_two.time | ratio)'
row "$title: 1000x1000" '\(.busy_small_one.time / .busy_small_two.time | ratio)'
row "$title: one generation per call" '\(.busy_single_one.time / .busy_single_two.time | ratio)'

scaling-model | jq -c '{model: .}' >>results.jsonl
for side in 8192 65536; do
    for threads in 16 64; do
        row "Model of $threads threads on ${side}x$side, share of the cores' pace (even / uneven cores)" \
            "\\(.model[\"$threads on $side\"] | \"\\(.even | percent) / \\(.uneven | percent)\")"
    done
done
