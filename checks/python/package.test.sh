# shellcheck shell=bash
# The Python package, on the tests' build of its native half. `packages` runs the same on an installed one.
# shellcheck source=checks/python/tools.sh
source checks/python/tools.sh
python3 -m venv --without-pip "$WORK/python"
installed=$(echo "$WORK"/python/lib/python3*/site-packages)/fleetkem
native=$(front_ends_build)/libfleetkem_native.so
cp -r crates/fleetkem-python/python/fleetkem "$installed"
cp "$native" "$installed/_native.abi3.so"

not_run "Python's stack and leftovers" "they need an optimised build, which \`packages\` has"
test_python_package "$WORK/python" -m "not installed"
