# shellcheck shell=bash
# Each fuzz target in turn, for FUZZ_SECONDS (600), with overflow checks and the kernels'
# range assertions on. FUZZ_TARGETS chooses among them. A failing input lands in checks/fuzz/artifacts.
need_cargo_tool cargo-fuzz 0.13.2
need_command c++ g++
cargo clippy --quiet --locked -p fleetkem-fuzz -- -D warnings

# Key files start from the stored ones, from the vectors' other forms, and from the DER inside each.
mkdir -p checks/fuzz/corpus/key_files
for file in crates/fleetkem/tests/data/compatibility/*.{key,pub} \
  crates/fleetkem/tests/data/formats/*.{key,identity,recipient,locked-identity} \
  ${FLEETKEM_VECTORS:+"$FLEETKEM_VECTORS"/ml-kem/pem/*}; do
  seed=checks/fuzz/corpus/key_files/$(basename "$file")
  cat "$file" >"$seed"
  sed -n '/^-----BEGIN/,/^-----END/{/^-----END/q;/^-----/!p}' "$file" | base64 -di >"$seed.der"
done

mkdir -p checks/fuzz/corpus/age_files
cp crates/fleetkem/tests/data/formats/*.{age,txt} checks/fuzz/corpus/age_files

for target in ${FUZZ_TARGETS:-key_files age_files c_interface c_hpke back_ends}; do
  # Stable Rust has no sanitizers.
  cargo fuzz run --fuzz-dir checks/fuzz --sanitizer none --codegen-units 16 "$target" -- \
    -max_total_time="${FUZZ_SECONDS:-600}" -max_len=20000 -print_final_stats=1
done
