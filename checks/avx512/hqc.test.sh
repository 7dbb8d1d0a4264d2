# shellcheck shell=bash
# HQC's FFT, samplers and codes against their models, on the emulated Ice Lake. Honest exchanges hardly
# reach their edge cases. The tests are those of `cargo test`, whose build this shares.
# shellcheck source=checks/avx512/bochs.sh
source checks/avx512/bochs.sh
need_command jq jq

program=$(cargo test --quiet --locked --no-run --message-format json --test hqc |
  jq -r 'select(.executable and .target.name == "hqc") | .executable')
cp "$program" "$WORK/hqc"

printed=$(on_ice_lake 'FLEETKEM_ONLY_FASTEST=1 ./hqc --show-output parts:: products::a_product spectra::' \
  "$WORK/hqc") || die "$printed"
[[ $printed = *Avx512* && $printed != *'NOT RUN'* ]] || die "the emulated CPU did not get the AVX-512 back end"
grep '^test result' <<<"$printed"
