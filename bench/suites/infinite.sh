# shellcheck shell=bash
# The infinite plane beside bgolly's HashLife, and `auto` beside the best engine.

# against_golly NAME FILE EXPONENT
against_golly() {
    local file steps=$((1 << $3))
    file=$(find /usr/share/golly/Patterns -name "$2")
    job "$1" "$1" "life-fast $file -n $steps --summary"
    job "$1_best" "$1" "life-fast $file -n $steps --summary --engine hashlife"
    job "$1_golly" "$1" "bgolly -a HashLife -m $steps -i $steps $file 2>&1 | tail -n 1 | tr -d , | cut -d ' ' -f 2" .
    measure
    row "$2 to generation 2^$3, speed-up over bgolly" "\\(.$1_golly.time / .$1.time | ratio) (\\(.$1.time | ms))"
    row "$2, time of auto relative to hashlife" "\\(.$1.time / .$1_best.time | ratio)"
}

against_golly lidka lidka-predecessor.rle "$(size 15 8)"
against_golly turing Turing-Machine-3-state.rle "$(size 20 8)"
against_golly galaxy metapixel-galaxy.mc.gz "$(size 20 8)"
rounds=1 against_golly novelty unlimited-novelty.mc "$(size 20 8)"

soup="life-fast --summary --random $(size 8192 512) -n 1000"
job soup_bounded soup_bounded "$soup"
job soup_auto soup_infinite "$soup --edges infinite"
job soup_dense soup_infinite "$soup --edges infinite --engine dense"
torus="life-fast --summary --random $(size 4096 256) --edges wrap -n $(size 100000 10000)"
job torus_auto torus "$torus"
job torus_tiles torus "$torus --engine tiles"
job torus_dense torus "$torus --engine dense"
measure
row 'Headline soup, time on the infinite plane relative to dead edges' '\(.soup_auto.time / .soup_bounded.time | ratio)'
row 'Headline soup on the infinite plane, time of auto relative to dense' '\(.soup_auto.time / .soup_dense.time | ratio)'
row 'Long run on a torus, speed-up of auto over dense' '\(.torus_dense.time / .torus_auto.time | ratio) (\(.torus_auto.time | ms))'
row 'Long run on a torus, time of auto relative to tiles' '\(.torus_auto.time / .torus_tiles.time | ratio)'
