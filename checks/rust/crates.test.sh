# shellcheck shell=bash
# Every crate's own tests, with its documentation's examples. The provider's read OpenSSL's headers.
test_build >/dev/null
need_apt libssl-dev
OPENSSL_3_5=$(openssl_3_5)
OPENSSL_3_5=$OPENSSL_3_5 on_every_crate test
