//! The public API, written once for typed and by-name use.

pub mod algorithm;
pub mod batch;
#[cfg(feature = "alloc")]
mod boxed;
pub mod by_name;
pub mod kem;
#[cfg(feature = "kem-0_3")]
mod kem_traits;
pub mod keys;
pub mod names;
pub mod outputs;
pub mod prepared;
pub mod random;
mod rows;
pub mod table;
