//! Stands in for `assembly.rs` where `graviola` cannot be linked.

pub use {none as p256, none as p384, none as x25519};

pub fn none(_: crate::backend::Cpu) -> Option<super::Multiplier> {
    None
}
