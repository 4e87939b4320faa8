# shellcheck shell=bash
# Other rules than Life, on one thread.

soup="lifebench --json --no-ceiling --threads 1 --size $(size 8192 1024) --steps $(size 300 50)"

# counts BITS: the digits of those of the nine that are set.
counts() {
    local count
    for count in {0..8}; do ((($1 >> count & 1) == 0)) || echo -n "$count"; done
}

RANDOM=1
for ((i = 0; i < $(size 15 3); i++)); do
    birth=$RANDOM survival=$RANDOM
    rule=B$(counts $birth)/S$(counts $survival)
    check "$rule" "$soup --rule $rule --workload single-steps"
    job "drawn$i" "$rule" "$soup --rule $rule"
    # Each rule has its own run of Life beside it, since the machine's pace drifts.
    timed "beside$i" "$soup"
done
measure
row "Birth/survival rules drawn at random, rate relative to Life (median / worst of $i)" \
    "\\([range($i) as \$i | .[\"drawn\\(\$i)\"].rate / .[\"beside\\(\$i)\"].rate] | median_and_worst)"
