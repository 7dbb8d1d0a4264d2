# shellcheck shell=bash
# Building the OpenSSL provider and the programs that exercise it. Source it after lib.sh.

PROVIDER_CRATE=$ROOT/crates/fleetkem-provider
PROVIDER_BUILD=${CARGO_TARGET_DIR:-$ROOT/target}/provider

# Builds the provider, and exports where OpenSSL finds it and where OpenSSL 3.5 is.
build_provider() {
  need_apt openssl libssl-dev
  need_command cc gcc
  OPENSSL_3_5=$(openssl_3_5)
  (cd "$ROOT" && cargo build --quiet --locked --release -p fleetkem-provider)
  install -D -m 644 "$PROVIDER_BUILD/../release/libfleetkem_provider.so" "$PROVIDER_BUILD/fleetkem.so"
  OPENSSL_MODULES=$(realpath "$PROVIDER_BUILD")
  export OPENSSL_MODULES OPENSSL_3_5
}

# compile_for_openssl SOURCE PROGRAM [OPTION...]: makes a program beside the provider. It runs on
# the system's OpenSSL, or on 3.5 when LD_LIBRARY_PATH says so. Lazy binding would save vector
# registers, and the secrets in them, on the stack.
compile_for_openssl() {
  cc -std=gnu11 -O2 -Wall -Wextra -Werror -pthread -rdynamic -Wl,-z,now "$PROVIDER_CRATE/$1" \
    -o "$PROVIDER_BUILD/$2" "${@:3}" -lssl -lcrypto
}

# provider_pytest ARGUMENT...: runs pytest on the provider's tests.
provider_pytest() {
  local python
  OPENSSL_4_0=$(conda_env openssl openssl=4.0)
  export OPENSSL_4_0
  python=$(python_env provider-tests pytest==9.2.0 cryptography==51.0.1)
  (cd "$PROVIDER_CRATE/tests" && "$python/bin/pytest" -q -p no:cacheprovider "$@")
}
