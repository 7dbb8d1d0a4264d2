//! Curve arithmetic that needs a particular CPU.

#[cfg_attr(
    not(all(
        any(all(x86_vectors, any(unix, windows)), all(neon, unix)),
        any(panic = "unwind", feature = "std")
    )),
    path = "no_assembly.rs"
)]
pub mod assembly;

/// Scalar multiplication, on encoded scalars and points that have passed their checks.
#[derive(Clone, Copy)]
pub struct Multiplier {
    /// Writes the scalar's public point.
    pub public: fn(scalar: &[u8], point: &mut [u8]),
    /// Writes the x coordinate of the scalar times the point.
    pub agree: fn(scalar: &[u8], point: &[u8], secret: &mut [u8]),
}
