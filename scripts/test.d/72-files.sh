# shellcheck shell=bash
# The command's files: both ways with age, in bounded memory, and when the system gets in the way.
age=$(age_1_3)/bin
need_command strace strace
need_apt time
# shellcheck source=scripts/command.sh
source scripts/command.sh

"$age/age-keygen" -pq -o theirs.key 2>/dev/null
"$age/age-keygen" -y theirs.key >theirs.pub
"$fleetkem" keygen --format age --key ours.key --pub ours.pub
"$fleetkem" keygen -a HQC-1-v5.1 --key hqc.key --pub hqc.pub
"$fleetkem" pubkey --key theirs.key --format age | cmp - theirs.pub
"$age/age-keygen" -y ours.key | cmp - ours.pub
{ echo "# Both"; cat ours.pub theirs.pub; } >both.pub
for bytes in 0 1 65536 65537 3000000; do
  head -c "$bytes" /dev/urandom >text
  "$fleetkem" encrypt --pub hqc.pub --pub both.pub --in text --out by-us --force
  "$age/age" -R both.pub -o by-age text
  "$age/age" -R both.pub -a -o armoured text
  for key in ours.key theirs.key; do
    "$age/age" -d -i "$key" by-us | cmp - text
    "$fleetkem" decrypt --key "$key" --in by-age | cmp - text
    "$fleetkem" decrypt --key "$key" <armoured | cmp - text
  done
done
"$age/age-keygen" 2>/dev/null | "$age/age-keygen" -y >classical.pub
"$age/age" -R classical.pub -o classical text
"$fleetkem" decrypt --key ours.key --in classical 2>error && die "a stranger's file opened"
grep -q "someone else (a classical age recipient)" error
echo "age 1.3 and fleetkem read each other's keys and files"

measured() { command time -f %M -o "$1.kB" "$fleetkem" "$@"; }
head -c 200M /dev/zero | measured encrypt --pub ours.pub | measured decrypt --key ours.key |
  cmp - <(head -c 200M /dev/zero)
for file in encrypt.kB decrypt.kB; do [ "$(cat "$file")" -lt 32000 ] || die "$file is $(cat "$file")"; done

is_a_pair() { "$fleetkem" pubkey --key pair/key | cmp - pair/pub && [ "$(find pair -type f | wc -l)" = 2 ]; }
keygen() { strace -qq -o /dev/null "$@" "$fleetkem" keygen --force --key pair/key --pub pair/pub; }
mkdir pair
say "without hard links or an exclusive rename, as on exFAT"
for _ in new replaced; do
  keygen -e inject=linkat:error=EPERM -e inject=renameat2:error=EINVAL
  is_a_pair
done
say "a signal or a full disk at each step"
cp pair/key before
for fault in signal=TERM:when={1,2,3,4} error=ENOSPC:when={1,2}; do
  keygen -e "inject=fsync:$fault" 2>/dev/null && die "keygen did not notice $fault"
  is_a_pair
  cmp before pair/key
done
