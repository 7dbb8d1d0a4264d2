# shellcheck shell=bash
# The command against other software: OpenSSL 3.5's key files both ways, and PQMagic's raw keys.
openssl=$(openssl_3_5)/bin/openssl
fleetkem=$(test_build)/fleetkem
cd "$WORK" || exit

# exchange KEY PUB FORM: each program encapsulates to the other, and the secrets must be equal.
exchange() {
  "$openssl" pkeyutl -encap -pubin -inkey "$2" -keyform "$3" -out ct -secret theirs
  "$fleetkem" decaps --force --key "$1" --ct ct --secret ours
  cmp ours theirs
  "$fleetkem" encaps --force --pub "$2" --ct ct --secret ours
  "$openssl" pkeyutl -decap -inkey "$1" -keyform "$3" -in ct -secret theirs
  cmp ours theirs
}

# refused CAUSE FILE [OPTION...]: `inspect` must fail with status 1 and name the cause.
refused() {
  local status=0
  "$fleetkem" inspect "${@:2}" 2>error || status=$?
  if [ "$status" != 1 ] || ! grep -q "$1" error; then die "$2 is not refused as $1: $(cat error)"; fi
}

for algorithm in ML-KEM-512 ML-KEM-768 ML-KEM-1024; do
  for format in pem der; do
    "$fleetkem" keygen --force -a "$algorithm" --key key --pub pub --format "$format"
    exchange key pub "$format"
    "$openssl" pkey -in key -inform "$format" -pubout -outform "$format" | cmp - pub
  done

  # OpenSSL's three forms. Written back, each is OpenSSL's own seed or expanded file.
  for forms in seed-only:seed-only priv-only:priv-only seed-priv:seed-only; do
    "$openssl" genpkey -algorithm "$algorithm" -provparam "ml-kem.output_formats=${forms%:*}" \
      -out key -outpubkey pub
    exchange key pub pem
    "$fleetkem" pubkey --key key | cmp - pub
    "$fleetkem" convert --force key --out converted
    "$openssl" pkey -in key -provparam "ml-kem.output_formats=${forms#*:}" | cmp - converted
  done
  echo "$algorithm: equal secrets and files with OpenSSL, both ways"
done

# What else OpenSSL leaves in people's folders.
echo 'pass wörd' >words
"$openssl" pkey -in key -text -out annotated
"$fleetkem" pubkey --key annotated | cmp - pub
"$openssl" genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ec
"$openssl" req -x509 -subj /CN=authority -key ec -out authority
for format in pem der; do
  "$openssl" x509 -new -subj /CN=alice -CA authority -CAkey ec -force_pubkey pub \
    -outform "$format" -out certificate
  "$fleetkem" convert certificate --out - | cmp - pub
  "$fleetkem" convert --force key --out locked --format "$format" --new-passphrase-file words
  "$openssl" pkey -in locked -inform "$format" -passin file:words -pubout | cmp - pub
  "$openssl" pkey -in ec -outform "$format" -out other
  refused "(EC) key" other
done
"$openssl" x509 -in certificate -inform der -trustout -addtrust emailProtection -setalias alice |
  "$fleetkem" convert - --out - | cmp - pub
for form in bare-seed bare-priv oqskeypair; do
  "$openssl" pkey -in key -provparam "ml-kem.output_formats=$form" | "$fleetkem" pubkey --key - | cmp - pub
done
for forms in seed:seed-only expanded:priv-only both:seed-priv; do
  "$fleetkem" convert --force key --out converted --form "${forms%:*}"
  "$openssl" pkey -in key -provparam "ml-kem.output_formats=${forms#*:}" | cmp - converted
done

lock() { "$openssl" pkcs8 -topk8 -in key -passout file:words -out locked "$@"; }
for options in "" "-outform der" -scrypt "-v2 aes-128-cbc -v2prf hmacWithSHA512" "-v2 des3 -v2prf hmacWithSHA1" \
  "-v2 aes256 -saltlen 64" "-v2 aes192 -v2prf hmacWithSHA512-"{224,256}; do
  # shellcheck disable=SC2086  # Several words.
  lock $options
  "$fleetkem" pubkey --key locked --passphrase-file words | cmp - pub
  refused "wrong passphrase" locked --passphrase-file pub
done
lock -scrypt
"$fleetkem" convert --force locked --out locked --passphrase-file words
"$openssl" asn1parse -in locked | grep :scrypt >/dev/null || die "convert has weakened a key"
"$openssl" pkey -in locked -passin file:words -pubout | cmp - pub
for case in "PKCS#12's ciphers:-v1 PBE-SHA1-3DES" "PBES1:-v1 PBE-MD5-DES" "SM4:-v2 sm4-cbc"; do
  # shellcheck disable=SC2086  # Several words.
  lock ${case#*:} -provider default -provider legacy
  refused "${case%:*}" locked --passphrase-file words
  read -ra advice < <(sed -E 's/.*`openssl (.*) -in OLD.*/\1/' error)
  "$openssl" "${advice[@]}" -in locked -out converted -passin file:words -passout "pass:$(cat words)"
  "$fleetkem" pubkey --key converted --passphrase-file words | cmp - pub
done
printf 'pass wörd\r\n' >crlf
lock -passout file:crlf
refused "which OpenSSL keeps" locked --passphrase-file crlf
echo "OpenSSL's older forms and its encrypted keys are read, and it reads ours"

# PQMagic's keys, made from their seeds. Its digest of them, and of an exchange, shows that what
# comes back from PEM is its own bytes.
count=0
while read -r algorithm seed coins offset mask digest; do
  "$fleetkem" keygen --force -a "$algorithm" --seed "$seed" --key sk --pub pk --format raw
  for key in pk sk; do
    "$fleetkem" convert --force -a "$algorithm" "$key" --out "$key.pem"
    "$fleetkem" convert --force "$key.pem" --out "$key.back" --format raw
  done
  "$fleetkem" encaps --force --pub pk.pem --coins "$coins" --ct ct --secret ss
  read -ra bytes < <(od -An -v -tx1 ct | xargs)
  printf -v "bytes[$offset]" %02x $((16#${bytes[offset]} ^ mask))
  echo "${bytes[*]}" | "$fleetkem" decaps --force --key sk.pem --ct - --secret rejected
  [ "$(cat pk.back sk.back ct ss rejected | "$openssl" dgst -sha3-256 -r)" = "$digest *stdin" ] ||
    die "$algorithm: not PQMagic's bytes"
  count=$((count + 1))
done < <(grep -E '^Aigis-enc-[1-4]-' "$ROOT/crates/fleetkem/tests/data/lattice_answers.txt" | sort -uk1,1)
[ "$count" = 8 ] || die "only $count of PQMagic's 8 algorithms were found"
echo "PQMagic's raw keys of $count algorithms go to PEM and back"
