# shellcheck shell=bash
# Reading and writing a matrix file, against copying it.

side=$(size 8192 1024)
life-fast --random "${side}x$side" -n 0 -o big.txt
life-fast --input big.txt -n 0 -o converted.txt
cmp big.txt converted.txt || die 'the matrix did not survive reading and writing'
sync

# Each writes a new file. Replacing one makes ext4 start on the disk, which would then be timed.
timed dd 'dd if=big.txt of=fresh.txt bs=1M status=none'
timed convert 'life-fast --input big.txt -n 0 -o fresh.txt'
measure
peak convert_memory life-fast --input big.txt -n 0 -o converted.txt

title="Reading and writing a $((side * side / 524288)) MiB matrix"
row "$title, time relative to dd" '\(.convert.time / .dd.time | ratio) (\(.convert.time | ms))'
row "$title, peak memory" '\(.convert_memory.mib | round) MiB'
