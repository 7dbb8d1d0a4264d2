# shellcheck shell=bash
# On request: the ways in from source. They are the packaged library, a git dependency, the installed
# command, and pip with a git URL.
# shellcheck source=scripts/installing.sh
source scripts/installing.sh
# The builds share the other parts' compiled crates.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target} CARGO_PROFILE_DEV_DEBUG=false

say "cargo package"
cargo package -q --locked --allow-dirty -p fleetkem

say "a crate outside the checkout, through a git URL"
repository=$(snapshot_repository)
cargo new -q --vcs none "$WORK/dependent"
cat >"$WORK/dependent/src/main.rs" <<'END'
use fleetkem::{Algorithm, OsRandom, PrivateKey, PublicKey};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for &algorithm in Algorithm::ALL {
        let key = PrivateKey::generate(algorithm, &mut OsRandom)?;
        let public_key = PublicKey::import_any(key.public_key().to_pem().as_bytes())?;
        let (ciphertext, secret) = public_key.encapsulate(&mut OsRandom)?;
        assert_eq!(key.decapsulate(&ciphertext)?, secret);
        println!("{algorithm}");
    }
    Ok(())
}
END
echo "fleetkem = { git = \"file://$repository\" }" >>"$WORK/dependent/Cargo.toml"
cargo run -q --manifest-path "$WORK/dependent/Cargo.toml" >"$WORK/algorithms"
grep -qx ML-KEM-768 "$WORK/algorithms"

say "a program with its own panic handler, on the default features"
cat >"$WORK/dependent/src/lib.rs" <<'END'
#![no_std]
pub use fleetkem::XWing;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
END
CARGO_PROFILE_DEV_PANIC=abort cargo check -q --lib --manifest-path "$WORK/dependent/Cargo.toml"

say "cargo install"
cargo install -q --locked --path crates/fleetkem-cli --root "$WORK/installed"
cd "$WORK" || exit
while read -r name; do
  installed/bin/fleetkem keygen -a "$name" --key "$name.key" --pub "$name.pub"
  sent=$(installed/bin/fleetkem encaps --pub "$name.pub" --ct "$name.ct")
  received=$(installed/bin/fleetkem decaps --key "$name.key" --ct "$name.ct")
  [[ ${#sent} = 64 && $sent = "$received" ]] || die "the installed command failed with $name"
done <algorithms

say "pip, through a git URL"
python3 -m venv --without-pip from-git
"$(python_test_tools)/bin/python" -m pip --python from-git/bin/python --disable-pip-version-check \
  install -q --no-cache-dir "git+file://$repository"
test_python_package "$WORK/from-git"
