# shellcheck shell=bash
# The library's tests for AArch64 under qemu-user, with the kernels' range assertions. Those
# that flip every byte or bit of a ciphertext are too slow there, and are left out. Then leftovers and
# stack, in other builds.
# shellcheck source=lab/arm/tools.sh
source lab/arm/tools.sh

QEMU_CPU=max cargo test --locked --no-fail-fast -p fleetkem --all-features --lib --tests \
  -- --skip a_flip_in_any_byte --skip lattice_flip

# The wipes and the stack in the two builds whose frames differ most from the release build's.
cd checks/timing || exit
export QEMU_CPU=max FLEETKEM_ONLY_FASTEST=1 FLEETKEM_ALGORITHMS=ML-KEM-1024,Aigis-enc-2-SM3,HQC-1-v5.1,X-Wing
for build in opt-z:128 dev:512; do
  cargo run --quiet --locked --all-features --profile "${build%:*}" -- leftovers
  cargo run --quiet --locked --all-features --profile "${build%:*}" -- stack "${build#*:}"
done
