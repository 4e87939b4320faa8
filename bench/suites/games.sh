# shellcheck shell=bash
# Playouts, a loop over a batch of games, and corpora. Two other programs are timed too, if these
# give their paths: LIBEGO, which takes a board's side and a number of playouts, and GOBAN_1_0, which
# is the goban of release 1.0.

for side in 9 19; do
    count=$(size $((9000000 / side / side)) 200)
    playouts="goban playouts --size $side --count $count"
    job "playouts_${side}_1" "playouts_$side" "$playouts --threads 1" .moves
    job "playouts_${side}_2" "playouts_$side" "$playouts --threads 2" .moves
    [[ -z ${LIBEGO:-} ]] || timed "libego_$side" "$LIBEGO $side $count"
    measure
    row "Playouts on ${side}x$side: a second on one thread; speed-up of two" \
        "\\($count / .playouts_${side}_1.time | digits); \\(.playouts_${side}_1.time / .playouts_${side}_2.time | ratio)"
    [[ -z ${LIBEGO:-} ]] || row "Playouts on ${side}x$side: speed-up over libego" \
        "\\(.libego_$side.time / .playouts_${side}_1.time | ratio)"
done

PYTHONPATH=${build:?}/tools/python "${PYTHON:-/usr/bin/python3}" -B "${here:?}/games.py" \
    "$(size 4096 64)" "${rounds:?}" | jq -c '{games: .}' >>results.jsonl
row 'A Python loop over games of 19x19: million moves a second; share of the rate of playouts' \
    '\(.games | "\(.loop / 1e6 | digits); \(.loop / .playouts | percent)")'

games=$(size 20000 50)
mkdir corpus
go-inputs games "$games" 19 200 corpus
find corpus -name '*.sgf' | sort | sed -n "1,$((games / 10))p" >some.txt
xargs cat <some.txt >some.sgf
planes='planes some.sgf --packed -o fresh.npy'
for threads in 1 2; do
    job "folder_$threads" folder "goban check corpus --summary --threads $threads" .captured
    timed "planes_$threads" "goban $planes --threads $threads"
done
if [[ -n ${GOBAN_1_0:-} ]]; then
    job folder_old folder "$GOBAN_1_0 check corpus --summary" .captured
    timed planes_old "$GOBAN_1_0 $planes"
fi
sync
measure
row "Checking a folder of $games games, speed-up of two threads" '\(.folder_1.time / .folder_2.time | ratio)'
row 'Packed planes: million records a second on one thread; speed-up of two' \
    "\\($((games * 20)) / .planes_1.time / 1e6 | digits); \\(.planes_1.time / .planes_2.time | ratio)"
[[ -z ${GOBAN_1_0:-} ]] || row 'Speed-up over release 1.0 on one thread: checking a folder; packed planes' \
    '\(.folder_old.time / .folder_1.time | ratio); \(.planes_old.time / .planes_1.time | ratio)'
