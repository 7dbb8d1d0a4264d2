# shellcheck shell=bash
# On request: the rejection tests with the slow one, which flips every byte of HQC's ciphertexts on
# every back end.
cargo test --locked --release -p fleetkem --test rejection -- --include-ignored
