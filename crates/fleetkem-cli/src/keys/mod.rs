//! Reading and writing keys, with the options for each.

mod reading;
mod writing;

pub use reading::{Lock, Reader, public_key, refused};
pub use writing::{Encoder, PrivateEncoder};
