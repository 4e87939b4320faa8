# shellcheck shell=bash
# The page in headless Chromium, with a soup playing flat out.

node "${here:?}/page.mjs" "$(size 8192 1024)" "$(size 5 1)" | jq -c '{page: .}' >>results.jsonl
row 'New frames per second' \
    '\(.page.still.frames | round), at \(.page.still.generations | digits) generations per second'
row 'New frames per second while panning' '\(.page.panning.frames | round)'
row 'Repaints per second while panning' '\(.page.panning.paints | round)'
row '95th-percentile frame time while panning' '\(.page.panning.slow_paint_ms | round) ms'
