# shellcheck shell=bash
# The Rust toolchain for Cortex-M4 and its emulator. Source this after scripts/lib.sh.

# Builds `core` for TARGET from conda-forge's rust-src, once, and prints the sysroot. Only this
# step uses unstable cargo features; what is built against the sysroot is stable Rust.
thumb_sysroot_from_source() {
  local target=$1 version source sysroot libraries
  version=$(rustc -V | cut -d' ' -f2)
  sysroot=$CACHE/sysroot-$version-$target
  libraries=$sysroot/lib/rustlib/$target/lib
  (
    flock 9
    [ ! -e "$sysroot/.complete" ] || exit 0
    source=$(conda_env rust-src "rust-src=$version") || exit 1
    say "building core for $target"
    rm -rf "$sysroot"
    mkdir -p "$sysroot/stub/src" "$libraries"
    cd "$sysroot/stub" || exit 1
    echo '#![no_std]' >src/lib.rs
    printf '[package]\nname = "stub"\nedition = "2024"\n[workspace]\n' >Cargo.toml
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes CARGO_TARGET_DIR=target \
      __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library" \
      cargo build -q --release --target "$target" \
      -Zbuild-std=core -Zbuild-std-features=compiler-builtins-mem >&2 || exit 1
    cp target/"$target"/release/deps/lib{core,compiler_builtins}-*.{rlib,rmeta} "$libraries" || exit 1
    rm -rf "$sysroot/stub"
    touch "$sysroot/.complete"
  ) 9>"$CACHE/sysroot.lock" || die "cannot build core for $target"
  echo "$sysroot"
}

# need_thumb_target TARGET: makes `cargo build --target TARGET` work in this shell. It uses the
# target if installed, else conda-forge's rust-src where there is micromamba, else rustup.
need_thumb_target() {
  local target=$1 variable sysroot
  compgen -G "$(rustc --print target-libdir --target "$target")/libcore-*.rlib" >/dev/null && return
  if command -v micromamba >/dev/null; then
    sysroot=$(thumb_sysroot_from_source "$target") || exit 1
    # Cargo adds this to the flags of .cargo/config.toml.
    variable=CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS
    export "$variable=--sysroot $sysroot"
  else
    command -v rustup >/dev/null || die "rustup or micromamba is needed to install $target"
    say "installing $target with rustup"
    rustup target add "$target" >&2 || die "cannot install $target"
  fi
}

# run_on_qemu MACHINE IMAGE [OPTION...]: runs an ELF image with semihosting, and returns its
# exit status. mps2-an386 has flash at 0; netduinoplus2 has the memory map of an STM32F407.
run_on_qemu() {
  need_command qemu-system-arm qemu-system-arm
  timeout 600 qemu-system-arm -M "$1" -nographic -monitor none -serial none \
    -semihosting-config enable=on,target=native -kernel "$2" "${@:3}" </dev/null
}

# Installs what firmware/model needs, and prints the folder of its Python environment.
firmware_python() {
  need_command cc gcc
  need_command arm-none-eabi-ld binutils-arm-none-eabi
  python_env firmware unicorn==2.1.4 capstone==5.0.6 pyelftools==0.32 pytest==8.4.2 pytest-xdist==3.8.0
}
