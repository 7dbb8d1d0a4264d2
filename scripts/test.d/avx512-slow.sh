# shellcheck shell=bash
# On request: the kernel tests, and the checks of the compiled code, on an emulated Ice Lake. On a CPU
# with AVX-512, the parts `rust` and `timing` do all this themselves.
# shellcheck source=scripts/bochs.sh
source scripts/bochs.sh
need_command objdump binutils
need_command jq jq
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo test --locked --all-features --no-run --message-format json |
  jq -r 'select(.executable and (.target.name | test("^(coding_kernels|ring_kernels|gf2x|hashes)$")))
    | "\(.executable) \(.target.name)"' |
  while read -r executable name; do cp "$executable" "$work/test-$name"; done

cd timing || exit
cargo build --quiet --locked --release --all-features
program=target/release/fleetkem-timing
# The guest is too slow to disassemble, so its `objdump` prints what this one did.
objdump -R "$program" >"$work/objdump-R"
objdump -dC --no-show-raw-insn -j .text "$program" >"$work/objdump-dC"
# shellcheck disable=SC2016 # The guest expands it.
printf '#!/bin/sh\ncat "objdump$1"\n' >"$work/objdump"
chmod +x "$work/objdump"

# shellcheck disable=SC2016
on_ice_lake 'export PATH=$PATH:. FLEETKEM_ONLY_FASTEST=1
  for check in "stack 128" leftovers trace; do fleetkem-timing $check; done
  for test in test-*; do $test; done' "$program" "$work"/*
