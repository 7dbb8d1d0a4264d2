//! Names the shared library as `scripts/install-c` installs it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // The interface only grows, so this number is not the release's, and should never change.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libfleetkem.so.0");
    }
}
