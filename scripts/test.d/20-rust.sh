# shellcheck shell=bash
# The library, the planner and the command line, with their documentation's examples.
cargo test --locked --all-features
