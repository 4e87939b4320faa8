# shellcheck shell=bash
# The Python package, with its conversions, beside plain Python, NumPy and SciPy.

PYTHONPATH=${build:?}/tools/python "${PYTHON:-/usr/bin/python3}" -B "${here:?}/python.py" \
    "$(size 512 64)" "$(size 4096 256)" "${rounds:?}" | jq -c '{python: .}' >>results.jsonl
row 'A generation of a 512x512 list of lists, against nested loops' \
    '\(.python.loops / .python.lists | ratio) (\(.python.lists | ms))' '100×'
row 'A generation of a 4096x4096 array, against eight shifted slices' \
    '\(.python.slices / .python.array | ratio) (\(.python.array | ms))' '5×'
row '1000 generations of it, time against lifebench' \
    '\(.python.long / .python.lifebench | ratio) (\(.python.long | ms))' 'at most 1.3×'
row 'Liberties of a 4096x4096 goban, against scipy.ndimage.label on both colours' \
    '\(.python.label / .python.liberties | ratio) (\(.python.liberties | ms))' '3×'
