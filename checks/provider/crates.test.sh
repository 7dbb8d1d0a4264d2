# shellcheck shell=bash
# The Rust tests of the provider and of fleetkem-rustls, which need OpenSSL's headers and a C compiler.
need_apt libssl-dev
need_command cc gcc
OPENSSL_3_5=$(openssl_3_5)
export OPENSSL_3_5
on_every_crate test --exclude=fleetkem-python --lib --test={fips,groups} -- --include-ignored
on_every_crate test --doc -- crates/fleetkem-rustls
