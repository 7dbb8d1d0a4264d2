# shellcheck shell=bash
# On request: the firmware's portable back end, a debug build, and the rest of the traces.
FIRMWARE_TESTS=slow
# shellcheck source=scripts/test.d/60-firmware.sh
source scripts/test.d/60-firmware.sh
