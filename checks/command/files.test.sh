# shellcheck shell=bash
# The command's files: its manual page, bounded memory, and when the system gets in the way.
need_command strace strace
need_apt time
need_command man man-db
fleetkem=$(test_build)/fleetkem
cd "$WORK" || exit
"$fleetkem" keygen --format age --key ours.key --pub ours.pub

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
