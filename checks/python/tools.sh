# shellcheck shell=bash
# Testing the Python package. Source this after scripts/lib.sh.

# Prints the folder of a virtual environment with the Python tests' tools and peers.
python_test_tools() {
  # PQMagic is built from source.
  need_command cmake cmake
  python3 -c 'import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null ||
    need_apt python3-dev
  python_env python-tests pytest==9.2.0 cryptography==51.0.1 pqmagic==1.0.7 mypy==2.5.0
}

# test_python_package ENVIRONMENT [PYTEST_OPTION...]: the manual's examples, the tests and the types,
# in a virtual environment that holds only the package.
test_python_package() (
  local python=$1/bin/python package=$ROOT/crates/fleetkem-python tools installed
  tools=$(python_test_tools)
  cd "$WORK" || exit
  for number in $(example_numbers docs/python.md python); do
    example docs/python.md python "$number"
  done >example.py
  (cd "$(mktemp -d -p "$WORK")" && "$python" -I "$WORK/example.py")

  need_go
  [ -z "$(gofmt -l "$package/tests")" ] || die "hpke_peer.go needs gofmt"
  export HPKE_GO_PEER=$WORK/hpke_peer
  CGO_ENABLED=0 go build -o "$HPKE_GO_PEER" "$package/tests/hpke_peer.go"

  # The tools and the peers join only now that the package has worked alone.
  installed=$(echo "$1"/lib/python3*/site-packages)
  echo "$tools"/lib/python3*/site-packages >"$installed/tools.pth"
  "$python" -B -m pytest -q -p no:cacheprovider --doctest-modules "${@:2}" "$package/tests" "$installed/fleetkem"
  local mypy=("$python" -m mypy --strict --cache-dir "$CACHE/mypy-python")
  "${mypy[@]}" "$package/python/fleetkem" "$ROOT"/lab/bench/python/*.py
  "${mypy[@]}" example.py
  "$python" -m mypy.stubtest --concise fleetkem._native
)
