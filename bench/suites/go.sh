# shellcheck shell=bash
# Groups on a large board, batches of small ones, and replaying records.

side=$(size 8192 512)
boards=$(size 20000 500)
games=$(size 2000 50)
shapes=(spiral comb checkerboard giant)
PATH=$PATH:/usr/games

for shape in random "${shapes[@]}"; do
    go-inputs "$shape" "$side" >"$shape.txt"
    check "go_$shape" "textbook-pass $shape.txt" '[.groups, .liberties]'
    job "go_$shape" "go_$shape" "goban groups $shape.txt --summary --threads 1" '[.groups, .liberties]'
done
timed textbook 'textbook-pass random.txt'
job go_two go_random 'goban groups random.txt --summary --threads 2' '[.groups, .liberties]'
job bulk go_labels "lifebench --workload go-groups --size $side --threads 1 --json" .groups
job bulk_two go_labels "lifebench --workload go-groups --size $side --threads 2 --json" .groups
job opencv go_labels 'opencv-labels random.txt' .groups
has_avx512=false
if lifebench --kernel avx512 --size 1 --no-ceiling >/dev/null 2>&1; then
    has_avx512=true
    job go_avx2 go_random 'goban groups random.txt --summary --threads 1 --kernel avx2' '[.groups, .liberties]'
fi

go-inputs positions "$boards" >positions.txt
job textbook_batch go_batch 'textbook-pass positions.txt' '[.groups, .liberties]'
job batch go_batch "lifebench --workload go-batch --count $boards --threads 1 --json" '[.groups, .liberties]'

mkdir games
go-inputs games "$games" 19 200 games
printf 'loadsgf %s\ncaptures black\ncaptures white\n' games/*.sgf >captures.gtp
check go_replay "gnugo --mode gtp <captures.gtp | awk '\$2 ~ /^[0-9]/ { n += \$2 } END { print n }'" .
grep loadsgf captures.gtp >loads.gtp
timed gnugo 'gnugo --mode gtp <loads.gtp'
job replay go_replay 'goban check games --summary --threads 1' .captured
cat games/*.sgf >collection.sgf
job collection go_replay 'goban check collection.sgf --summary --threads 1' .captured
sync
measure
peak go_memory goban groups random.txt --summary

title="Groups of one ${side}x$side board"
row "$title, whole-process time on one thread" '\(.go_random.time | ms)'
row "$title, speed-up over the textbook pass" '\(.textbook.time / .go_random.time | ratio)'
if $has_avx512; then
    row "$title, speed-up of the AVX2 kernel over the textbook pass" '\(.textbook.time / .go_avx2.time | ratio)'
fi
row "$title, speed-up of two threads over one" '\(.go_random.time / .go_two.time | ratio)'
row "$title, speed-up of two threads over one, without reading the file" '\(.bulk.seconds / .bulk_two.seconds | ratio)'
row "$title, speed-up over OpenCV, without reading the file" '\(.opencv.seconds / .bulk.seconds | ratio)'
for shape in "${shapes[@]}"; do
    row "$title, time for the $shape shape relative to random" "\\(.go_$shape.time / .go_random.time | ratio)"
done
row "$title, peak memory" "\\(.go_memory.mib * 1048576 / $((side * side)) | digits) bytes per point"
row 'Batch of 19x19 positions, speed-up over the textbook pass' \
    "\\(.textbook_batch.seconds / .batch.seconds | ratio) (\\(.batch.seconds * 1e9 / $boards | digits) ns per board)"
row "Checking $games games of 200 moves, one per file, speed-up over GNU Go" \
    "\\(.gnugo.time / .replay.time | ratio) (\\($games * 200 / .replay.time / 1e6 | digits) million moves per second)"
row "Checking $games games of 200 moves, all in one file, speed-up over GNU Go" \
    "\\(.gnugo.time / .collection.time | ratio) (\\($games * 200 / .collection.time / 1e6 | digits) million moves per second)"
