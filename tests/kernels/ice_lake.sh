#!/usr/bin/env bash
# Runs a program on an emulated Ice Lake, and prints its output. qemu and valgrind have no AVX-512,
# so this boots Linux in Bochs, with nothing on its disk but the program and its libraries.
#
# Usage: tests/kernels/ice_lake.sh LINUX PROGRAM [ARGUMENT...]
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/root/{bin,proc} "$work/disc"
cp "$1" "$work/disc/linux"
cp "$2" "$work/root/bin/program"
cp "$(command -v busybox)" "$work/root/bin/busybox"
shift 2
cd "$work"

ldd root/bin/* | grep -o ' /[^ ]*\|^\s/[^ ]*' | sort -u | xargs cp --parents -L -t root
# The pause lets the serial port drain.
cat >root/init <<END
#!/bin/busybox sh
/bin/busybox mount -t proc proc /proc
OMP_WAIT_POLICY=passive /bin/program ${*@Q}
echo "exit status \$?"
/bin/busybox sleep 1
/bin/busybox poweroff -f
END
chmod +x root/init
(cd root && find . | busybox cpio -o -H newc 2>/dev/null) >disc/initrd

# The features that are turned off are ones that Bochs 2.7 does not describe as Linux expects.
echo 'default /linux initrd=/initrd console=ttyS0 loglevel=1 mitigations=off nokaslr' \
    'noxsaves clearcpuid=xsaves,xsavec,pku,fsrm' >disc/isolinux.cfg
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc
xorriso -no_rc -report_about SORRY -as mkisofs -o disc.iso -b isolinux.bin -no-emul-boot \
    -boot-load-size 4 -boot-info-table disc 2>/dev/null

cat >bochsrc <<END
megs: 512
cpu: model=corei7_icelake_u, ips=200000000, reset_on_triple_fault=0
romimage: file=/usr/share/bochs/BIOS-bochs-latest
vgaromimage: file=/usr/share/vgabios/vgabios.bin
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial.txt
display_library: term
sound: driver=dummy
speaker: enabled=0
log: bochs.log
END
# Debian's Bochs starts in its debugger, and wants a terminal.
printf 'continue\nquit\n' >commands
TERM=xterm script -qc 'timeout --foreground -s KILL 1800 bochs -q -f bochsrc -rc commands' /dev/null \
    </dev/null >/dev/null

tr -d '\r' <serial.txt | grep -v 'Power down'
grep -q '^exit status 0' serial.txt
