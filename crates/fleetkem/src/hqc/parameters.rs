//! HQC's three parameter sets, and what follows from them.

use core::ops::DerefMut;

use super::hashes::STREAM_BLOCK;
use crate::backend::code_kernels::spectrum_words;
use crate::backend::limbs::{Words, with_each_bytes};
use crate::gf2x::sparse::{clear_padding, element_words, factor_words, product_words};
use crate::hash::{EachMut, each};
use crate::hqc::code::Code;
use crate::hqc::code::reed_solomon::ReedSolomon;
use crate::hqc::code::sample::Range;
use crate::secret::Zero;

pub const SEED_LEN: usize = 32;
pub const SALT_LEN: usize = 16;

/// A parameter set. It is a value, so that the three sets share their machine code.
pub struct Parameters {
    /// The ring's length, in bits.
    pub n: usize,
    /// The weight of x and y.
    pub key_weight: usize,
    /// The weight of r₁, r₂ and e.
    pub noise_weight: usize,
    pub code: Code,
    pub range: Range,
    /// Bytes of the private stream to compute ahead: the blocks that hold the fewest possible draws.
    pub key_draws_ahead: usize,
}

impl Parameters {
    const fn new(
        n: usize,
        [key_weight, noise_weight]: [usize; 2],
        outer: ReedSolomon,
        copies: usize,
    ) -> Self {
        let key_draws_ahead = (2 * 3 * key_weight).next_multiple_of(STREAM_BLOCK);
        Self {
            n,
            key_weight,
            noise_weight,
            code: Code { outer, copies },
            range: Range::new(n),
            key_draws_ahead,
        }
    }

    /// Bytes of the message, and of σ.
    pub const fn message_len(&self) -> usize {
        self.code.outer.message_len()
    }

    /// Bytes of an encoded ring element.
    pub const fn element_len(&self) -> usize {
        self.n.div_ceil(8)
    }

    /// Sets elements from the bytes that `fill` writes, ignoring their padding bits.
    #[inline]
    pub fn fill_elements<const W: usize>(
        &self,
        mut elements: [&mut [u64]; W],
        fill: impl FnOnce(EachMut<W>),
    ) {
        with_each_bytes(elements.each_mut().map(|element| &mut **element), |mut bytes| {
            fill(each::take(&mut bytes, self.element_len()));
        });
        for element in elements {
            clear_padding(self.n, element);
        }
    }
}

/// A parameter set as a type, which gives storage its size.
pub trait Set: 'static {
    const PARAMETERS: &'static Parameters;
    /// A dense element of the ring.
    type Element: Storage;
    /// The bits or the gaps of a sparse one.
    type Factor: Storage;
    /// A product and its scratch, on a back end without spectra.
    type Product: Storage;
    type Spectrum: Storage;
}

pub trait Storage: Zero + DerefMut<Target = [u64]> + Send + Sync {}
impl<const N: usize> Storage for Words<N> {}

impl<const N: usize> Zero for Words<N> {
    const ZERO: Self = Self([0; N]);
}

macro_rules! sets {
    ($($Set:ident: $STATIC:ident = $parameters:expr;)*) => {$(
        static $STATIC: Parameters = $parameters;

        pub struct $Set;

        impl Set for $Set {
            const PARAMETERS: &'static Parameters = &$STATIC;
            type Element = Words<{ element_words($STATIC.n) }>;
            type Factor = Words<{ factor_words($STATIC.n) }>;
            type Product = Words<{ product_words($STATIC.n) }>;
            type Spectrum = Words<{ spectrum_words($STATIC.n) }>;
        }
    )*};
}

sets! {
    Set1: HQC_1 = Parameters::new(17669, [67, 76], ReedSolomon::new(16, 15), 3);
    Set3: HQC_3 = Parameters::new(35851, [101, 114], ReedSolomon::new(24, 16), 5);
    Set5: HQC_5 = Parameters::new(57637, [132, 150], ReedSolomon::new(32, 29), 5);
}
