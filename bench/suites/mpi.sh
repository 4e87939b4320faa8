# shellcheck shell=bash
# life-mpi beside life-fast, what its messages cost, and what a checkpoint costs.

launch="${here:?}/../tools/mpi/loopback.sh mpirun -n 2 --oversubscribe --bind-to none --mca pml ob1"
ranks="$launch --mca btl self,vader"
over_tcp="$launch --mca btl self,tcp --mca btl_tcp_if_include lo"
side=$(size 32768 2048) steps=$(size 1000 100)
soup="--random $side -n $steps --summary"
job threads mpi "life-fast $soup --threads 2"
job ranks mpi "$ranks life-mpi $soup --threads 1"
job ranks_tcp mpi "$over_tcp life-mpi $soup --threads 1"
job shallow mpi "$ranks life-mpi $soup --threads 1 --halo 11"
timed ranks_start "$ranks life-mpi --random 64 -n 0 --summary"

# Bands of two rows meet every generation, so that nearly all of the time is messages.
meetings=$(size 20000 100) wide_meetings=$(size 400 4)
timed narrow "$over_tcp life-mpi --random 64x4 -n $meetings --summary"
timed wide "$over_tcp life-mpi --random 2^24x4 -n $wide_meetings --summary --threads 1"

for kind in pbm rle; do
    timed "save_$kind" "life-fast --random $(size 8192 512) -n 0 --checkpoint fresh.$kind --summary"
done
measure

for name in band:"$side" bare:64; do
    $ranks time --format %M --append --output "${name%:*}.txt" \
        life-mpi --random "${name#*:}" -n 200 --threads 1 -o fresh.pbm
    jq -sc --arg name "${name%:*}" '{($name): {mib: (max / 1024)}}' "${name%:*}.txt" >>results.jsonl
done

row "Two ranks on a ${side}x$side grid, rate relative to life-fast" \
    '\(.threads.seconds / .ranks.seconds | percent) (\(.ranks.seconds | ms))'
row 'Update rate of each rank' "\\($side * $side * $steps / 2 / .ranks.seconds | billions)"
row 'Two ranks over TCP, rate relative to life-fast' '\(.threads.seconds / .ranks_tcp.seconds | percent)'
row 'Two ranks with a halo of 11 rows, rate relative to life-fast' '\(.threads.seconds / .shallow.seconds | percent)'
row 'Two ranks, whole-process rate relative to life-fast' '\(.threads.time / .ranks.time | percent)'
row 'Start-up time of an MPI job' '\(.ranks_start.time | ms)'
row "Peak memory of a rank, less MPI's own, relative to the size of its band" \
    "\\((.band.mib - .bare.mib) / ($side * $side / 2 / 8 / 1048576) | percent)"
row 'Latency of a halo exchange over loopback TCP' "\\(.narrow.seconds / $meetings * 1e6 | digits) µs"
row 'Halo bandwidth each way over loopback TCP, stepping included' "\\(2097152 * $wide_meetings / .wide.seconds / 1e9 | digits) GB/s"
row 'Time to checkpoint the headline soup (PBM / RLE)' '\(.save_pbm.time | ms) / \(.save_rle.time | ms)'
