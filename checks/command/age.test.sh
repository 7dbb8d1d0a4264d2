# shellcheck shell=bash
# Keys and files both ways with each series of age that has post-quantum keys.
age_1_3=$(age_1_3)/bin age_1_4=$(age_1_4)/bin
PATH=$(test_build):$PATH
# age 1.4 then refuses whatever it does not take for post-quantum.
export AGE_PQC_REQUIRED=YES

native_keys() {
  age-keygen -pq -o theirs.key 2>/dev/null
  age-keygen -y theirs.key >theirs.pub
  fleetkem keygen --format age --key ours.key --pub ours.pub
  fleetkem keygen -a HQC-1-v5.1 --key hqc.key --pub hqc.pub
  fleetkem pubkey --key theirs.key --format age | cmp - theirs.pub
  age-keygen -y ours.key | cmp - ours.pub
  { echo "# Both"; cat ours.pub theirs.pub; } >both.pub
  for bytes in 0 1 65536 65537 3000000; do
    head -c "$bytes" /dev/urandom >text
    fleetkem encrypt --pub hqc.pub --pub both.pub --in text --out by-us --force
    fleetkem encrypt --pub both.pub --armor --in text | age -d -i ours.key | cmp - text
    age -R both.pub -o by-age text
    age -R both.pub -a -o armoured text
    for key in ours.key theirs.key; do
      age -d -i "$key" by-us | cmp - text
      fleetkem decrypt --key "$key" --in by-age | cmp - text
      fleetkem decrypt --key "$key" <armoured | cmp - text
    done
  done
  fleetkem encrypt --pub both.pub <text | age-inspect | grep "This file uses post-quantum"
  age-keygen -pq=false 2>/dev/null | tee classical.key | age-keygen -y >classical.pub
  AGE_PQC_REQUIRED=ALLOW_INSECURE age -R classical.pub -o classical text 2>/dev/null
  fleetkem decrypt --key ours.key --in classical 2>error && die "a stranger's file opened"
  grep -q "someone else (a classical age recipient)" error
  fleetkem decrypt --key ours.key --key classical.key --in classical | cmp - text
}

# age takes them only from a terminal.
passphrases() {
  echo 'pass words' >words
  fleetkem encrypt --new-passphrase-file words --in text --out locked-by-us
  fleetkem convert ours.key --format age --new-passphrase-file words --out ours.locked
  at_a_terminal <<'END'
age -d locked-by-us | cmp - text
age -d -i ours.locked by-us | cmp - text
age -p -o theirs.locked theirs.key
END
  fleetkem decrypt --key theirs.locked --passphrase-file words --in by-age | cmp - text
}

# Each file also has an X-Wing recipient.
plugin() {
  for algorithm in ML-KEM-768 MLKEM768-P256 AKCN-MLWE-768-1 Aigis-enc-2-SM3 HQC-{3,5}-v5.1; do
    fleetkem keygen --force -a "$algorithm" --format age --key plugin.key --pub plugin.pub
    # A line of age's recipients file may have 8,192 characters, which HQC-5's exceeds.
    if [ "$algorithm" = HQC-5-v5.1 ]; then to=(-r "$(cat plugin.pub)"); else to=(-R plugin.pub); fi
    age "${to[@]}" -R theirs.pub -o by-plugin words
    for key in plugin.key theirs.key; do
      age -d -i "$key" by-plugin | cmp - words
      fleetkem decrypt --key "$key" --in by-plugin | cmp - words
    done
    fleetkem encrypt --pub theirs.pub --pub plugin.pub --in words | age -d -i plugin.key | cmp - words
    age -e -i plugin.key words | fleetkem decrypt --key plugin.key | cmp - words
  done
  age -d -i plugin.key by-us 2>error && die "the plugin opened a stranger's file"
  grep -q "no identity matched" error
  AGE_PQC_REQUIRED=ALLOW_INSECURE age -R classical.pub "${to[@]}" words >mixed 2>error &&
    die "age mixed the plugin with a classical key"
  grep -q "post-quantum" error
}

hardware_token() {
  stored=$ROOT/crates/fleetkem/tests/data
  fleetkem convert "$stored/compatibility/MLKEM768-P256.key" --format age --out token.key
  age -R "$stored/formats/MLKEM768-P256.recipient" words | fleetkem decrypt --key token.key | cmp - words
}

most_recipients() {
  for _ in {1..1000}; do cat ours.pub; done >thousand.pub
  fleetkem encrypt --pub thousand.pub --in words | age -d -i ours.key | cmp - words
}

# conda-forge's age 1.3 has no age-inspect, so both rounds use that of 1.4.
for series in 1.3:"$age_1_3" 1.4:"$age_1_4"; do
  (
    PATH=${series#*:}:$age_1_4:$PATH
    mkdir "$WORK/${series%%:*}" && cd "$WORK/${series%%:*}" || exit
    for check in native_keys passphrases plugin hardware_token most_recipients; do
      say "age ${series%%:*}: $check"
      $check
    done
  )
done
