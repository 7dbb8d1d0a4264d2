# shellcheck shell=bash
# On request: the library's tests for AArch64 under qemu-user, with the kernels' range assertions. Those
# that flip every byte or bit of a ciphertext are too slow there, and are left out.
# shellcheck source=arm/tools.sh
source arm/tools.sh

QEMU_CPU=max cargo test --locked --no-fail-fast -p fleetkem --all-features --lib --tests \
  -- --skip a_flip_in_any_byte --skip lattice_flip
