# shellcheck shell=bash
# Makes cargo build for AArch64 Linux and run the result under qemu-user, with QEMU_CPU as the core.
# Source this after scripts/lib.sh. The compiler is the oldest Rust that the project supports.
need_apt gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_command qemu-aarch64 qemu-user
need_command cc gcc
PATH=$(conda_env rust-aarch64 rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0)/bin:$PATH

export CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu CARGO_TARGET_DIR=$ROOT/target/arm
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu ARM_PLUGIN=$CARGO_TARGET_DIR/plugin.so

# The v0 mangling tells plugin.c which kernel a function is.
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS=-Csymbol-mangling-version=v0

mkdir -p "$CARGO_TARGET_DIR"
cc -O2 -Wall -Werror -shared -fPIC "$ROOT/lab/arm/plugin.c" -o "$ARM_PLUGIN"
