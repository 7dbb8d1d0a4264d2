# shellcheck shell=bash
# Running programs on an emulated Ice Lake. Neither Valgrind nor QEMU has AVX-512, and Bochs does.
# Bochs 3.0 gets vpexpandb and vpexpandw wrong under a mask with gaps, and vpcompressb and vpcompressw
# write nothing under a full mask. The kernels do without the first, and compress into the source.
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

# unpack_bochs FOLDER: fills it with Debian 13's Bochs 3.0 and the libraries that it loads. Debian 12
# has 2.7, which gets GFNI and IFMA wrong. Apt works on a state of its own, in which nothing is
# installed, so the system is left as it is.
unpack_bochs() {
  say "unpacking Bochs from Debian 13"
  local state=$1/apt mirror package
  # shellcheck disable=SC2016 # Apt expands it.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [ -n "$mirror" ] || die "apt knows no mirror of Debian: run apt-get update first"
  mkdir -p "$state"/{archives/partial,lists/partial,none}
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$state/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/none"
    -o Dir::State="$state" -o Dir::State::Status="$state/status" -o Dir::Cache="$state"
    -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update &&
    "${apt[@]}" install -y --download-only --no-install-recommends bochs bochs-term bochsbios vgabios || return
  for package in "$state"/archives/{bochs,vgabios,lib,zlib}*.deb; do
    dpkg-deb -x "$package" "$1" || return
  done
  rm -r "$state"
}

# on_ice_lake SCRIPT FILE...: boots Linux with those files in its current folder, runs the shell
# script, and prints what that prints. It fails if the script does. The CPU lacks the extension that
# WITHOUT names, if that is set.
on_ice_lake() (
  need_apt isolinux syslinux-common genisoimage cpio busybox-static
  bochs=$(installed "$CACHE/bochs-3.0" unpack_bochs "$CACHE/bochs-3.0") || exit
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
  cat >bochsrc <<END
romimage: file=$bochs/usr/share/bochs/BIOS-bochs-latest
vgaromimage: file=$bochs/usr/share/bochs/VGABIOS-lgpl-latest
cpu: model=corei7_icelake_u, ips=200000000, reset_on_triple_fault=0${WITHOUT:+, exclude_features=$WITHOUT}
panic: action=fatal
megs: 512
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
log: log
END
  # It runs by its own loader and C library. It needs a terminal, and its exit status says nothing.
  libraries=$bochs/usr/lib/x86_64-linux-gnu
  printf -v command '%q ' timeout 3600 "$libraries/ld-linux-x86-64.so.2" \
    --library-path "$libraries:$libraries/pulseaudio" "$bochs/usr/bin/bochs-bin" -q -f bochsrc
  LTDL_LIBRARY_PATH=$libraries/bochs/plugins TERM=vt100 SHELL=$BASH \
    script -qc "$command" /dev/null </dev/null >screen 2>&1 || true
  touch serial
  tr -d '\r' <serial | sed -n '/^BEGIN$/,/^END /p' >printed
  sed '1d; /^END /d' printed
  grep -qx 'END 0' printed || die "the emulated run failed: $(tail -n 5 serial log screen)"
)
