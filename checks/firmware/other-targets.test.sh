# shellcheck shell=bash
# The library without an operating system: it compiles for RISC-V and for x86-64 targets that have no
# vector registers, and for WebAssembly without vectors. `javascript` runs it with them.
compiled=(riscv32imac-unknown-none-elf x86_64-unknown-none x86_64-unknown-uefi)
wasm=wasm32-unknown-unknown
for target in "${compiled[@]}"; do need_target "$target" core; done
need_target $wasm std
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target} CARGO_PROFILE_DEV_DEBUG=false

# A build, because only LLVM notices vector code on a target that cannot have it.
cargo build -q --locked -p fleetkem --no-default-features --features all-families,ring-multiplier "${compiled[@]/#/--target=}"
printf '%s: compiled\n' "${compiled[@]}"

# As a dependent crate gets it: with the default features, and no choice of a source of randomness.
cargo check -q --locked -p fleetkem --target $wasm
echo "$wasm: checked with the default features"
