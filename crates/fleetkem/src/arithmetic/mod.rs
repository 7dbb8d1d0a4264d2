//! The vocabulary that every lattice kernel shares: rings, polynomials, bounds and codings.
//! Every constant and table is derived from q at compile time.

pub mod bounds;
pub mod butterfly;
pub mod coding;
pub mod modular;
pub mod poly;
pub mod rings;
pub mod twiddles;
