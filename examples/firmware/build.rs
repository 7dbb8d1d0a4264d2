//! Links a program for the board that its target and its `stm32f407` feature select.

fn main() {
    let on_stm32 = std::env::var_os("CARGO_FEATURE_STM32F407").is_some();
    let on_m33 = std::env::var("TARGET").is_ok_and(|target| target.starts_with("thumbv8m."));
    let memory = match (on_stm32, on_m33) {
        (true, _) => include_str!("boards/stm32f407/memory.x"),
        (false, true) => include_str!("boards/mps2-an505/memory.x"),
        (false, false) => include_str!("boards/mps2-an386/memory.x"),
    };
    let folder = std::env::var("OUT_DIR").expect("cargo sets this");
    std::fs::write(format!("{folder}/memory.x"), memory).expect("OUT_DIR can be written");
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
