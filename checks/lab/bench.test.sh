# shellcheck shell=bash
# The benchmark's lints, and its checks and report on made-up figures. Nothing is timed.
# shellcheck source=lab/bench/tools.sh
source lab/bench/tools.sh

cd lab/bench || exit
cargo clippy --locked --workspace --all-targets --features peers/lint --ignore-rust-version -- -D warnings
cargo test --locked -p harness --lib
cargo test --locked -p ours --bin products --bin kernels
check_types driver
python -m unittest discover -s tests
