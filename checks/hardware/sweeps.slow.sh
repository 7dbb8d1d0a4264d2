# shellcheck shell=bash
# The slowest FPGA tests: every variant's whole product, the netlists, the KEM's sweeps, and the
# longest proofs.
# shellcheck source=hardware/tools.sh
source hardware/tools.sh

PATH=$(test_build):$PATH
cd hardware || exit
pytest -q -n auto --dist worksteal -m slow
