//! Another Rust static library, with its own copy of the standard library.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_its_panic() -> std::ffi::c_int {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
