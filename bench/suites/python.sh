# shellcheck shell=bash
# The Python package, with its conversions, beside plain Python, NumPy and SciPy.

small=$(size 512 64)
side=$(size 4096 256)
PYTHONPATH=${build:?}/tools/python "${PYTHON:-/usr/bin/python3}" -B "${here:?}/python.py" \
    "$small" "$side" "${rounds:?}" | jq -c '{python: .}' >>results.jsonl
row "A generation of a ${small}x$small list of lists, against nested loops" \
    '\(.python.loops / .python.lists | ratio) (\(.python.lists | ms))' '100×'
row "A generation of a ${side}x$side array, against eight shifted slices" \
    '\(.python.slices / .python.array | ratio) (\(.python.array | ms))' '5×'
row '1000 generations of it, time against lifebench' \
    '\(.python.long / .python.lifebench | ratio) (\(.python.long | ms))' 'at most 1.3×'
row "Liberties of a ${side}x$side goban, against scipy.ndimage.label on both colours" \
    '\(.python.label / .python.liberties | ratio) (\(.python.liberties | ms))' '3×'
