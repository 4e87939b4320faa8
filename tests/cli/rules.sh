#!/usr/bin/env bash
# Every family of rules and every topology, beside Golly and through each kind of file.
# shellcheck disable=SC2016 # $ is RLE's, not the shell's.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

golly=/usr/share/golly

field() {
    life-fast "${@:2}" --summary | jq -r ".$1"
}

algorithm_for() {
    case $1 in
    R*) echo 'Larger than Life' ;;
    *History*) echo RuleLoader ;;
    *) if (($2 > 2)); then echo Generations; else echo HashLife; fi ;;
    esac
}

# The cells of a file without their place, which bgolly's RLE does not keep.
shape_of() {
    life-fast "$1" -n 0 --format rle | grep -v '^#'
}

# The same with their place, for a format that keeps it.
place_of() {
    life-fast "$1" -n 0 --format rle | grep -v '^#[CNO] '
}

# matches_golly FILE STEPS
matches_golly() {
    local rule states start algorithm result=golly.mc look=place_of
    read -r rule states start < <(life-fast "$1" -n 0 --summary | jq -r '"\(.rule) \(.states) \(.generation)"')
    algorithm=$(algorithm_for "$rule" "$states")
    [[ $rule != R* ]] || result=golly.rle look=shape_of
    life-fast "$1" -n "$2" -o ours.rle
    rm -f $result
    bgolly -a "$algorithm" -s $golly/Rules/ -q -q -m $((start + $2)) -o $result "$1" >/dev/null 2>&1
    cmp <($look $result) <($look ours.rle) || fail "$1 differs from bgolly under $rule"
}

# some CHARACTERS: about half of them.
some() {
    local i
    for ((i = 0; i < ${#1}; i++)); do ((RANDOM % 2)) || drawn+=${1:i:1}; done
}

some_with_letters() {
    local count letters=('' ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce)
    for count in 2 3 4 5 6 7 1; do
        drawn+=$count
        ((RANDOM % 2)) || drawn+=-
        some "${letters[count]}"
    done
}

# draw_rule KIND: sets `drawn`, without B0, for which bgolly is no oracle.
draw_rule() {
    local i digits=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ sizes=(86 22 6)
    drawn=''
    case $1 in
    0) drawn=B && some 2345678 && drawn+=/S && some 012345678 ;;
    1) drawn=B && some_with_letters && drawn+=/S && some_with_letters ;;
    2) drawn=B2 && some 13456 && drawn+=/S && some 0123456 && drawn+=H ;;
    3) drawn=B1 && some 234 && drawn+=/S && some 01234 && drawn+=V ;;
    4) drawn=MAPP && for ((i = sizes[RANDOM % 3]; i > 1; i--)); do drawn+=${digits:RANDOM%62:1}; done ;;
    5) some 012345678 && drawn+=/2 && some 345678 && drawn+=/$((3 + RANDOM % 40)) ;;
    6) some_with_letters && drawn+=/ && some_with_letters && drawn+=/$((3 + RANDOM % 254)) ;;
    7) drawn=W$((RANDOM % 128 * 2)) ;;
    8) draw_rule 4 && drawn+=/5 ;;
    esac
}

test_random_rules_match_bgolly_on_every_topology() {
    need bgolly
    need jq
    RANDOM=1
    local kind topology drawn
    for topology in '' :P30,26 :T30,26 :T30+7,26 :T30,26-5 ':K30*,26' ':K30,26*' ':K30*+1,26' \
        ':K30,26*+1' :C30,26 :S30 :T0,26 :T30,0 :P0,26 :P30,0; do
        for kind in {0..8}; do
            draw_rule "$kind"
            life-fast --random 26x26 --seed $RANDOM --edges infinite -n 0 -o soup.rle
            life-fast soup.rle --rule "$drawn$topology" -n 2 -o start.rle
            (($(field population start.rle -n 0) > 0)) || fail "nothing lives under $drawn"
            matches_golly start.rle 40
        done
    done
}

test_larger_than_life_matches_bgolly() {
    need bgolly
    need jq
    local rule topology
    for rule in R5,C0,M1,S34..58,B34..45,NM R3,C5,M0,S6..14,B7..11,NN R4,C200,M1,S20..40,B22..33,NC; do
        for topology in '' :P70,64 :T70,64; do
            life-fast --random 60x60 --edges infinite -n 0 -o soup.rle
            life-fast soup.rle --rule "$rule$topology" -n 0 -o start.rle
            same "$(field population start.rle -n 0)" "$(field population soup.rle -n 0)"
            matches_golly start.rle 20
        done
    done
}

test_gollys_own_files_match_bgolly() {
    need bgolly
    need jq
    [[ -d $golly/Patterns ]] || skip "$golly/Patterns is not installed"
    local file rule matched=0 refused=0
    while read -r file; do
        if ! life-fast "$file" -n 1 --summary >summary.json 2>error; then
            grep -E 'is a rule table|B0 would fill' error >/dev/null || fail "$(cat error)"
            refused=$((refused + 1))
            continue
        fi
        rule=$(jq -r .rule summary.json)
        # Without state 6 we keep only the live cells of a History pattern.
        if [[ $rule != *History* ]] && zgrep -aqE '^(x|#R).*History' "$file"; then
            life-fast "$file" -n 0 -o plain.rle
            file=plain.rle
        fi
        matches_golly "$file" "$([[ $rule == R[0-9][0-9][0-9]* ]] && echo 3 || echo 40)"
        matched=$((matched + 1))
    done < <(find $golly/Patterns -regextype egrep -regex '.*\.(rle|mcl?|lif)(\.gz)?' | sort)
    echo "# $matched of Golly's patterns match bgolly, and $refused need a rule table or have B0" >&3
    ((matched > 200))
}

test_state_6_of_lifehistory_kills_its_neighbours() {
    printf 'x = 3, y = 2, rule = LifeHistory\n.F$3A!\n' >wall.rle
    prints '0 6 0\n2 2 2\n0 2 0\n' life-fast wall.rle -n 2 --format matrix
    prints '0 6 0\n2 2 2\n0 2 0\n' life-fast wall.rle -n 2 --format matrix --rule LifeHistory
    life-fast wall.rle -n 1 -o wall.npy
    prints '0 6 0\n2 2 2\n0 2 0\n' life-fast wall.npy -n 1 --format matrix --rule LifeHistory
    tail -n 1 wall.rle >bare.rle
    prints '0 6 0\n1 1 1\n' life-fast bare.rle -n 0 --format matrix --rule LifeHistory
    echo '1 1 1' >plain.txt
    prints '0 1 0\n' life-fast plain.txt -n 1 --rule LifeHistory
}

test_states_go_through_every_format_that_holds_them() {
    local format rule=345/2/200
    life-fast --random 70x40 --rule $rule -n 150 --format matrix -o expected.txt
    for format in matrix json npy rle mc; do
        life-fast --random 70x40 --rule $rule -n 130 --format $format -o half
        life-fast half --rule $rule -n 20 --format matrix | cmp - expected.txt
    done
    fails 2 'pbm holds only two states, but the rule has 200; the formats rle, mc, matrix, json and npy would do' \
        life-fast half -o out.pbm
    printf '0 1 2\n0 3 0\n' >typed.txt
    fails 1 "typed.txt:2:3: expected 0 to 2, found '3'" life-fast typed.txt --rule /2/3
    printf '010\n111\n' >typed.txt
    prints '0 1 0\n1 1 1\n' life-fast typed.txt --rule /2/256 -n 0
    printf '1,,0\n' >typed.txt
    fails 1 "typed.txt:1:3: expected 0 to 2, found ''" life-fast typed.txt --rule /2/3
    printf '0,1,2\n#N/A,2,2\n' >typed.txt
    fails 1 "typed.txt:2:1: expected 0 to 2, found '#N/A'" life-fast typed.txt --rule /2/3
    printf '%s\n' '```' '# a note' '"0","2"' '```' >typed.txt
    prints '0 2\n' life-fast typed.txt --rule /2/3 -n 0
    printf '.##.\n' >drawn.txt
    prints '0 2 2 0\n' life-fast drawn.txt --rule /2/3 -n 1
}

test_checkpoints_keep_states_and_topologies() {
    local rule format
    for rule in '/2/3:K40*+1,30' B2-a/S12:S40 B3/S23:T0,30 345/2/4:P40,0 R2,C3,M1,S5..9,B6..8,NC:T40,30; do
        for format in rle mc pbm; do
            [[ $format != pbm || $rule == B* ]] || continue
            rm -f "half.$format"
            life-fast --random 30x30 --rule "$rule" -n 20 --checkpoint "half.$format" --summary >/dev/null
            agree "$(life-fast "half.$format" -n 20 --format rle)" \
                "$(life-fast --random 30x30 --rule "$rule" -n 40 --format rle)"
        done
    done
}

test_a_period_tells_states_apart() {
    need jq
    printf 'x = 2, y = 2, rule = /2/3\nAB$AB!\n' >ship.rle
    same "$(field 'displacement[0]' ship.rle --find-period)" -1
    printf 'x = 1, y = 1, rule = /2/5:S9\nA!\n' >fading.rle
    same "$(field generation fading.rle --find-period)" 5
}

test_sides_of_0_take_a_pattern_out_of_its_grid() {
    need jq
    printf 'x = 3, y = 1, rule = B3/S23:S5\n3o!\n' >ball.rle
    same "$(field rule ball.rle --edges wrap)" B3/S23:S5
    same "$(field edges ball.rle --rule B3/S23:T0,0)" infinite
}

test_what_an_engine_cannot_run_is_a_wrong_call() {
    fails 2 'the tiles engine cannot run Larger than Life; the dense engine can' \
        life-fast --random 9x9 --rule 2,3,3,3,4 --engine tiles
    fails 2 'the hashlife engine cannot run the topology :T0,9; the dense engine can' \
        life-fast --random 9x9 --rule Life:T0,9 --engine hashlife
    fails 2 'Larger than Life runs with dead, wrapped or infinite edges, but not on :S9' \
        life-fast --random 9x9 --rule 2,3,3,3,4:S9
}

run_tests
