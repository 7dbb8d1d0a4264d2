//! The NEON back end. Every CPU of its targets has NEON, so only the extensions need proofs.

#[cfg(feature = "hqc")]
mod clmul;
#[cfg(feature = "hqc")]
mod code;
mod cores;
pub mod dit;
mod keccak;
mod packing;
mod q;
mod ring;
mod sample;
mod sm3;

use q::Q;

use super::vector::VectorBackend;

// `cpufeatures` reports AES only together with `pmull`.
cpufeatures::new!(has_pmull, "aes");
cpufeatures::new!(has_sha3, "sha3");

/// Proofs of the extensions that some kernels can use. Taking one away is always sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon {
    pub sha3: Option<Sha3>,
    pub pmull: Option<Pmull>,
}

/// Proof of `eor3`, `rax1`, `xar` and `bcax`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sha3 {
    /// Whether to take the Keccak that is best where every vector unit runs them.
    on_every_unit: bool,
}

/// Proof of the 64-bit `pmull`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pmull(());

impl Neon {
    #[inline]
    pub fn detect() -> Self {
        Self {
            sha3: has_sha3::get().then(|| Sha3 { on_every_unit: cores::sha3_on_every_unit() }),
            pmull: has_pmull::get().then_some(Pmull(())),
        }
    }

    /// Without its newest extension, if it has one. The other cores' Keccak comes first, so that it
    /// is tested everywhere.
    #[inline]
    pub(super) fn fallback(mut self, with_multipliers: bool) -> Option<Self> {
        if let Some(Sha3 { on_every_unit }) = &mut self.sha3
            && *on_every_unit == cores::sha3_on_every_unit()
        {
            *on_every_unit ^= true;
            return Some(self);
        }
        let had_one = self.sha3.take().is_some() || with_multipliers && self.pmull.take().is_some();
        had_one.then_some(self)
    }
}

impl VectorBackend for Neon {
    type Register = Q;

    /// There is nothing to enable, but each kernel is still compiled once.
    #[inline(never)]
    fn enter<T>(self, kernel: impl FnOnce(Q) -> T) -> T {
        kernel(Q::ZERO)
    }
}
