# shellcheck shell=bash
# The README's test command, and then the tests that it ignores for lack of the vector files.
cargo test --locked
if [ -n "${FLEETKEM_VECTORS:-}" ]; then
  cargo test --locked --tests -- --ignored whole_
else
  not_run "the whole vector files" "FLEETKEM_VECTORS is not set"
fi
