# shellcheck shell=bash
# The benchmark's lints, and its checks and report on made-up figures. Nothing is timed.
# shellcheck source=lab/bench/tools.sh
source lab/bench/tools.sh

cd lab/bench || exit
cargo clippy --locked --workspace --all-targets --features peers/lint --ignore-rust-version -- -D warnings
cargo test --locked -p harness --lib
if [ "$(grep -owE 'avx2|pclmulqdq' /proc/cpuinfo | sort -u | wc -l)" = 2 ]; then
  ignored=(--include-ignored)
else
  not_run "the paper's multiplier" "this CPU lacks AVX2 or PCLMULQDQ"
fi
cargo test --locked -p ours --bin products --bin kernels -- "${ignored[@]}"
check_types driver
python -m unittest discover -s tests
