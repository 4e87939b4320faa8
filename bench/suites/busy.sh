# shellcheck shell=bash
# Default threads against one, while other programs keep every core busy.

busy_jobs() {
    job "busy_$1" "busy_$1" "lifebench --json --no-ceiling $2"
    job "busy_$1_alone" "busy_$1" "lifebench --json --no-ceiling $2 --threads 1"
}

busy_jobs large "--size $(size 8192 1024) --steps 1000"
busy_jobs small "--size 1000 --steps $(size 50000 1000)"
busy_jobs single "--size 4096 --steps $(size 1000 50) --workload single-steps"

# Pinned, or the scheduler pairs them up and leaves a core free. They end when this script does.
spinners=()
for ((core = 0; core < $(nproc --all); core++)); do
    taskset --cpu-list $core true 2>/dev/null || continue
    taskset --cpu-list $core bash -c "while kill -0 $$ 2>/dev/null; do :; done" &
    spinners+=($!)
done
measure
kill "${spinners[@]}"

title='Busy cores, time on default threads relative to one thread'
row "$title: headline" '\(.busy_large.time / .busy_large_alone.time | ratio)'
row "$title: 1000x1000" '\(.busy_small.time / .busy_small_alone.time | ratio)'
row "$title: one generation per call" '\(.busy_single.time / .busy_single_alone.time | ratio)'
