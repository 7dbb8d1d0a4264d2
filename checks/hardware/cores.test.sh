# shellcheck shell=bash
# The FPGA cores: Verilator's lint, the cocotb benches, the KEM against the library, and the proofs.
# shellcheck source=hardware/tools.sh
source hardware/tools.sh
need_command make make
linters=$(python_linters)

[ -n "${FLEETKEM_VECTORS:-}" ] || not_run "NewHope's whole files, and the KEM core on the vector files" "FLEETKEM_VECTORS is not set"
PATH=$(test_build):$PATH
example docs/hardware.md sh 1 | sed "s|path/to/fleetkem|$ROOT|" | (cd "$WORK" && bash -euo pipefail >/dev/null)
cd hardware || exit
"$linters/bin/mypy" --strict --python-executable "$(command -v python)" flow programs
pytest -q -n auto --dist worksteal
