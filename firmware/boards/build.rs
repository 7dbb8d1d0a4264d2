//! Links a program for the board that its `stm32f407` feature selects.

fn main() {
    let on_stm32 = std::env::var_os("CARGO_FEATURE_STM32F407").is_some();
    let board = if on_stm32 { "stm32f407" } else { "mps2-an386" };
    let folder = format!("{}/../boards/{board}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed={folder}");
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
