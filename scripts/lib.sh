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
# not_run WHAT WHY: for the summary of scripts/test.
not_run() { printf 'NOT RUN: %s: %s\n' "$1" "$2" >&2; }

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

# Prints the folder of a virtual environment with ruff and mypy.
python_linters() { python_env linters ruff==0.17.8 mypy==2.5.0; }

# Puts on the path a Go with crypto/hpke and the groups with NIST's curves, which came in 1.26.
need_go() { go list crypto/hpke >/dev/null 2>&1 || PATH=$(conda_env go 'go-nocgo>=1.26')/bin:$PATH; }

# on_every_crate COMMAND OPTION...: runs cargo. It would compile all again for each other choice of
# crates, and PyO3 for each path that it seeks Python on, so the test parts share this.
on_every_crate() { PYO3_NO_PYTHON=1 cargo "$1" --locked --workspace --all-features "${@:2}"; }

# Builds every crate with its tests, and prints the folder of the programs and libraries.
test_build() (
  cd "$ROOT" || exit
  on_every_crate build --quiet --profile test --lib --bins --tests --examples >&2 &&
    realpath "${CARGO_TARGET_DIR:-target}/debug"
)
