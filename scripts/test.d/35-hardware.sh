# shellcheck shell=bash
# The FPGA multipliers: Verilator's lint, the cocotb benches, the sweeps and the SymbiYosys proofs.
# shellcheck source=hardware/tools.sh
source hardware/tools.sh
# shellcheck source=scripts/installing.sh
source scripts/installing.sh
need_command make make
linters=$(python_linters)

[ -n "${FLEETKEM_VECTORS:-}" ] || not_run "NewHope's whole files" "FLEETKEM_VECTORS is not set"
PATH=$(test_build):$PATH
example docs/hardware.md sh 1 | sed "s|path/to/fleetkem|$ROOT|" | (cd "$WORK" && bash -euo pipefail >/dev/null)
cd hardware || exit
"$linters/bin/mypy" --strict --python-executable "$(command -v python)" flow
pytest -q -n auto --dist worksteal
