# shellcheck shell=bash
# The Python package, installed into a clean environment outside the checkout.
# shellcheck source=scripts/installing.sh
source scripts/installing.sh
tools=$(python_test_tools)
package=$ROOT/crates/fleetkem-python
# The build shares the other parts' compiled crates.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target} PIP_DISABLE_PIP_VERSION_CHECK=1
for number in 1 2 3 4 5; do example docs/python.md python "$number"; done >"$WORK/example.py"

say "the abi3 wheel, with no index and no compiler"
"$tools/bin/maturin" build --quiet --release --interpreter "$tools/bin/python" --out "$WORK/wheels"
cd "$WORK" || exit
python3 -m venv --without-pip from-wheel
PATH=/nonexistent "$tools/bin/python" -m pip --python from-wheel/bin/python install -q --no-index \
  wheels/fleetkem-*-cp39-abi3-*.whl
from-wheel/bin/python -I example.py

go list crypto/hpke >/dev/null 2>&1 || PATH=$(conda_env go 'go-nocgo>=1.26')/bin:$PATH
[ -z "$(gofmt -l "$package/tests")" ] || die "hpke_peer.go needs gofmt"
export HPKE_GO_PEER=$WORK/hpke_peer
CGO_ENABLED=0 go build -o "$HPKE_GO_PEER" "$package/tests/hpke_peer.go"

# The tools and the peers join only now that the package has worked alone.
installed=$(echo "$WORK"/from-wheel/lib/python3*/site-packages)
echo "$tools"/lib/python3*/site-packages >"$installed/tools.pth"
python=$WORK/from-wheel/bin/python
"$python" -B -m pytest -q -p no:cacheprovider --doctest-modules "$package/tests" "$installed/fleetkem"
mypy=("$python" -m mypy --strict --cache-dir "$CACHE/mypy-python")
"${mypy[@]}" "$package/python/fleetkem" "$ROOT/bench/python/worker.py"
"${mypy[@]}" example.py
"$python" -m mypy.stubtest --concise fleetkem._native
