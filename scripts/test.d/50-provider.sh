# shellcheck shell=bash
# TLS: the provider in OpenSSL 3.0 and 3.5, with its keys and their files, and fleetkem-rustls. They
# meet each other, Go and OpenSSL's own groups on loopback.
# shellcheck source=scripts/provider.sh
source scripts/provider.sh
need_command valgrind valgrind
need_command nm binutils
# Go 1.26 brought this package, and the groups with NIST's curves.
go list crypto/hpke >/dev/null 2>&1 || PATH=$(conda_env go 'go-nocgo>=1.26')/bin:$PATH

build_provider
cargo test --quiet --locked --release -p fleetkem-provider
cargo build --quiet --locked --release --bin fleetkem
# Unoptimised, as rustls is slow to compile. This builds the examples too.
CARGO_PROFILE_DEV_DEBUG=0 cargo test --quiet --locked --profile dev -p fleetkem-rustls
compile_for_openssl tests/process.c process
compile_for_openssl tests/async.c async
compile_for_openssl benches/handshakes.c handshakes
go_peer=$PROVIDER_CRATE/tests/go_peer.go
[ -z "$(gofmt -l "$go_peer")" ] || die "$go_peer needs gofmt"
CGO_ENABLED=0 go build -o "$PROVIDER_BUILD/go_peer" "$go_peer"
provider_pytest --ignore test_nginx.py
