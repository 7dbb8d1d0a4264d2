# shellcheck shell=bash
# TLS: the provider in OpenSSL 3.0, 3.5 and 4.0, with its installer, its keys and their files, and
# fleetkem-rustls. They meet each other, Go and OpenSSL's own groups on loopback.
# shellcheck source=crates/fleetkem-provider/tools.sh
source crates/fleetkem-provider/tools.sh
need_command valgrind valgrind
need_command nm binutils
need_go

build_provider
# The command, and fleetkem-rustls's examples.
test_build >/dev/null
examples=$(front_ends_build)/examples
compile_for_openssl tests/process.c process
compile_for_openssl tests/async.c async
compile_for_openssl tests/quic.c quic -I"$OPENSSL_3_5/include" -L"$OPENSSL_3_5/lib"
compile_for_openssl benches/handshakes.c handshakes
go_peer=$PROVIDER_CRATE/tests/go_peer.go
[ -z "$(gofmt -l "$go_peer")" ] || die "$go_peer needs gofmt"
CGO_ENABLED=0 go build -o "$PROVIDER_BUILD/go_peer" "$go_peer"
provider_pytest --ignore test_nginx.py

say "the manual's installation from a clone, on a copy of the system's configuration"
cp /etc/ssl/openssl.cnf "$WORK"
export OPENSSL_CONF=$WORK/openssl.cnf
unset OPENSSL_MODULES
example docs/tls.md sh 1 | sed "s|scripts/install-provider|& --modules '$WORK/modules'|" >"$WORK/install"
bash -euo pipefail "$WORK/install" | grep -A4 fleetkem

say "its installation for one user, whose key files come below"
scripts/install-provider --remove
cmp /etc/ssl/openssl.cnf "$OPENSSL_CONF"
# shellcheck source=/dev/null
source <(example docs/tls.md sh 2 | sed "s|\$HOME|$WORK|g")
[[ $OPENSSL_CONF == "$WORK"/.config/* ]] || die "the manual's commands did not set OPENSSL_CONF"

say "its rustls programs, as they have been built, and its key files"
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
cd "$WORK" || exit
{
  example docs/tls.md sh 3 | sed -E "s|^cargo run.* (\w+) -- |$examples/\1 |; s|4433|$port|" |
    sed 's|&$|>listening \& until [ -s listening ]; do sleep 0.1; done|'
  example docs/tls.md sh 4
} | at_a_terminal
grep X25519MLKEM768 "$WORK/terminal"
