# shellcheck shell=bash
# How soon what is past a limit is refused, and how each reader's cost grows below the limits.

python3 -B "${here:?}/hostile.py" "$(size 10000000 10000)" >>results.jsonl
row 'The slowest refusal' \
    '\(.refusals | to_entries | max_by(.value) | "\(.value | ms), for \(.key)")' '1000 ms'
while read -r reader; do
    row "Ten times the input, time and memory: $reader" \
        "\\(.growth[\"$reader\"] | \"\\(.seconds | ratio), \\(.kib | ratio)\")" 'about 10×'
done < <(jq -r '.growth // {} | keys_unsorted[]' results.jsonl)
