# shellcheck shell=bash
# On request: cargo-semver-checks, which fails if the library's public Rust API would break a program
# written against the release. Building the tool takes some minutes the first time.
# shellcheck source=scripts/cargo-tool.sh
source scripts/cargo-tool.sh
need_cargo_tool cargo-semver-checks 0.51.0

# Every feature of the release but `internals`, then none. It checks as for a minor version of a
# stable crate, where additions are allowed.
check=(cargo semver-checks --package fleetkem --baseline-rev bd0e678 --release-type minor)
"${check[@]}" --default-features --features kem-0_3,rand_core-0_10
"${check[@]}" --only-explicit-features
