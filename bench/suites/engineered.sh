# shellcheck shell=bash
# Large engineered patterns beside bgolly. PATTERNS is the full path of a folder with any of them, as
# NAME.mc.gz; by default it is Golly's own, which has two.

# engineered NAME EXPONENT
engineered() {
    local file=${PATTERNS:-/usr/share/golly/Patterns/HashLife}/$1.mc.gz steps=$((1 << $(size "$2" 8)))
    [[ -f $file ]] || return 0
    local id=long_${1//-/_} ours="life-fast $file -n $steps --summary"
    local golly="bgolly -a HashLife -m $steps -i $steps $file"
    job "${id}_1" "$id" "$ours --threads 1"
    job "${id}_2" "$id" "$ours --threads 2"
    job "${id}_golly" "$id" "$golly 2>&1 | tail -n 1 | tr -d , | cut -d ' ' -f 2" .
    measure
    # shellcheck disable=SC2086
    peak "${id}_memory" $ours --threads 1 && peak "${id}_golly_memory" $golly
    row "$1 to generation $steps: time; speed-up over bgolly; of two threads; MiB, ours and bgolly's" \
        "\\(.${id}_1.time | ms); \\(.${id}_golly.time / .${id}_1.time | ratio); \\(.${id}_1.time / .${id}_2.time | ratio); \\(.${id}_memory.mib | round), \\(.${id}_golly_memory.mib | round)"
}

engineered gemini 16
engineered pi 30
engineered linear-propagator-p237228340 24
engineered half-baked-knightship 20
engineered waterbear 14
engineered caterpillar 8
engineered 10hd-demonoid-c12700 17
engineered 0hd-demonoid-p438852 17
engineered demonoid-c512-hashlife-friendly 21
