# shellcheck shell=bash
# The AVX-512 back end on an emulated Ice Lake, whatever this CPU is: every operation of every
# algorithm must give the bytes that it gives here.
# shellcheck source=checks/avx512/bochs.sh
source checks/avx512/bochs.sh
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh
program=$(timing_program release)

expected=$(printf 'avx512\n%s' "$("$program" answers --all)")
printed=$(on_ice_lake './fleetkem-timing backend; ./fleetkem-timing answers --all' "$program")
diff <(echo "$expected") <(echo "$printed") || die "the AVX-512 back end gives other bytes"
echo "answers: alike on the AVX-512 back end, for $(($(wc -l <<<"$printed") - 1)) algorithms"
