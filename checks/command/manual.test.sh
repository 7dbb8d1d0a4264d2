# shellcheck shell=bash
# The manual's examples for the shell and for Rust, as they stand there. Those for C, Python, TLS,
# firmware, hardware and installation run in their own parts.
built=$(test_build)
PATH=$built:$(openssl_3_5)/bin:$(age_1_3)/bin:$PATH

# Each starts in a folder that holds only the files that the examples speak of.
cd "$WORK" || exit
mkdir -p given/photos
cp "$ROOT/README.md" given
echo notes | tee given/notes >given/photos/notes
fleetkem keygen --key bob.key --pub given/bob.pub
fleetkem keygen -a Aigis-enc-2-SM3 --format raw --key given/sk.bin --pub pk.bin
cases=(README.md:1 README.zh.md:1)
for page in docs/{algorithms,command-line,encryption,key-files}.md; do
  for number in $(example_numbers "$page" sh); do cases+=("$page:$number"); done
done
for case in "${cases[@]}"; do
  say "$case"
  cp -r given "${case##*/}"
  example "${case%:*}" sh "${case#*:}" | grep -v '^cargo install' | (cd "${case##*/}" && at_a_terminal)
done
cmp README.md:1/{README,opened}.md
cmp command-line.md:1/{notes,opened}
tar -xO photos/notes <encryption.md:1/photos.tar | cmp - given/notes
cmp key-files.md:2/{bob,alice}.secret
cmp key-files.md:3/sk{,-again}.bin

say "docs/rust.md: its program without std, on its line for Cargo.toml. All its programs are doctests too"
cargo new --quiet --lib --vcs none --name without-std without-std
ln -s "$ROOT" without-std/fleetkem
cp "$ROOT/Cargo.lock" without-std
example docs/rust.md toml 1 >>without-std/Cargo.toml
{ echo '#![no_std] #![allow(dead_code)]' && example docs/rust.md rust 3; } >without-std/src/lib.rs
cargo check --quiet --offline --manifest-path without-std/Cargo.toml

example crates/fleetkem-plan/README.md console 1 >plan
read -ra words <plan
diff <(tail -n +2 plan) <("${words[@]:1}")

example docs/platforms.md sh 1 | bash -euo pipefail >timed
grep '^Back end: ' timed | tail -1 | grep portable

# `cargo test` alone leaves no library under this name.
library=$(front_ends_build)/libfleetkem.rlib
# rust PAGE [PRELUDE]: runs the page's first Rust block as the body of `main`.
rust() {
  say "$1"
  printf 'fn main() -> Result<(), Box<dyn std::error::Error>> {\n%s\n%s\nOk(()) }\n' "${2:-}" "$(example "$1" rust 1)" |
    rustc --edition 2024 -A unused --extern "fleetkem=$library" -L "$built/deps" -o example -
  ./example
}
rust docs/cortex-m4.md '
  let (mut public_key, mut private_key, mut ciphertext) = ([0; 1184], [0; 2400], [0; 1088]);
  let (mut sent, mut received) = ([0; 32], [0; 32]);
  struct Chip;
  impl Chip { fn read(&self, bytes: &mut [u8]) -> Result<(), ()> { Ok(bytes.fill(7)) } }
  let rng = Chip;'
