# shellcheck shell=bash
# The FPGA proofs that take minutes: Barrett at every depth, long division, and every adder width.
# shellcheck source=hardware/tools.sh
source hardware/tools.sh

cd hardware || exit
pytest -q -n auto --dist worksteal -m slow
