# shellcheck shell=bash
# Checks of the compiled code, each of which must also catch a deliberate fault. SECURITY.md says what
# they show.
[ "$(uname -sm)" = "Linux x86_64" ] || die "these checks need x86-64 Linux"
need_command valgrind valgrind
need_command objdump binutils
need_command qemu-x86_64 qemu-user
cd timing || exit
features=()

# expect WHAT EXPECTED COMMAND...: the command must print exactly that.
expect() {
  local printed
  printed=$("${@:3}")
  [ "$printed" = "$2" ] || die "$1: got $printed, expected $2"
}

constant_time() {
  local program=target/$1/fleetkem-timing log=target/$1/valgrind.log backend
  cargo build --quiet --locked --profile "$1" "${features[@]}"
  # Valgrind hides AVX-512, which `trace` covers.
  backend=$("$program" backend | sed s/avx512/avx2/)
  # The log always has the controls' reports, so it is shown only after a failure.
  valgrind -q --error-limit=no --log-file="$log" "$program" taint "$backend" ||
    { cat "$log" && false; }
  "$program" trace "${@:2}"
  "$program" divides
}

release() {
  local features=(--all-features)
  constant_time release --each-size
  target/release/fleetkem-timing leftovers
  # musl's default for a thread.
  target/release/fleetkem-timing stack 128
  cargo clippy --quiet --locked --all-features -- -D warnings
}

debug() {
  cargo build --quiet --locked
  # Rust's default for a thread.
  target/debug/fleetkem-timing stack 2048
}

# Two at a time, as most of each is one process. No `&&` here: it would turn `set -e` off inside.
labelled() { "${@:2}" 2>&1 | sed "s/^/$1: /"; }
(labelled 'opt-level 3' release; labelled 'opt-level 0' debug) &
first=$!
(labelled 'opt-level s' constant_time opt-s; labelled 'opt-level z' constant_time opt-z) &
second=$!
failed=0
wait "$first" || failed=1
wait "$second" || failed=1
[ "$failed" = 0 ] || die "a check failed"

answers=$(target/release/fleetkem-timing answers)
for build in debug opt-s opt-z; do
  expect "the answers of the $build build" "$answers" "target/$build/fleetkem-timing" answers
done
# These CPUs fault on an instruction that they lack. Each has the back end that it must get.
for entry in Nehalem:portable Haswell,-bmi2:portable Haswell,-pclmulqdq:avx2 Haswell:avx2; do
  emulated=(qemu-x86_64 -cpu "${entry%:*},check=off" target/release/fleetkem-timing)
  expect "the back end on ${entry%:*}" "${entry#*:}" "${emulated[@]}" backend
  expect "the answers on ${entry%:*}" "$answers" "${emulated[@]}" answers
done
echo "answers: alike in four builds, and on four emulated CPUs"
