//! Links a program for the board that its target and its `stm32f407` feature select.

fn main() {
    let on_stm32 = std::env::var_os("CARGO_FEATURE_STM32F407").is_some();
    let on_m33 = std::env::var("TARGET").is_ok_and(|target| target.starts_with("thumbv8m."));
    let board = match (on_stm32, on_m33) {
        (true, _) => "stm32f407",
        (false, true) => "mps2-an505",
        (false, false) => "mps2-an386",
    };
    let folder = format!("{}/../boards/{board}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed={folder}");
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
