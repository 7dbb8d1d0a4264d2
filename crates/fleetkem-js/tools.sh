# shellcheck shell=bash
# What the package's scripts share. Source this after scripts/lib.sh.

JS=$ROOT/crates/fleetkem-js
WASM=wasm32-unknown-unknown
export JS CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target}

from_npm() {
  say "installing ${*:2} from npm"
  need_command npm npm
  mkdir -p "$1"
  npm install --prefix "$1" --silent --no-audit --no-fund --no-package-lock --ignore-scripts "${@:2}"
}

# npm_env NAME PACKAGE...: prints a node_modules folder with those packages.
npm_env() {
  local folder
  folder=$(installed "$(environment_dir "$@")" from_npm "$(environment_dir "$@")" "${@:2}") || exit
  echo "$folder/node_modules"
}

js_build_tools() { npm_env js-build typescript@7.1.2 esbuild@0.28.2; }
js_test_tools() { npm_env js-tests oxlint@1.100.0 prettier@3.10.3 @noble/post-quantum@0.8.0; }

# need_simd128 std|test: makes `cargo build --target $WASM` work in this shell, with vectors.
need_simd128() {
  need_target $WASM "$1"
  export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS+=" -Ctarget-feature=+simd128"
}

# Prints the newest Node that is tested, which has ML-KEM built in.
newest_node() {
  local prefix
  prefix=$(conda_env node nodejs=26) || exit
  echo "$prefix/bin/node"
}

# pack_tarball FOLDER DESTINATION: packs a built package, and prints the tarball.
pack_tarball() { echo "$2/$(npm pack --silent --pack-destination "$2" "$1")"; }
