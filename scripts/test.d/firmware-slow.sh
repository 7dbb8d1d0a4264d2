# shellcheck shell=bash
# On request: the firmware's tests on the portable back end, and the traces of HQC-3 and HQC-5.
FIRMWARE_TESTS=slow
# shellcheck source=scripts/test.d/60-firmware.sh
source scripts/test.d/60-firmware.sh
