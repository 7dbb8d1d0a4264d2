# shellcheck shell=bash
# Welch's t-test on running times, for two minutes. It needs a quiet x86-64 machine.
cd checks/timing || exit
cargo run --quiet --locked --release --features keyfile -- statistics
