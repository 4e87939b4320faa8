# shellcheck shell=bash
# One soup through the reference, Golly, the plain loop and us, each on one thread.

side=$(size 2048 256)
steps=$(size 200 50)
soup="--random ${side}x$side -n $steps --threads 1 --summary"
life-fast --random "${side}x$side" -n 0 -o soup.rle

job reference peers "life-fast $soup --kernel reference"
# bgolly's last line is "generation: population", with commas in both.
job bgolly peers "bgolly -m $steps -i $steps soup.rle 2>&1 | tail -n 1 | tr -d , | cut -d ' ' -f 2" .
job plain_peer peers "OMP_NUM_THREADS=1 plain-loop $side $side $steps"
job ours peers "life-fast $soup"
measure

title="${side}x$side soup for $steps generations"
row "$title: life-fast" '\(.ours.time | ms)'
row "$title: the plain loop" '\(.plain_peer.time | ms), \(.plain_peer.time / .ours.time | ratio) as long'
row "$title: bgolly" '\(.bgolly.time | ms), \(.bgolly.time / .ours.time | ratio) as long'
row "$title: the naive reference" '\(.reference.time | ms), \(.reference.time / .ours.time | ratio) as long'
