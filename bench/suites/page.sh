# shellcheck shell=bash
# The page in headless Chromium, with a soup playing flat out.

node "${here:?}/page.mjs" "$(size 8192 1024)" "$(size 5 1)" | jq -c '{page: .}' >>results.jsonl
row 'A soup in the page, new frames a second' \
    '\(.page.still.frames | round), at \(.page.still.generations | digits) generations a second' 30
row 'The same while panning' '\(.page.panning.frames | round)'
row 'The same, paints a second, and the longest wait of 19 in 20' \
    '\(.page.panning.paints | round), \(.page.panning.slow_paint_ms | round) ms'
