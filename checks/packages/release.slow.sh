# shellcheck shell=bash
# What scripts/release builds, used as it would be after a download. The AArch64 command
# runs under qemu-user, and the Windows one under Wine.
# shellcheck source=checks/packages/wine.sh
source checks/packages/wine.sh
# shellcheck source=checks/packages/tools.sh
source checks/packages/tools.sh
need_command qemu-aarch64 qemu-user
need_command readelf binutils
tools=$(python_env release-tests auditwheel==6.8.2)
pip=("$tools/bin/python" -m pip --disable-pip-version-check)

# Each package is built alone, as for a release.
unset -f cargo
# Only this run's packages, whatever else is in dist/.
scripts/release | xargs cp -t "$WORK"
cd "$WORK" || exit
example docs/python.md python 1 >example.py
example docs/python.md python 2 >>example.py

say "the wheels need no more than manylinux2014 promises"
for cpu in x86_64 aarch64; do
  "$tools/bin/auditwheel" show fleetkem-*-cp39-abi3-*manylinux_2_17_"$cpu"*.whl | tr '\n' ' ' |
    grep -qE "consistent with the following platform tag: +\"manylinux_2_(5|12|17)_$cpu\"" ||
    die "the $cpu wheel needs a later system"
done

say "the x86-64 wheel, with no index and no compiler"
python3 -m venv --without-pip from-wheel
PATH=/nonexistent "${pip[@]}" --python from-wheel/bin/python install -q --no-index fleetkem-*_x86_64.whl
PATH=/nonexistent from-wheel/bin/python -I example.py

say "the source package"
python3 -m venv --without-pip from-source
# Unoptimised, because the question is only whether the package is complete.
CARGO_PROFILE_DEV_DEBUG=false MATURIN_PEP517_ARGS='--profile dev' \
  "${pip[@]}" --python from-source/bin/python install -q --no-cache-dir fleetkem-*[0-9].[0-9].tar.gz
from-source/bin/python -I example.py

say "the C library and the npm package"
tar -xf fleetkem-c-*.tar.gz
use_c_library fleetkem-c-*/
use_npm_package "$WORK"/fleetkem-*.tgz

# test_command PLATFORM [EMULATOR]: the command's own tests, but for those that compare it with this CPU.
test_command() {
  say "the command for $1"
  FLEETKEM_PROGRAM=$(echo "$WORK"/fleetkem-*-"$1"/fleetkem*) FLEETKEM_RUNNER=${2:-} \
    cargo test -q --locked --manifest-path "$ROOT/Cargo.toml" --test command_line -- --skip={shell::,back_end}
}
for cpu in x86_64 aarch64; do
  tar -xf fleetkem-[0-9]*-linux-"$cpu".tar.gz
  ls fleetkem-*-linux-"$cpu"/{age-plugin-fleetkem,man/fleetkem.1,completions/_fleetkem} >/dev/null
  readelf --program-headers --dynamic fleetkem-*-linux-"$cpu"/fleetkem >headers
  if grep -E 'INTERP|NEEDED' headers; then die "the $cpu command is not static"; fi
done
use_command fleetkem-[0-9]*-linux-x86_64/
test_command linux-x86_64
test_command linux-aarch64 qemu-aarch64

python3 -m zipfile --extract fleetkem-*-windows-x86_64.zip .
trap 'stop_wine || true' EXIT
start_wine "$WORK/wine"
test_command windows-x86_64 wine
