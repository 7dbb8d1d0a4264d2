//! The rings Z_q[X]/(X^n + 1), each with the depth of its NTT.

use super::bounds::{self, Reductions};
use super::modular::{Modulus, Twiddle};
use super::poly::N;

/// ML-KEM's ring. It has no root of unity of order 512, so its NTT stops at 128 slots.
pub type Ring3329 = Cyclotomic<3329, 256, 128, 17>;
/// The ring of AKCN-MLWE and Aigis-enc. Their bytes fix the full transform.
pub type Ring7681 = Cyclotomic<7681, 256, 256, 62>;
/// The same ring under the papers' seven-layer transform, with half the twiddles.
#[cfg(feature = "internals")]
pub type Ring7681Truncated = Cyclotomic<7681, 256, 128, { 62 * 62 }>;
/// NewHope's smaller ring.
pub type Ring12289x512 = Cyclotomic<12289, 512, 512, 49>;
/// NewHope's larger ring.
pub type Ring12289x1024 = Cyclotomic<12289, 1024, 1024, 7>;

/// A ring of dimension `LEN`, and its transform.
pub trait NttRing<const LEN: usize = N>: 'static {
    const MODULUS: Modulus;
    /// Group g of layer l multiplies by entry 2^l + g. Its inverse is minus entry 2^(l+1) − 1 − g.
    const ZETAS: &'static [Twiddle];

    const Q: i16 = Self::MODULUS.q;
    const LAYERS: usize = Self::ZETAS.len().ilog2() as usize;
    /// A slot of the NTT domain is one value, or two: a₀ + a₁X modulo X² − γ.
    const SLOT_LEN: usize = {
        assert!(LEN >> Self::LAYERS <= 2);
        LEN >> Self::LAYERS
    };
    const FORWARD: Reductions = bounds::forward(Self::Q, Self::LAYERS);
    const INVERSE: Reductions = bounds::inverse(Self::Q, Self::LAYERS);
    /// How many products one `multiply_add` may sum.
    const MAX_TERMS: usize = bounds::max_terms(Self::Q, Self::FORWARD.output, Self::SLOT_LEN);

    /// 2^16, which cancels the factor that a Montgomery product leaves.
    const RADIX: Twiddle = Self::MODULUS.twiddle(1 << 16);
    /// What the last inverse layer multiplies its sums and its differences by: 2^16 / 2^layers,
    /// and that times the layer's twiddle.
    const LAST_LAYER: [Twiddle; 2] = {
        let scale = Self::MODULUS.invert(1 << Self::LAYERS) as i64;
        let zeta_times_radix = Self::ZETAS[1].value as i64;
        [Self::MODULUS.twiddle(scale << 16), Self::MODULUS.twiddle(scale * zeta_times_radix)]
    };
}

/// Z_`Q`[X]/(X^`LEN` + 1) split into `SLOTS` factors by `ROOT`, of order 2·`SLOTS`.
pub struct Cyclotomic<const Q: i16, const LEN: usize, const SLOTS: usize, const ROOT: i32>;

impl<const Q: i16, const LEN: usize, const SLOTS: usize, const ROOT: i32> NttRing<LEN>
    for Cyclotomic<Q, LEN, SLOTS, ROOT>
{
    const MODULUS: Modulus = Modulus::new(Q);
    const ZETAS: &'static [Twiddle] = &bit_reversed_powers::<SLOTS>(Modulus::new(Q), ROOT);
}

const fn bit_reversed_powers<const SLOTS: usize>(modulus: Modulus, root: i32) -> [Twiddle; SLOTS] {
    assert!(modulus.power(root, SLOTS as u32) == modulus.q as i32 - 1, "root of the wrong order");
    let mut table = [modulus.twiddle(1); SLOTS];
    let mut i = 1;
    while i < SLOTS {
        let exponent = (i as u32).reverse_bits() >> (32 - SLOTS.ilog2());
        table[i] = modulus.twiddle(modulus.power(root, exponent) as i64);
        i += 1;
    }
    table
}
