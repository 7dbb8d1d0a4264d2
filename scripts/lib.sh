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
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  flock "$CACHE/apt.lock" "${apt[@]}" update >&2
  flock "$CACHE/apt.lock" "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# need_command COMMAND PACKAGE: installs the Debian package unless the command exists.
need_command() { command -v "$1" >/dev/null || need_apt "$2"; }

# Prints the folder for an environment of this name and content: a changed pin gets a new one.
environment_dir() { echo "$CACHE/$1-$(printf '%s\n' "$@" | cksum | cut -d' ' -f1)"; }

# python_env NAME REQUIREMENT...: prints the folder of a virtual environment with those packages.
python_env() {
  local dir
  dir=$(environment_dir "$@")
  shift
  if [ ! -e "$dir/.complete" ]; then
    say "installing $* from PyPI"
    python3 -c 'import ensurepip' 2>/dev/null || need_apt python3-venv
    python3 -m venv --clear "$dir" >&2 || die "cannot create $dir"
    "$dir/bin/pip" install -q --disable-pip-version-check "$@" >&2 || die "cannot install $*"
    touch "$dir/.complete"
  fi
  echo "$dir"
}

# conda_env NAME SPEC...: prints the prefix of an environment with those conda-forge packages.
conda_env() {
  local dir
  dir=$(environment_dir "$@")
  shift
  if [ ! -e "$dir/.complete" ]; then
    command -v micromamba >/dev/null || die "micromamba is needed to install $* from conda-forge"
    say "installing $* from conda-forge"
    rm -rf "$dir"
    micromamba create -q -y -p "$dir" -c conda-forge "$@" >&2 || die "cannot install $*"
    touch "$dir/.complete"
  fi
  echo "$dir"
}

# Prints the prefix of OpenSSL 3.5, the first series with ML-KEM.
openssl_3_5() { conda_env openssl openssl=3.5; }

# Prints the prefix of age 1.3, the first series with post-quantum keys.
age_1_3() { conda_env age age=1.3; }

# Prints the folder of a virtual environment with ruff and mypy.
python_linters() { python_env linters ruff==0.17.8 mypy==2.5.0; }
