//! The public API, written once for typed and by-name use.

pub mod algorithm;
pub mod batch;
pub mod by_name;
pub mod kem;
#[cfg(feature = "kem-0_3")]
mod kem_traits;
pub mod keys;
pub mod names;
pub mod outputs;
pub mod prepared;
pub mod random;
pub mod room;
mod rows;
pub mod table;
pub mod wrappers;
