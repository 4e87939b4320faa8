# shellcheck shell=bash
# How soon what is past a limit is refused, and how each reader's cost grows below the limits.

python3 -B "${here:?}/hostile.py" "$(size 10000000 10000)" >>results.jsonl
row 'Longest time to refuse an input' \
    '\(.refusals | to_entries | max_by(.value) | "\(.value | ms), for \(.key)")'
while read -r reader; do
    row "Growth in time and memory for ten times the input: $reader" \
        "\\(.growth[\"$reader\"] | \"\\(.seconds | ratio), \\(.kib | ratio)\")"
done < <(jq -r '.growth // {} | keys_unsorted[]' results.jsonl)
