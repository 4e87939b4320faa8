# shellcheck shell=bash
# The headline run and its variations, on one thread and on two.

side=$(size 8192 1024)
steps=$(size 1000 100)
huge=$(size 65536 8192)
odd="$((side - 1))x$((side + 1))"
has_avx2=false
if lifebench --kernel avx2 --size 1 --no-ceiling >/dev/null 2>&1; then has_avx2=true; fi

# The plain loop has no other edges, so there the shifting kernel is the second opinion.
second_opinion="lifebench --json --no-ceiling --size $side --steps $steps --workload single-steps"
check odd "plain-loop ${odd/x/ } $steps"
check huge "plain-loop $huge $huge 64"
check small "plain-loop 1000 1000 1000"
check wrap "$second_opinion --edges wrap"

for t in 1 2; do
    with_ceiling="lifebench --json --threads $t --size $side --steps $steps"
    bench="$with_ceiling --no-ceiling"
    job "plain$t" headline "OMP_NUM_THREADS=$t plain-loop $side $side $steps"
    job "headline$t" headline "$bench"
    job "ceiling$t" headline "$with_ceiling"
    job "odd$t" odd "$bench --size $odd"
    job "wrap$t" wrap "$bench --edges wrap"
    job "huge$t" huge "$bench --size $huge --steps 64"
    job "small$t" small "$bench --size 1000 --steps 1000"
    job "single$t" headline "$bench --workload single-steps"
    if $has_avx2; then
        job "plain_avx2_$t" headline "OMP_NUM_THREADS=$t plain-loop-avx2 $side $side $steps"
        job "avx2_$t" headline "$bench --kernel avx2"
    fi
done
measure
peak huge_memory lifebench --size "$huge" --steps 64 --no-ceiling

# both LABEL RESULT: a row for one thread and two, with @ for their number.
both() {
    row "$1 (1 / 2 threads)" "\\(${2//@/1}) / \\(${2//@/2})"
}

both 'Headline, update rate' '.headline@.rate | billions'
both 'Plain loop, update rate' '.plain@.rate | billions'
both 'Headline, whole-process speed-up over the plain loop' '.plain@.time / .headline@.time | ratio'
both 'Headline, share of the logic ceiling' '.ceiling@.share | percent'
if $has_avx2; then
    both 'AVX2 kernel, speed-up over the plain loop built for AVX2' '.plain_avx2_@.time / .avx2_@.time | ratio'
fi
both "$odd grid, rate relative to the headline" '.odd@.rate / .headline@.rate | percent'
both 'Wrapped edges, rate relative to the headline' '.wrap@.rate / .headline@.rate | percent'
both "${huge}x$huge grid for 64 generations, rate relative to the headline" '.huge@.rate / .headline@.rate | percent'
row "${huge}x$huge grid, peak memory" '\(.huge_memory.mib | round) MiB'
both '1000x1000 grid, rate relative to the headline' '.small@.rate / .headline@.rate | percent'
both 'One generation per call, speed-up over the plain loop' '.single@.rate / .plain@.rate | ratio'
