# shellcheck shell=bash
# Source this after scripts/lib.sh.

# Installs what checks/firmware/model needs, and prints the folder of its Python environment.
firmware_python() {
  need_command cc gcc
  need_command arm-none-eabi-ld binutils-arm-none-eabi
  python_env firmware unicorn==2.1.4 capstone==5.0.6 pyelftools==0.32 pytest==8.4.2 pytest-xdist==3.8.0
}
