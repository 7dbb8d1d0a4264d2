# shellcheck shell=bash
# A user compiles what they call: each family of algorithms stands alone, and ML-KEM needs few crates.
# ML-KEM has no feature, as it is always there.
for family in '' aigis akcn hqc; do
  cargo clippy --quiet --locked -p fleetkem --no-default-features --features "$family" -- -D warnings
done

crates=$(cargo tree --locked -p fleetkem --no-default-features --features os-random --edges no-dev \
  --prefix none | cut -d' ' -f1,2 | sort -u)
echo "ML-KEM with the system's generator builds: $(xargs <<<"$crates")"
[ "$(wc -l <<<"$crates")" -le 8 ] || die "that is more than 8 crates"
