# shellcheck shell=bash
# Many small tori, from Python.

count=$(size 100000 2000)
steps=$(size 1000 20)
PYTHONPATH=${build:?}/tools/python "${PYTHON:-/usr/bin/python3}" -B "${here:?}/batches.py" \
    "$count" "$steps" "${rounds:?}" | jq -c '{batches: .}' >>results.jsonl
row "One generation of $count worlds of 32x32, array in and out: speed-up over NumPy; of two threads over one" \
    '\(.batches | "\(.numpy / .once_1 | ratio) (\(.once_1 | ms)); \(.once_1 / .once_2 | ratio)")'

# long_run NAME LABEL CELLS
long_run() {
    row "$steps generations of $2: rate relative to the headline; speed-up of two threads" \
        "\\(.batches | \"\\($((count * steps * $3)) / .[\"$1_1\"] / .headline_rate | percent); \\(.[\"$1_1\"] / .[\"$1_2\"] | ratio)\")"
}

long_run 32x32 32x32 1024
long_run 25x25 25x25 625
long_run 100x60 100x60 6000
long_run rules '32x32 with a rule for each world' 1024
