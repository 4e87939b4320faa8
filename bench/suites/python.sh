# shellcheck shell=bash
# The Python package, with its conversions, beside plain Python, NumPy and SciPy.

small=$(size 512 64)
side=$(size 4096 256)
PYTHONPATH=${build:?}/tools/python "${PYTHON:-/usr/bin/python3}" -B "${here:?}/python.py" \
    "$small" "$side" "${rounds:?}" | jq -c '{python: .}' >>results.jsonl
row 'One generation of a 5x5 list of lists, speed-up over nested loops' \
    '\(.python.tiny_loops / .python.tiny_lists | ratio) (\(.python.tiny_lists * 1000 | digits) µs)'
row "One generation of a ${small}x$small list of lists, speed-up over nested loops" \
    '\(.python.loops / .python.lists | ratio) (\(.python.lists | ms))'
row "One generation of a ${side}x$side array, speed-up over NumPy slices" \
    '\(.python.slices / .python.array | ratio) (\(.python.array | ms))'
row "1000 generations of a ${side}x$side array, time relative to lifebench" \
    '\(.python.long / .python.lifebench | ratio) (\(.python.long | ms))'
row "Liberties of a ${side}x$side board, speed-up over scipy.ndimage.label" \
    '\(.python.label / .python.liberties | ratio) (\(.python.liberties | ms))'
