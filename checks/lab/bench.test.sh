# shellcheck shell=bash
# The benchmark's lints, and its checks and report on made-up figures. Nothing is timed.
# shellcheck source=lab/bench/tools.sh
source lab/bench/tools.sh

cd lab/bench || exit
cargo clippy --locked --manifest-path peers/Cargo.toml --all-targets --features lint --ignore-rust-version \
  --config profile.dev.debug=false -- -D warnings
if [ "$(grep -owE 'avx2|pclmulqdq' /proc/cpuinfo | sort -u | wc -l)" = 2 ]; then
  ignored=(--include-ignored)
else
  not_run "the paper's multiplier" "this CPU lacks AVX2 or PCLMULQDQ"
fi
on_every_crate test --bin={products,kernels} -- "${ignored[@]}"
cargo test --locked -p harness --lib
check_types driver
python -m unittest discover -s tests
