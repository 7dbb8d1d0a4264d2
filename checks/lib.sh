# shellcheck shell=bash
# What every check has. scripts/test starts each at the root of the checkout, with an empty folder
# of its own in $WORK.
# shellcheck source=scripts/lib.sh
source scripts/lib.sh

# not_run WHAT WHY: for the summary of scripts/test.
not_run() { printf 'NOT RUN: %s: %s\n' "$1" "$2" >&2; }

# Cargo compiles the library again for each other choice of crates, as that changes the features of
# its dependencies. The next four functions let the checks share builds.

# Prints the folder of the command and the library, as `cargo test` builds them.
test_build() (
  cd "$ROOT" || exit
  cargo test --quiet --locked --no-run >&2 && realpath "${CARGO_TARGET_DIR:-target}/debug"
)

# on_every_crate COMMAND OPTION...: runs cargo on all that can share the library with `cargo test`.
# The options must choose a test or an example, which brings in the features of the tests.
on_every_crate() {
  PYO3_NO_PYTHON=1 cargo "$1" --locked --manifest-path "$ROOT/Cargo.toml" --profile test \
    --workspace --exclude=fleetkem-{c,fuzz,timing} "${@:2}"
}

# The C library and the provider are always built together, also by the scripts that install them.
# Each then has a few more features in its dependencies than a user gives it; `packages` has them alone.
cargo() {
  local both=()
  [[ $* != build*--release*-p\ fleetkem-@(c|provider)?(\ *) ]] || both=(-p fleetkem-c -p fleetkem-provider)
  command cargo "$@" "${both[@]}"
}
export -f cargo

# Prints the folder of the other front ends' libraries and examples, in the tests' profile.
front_ends_build() {
  on_every_crate build --quiet --lib --examples >&2 && realpath "${CARGO_TARGET_DIR:-$ROOT/target}/debug"
}

# example_numbers PAGE LANGUAGE: prints the number of each code block of that language in a Markdown page.
example_numbers() { seq "$(grep -cx "\`\`\`$2" "$ROOT/$1")"; }

# example PAGE LANGUAGE N: prints the Nth of those blocks.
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
