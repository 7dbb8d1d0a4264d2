# shellcheck shell=bash
# Flips every byte of HQC's ciphertexts on every back end.
cargo test --locked --release -p fleetkem --test hqc -- --ignored slow_
