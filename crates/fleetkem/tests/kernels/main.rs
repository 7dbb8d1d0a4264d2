//! Each back end's kernels, and the two public multipliers, against plain models.

mod coding_kernels;
#[cfg(not(target_family = "wasm"))]
mod gf2x;
mod hashes;
mod ring;
mod ring_kernels;
