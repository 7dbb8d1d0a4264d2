# shellcheck shell=bash
# The npm package as it is released, in two Nodes, two browsers and two bundlers, and its sizes. Then
# the library's kernel tests as WebAssembly, on the simd128 and portable back ends.
# shellcheck source=checks/javascript/tools.sh
source checks/javascript/tools.sh
need_command chromium chromium
need_command firefox-esr firefox-esr

"$JS/build" "$WORK/package"
for limit in ml-kem-{512,768,1024}:30000 x-wing:40000; do
  size=$(gzip -9n <"$WORK/package/${limit%:*}.wasm" | wc -c)
  echo "${limit%:*}.wasm: $size bytes, gzipped"
  [ "$size" -le "${limit#*:}" ] || die "that is over ${limit#*:}"
done
! grep -lF -e "$ROOT" -e "$CACHE" -e "${CARGO_HOME:-$HOME/.cargo}" "$WORK"/package/* ||
  die "the package holds a path of this machine"

install_tarball "$(pack_tarball "$WORK/package" "$WORK")"
vite=$(npm_env js-vite vite@8.3.4)/.bin/vite
"$vite" build "$APP/page" --logLevel warn --base ./ --emptyOutDir --outDir "$APP/bundles/vite"
test_in_app node chromium
test_in_app "$(newest_node)" firefox-esr

need_simd128 test
# `proptest` links a generator, which these tests never call. They have large values on the stack.
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS+=' --cfg getrandom_backend="unsupported" -Clink-arg=-zstack-size=8388608'
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node $JS/tests/run-rust-tests.js" \
  cargo test --locked -p fleetkem --target $WASM --test kernels --test hqc
