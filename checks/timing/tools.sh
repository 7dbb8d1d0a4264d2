# shellcheck shell=bash
# For test parts that run the program in checks/timing/ on this machine. Sourcing this moves there.
[ "$(uname -sm)" = "Linux x86_64" ] || die "these checks need x86-64 Linux"
need_command valgrind valgrind
need_command objdump binutils
cd "$ROOT/checks/timing" || exit

# timing_program PROFILE [OPTION]: builds it, and prints its path. It has the hybrids and key files,
# unless an option for cargo is given instead.
timing_program() {
  cargo build --quiet --locked --profile "$1" "${2:---all-features}" || exit
  echo "$ROOT/checks/timing/target/$([ "$1" = dev ] && echo debug || echo "$1")/fleetkem-timing"
}

# timing_caller LEVEL: the same for a program at that opt-level, on the library's release build.
timing_caller() {
  local own=profile.release.package.fleetkem-timing folder=$ROOT/checks/timing/target/caller-$1
  CARGO_BUILD_BUILD_DIR=$ROOT/checks/timing/target cargo build --quiet --locked --release --all-features \
    --target-dir "$folder" --config "$own.opt-level=${1/#[sz]/\"$1\"}" --config "$own.debug-assertions=true" || exit
  echo "$folder/release/fleetkem-timing"
}

# constant_time PROGRAM [OPTION]: the checks for timing leaks, with that option for `trace`.
constant_time() {
  local log=$1.valgrind backend
  # Valgrind hides AVX-512, which `trace` covers.
  backend=$("$1" backend | sed s/avx512/avx2/)
  # The log always has the controls' reports, so it is shown only after a failure.
  valgrind -q --error-limit=no --log-file="$log" "$1" taint "$backend" || { cat "$log" && false; }
  "$1" trace "${@:2}"
  "$1" divides
}

# wiped_and_fits PROGRAM KIB [KIB]: no secret stays behind, and a thread with that much stack is enough.
wiped_and_fits() {
  "$1" leftovers
  "$1" stack "${@:2}"
}

# same_answers PROGRAM: it must give the release build's bytes.
same_answers() {
  local release
  release=$(timing_program release)
  [ "$("$1" answers)" = "$("$release" answers)" ] || die "$1 gives other bytes than the release build"
}
