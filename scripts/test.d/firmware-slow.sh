# shellcheck shell=bash
# On request: the C library with every algorithm and for a Cortex-M33; the firmware's portable back
# end, a debug build, and the rest of the traces.
# shellcheck source=scripts/test.d/55-firmware-c.sh
source scripts/test.d/55-firmware-c.sh

say "every algorithm gives the host's bytes"
scripts/install-c --prefix "$WORK/all" --target $target
on_board all transcript | diff "$WORK/expected" -
[ "$(sets all | wc -l)" -ge 16 ] || die "symbols no longer name their parameter sets"

need_thumb_target thumbv8m.main-none-eabihf
scripts/install-c --prefix "$WORK/m33" --target thumbv8m.main-none-eabihf --dsp --algorithms HQC-1-v5.1
[[ $(symbols m33) = *cortex_m4*rotate_add* ]] || die "--dsp did not bring the assembly"

FIRMWARE_TESTS=slow
# shellcheck source=scripts/test.d/20-firmware.sh
source scripts/test.d/20-firmware.sh
