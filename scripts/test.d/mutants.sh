# shellcheck shell=bash
# On request, for about an hour: cargo-mutants on the schemes and the lattice core. It lists the
# changes that no test notices. Some change only a buffer's spare room or the speed.
# shellcheck source=scripts/cargo-tool.sh
source scripts/cargo-tool.sh
need_cargo_tool cargo-mutants 27.1.0

mkdir -p target
mutants=(cargo mutants --package fleetkem --output target)
# One short test in an unoptimised build catches most. Only the rest meet every test.
CARGO_PROFILE_TEST_OPT_LEVEL=0 "${mutants[@]}" --cargo-arg=--test=compatibility ||
  "${mutants[@]}" --iterate --cargo-arg=--tests
