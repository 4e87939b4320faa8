# shellcheck shell=bash
# A soup search. With APGLUXE as the path of that program, built for b3s23 and C1, it is timed too.

count=$(size 20000 500)
search="life-census --soups $count --root lifefast --summary"
job census_1 census "$search --threads 1" .objects
job census_2 census "$search --threads 2" .objects
[[ -z ${APGLUXE:-} ]] || timed apgluxe "$APGLUXE -n $count -s lifefast -t 1 </dev/null >/dev/null"
measure

row "Census of $count soups: soups a second on one thread; speed-up of two" \
    "\\($count / .census_1.time | round); \\(.census_1.time / .census_2.time | ratio)"
[[ -z ${APGLUXE:-} ]] ||
    row "Census of $count soups on one thread: speed-up over apgluxe" '\(.apgluxe.time / .census_1.time | ratio)'
