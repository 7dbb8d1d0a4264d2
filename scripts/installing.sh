# shellcheck shell=bash
# What the tests of installation share. Source this after scripts/lib.sh.

# A folder outside the checkout, removed when the shell ends.
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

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

# example PAGE LANGUAGE N: prints the Nth code block of that language in a Markdown page.
example() {
  awk -v fence="\`\`\`$2" -v wanted="$3" '
    /^```$/ { inside = 0 }
    inside { print; found = 1 }
    $0 == fence && ++seen == wanted { inside = 1 }
    END { exit !found }' "$ROOT/$1" || die "$1 has no $2 block number $3"
}

# Prints the folder of a virtual environment with the Python tests' tools and peers.
python_test_tools() {
  # PQMagic is built from source.
  need_command cmake cmake
  python3 -c 'import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null ||
    need_apt python3-dev
  python_env python-tests maturin==1.16.0 pytest==9.2.0 cryptography==51.0.1 pqmagic==1.0.7 mypy==2.5.0
}
