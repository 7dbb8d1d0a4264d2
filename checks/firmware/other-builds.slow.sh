# shellcheck shell=bash
# The C library with every algorithm and for a Cortex-M33; the firmware's portable back
# end, a debug build, and the rest of the traces.
# shellcheck source=checks/firmware/c-library.test.sh
source checks/firmware/c-library.test.sh

say "every algorithm gives the host's bytes"
scripts/install-c --prefix "$WORK/all" --target $target
on_board all transcript | diff "$WORK/expected" -
[ "$(sets all | wc -l)" -ge 16 ] || die "symbols no longer name their parameter sets"

need_target thumbv8m.main-none-eabihf core
scripts/install-c --prefix "$WORK/m33" --target thumbv8m.main-none-eabihf --dsp --algorithms hqc_1_v5_1
[[ $(symbols m33) = *cortex_m4*rotate_add* ]] || die "--dsp did not bring the assembly"

say "the examples of docs/cortex-m4.md"
# The targets are there already.
example docs/cortex-m4.md sh 1 | grep -v '^rustup' >"$WORK/commands"
timeout 600 bash -euo pipefail "$WORK/commands" </dev/null >"$WORK/printed"
[ "$(grep -c 'both sides agree' "$WORK/printed")" = 2 ] || die "the example did not run on both cores"
mkdir -p "$WORK/project/Core/Src"
example docs/cortex-m4.md sh 2 | sed "s|PROJECT|$WORK/project|" | bash -euo pipefail
ls "$WORK"/project/{fleetkem/lib/libfleetkem.a,Core/Src/hal_random.c}
cargo new -q --lib --vcs none "$WORK/product"
ln -s "$ROOT" "$WORK/product/fleetkem"
example docs/cortex-m4.md toml 1 >>"$WORK/product/Cargo.toml"
printf '#![no_std]\npub use fleetkem::MlKem768;\n' >"$WORK/product/src/lib.rs"
cargo check -q --release --target $target --manifest-path "$WORK/product/Cargo.toml"

FIRMWARE_TESTS=slow
# shellcheck source=checks/firmware/model.test.sh
source checks/firmware/model.test.sh
