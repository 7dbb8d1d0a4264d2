# shellcheck shell=bash
# On request: the firmware's portable back end, a debug build, the rest of the traces, and the C
# library for a Cortex-M33.
# shellcheck source=scripts/installing.sh
source scripts/installing.sh
scripts/install-c --prefix "$WORK/m33" --target thumbv8m.main-none-eabihf --dsp --algorithms HQC-1-v5.1
symbols=$(arm-none-eabi-nm "$WORK/m33/lib/libfleetkem.a")
[[ $symbols = *cortex_m4*rotate_add* ]] || die "--dsp did not bring the assembly"

FIRMWARE_TESTS=slow
# shellcheck source=scripts/test.d/60-firmware.sh
source scripts/test.d/60-firmware.sh
