# shellcheck shell=bash
# On request, on a quiet x86-64 machine: Welch's t-test on running times, for two minutes.
cd checks/timing || exit
cargo run --quiet --locked --release --features keyfile -- statistics
