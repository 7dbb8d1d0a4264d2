# shellcheck shell=bash
# On request: a CPU with AVX-512 but no GFNI, as a hypervisor may show it, gets the AVX2 back end and
# gives the same bytes.
# shellcheck source=checks/avx512/bochs.sh
source checks/avx512/bochs.sh
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh
program=$(timing_program release)

printed=$(WITHOUT=gfni on_ice_lake 'grep -ow -m1 avx512vbmi /proc/cpuinfo
  ./fleetkem-timing backend; ./fleetkem-timing answers' "$program")
diff <(printf 'avx512vbmi\navx2\n%s\n' "$("$program" answers)") <(echo "$printed") ||
  die "a CPU without GFNI gets another back end, or other bytes"
echo "without GFNI: the AVX2 back end, and the same answers"
