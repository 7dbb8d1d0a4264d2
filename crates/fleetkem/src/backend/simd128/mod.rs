//! WebAssembly's 128-bit vectors. An engine without them refuses the whole module, so the build
//! decides: `-Ctarget-feature=+simd128`.

#[cfg(feature = "hqc")]
mod code;
mod keccak;
mod packing;
mod ring;
#[cfg(feature = "hqc")]
mod rotation;
mod sample;
mod sm3;
mod v;
#[cfg(feature = "hybrid")]
pub mod x25519;

use v::V;

use super::vector::VectorBackend;

/// The back end of every build with the target feature, which is its own proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl VectorBackend for Simd128 {
    type Register = V;

    /// Out of line, so that a module holds each kernel once.
    #[inline(never)]
    fn enter<T>(self, kernel: impl FnOnce(V) -> T) -> T {
        kernel(V::ZERO)
    }
}
