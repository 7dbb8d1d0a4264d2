# shellcheck shell=bash
# The library compiles for x86-64 targets that have no vector registers.
# shellcheck source=scripts/thumb.sh
source scripts/thumb.sh
for target in x86_64-unknown-none x86_64-unknown-uefi; do
  need_thumb_target $target
  CARGO_PROFILE_DEV_DEBUG=false cargo build -q --locked -p fleetkem --no-default-features --target $target
  echo "$target: compiled"
done
