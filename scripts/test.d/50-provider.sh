# shellcheck shell=bash
# The OpenSSL provider, in OpenSSL 3.0 and 3.5: its keys and KEMs, and TLS on loopback.
# shellcheck source=scripts/provider.sh
source scripts/provider.sh
need_command valgrind valgrind
need_command nm binutils
# Debian 12's Go is older than X25519MLKEM768.
go list crypto/mlkem >/dev/null 2>&1 || PATH=$(conda_env go 'go-nocgo>=1.25')/bin:$PATH

build_provider
cargo test --quiet --locked --release -p fleetkem-provider
compile_for_openssl tests/process.c
compile_for_openssl benches/handshakes.c
go_peer=$PROVIDER_CRATE/tests/go_peer.go
[ -z "$(gofmt -l "$go_peer")" ] || die "$go_peer needs gofmt"
CGO_ENABLED=0 go build -o "$PROVIDER_BUILD/go_peer" "$go_peer"
provider_pytest --ignore test_nginx.py
