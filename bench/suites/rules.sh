# shellcheck shell=bash
# Other rules than Life, on one thread.

soup="lifebench --json --no-ceiling --threads 1 --size $(size 8192 1024) --steps $(size 300 50)"

# counts BITS: the digits of those of the nine that are set.
counts() {
    local count
    for count in {0..8}; do ((($1 >> count & 1) == 0)) || echo -n "$count"; done
}

RANDOM=1
for ((i = 0; i < $(size 15 3); i++)); do
    birth=$RANDOM survival=$RANDOM
    rule=B$(counts $birth)/S$(counts $survival)
    check "$rule" "$soup --rule $rule --workload single-steps"
    job "drawn$i" "$rule" "$soup --rule $rule"
    # Each rule has its own run of Life beside it, since the machine's pace drifts.
    timed "beside$i" "$soup"
done
measure
row "Birth/survival rules drawn at random, rate relative to Life (median / worst of $i)" \
    "\\([range($i) as \$i | .[\"drawn\\(\$i)\"].rate / .[\"beside\\(\$i)\"].rate] | median_and_worst)"

# against_golly NAME LABEL RULE ALGORITHM STEPS: those on the larger torus, for bgolly and for us.
against_golly() {
    local side steps ours long
    for side in "${sides[@]}"; do
        steps=$(($5 * (side == sides[0] ? 32 : 1)))
        life-fast --random "$side" --edges wrap --rule "$3" -n 0 -o "$1_$side.rle"
        ours="lifebench --json --no-ceiling --threads 1 --size $side --edges wrap --rule $3"
        check "$1_$side" "$ours --steps $steps"
        job "$1_golly_$side" "$1_$side" \
            "bgolly -a '$4' -m $steps -i $steps $1_$side.rle 2>&1 | tail -n 1 | tr -d , | cut -d ' ' -f 2" .
        timed "$1_reading_$side" "bgolly -a '$4' -m 0 $1_$side.rle"
        # bgolly takes minutes over these, and the margin is far above the noise.
        [[ $4 != Generations ]] || rounds=1 measure
        timed "$1_$side" "$ours --steps $((steps * $(size 5 1)))"
        # A short run is slower in any rule, so the share of Life compares runs of one length.
        long=$(($(size 200 10) * steps / $5))
        timed "$1_long_$side" "$ours --steps $long"
        timed "$1_life_$side" "${ours% *} B3/S23 --steps $long"
        measure
        row "$2 on ${side}x$side, speed-up over bgolly" \
            "\\(.$1_$side.rate * ([.$1_golly_$side.time - .$1_reading_$side.time, 0.001] | max) / $((side * side * steps)) | ratio) (\\(.$1_$side.rate | billions), \\(.$1_long_$side.rate / .$1_life_$side.rate | percent) of Life)"
    done
}

sides=("$(size 1024 64)" "$(size 8192 256)")
map=MAP$(printf '\0%s' life-fast | sha512sum | tr a-f A-F | head -c 128 | basenc --base16 -d | base64 -w 0)
map=MAPA${map:4:85}
against_golly isotropic 'A random isotropic rule' B2ce3aiy4ejqw5cknr6ei7c/S1e2ain3-acq4cinrtz5-ij6ck8 QuickLife 48
against_golly map 'A random MAP rule' "$map" QuickLife 48
against_golly brain '/2/3' /2/3 Generations 1
against_golly wars '345/2/4' 345/2/4 Generations 1
against_golly many '45678/2478/25' 45678/2478/25 Generations 1
against_golly bosco "Bosco's rule" R5,C0,M1,S34..58,B34..45,NM 'Larger than Life' 3

side=${sides[1]}
torus="lifebench --json --no-ceiling --threads 1 --size $side --edges wrap"
topologies=("K$side*,$side" "C$side,$side" "S$side" "T$side+5,$side")
for i in "${!topologies[@]}"; do
    timed "joined$i" "$torus --steps $(size 1000 40) --rule 'B3/S23:${topologies[i]}'"
done
timed plain_torus "$torus --steps $(size 1000 40)"
timed range5 "$torus --steps 10 --rule R5,C0,M1,S34..58,B34..45,NM"
timed range50 "$torus --steps 10 --rule R50,C0,M1,S2800..4900,B2800..3800,NM"
timed first_step "life-fast --random 1024 --rule $map -n 16 --threads 1 --summary"
timed no_step "life-fast --random 1024 -n 16 --threads 1 --summary"
measure
row 'Larger than Life, time for a cell at range 50 relative to range 5' '\(.range5.rate / .range50.rate | ratio)'
for i in "${!topologies[@]}"; do
    row "Life on \`:${topologies[i]}\`, rate relative to the plain torus" "\\(.joined$i.rate / .plain_torus.rate | percent)"
done
row "From a MAP rule's text through its code to generation 16 on 1024x1024, time beyond Life's" \
    '\(.first_step.time - .no_step.time | fabs | ms)'
