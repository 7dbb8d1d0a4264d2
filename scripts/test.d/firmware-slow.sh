# shellcheck shell=bash
# On request: the firmware's portable back end, a debug build, and more of HQC-3 and HQC-5.
FIRMWARE_TESTS=slow
# shellcheck source=scripts/test.d/60-firmware.sh
source scripts/test.d/60-firmware.sh
