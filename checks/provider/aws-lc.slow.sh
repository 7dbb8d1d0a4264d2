# shellcheck shell=bash
# fleetkem-rustls against rustls's own groups. AWS-LC takes minutes to compile.
need_command openssl openssl
need_command cc gcc
IDENTITY=$(mktemp)
trap 'rm -f "$IDENTITY"' EXIT
lab/bench/identity "$IDENTITY"

# The settings of `scripts/bench -s rustls`, whose build this shares.
export IDENTITY RUSTFLAGS='' CFLAGS='-O3 -march=native' AWS_LC_SYS_NO_JITTER_ENTROPY=1
cd lab/bench/peers || exit
cargo test --locked --release --target-dir ../target/default --features rustls --bin rustls
cargo test --locked --release --target-dir ../target/default --features rustls --doc
