# shellcheck shell=bash
# On request: the tests of the lattice, hash and GF(2)[x] kernels, on the emulated Ice Lake. On a CPU
# with AVX-512, the part `rust` runs them itself.
# shellcheck source=checks/avx512/bochs.sh
source checks/avx512/bochs.sh
need_command jq jq
cd checks/timing || exit

program=$(cargo test --quiet --locked --release --all-features --no-run --message-format json \
  --target-dir target/bochs --test=kernels | jq -r 'select(.executable and .profile.test) | .executable')
cp "$program" "$WORK/kernels"
on_ice_lake './kernels --skip every_length' "$WORK/kernels"
