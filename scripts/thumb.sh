# shellcheck shell=bash
# The Rust toolchain for Cortex-M4 and its emulator. Source this after scripts/lib.sh.
# shellcheck source=scripts/targets.sh
source "$ROOT/scripts/targets.sh"

# need_thumb_target TARGET: makes `cargo build --target TARGET` work in this shell.
need_thumb_target() { need_target "$1" core; }

# run_on_qemu MACHINE IMAGE [OPTION...]: runs an ELF image with semihosting, and returns its
# exit status. mps2-an386 has flash at 0; netduinoplus2 has the memory map of an STM32F407.
run_on_qemu() {
  need_command qemu-system-arm qemu-system-arm
  timeout 600 qemu-system-arm -M "$1" -nographic -monitor none -serial none \
    -semihosting-config enable=on,target=native -kernel "$2" "${@:3}" </dev/null
}

# Installs what firmware/model needs, and prints the folder of its Python environment.
firmware_python() {
  need_command cc gcc
  need_command arm-none-eabi-ld binutils-arm-none-eabi
  python_env firmware unicorn==2.1.4 capstone==5.0.6 pyelftools==0.32 pytest==8.4.2 pytest-xdist==3.8.0
}
