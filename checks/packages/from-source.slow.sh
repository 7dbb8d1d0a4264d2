# shellcheck shell=bash
# The ways in from source. They are the packaged library, and a git URL for cargo, pip, npm and the C
# library.
# shellcheck source=checks/python/tools.sh
source checks/python/tools.sh
# shellcheck source=checks/packages/tools.sh
source checks/packages/tools.sh

# The builds share the other parts' compiled crates.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target} CARGO_PROFILE_DEV_DEBUG=false

repository=$(snapshot_repository)

say "the C library from a clone, and the provider, each built alone"
unset -f cargo
git clone -q "file://$repository" "$WORK/clone"
"$WORK/clone/scripts/install-c" --prefix "$WORK/c"
use_c_library "$WORK/c"
(
  # shellcheck source=crates/fleetkem-provider/tools.sh
  source crates/fleetkem-provider/tools.sh
  build_provider
  compile_for_openssl tests/process.c process
  compile_for_openssl tests/async.c async
  provider_pytest test_module.py
)
cc -O1 -I"$WORK/c/include" crates/fleetkem-c/tests/memory.c "$WORK/c/lib/libfleetkem.a" -o "$WORK/memory" \
  -Wl,-z,now,--wrap=malloc,--wrap=posix_memalign,--wrap=free
"$WORK/memory"

say "cargo package"
cargo package -q --locked --allow-dirty -p fleetkem

say "a crate outside the checkout, through a git URL"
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
{ echo "fleetkem = { git = \"file://$repository\" }" && example docs/rust.md toml 2; } >>"$WORK/dependent/Cargo.toml"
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

say "the README's installation and its timing"
example README.md sh 1 | grep '^cargo install' | CARGO_INSTALL_ROOT=$WORK/installed bash -euo pipefail
use_command "$WORK/installed/bin"
example README.md sh 2 | grep -vE '^(scripts/|cargo )test' | bash -euo pipefail

say "the command and the npm package, through a git URL"
cargo install -q --locked --git "file://$repository" --root "$WORK/from-url" fleetkem-cli
use_command "$WORK/from-url/bin"
use_npm_package "git+file://$repository"

say "the manual's tuning of HQC's trees, in the copy"
example crates/fleetkem-plan/README.md sh 1 | (cd "$repository" && CARGO_TARGET_DIR=$CARGO_TARGET_DIR/tuning bash -euo pipefail)
git -C "$repository" diff --stat | grep timings.txt

cd "$WORK" || exit
while read -r name; do
  installed/bin/fleetkem keygen -a "$name" --key "$name.key" --pub "$name.pub"
  sent=$(installed/bin/fleetkem encaps --pub "$name.pub" --ct "$name.ct")
  received=$(installed/bin/fleetkem decaps --key "$name.key" --ct "$name.ct")
  [[ ${#sent} = 64 && $sent = "$received" ]] || die "the installed command failed with $name"
done <algorithms

say "the manual's pip, in the clone and then through a git URL"
python3 -m venv --without-pip from-git
pip="$(python_test_tools)/bin/python -m pip -q --python $WORK/from-git/bin/python --disable-pip-version-check"
example docs/python.md sh 1 | sed -n "s|/path/to/fleetkem|$repository|; s|^pip|$pip --no-cache-dir|p" |
  (cd "$ROOT" && bash -euo pipefail)
test_python_package "$WORK/from-git"
