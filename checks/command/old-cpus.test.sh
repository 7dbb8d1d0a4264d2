# shellcheck shell=bash
# The command on emulated CPUs that lack what the fast kernels use. A stray instruction traps there.
if [ "$(uname -m)" != x86_64 ]; then
  not_run "every check" "a build for $(uname -m) has no x86-64 kernels to fall back from"
  exit 0
fi
need_command qemu-x86_64 qemu-user
need_command jq jq
fleetkem=$(test_build)/fleetkem
cd "$WORK" || exit

# Each line is a name, a seed and coins.
"$fleetkem" list --json |
  jq -r '.[] | "\(.name) \("9e" * .seed_bytes) \("c0" * .coins_bytes)"' >algorithms
[ -s algorithms ] || die "no algorithm is listed"

# exchanges FOLDER COMMAND...: one exchange with every algorithm, all of its files kept.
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
  emulated=(qemu-x86_64 -cpu "$cpu,check=off" "$fleetkem")
  exchanges "$cpu" "${emulated[@]}"
  diff -r native "$cpu"

  used=$("${emulated[@]}" bench --json ML-KEM-512 2>/dev/null | jq -r '.[0].backend')
  [ "$used" = "$backend" ] || die "$cpu ran the $used back end, not $backend"
  if [ "$backend" = portable ]; then
    status=0
    "${emulated[@]}" keygen --backend avx2 --key key --pub pub 2>error || status=$?
    if [ "$status" != 1 ] || [ -e key ] || ! grep -q 'cannot run the avx2 back end' error; then
      die "$cpu did not refuse --backend avx2: status $status, $(cat error)"
    fi
  fi
  echo "$cpu: $(wc -l <algorithms) algorithms agree with this CPU, on the $used back end"
done
