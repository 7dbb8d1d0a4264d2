# shellcheck shell=bash
# The command's files: both ways with age, in bounded memory, and when the system gets in the way.
age=$(age_1_3)/bin
need_go
from_go() { GOBIN=$1 CGO_ENABLED=0 go install "$2"; }
inspect=$(installed "$CACHE/age-inspect-1.3.1" from_go "$CACHE/age-inspect-1.3.1" filippo.io/age/cmd/age-inspect@v1.3.1)
need_command strace strace
need_apt time
need_command man man-db
fleetkem=$(test_build)/fleetkem
cd "$WORK" || exit
PATH=$(dirname "$fleetkem"):$age:$inspect:$PATH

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
  "$fleetkem" encrypt --pub both.pub --armor --in text | "$age/age" -d -i ours.key | cmp - text
  "$age/age" -R both.pub -o by-age text
  "$age/age" -R both.pub -a -o armoured text
  for key in ours.key theirs.key; do
    "$age/age" -d -i "$key" by-us | cmp - text
    "$fleetkem" decrypt --key "$key" --in by-age | cmp - text
    "$fleetkem" decrypt --key "$key" <armoured | cmp - text
  done
done
"$fleetkem" encrypt --pub both.pub <text | age-inspect | grep "This file uses post-quantum"
age-keygen 2>/dev/null | tee classical.key | age-keygen -y >classical.pub
"$age/age" -R classical.pub -o classical text
"$fleetkem" decrypt --key ours.key --in classical 2>error && die "a stranger's file opened"
grep -q "someone else (a classical age recipient)" error
"$fleetkem" decrypt --key ours.key --key classical.key --in classical | cmp - text

say "passphrases, which age takes only from a terminal"
echo 'pass words' >words
"$fleetkem" encrypt --new-passphrase-file words --in text --out locked-by-us
"$fleetkem" convert ours.key --format age --new-passphrase-file words --out ours.locked
at_a_terminal <<'END'
age -d locked-by-us | cmp - text
age -d -i ours.locked by-us | cmp - text
age -p -o theirs.locked theirs.key
END
"$fleetkem" decrypt --key theirs.locked --passphrase-file words --in by-age | cmp - text

say "the plugin, beside an X-Wing recipient"
for algorithm in ML-KEM-768 MLKEM768-P256 AKCN-MLWE-768-1 Aigis-enc-2-SM3 HQC-{3,5}-v5.1; do
  "$fleetkem" keygen --force -a "$algorithm" --format age --key plugin.key --pub plugin.pub
  # A line of age's recipients file may have 8,192 characters, which HQC-5's exceeds.
  if [ "$algorithm" = HQC-5-v5.1 ]; then to=(-r "$(cat plugin.pub)"); else to=(-R plugin.pub); fi
  age "${to[@]}" -R theirs.pub -o by-plugin words
  for key in plugin.key theirs.key; do
    age -d -i "$key" by-plugin | cmp - words
    "$fleetkem" decrypt --key "$key" --in by-plugin | cmp - words
  done
  "$fleetkem" encrypt --pub theirs.pub --pub plugin.pub --in words | age -d -i plugin.key | cmp - words
  age -e -i plugin.key words | "$fleetkem" decrypt --key plugin.key | cmp - words
done
age -d -i plugin.key by-us 2>error && die "the plugin opened a stranger's file"
grep -q "no identity matched" error
age -R classical.pub "${to[@]}" words >mixed 2>error && die "age mixed the plugin with a classical key"
grep -q "post-quantum" error
stored=$ROOT/crates/fleetkem/tests/data
"$fleetkem" convert "$stored/compatibility/MLKEM768-P256.key" --format age --out token.key
age -R "$stored/formats/MLKEM768-P256.recipient" words | "$fleetkem" decrypt --key token.key | cmp - words

for _ in {1..1000}; do cat ours.pub; done >thousand.pub
"$fleetkem" encrypt --pub thousand.pub --in words | age -d -i ours.key | cmp - words
echo "age 1.3 and fleetkem read each other's keys and files"

"$fleetkem" manual | man --warnings -l - 2>error | grep -e --no-passphrase >/dev/null
[ ! -s error ] || die "$(cat error)"
# shellcheck source=/dev/null
(source <("$fleetkem" completions bash) && complete -p fleetkem >/dev/null)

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
for fault in signal=TERM:when={1,2,3,4} error=ENOSPC:when={1,2,3,4}; do
  keygen -e "inject=fsync:$fault" 2>/dev/null && die "keygen did not notice $fault"
  is_a_pair
  cmp before pair/key
done

say "a large file is flushed and checked too, and no plaintext stays"
head -c 20M /dev/urandom >large
"$fleetkem" encrypt --pub ours.pub --in large --out large.age
mkdir empty
decrypt() { strace -f -qq -o trace "$@" "$fleetkem" decrypt --key ours.key --in large.age --out empty/out; }
is_empty() { [ -z "$(ls -A empty)" ] || die "$1 left $(ls -A empty)"; }
# number_of CALL PATTERN: which such call of the last run's first thread was the first from PATTERN on.
number_of() {
  grep "^$(head -n 1 trace | cut -d' ' -f1) " trace |
    awk -v call="$1(" -v from="$2" '$0 ~ from { seen = 1 } index($2, call) == 1 && ++count && seen && !done++ { print count }'
}
decrypt && rm empty/out
checked_close=$(number_of close fsync) unnamed=$(number_of openat O_TMPFILE)
for fault in fsync:error=EIO "close:error=EIO:when=$checked_close" write:signal=KILL:when=9; do
  decrypt -e "inject=$fault" 2>/dev/null && die "decrypt did not notice $fault"
  is_empty "$fault"
done
say "the same without O_TMPFILE, and where the first way to flush is lacking, as on some Macs"
without=(-e "inject=openat:error=EOPNOTSUPP:when=$unnamed")
decrypt "${without[@]}" -e inject=write:signal=KILL:when=9 2>/dev/null && die "decrypt outlived SIGKILL"
is_empty SIGKILL
decrypt "${without[@]}"
grep -q 'O_TMPFILE.*INJECTED' trace
cmp empty/out large
keygen -e inject=fsync:error=EOPNOTSUPP:when=1+2
is_a_pair
[ "$(stat -c %a empty/*)" = 600 ]
