# shellcheck shell=bash
# The library and the command on emulated CPUs that lack what the fast kernels use. A stray instruction traps there.
if [ "$(uname -m)" != x86_64 ]; then
  not_run "every check" "a build for $(uname -m) has no x86-64 kernels to fall back from"
  exit 0
fi
need_command qemu-x86_64 qemu-user
need_command jq jq
fleetkem=$(test_build)/fleetkem
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh
program=$(timing_program release)
answers=$("$program" answers)
cd "$WORK" || exit

# That program's answers leave out the hybrids, so the command runs those. Each line is a name, a seed
# and coins.
"$fleetkem" list --json | jq -r '.[] | "\(.name) \("9e" * .seed_bytes) \("c0" * .coins_bytes)"' |
  grep -E '^(X-Wing|MLKEM[0-9]+-P[0-9]+) ' >algorithms

# exchanges FOLDER COMMAND...: one exchange with each of them, all of its files kept.
exchanges() {
  local folder=$1 name seed coins
  shift
  mkdir "$folder"
  while read -r name seed coins; do
    local at=$folder/$name
    "$@" keygen -a "$name" --seed "$seed" --format raw --key "$at.key" --pub "$at.pub"
    "$@" encaps -a "$name" --coins "$coins" --pub "$at.pub" --ct "$at.ct" >"$at.sent"
    "$@" decaps -a "$name" --key "$at.key" --ct "$at.ct" >"$at.received"
    cmp "$at.sent" "$at.received"
  done <algorithms
}

exchanges native "$fleetkem"

# Without carry-less multiplication the AVX2 back end still runs, and multiplies another way.
for case in Nehalem:portable Westmere:portable Haswell,-bmi2:portable Haswell,-pclmulqdq:avx2 Haswell:avx2; do
  cpu=${case%:*} backend=${case#*:}
  emulated=(qemu-x86_64 -cpu "$cpu,check=off")
  [ "$("${emulated[@]}" "$program" answers)" = "$answers" ] || die "$cpu gives other bytes"
  exchanges "$cpu" "${emulated[@]}" "$fleetkem"
  diff -r native "$cpu"

  used=$("${emulated[@]}" "$program" backend)
  [ "$used" = "$backend" ] || die "$cpu ran the $used back end, not $backend"
  if [ "$backend" = portable ]; then
    status=0
    "${emulated[@]}" "$fleetkem" keygen --backend avx2 --key key --pub pub 2>error || status=$?
    if [ "$status" != 1 ] || [ -e key ] || ! grep -q 'cannot run the avx2 back end' error; then
      die "$cpu did not refuse --backend avx2: status $status, $(cat error)"
    fi
  fi
  echo "$cpu: every algorithm agrees with this CPU, on the $used back end"
done
