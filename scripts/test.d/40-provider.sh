# shellcheck shell=bash
# TLS: the provider in OpenSSL 3.0 and 3.5, with its keys and their files, and fleetkem-rustls. They
# meet each other, Go and OpenSSL's own groups on loopback.
# shellcheck source=scripts/provider.sh
source scripts/provider.sh
# shellcheck source=scripts/installing.sh
source scripts/installing.sh
need_command valgrind valgrind
need_command nm binutils
need_go

build_provider
# The command, and fleetkem-rustls's examples.
test_build >/dev/null
compile_for_openssl tests/process.c process
compile_for_openssl tests/async.c async
compile_for_openssl benches/handshakes.c handshakes
go_peer=$PROVIDER_CRATE/tests/go_peer.go
[ -z "$(gofmt -l "$go_peer")" ] || die "$go_peer needs gofmt"
CGO_ENABLED=0 go build -o "$PROVIDER_BUILD/go_peer" "$go_peer"
provider_pytest --ignore test_nginx.py

say "the manual's key files, under its certificate"
cd "$WORK" || exit
{ example docs/tls.md sh 2 | grep -v '^cargo run' && example docs/tls.md sh 3; } |
  OPENSSL_CONF=$PROVIDER_CRATE/config/openssl-3.0.cnf at_a_terminal
