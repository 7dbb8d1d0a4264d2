# shellcheck shell=bash
# On request: the library's tests, built for 64-bit Arm by the oldest supported Rust and run under
# qemu-user. The tests that flip every byte or bit of a ciphertext are too slow there, and are left out.
need_apt gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_command qemu-aarch64 qemu-user
rust=$(conda_env rust-aarch64 rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0)

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
RUSTC=$rust/bin/rustc "$rust/bin/cargo" test --locked --no-fail-fast -p fleetkem --all-features \
  --lib --tests --target aarch64-unknown-linux-gnu --target-dir target/aarch64 \
  -- --skip a_flip_in_any_byte --skip lattice_flip
