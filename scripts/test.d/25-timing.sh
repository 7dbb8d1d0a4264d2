# shellcheck shell=bash
# Checks of the compiled code, each of which must also catch a deliberate fault. SECURITY.md says what
# they show.
# shellcheck source=scripts/timing.sh
source scripts/timing.sh
program=$(timing_program release)

constant_time "$program" --each-size
"$program" leftovers
# musl's default for a thread.
"$program" stack 128
cargo clippy --quiet --locked --all-features -- -D warnings
