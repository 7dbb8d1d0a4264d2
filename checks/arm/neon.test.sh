# shellcheck shell=bash
# The NEON back end under qemu-user: kernels, known answers, traces, leftovers, DIT, BTI and unwinding.
# On QEMU's `max` the tests also take each extension away in turn; a Neoverse N1 really has neither
# SHA-3 nor DIT.
# shellcheck source=lab/bench/tools.sh
source lab/bench/tools.sh
check_types lab/arm/tools
(cd lab/arm && python3 -B -m tools.keccak --check)

# shellcheck source=lab/arm/tools.sh
source lab/arm/tools.sh
cd checks/timing || exit
cargo clippy --quiet --locked --release -- -D warnings
QEMU_CPU=max cargo test --quiet --locked --release -- --skip={a_flip,every_length,lattice_flip,key_checks::}
QEMU_CPU=neoverse-n1 cargo test --quiet --locked --release --test={kernels,lattice} -- hashes:: known_answers::

program=$CARGO_TARGET_DIR/$CARGO_BUILD_TARGET/release/fleetkem-timing
qemu-aarch64 -cpu max -plugin "$ARM_PLUGIN" "$program" trace
qemu-aarch64 -cpu max "$program" leftovers
qemu-aarch64 -cpu max "$program" contracts
