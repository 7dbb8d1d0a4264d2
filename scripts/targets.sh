# shellcheck shell=bash
# Rust's own libraries for other targets. Source this after scripts/lib.sh.

# sysroot_from_source TARGET CRATE: builds `core`, `std` or `test` from conda-forge's rust-src, once,
# and prints the sysroot. Only this step uses unstable cargo features; what is built against the
# sysroot is stable Rust.
sysroot_from_source() {
  local target=$1 crate=$2 version source sysroot libraries features=()
  version=$(rustc -V | cut -d' ' -f2)
  sysroot=$CACHE/sysroot-$version-$target
  # With `std`, the C library brings memcpy.
  if [ "$crate" = core ]; then features=(-Zbuild-std-features=compiler-builtins-mem); else sysroot+=-$crate; fi
  libraries=$sysroot/lib/rustlib/$target/lib
  (
    flock 9
    [ ! -e "$sysroot/.complete" ] || exit 0
    source=$(conda_env rust-src "rust-src=$version") || exit 1
    say "building $crate for $target"
    rm -rf "$sysroot"
    mkdir -p "$sysroot/stub/src" "$libraries"
    cd "$sysroot/stub" || exit 1
    echo '#![no_std]' >src/lib.rs
    printf '[package]\nname = "stub"\nedition = "2024"\n[workspace]\n' >Cargo.toml
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes CARGO_TARGET_DIR=target \
      __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library" \
      cargo build -q --release --target "$target" -Zbuild-std="${crate/test/std,test}" "${features[@]}" >&2 || exit 1
    rm target/"$target"/release/deps/libstub-*
    cp target/"$target"/release/deps/lib*.{rlib,rmeta} "$libraries" || exit 1
    rm -rf "$sysroot/stub"
    touch "$sysroot/.complete"
  ) 9>"$sysroot.lock" || die "cannot build $crate for $target"
  echo "$sysroot"
}

# need_target TARGET core|std|test: makes `cargo build --target TARGET` work in this shell. It uses the
# target if installed, else conda-forge's rust-src where there is micromamba, else rustup.
need_target() {
  local target=$1 crate=$2 variable flags
  compgen -G "$(rustc --print target-libdir --target "$target")/lib$crate-*.rlib" >/dev/null && return
  if command -v micromamba >/dev/null; then
    flags="--sysroot $(sysroot_from_source "$target" "$crate")" || exit 1
    # Unlike rustup's, this sysroot has no copy of musl. The linker brings one.
    [[ $target != *-musl ]] || flags+=" -Clink-self-contained=no"
    # Cargo adds this to the flags of .cargo/config.toml.
    variable=CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS
    export "$variable=$flags"
  else
    command -v rustup >/dev/null || die "rustup or micromamba is needed to install $target"
    say "installing $target with rustup"
    rustup target add "$target" >&2 || die "cannot install $target"
  fi
}
