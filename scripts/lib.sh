# shellcheck shell=bash
# What the scripts share: locations, messages, and installing tools that are missing.
# Messages go to standard error, so that `--json` output stays clean.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Tools live outside the checkout, where cargo does not take them for workspace members.
CACHE=${FLEETKEM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fleetkem}
export ROOT CACHE
mkdir -p "$CACHE"

say() { printf '== %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }

# need_apt PACKAGE...: installs the Debian packages that are missing.
need_apt() {
  command -v dpkg-query >/dev/null || die "no apt here: install the equivalents of: $*"
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "installing ${missing[*]}"
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0 -o DPkg::Lock::Timeout=600)
  flock "$CACHE/apt.lock" "${apt[@]}" update >&2
  flock "$CACHE/apt.lock" "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_command COMMAND PACKAGE: installs the Debian package unless the command exists.
need_command() { command -v "$1" >/dev/null || need_apt "$2"; }

# Prints the folder for an environment of this name and content: a changed pin gets a new one.
environment_dir() { echo "$CACHE/$1-$(printf '%s\n' "$@" | cksum | cut -d' ' -f1)"; }

# installed FOLDER COMMAND...: runs the command that fills the folder, unless that has been done, and
# prints the folder. Parts that run at once wait for one another.
installed() (
  exec 9>"$1.lock"
  flock 9
  if [ ! -e "$1/.complete" ]; then
    rm -rf "$1"
    "${@:2}" >&2 || die "cannot install $1"
    touch "$1/.complete"
  fi
  echo "$1"
)

from_pypi() {
  say "installing ${*:2} from PyPI"
  python3 -c 'import ensurepip' 2>/dev/null || need_apt python3-venv
  python3 -m venv "$1" && "$1/bin/pip" install -q --disable-pip-version-check "${@:2}"
}

from_conda_forge() {
  command -v micromamba >/dev/null || die "micromamba is needed to install ${*:2} from conda-forge"
  say "installing ${*:2} from conda-forge"
  flock "$CACHE/conda.lock" micromamba create -q -y -p "$1" -c conda-forge "${@:2}"
}

# python_env NAME REQUIREMENT...: prints the folder of a virtual environment with those packages.
python_env() { installed "$(environment_dir "$@")" from_pypi "$(environment_dir "$@")" "${@:2}"; }

# conda_env NAME SPEC...: prints the prefix of an environment with those conda-forge packages.
conda_env() { installed "$(environment_dir "$@")" from_conda_forge "$(environment_dir "$@")" "${@:2}"; }

# Prints the prefix of OpenSSL 3.5, the first series with ML-KEM.
openssl_3_5() { conda_env openssl openssl=3.5; }

# Prints the prefix of age 1.3, the first series with post-quantum keys.
age_1_3() { conda_env age age=1.3; }

from_go() { need_go && GOBIN=$1/bin CGO_ENABLED=0 go install "$2"; }

# Prints the prefix of age 1.4.
age_1_4() { installed "$CACHE/age-1.4" from_go "$CACHE/age-1.4" filippo.io/age/cmd/...@v1.4.0; }

# Prints the folder of a virtual environment with ruff and mypy.
python_linters() { python_env linters ruff==0.17.8 mypy==2.5.0; }

# Puts on the path a Go with crypto/hpke and the groups with NIST's curves, which came in 1.26.
need_go() { go list crypto/hpke >/dev/null 2>&1 || PATH=$(conda_env go 'go-nocgo>=1.26')/bin:$PATH; }

from_crates_io() {
  say "installing $2 from crates.io"
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --locked --root "$1" "$2"
}

# need_cargo_tool NAME VERSION: puts a program from crates.io on the path. These tools do little work
# themselves, so they are not optimised.
need_cargo_tool() {
  local prefix
  prefix=$(installed "$CACHE/$1-$2" from_crates_io "$CACHE/$1-$2" "$1@$2") || exit
  PATH=$prefix/bin:$PATH
}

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
