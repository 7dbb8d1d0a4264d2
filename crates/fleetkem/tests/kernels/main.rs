//! Each back end's kernels, and the two public multipliers, against plain models.

mod coding_kernels;
#[cfg(not(target_family = "wasm"))]
mod gf2x;
mod hashes;
mod ring;
mod ring_kernels;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unsafe_code)]
#[path = "../../src/backend/simd128/x25519/mod.rs"]
mod x25519;
