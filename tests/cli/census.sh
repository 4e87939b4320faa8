#!/usr/bin/env bash
# life-census, and apgcodes in life-fast.
# shellcheck disable=SC2016
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# counts FILE...: the sum of each code's counts.
counts() {
    awk -F, 'FNR > 1 { sum[$1] += $2 } END { for (code in sum) print code, sum[code] }' "$@" | sort
}

test_ranges_of_soups_add_up() {
    life-census --root 'a b' --soups 300 -o all.csv
    life-census --root 'a b' --soups 101 >first.csv
    life-census --root 'a b' --first 101 --soups 199 --threads 3 >second.csv
    agree "$(counts first.csv second.csv)" "$(counts all.csv)"
    tail -n +2 all.csv | LC_ALL=C sort --check -t, -k2,2nr -k1,1
}

test_a_soup_is_the_rows_of_its_digest() {
    life-census --root abc --show 12 -o soup.rle
    life-fast soup.rle -n 0 --size 16 --format pbm -o soup.pbm
    agree "$(tail -c 32 soup.pbm | od -An -tx1 -v | tr -d ' \n')" "$(printf abc12 | sha256sum | cut -c 1-64)"
}

test_the_named_soups_have_what_is_said_of_them() {
    local summary code soup
    summary=$(life-census --root x --first 50 --soups 200 --summary -o all.csv)
    life-census --root x --show "$(jq .longest_soup <<<"$summary")" >longest.rle
    agree "$(life-census longest.rle --summary | jq .lifespan)" "$(jq .longest_lifespan <<<"$summary")"
    IFS=, read -r code _ _ soup < <(tail -n 1 all.csv)
    life-census --root x --show "$soup" | life-census - | grep "^$code,"
}

test_what_has_not_settled_is_counted_and_named() {
    life-census --root x --soups 20 --max-steps 300 --summary >summary.json 2>warnings
    same "$(grep -Ec '^warning: soup [0-9]+ has not settled in 300 generations$' warnings)" \
        "$(jq '.unsettled | select(. > 0 and . < 20)' summary.json)"
    echo 'b2o$2o$bo!' >r.rle
    expect 0 'apgcode,count,name,first_soup\n' 'warning: the pattern has not settled in 9 generations\n' \
        life-census r.rle --max-steps 9
}

test_rules_and_worlds_without_ash_are_refused() {
    fails 1 'soups explode in the rule B2/S, so they leave no ash to count' \
        life-census --root x --soups 1e9 --rule B2/S
    fails 2 'there is no census for the rule B03/S23, which has B0' life-census --root x --soups 1 --rule B03/S23
    fails 2 'soups run on the infinite plane, but the rule B3/S23:T9,9 names a grid' \
        life-census --root x --soups 1 --rule Life:T9,9
    life-fast --random 9 --edges wrap -o torus.rle
    fails 1 "a census runs on the infinite plane, and would cut up what crosses this world's joined edges" \
        life-census torus.rle
    fails 2 'life-census: soups need --root TEXT, which is any text that names the search' life-census --soups 1
    fails 2 'life-census: give only one of a file, --soups and --show' life-census a --soups 1
}

test_ctrl_c_prints_a_whole_range_and_names_it() {
    need script
    on_terminal "echo \$\$ >pid; exec life-census --root x --first 9 --soups 1e12 -o part.csv" >screen &
    local terminal=$! signal=INT status=0 last
    wait_until grep -qs 'searching.*soups/s' screen || signal=KILL
    kill -s $signal "$(cat pid)"
    wait $terminal || status=$?
    same "exit $status" 'exit 130'
    last=$(grep -aoP 'counted soups 9 to \K\d+' screen)
    life-census --root x --first 9 --soups $((last - 8)) | cmp - part.csv
}

test_life_fast_takes_and_gives_apgcodes() {
    prints '#CXRLE Pos=0,0 Gen=0\nx = 2, y = 2, rule = B36/S23\n2o$2o!\n' life-fast --apgcode xs4_33 --rule HighLife -n 0
    same "$(life-fast --apgcode xq4_6frc --find-period --summary | jq -r .apgcode)" xq4_6frc
    same "$(echo '4o!' | life-fast - --find-period --summary | jq -r .apgcode)" xs6_696
    same "$(echo '1 1 1' | life-fast - --edges wrap --rule B/S8 --find-period --summary | jq -c '[.period, .apgcode]')" '[1,null]'
    fails 1 "apgcode, character 6: expected a digit or a small letter, found '-'" life-fast --apgcode xp2_7-
}

run_tests
