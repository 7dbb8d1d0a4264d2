# shellcheck shell=bash
# On request: the kernel tests, and the checks of the compiled code, on an emulated Ice Lake. On a CPU
# with AVX-512, the parts `rust` and `timing` do all this themselves.
# shellcheck source=checks/avx512/bochs.sh
source checks/avx512/bochs.sh
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh
need_command jq jq
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo test --locked --release --all-features --no-run --message-format json --target-dir target/bochs \
  --test=kernels |
  jq -r 'select(.executable) | "\(.executable) \(if .profile.test then "test-" else "" end)\(.target.name)"' |
  while read -r executable name; do cp "$executable" "$work/$name"; done
program=$work/fleetkem-timing

# The guest is too slow to disassemble, so its `objdump` prints what this one did.
objdump -R "$program" >"$work/objdump-R"
objdump -dC --no-show-raw-insn -j .text "$program" >"$work/objdump-dC"
# shellcheck disable=SC2016 # The guest expands it.
printf '#!/bin/sh\ncat "objdump$1"\n' >"$work/objdump"
chmod +x "$work/objdump"

# shellcheck disable=SC2016
on_ice_lake 'export PATH=$PATH:. FLEETKEM_ONLY_FASTEST=1
  for check in "stack 128" leftovers trace; do fleetkem-timing $check; done
  for test in test-*; do $test --skip every_length; done' "$work"/*
