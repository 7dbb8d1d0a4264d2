# shellcheck shell=bash
# The Cortex-M4 build: known answers on QEMU; kernels, traces and budgets on Unicorn.
# shellcheck source=checks/firmware/tools.sh
source checks/firmware/tools.sh
need_target thumbv7em-none-eabihf core
need_target thumbv7em-none-eabi core
need_target thumbv8m.main-none-eabihf core
need_command qemu-system-arm qemu-system-arm
python=$(firmware_python)/bin/python
linters=$(python_linters)

cd examples/firmware || exit
# In the release profile, the build scripts and macros are compiled once for this and the tests.
cargo clippy -q --locked --release --workspace -- -D warnings
# The tests would wait for these builds one after the other.
cargo build -q --locked -p probe --profile small --target thumbv7em-none-eabi &
cargo build -q --locked -p probe --release
wait $!
cd "$ROOT/checks/firmware" || exit
"$linters/bin/mypy" --strict --python-executable "$python" model
"$python" -m pytest -q -n 2 -m "${FIRMWARE_TESTS:-not slow}"
