# shellcheck shell=bash
# On request: `stack`, `leftovers` and `trace` on the emulated Ice Lake, at opt-levels 3, s and z. On a
# CPU with AVX-512, the part `timing` does all this itself.
# shellcheck source=checks/avx512/bochs.sh
source checks/avx512/bochs.sh
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh

# check_build PROFILE OPTION KIB: with that option for cargo, and that stack for an exchange by value.
check_build() {
  local program folder=$WORK/$1
  program=$(timing_program "$1" "$2")
  mkdir "$folder"
  # The guest is too slow to disassemble, so its `objdump` prints what this one did.
  objdump -R "$program" >"$folder/objdump-R"
  objdump -dC --no-show-raw-insn -j .text "$program" >"$folder/objdump-dC"
  # shellcheck disable=SC2016 # The guest expands it.
  printf '#!/bin/sh\ncat "objdump$1"\n' >"$folder/objdump"
  chmod +x "$folder/objdump"
  on_ice_lake "export PATH=\$PATH:. FLEETKEM_ONLY_FASTEST=1 FLEETKEM_ALGORITHMS=${FLEETKEM_ALGORITHMS:-$ALGORITHMS}
    test \$(fleetkem-timing backend) = avx512
    fleetkem-timing stack 128 $3
    fleetkem-timing leftovers
    test -n '${FLEETKEM_ALGORITHMS:-}' || unset FLEETKEM_ALGORITHMS
    fleetkem-timing trace --each-size" "$program" "$folder"/* | sed "s/^/$1: /"
}

# `stack` and `leftovers` take an algorithm for each kind of kernel, and `trace` takes them all.
# FLEETKEM_ALGORITHMS narrows all three.
ALGORITHMS=ML-KEM-1024,Aigis-enc-2-SM3,HQC-1-v5.1,HQC-3-v5.1,HQC-5-v5.1

# An emulator uses one core, so they run at once. The small builds are without the curves and key files,
# most of which are other crates' code.
ALGORITHMS=$ALGORITHMS,X-Wing check_build release --all-features 128 &
release=$!
check_build opt-s --no-default-features 144 &
small=$!
check_build opt-z --no-default-features 144 &
for job in $release $small $!; do wait "$job" || failed=true; done
[ -z "${failed:-}" ]
