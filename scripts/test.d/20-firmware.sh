# shellcheck shell=bash
# The Cortex-M4 build: known answers on QEMU; kernels, traces and budgets on Unicorn.
# shellcheck source=scripts/thumb.sh
source scripts/thumb.sh
need_thumb_target thumbv7em-none-eabihf
need_thumb_target thumbv7em-none-eabi
need_thumb_target thumbv8m.main-none-eabihf
need_command qemu-system-arm qemu-system-arm
python=$(firmware_python)/bin/python
linters=$(python_linters)

cargo clippy -q --locked -p fleetkem --no-default-features --target thumbv7em-none-eabihf -- -D warnings
cd firmware || exit
"$linters/bin/mypy" --strict --python-executable "$python" model
# In the release profile, the build scripts and macros are compiled once for this and the tests.
cargo clippy -q --locked --release --workspace -- -D warnings
# The tests would wait for these builds one after the other.
cargo build -q --locked -p probe --profile small --target thumbv7em-none-eabi &
cargo build -q --locked -p probe --release
wait $!
"$python" -m pytest -q -n 2 -m "${FIRMWARE_TESTS:-not slow}"
