# shellcheck shell=bash
# What the checks of packages share. Source this after checks/lib.sh.

# Prints the folder of a new git repository with the working tree's files, committed or not.
snapshot_repository() {
  local repository=$WORK/repository
  git init -q "$repository"
  git -C "$ROOT" ls-files -z --cached --others --exclude-standard |
    tar -C "$ROOT" --null --ignore-failed-read -T - -c | tar -C "$repository" -x
  git -C "$repository" add --force .
  git -C "$repository" -c user.name=test -c user.email=test@example.invalid \
    commit -q --no-gpg-sign --no-verify -m snapshot
  echo "$repository"
}

# use_command FOLDER: runs the README's commands in a new folder, with the command that is in FOLDER.
use_command() (
  PATH=$(realpath "$1"):$PATH
  cd "$(mktemp -dp "$WORK")" || exit
  cp "$ROOT/README.md" .
  example README.md sh 1 | grep ^fleetkem | bash -euo pipefail
  cmp README.md opened.md
)

# use_c_library PREFIX: runs the manual's programs on the library there.
use_c_library() (
  need_command pkg-config pkg-config
  local prefix flags
  prefix=$(realpath "$1")
  read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs fleetkem)
  cd "$(mktemp -dp "$WORK")" || exit
  for number in $(example_numbers docs/c.md c); do
    example docs/c.md c "$number" >example.c
    cc example.c "${flags[@]}" -Wl,-rpath,"$prefix/lib" -o example
    ./example
  done
)

# use_npm_package TARBALL_OR_URL: installs it in a new project, and runs the manual's programs.
use_npm_package() (
  cd "$(mktemp -dp "$WORK")" || exit
  echo '{ "type": "module" }' >package.json
  npm install --no-audit --no-fund "$1"
  for number in $(example_numbers docs/javascript.md js); do example docs/javascript.md js "$number"; done >example.js
  node example.js
  grep -qF "\"version\": \"$(sed -n 's/^version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")\"" node_modules/fleetkem/package.json
)
