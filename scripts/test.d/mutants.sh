# shellcheck shell=bash
# On request, for about an hour: cargo-mutants on the schemes and the lattice core. It lists the
# changes that no test notices. Read the list: about a dozen change only a buffer's spare room
# or the speed, and are expected.
# shellcheck source=scripts/cargo-tool.sh
source scripts/cargo-tool.sh
need_cargo_tool cargo-mutants 27.1.0

# mutants OPT_LEVEL SECONDS TARGET...: runs those tests on the mutants that are still alive.
mutants() {
  local targets=("${@:3}")
  CARGO_PROFILE_TEST_OPT_LEVEL=$1 cargo mutants --package fleetkem --output target --iterate \
    --build-timeout 300 --timeout "$2" "${targets[@]/#/--cargo-arg=--}"
}

mkdir -p target
rm -rf target/mutants.out
# Building takes most of the time, so short tests in an unoptimised build come first.
mutants 0 20 test=compatibility ||
  mutants 0 60 lib test={api,key_checks} ||
  mutants 1 120 test={hqc,lattice_vectors,rejection} ||
  [ ! -s target/mutants.out/missed.txt ]
