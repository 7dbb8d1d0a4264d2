# shellcheck shell=bash
# Running programs on an emulated Ice Lake. Neither Valgrind nor QEMU has AVX-512, and Bochs does.
# Source this after scripts/lib.sh.

# Prints the path of a Linux kernel. Its package is only unpacked, as installing it would boot it.
guest_kernel() {
  local folder=$CACHE/guest-kernel package
  if [ ! -e "$folder/vmlinuz" ]; then
    say "unpacking Debian's cloud kernel"
    mkdir -p "$folder"
    package=$(apt-cache depends linux-image-cloud-amd64 | sed -n 's/ *Depends: //p')
    (cd "$folder" && apt-get -qq download "$package" && dpkg-deb -x ./*.deb tree &&
      mv tree/boot/vmlinuz-* vmlinuz && rm -r tree ./*.deb) >&2 ||
      die "cannot fetch a kernel: run apt-get update first"
  fi
  echo "$folder/vmlinuz"
}

# on_ice_lake SCRIPT FILE...: boots Linux with those files in its current folder, runs the shell
# script, and prints what that prints. It fails if the script does.
on_ice_lake() (
  need_apt bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage cpio busybox-static
  kernel=$(guest_kernel) || exit
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  mkdir -p "$folder"/{iso/isolinux,tree/{bin,dev,files,proc}}
  cp /bin/busybox "$folder/tree/bin"
  cp "${@:2}" "$folder/tree/files"
  { ldd "${@:2}" 2>/dev/null || true; } | grep -oP '/\S+(?= \(0x)' | sort -u |
    xargs cp --parents --dereference -t "$folder/tree"
  cd "$folder" || exit
  echo "$1" >tree/script
  cat >tree/init <<'END'
#!/bin/busybox sh
/bin/busybox --install -s /bin
export PATH=/bin
mount -t proc proc /proc
mount -t devtmpfs dev /dev
cd /files
echo BEGIN
sh -e /script 2>&1
echo "END $?"
# This waits for the serial line to drain.
stty sane
poweroff -f
END
  chmod +x tree/init
  (cd tree && find . | cpio --quiet -o -H newc) >iso/initrd
  cp "$kernel" /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 iso/isolinux
  # A panic ends the emulator, by a triple fault. Linux cannot use the cleared features there.
  echo "default vmlinuz initrd=/initrd console=ttyS0,115200 quiet panic=-1 reboot=t" \
    "mitigations=off cryptomgr.notests clearcpuid=xsaves,xsavec,fsrm,pku" >iso/isolinux/isolinux.cfg
  genisoimage -quiet -o boot.iso -b isolinux/isolinux.bin -no-emul-boot -boot-load-size 4 \
    -boot-info-table iso
  cat >bochsrc <<'END'
cpu: model=corei7_icelake_u, ips=200000000, reset_on_triple_fault=0
panic: action=fatal
megs: 512
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
log: log
END
  # This build starts in its debugger, needs a terminal, and always exits with 1.
  echo c >commands
  TERM=vt100 script -qc "timeout 3600 bochs -q -f bochsrc -rc commands" /dev/null </dev/null >screen 2>&1 || true
  tr -d '\r' <serial | sed -n '/^BEGIN$/,/^END /p' >printed
  sed '1d; /^END /d' printed
  grep -qx 'END 0' printed || die "the emulated run failed: $(tail -n 5 serial log)"
)
