# shellcheck shell=bash
# What every check has. scripts/test starts each at the root of the checkout, with an empty folder
# of its own in $WORK.
# shellcheck source=scripts/lib.sh
source scripts/lib.sh

# not_run WHAT WHY: for the summary of scripts/test.
not_run() { printf 'NOT RUN: %s: %s\n' "$1" "$2" >&2; }

# on_every_crate COMMAND OPTION...: runs cargo. It would compile all again for each other choice of
# crates, and PyO3 for each path that it seeks Python on, so the checks share this.
on_every_crate() {
  PYO3_NO_PYTHON=1 cargo "$1" --locked --workspace --exclude=fleetkem-{fuzz,timing} --all-features "${@:2}"
}

# Builds every crate with its tests, and prints the folder of the programs and libraries.
test_build() (
  cd "$ROOT" || exit
  on_every_crate build --quiet --profile test --lib --bins --tests --examples >&2 &&
    realpath "${CARGO_TARGET_DIR:-target}/debug"
)

# example PAGE LANGUAGE N: prints the Nth code block of that language in a Markdown page.
example() {
  awk -v fence="\`\`\`$2" -v wanted="$3" '
    /^```$/ { inside = 0 }
    inside { print; found = 1 }
    $0 == fence && ++seen == wanted { inside = 1 }
    END { exit !found }' "$ROOT/$1" || die "$1 has no $2 block number $3"
}

# Runs the shell commands on standard input at a terminal, where every question gets one answer.
at_a_terminal() {
  cat >"$WORK/commands"
  timeout 120 script --quiet --return --echo never --command "bash -euo pipefail '$WORK/commands'" /dev/null \
    < <(while sleep 0.2; do echo 'pass words'; done) >"$WORK/terminal" || die "$(cat "$WORK/terminal")"
}
