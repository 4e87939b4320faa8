# shellcheck shell=bash
# `auto` beside the best named engine, on jobs that are hard to judge and on jobs drawn at random.

# against NAME FLAGS ENGINE...: those that are not hopeless.
against() {
    local engine times=()
    job "$1" "$1" "life-fast --summary $2"
    for engine in "${@:3}"; do
        job "$1_$engine" "$1" "life-fast --summary $2 --engine $engine"
        times+=(".$1_$engine.time")
    done
    measure
    row "\`$2\`, slowest run of auto relative to the best engine" \
        "\\((.$1.times | max) / ([$(IFS=, && echo "${times[*]}")] | min) | ratio)"
}

echo "bo\$3bo\$2o2b3o!" >acorn.rle
against acorn "acorn.rle --size $(size 30000 2000) --edges dead -n 1900" tiles
against dying "--random $(size 8192 1024) --density 0.01 -n 1900" dense tiles
against brief "--random $(size 8192 1024) -n 64" dense
against thin "--random $(size 2000000 20000)x8 --edges infinite -n 300" dense tiles
against growing "--random 16 --rule B1/S1 --edges infinite -n $(size 4000 400)" dense

count=$(size 60 5)
"${PYTHON:-/usr/bin/python3}" -B "${here:?}/auto.py" "$count" "$(size 0.3 0.02)" |
    jq -c '{random_jobs: .}' >>results.jsonl
row "$count jobs drawn at random, time of auto relative to the best engine (median / worst)" \
    '\(.random_jobs | "\(.median | ratio) / \(.worst[0][0] | ratio)")'
