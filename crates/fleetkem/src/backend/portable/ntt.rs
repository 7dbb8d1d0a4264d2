//! The NTT and its inverse, a layer at a time, full or truncated as the ring says.

use super::keep_apart;
use crate::arithmetic::bounds;
use crate::arithmetic::modular::Twiddle;
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::Ring;
use crate::arithmetic::twiddles::{lower_partner, short_layer, zeta};

/// Runs a layer for each distance between butterfly partners that the ring's transform has.
macro_rules! layers {
    ($f:ident, inverse: $inverse:literal, $($distance:literal)*) => {$(
        if const { $distance < LEN && $distance >= LEN >> R::LAYERS } {
            layer::<R, LEN, $inverse, $distance>($f);
        }
    )*};
}

pub fn forward<R: Ring<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, R::Q.into());
    layers!(f, inverse: false, 512 256 128 64 32 16 8 4 2 1);
    debug_assert_within(&f.0, R::FORWARD.output);
}

pub fn inverse<R: Ring<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, bounds::PRODUCT);
    layers!(f, inverse: true, 1 2 4 8 16 32 64 128 256 512);
    debug_assert_within(&f.0, R::INVERSE.output);
}

/// Forward, Cooley-Tukey's (a + ζb, a − ζb). Inverse, Gentleman-Sande's (a + b, ζ(b − a)), whose
/// last layer also scales. It reduces where the ring's schedule says.
#[inline(always)]
fn butterfly<R: Ring<LEN>, const LEN: usize, const INVERSE: bool>(
    layer: usize,
    (a, b): (i16, i16),
    zeta: Twiddle,
) -> (i16, i16) {
    let modulus = R::MODULUS;
    if !INVERSE {
        let a = if R::FORWARD.at(layer) { modulus.reduce(a) } else { a };
        let product = modulus.multiply(b, zeta);
        (a + product, a - product)
    } else if layer == 0 {
        let [for_sum, for_difference] = R::LAST_LAYER;
        (modulus.multiply(a + b, for_sum), modulus.multiply(b - a, for_difference))
    } else {
        let sum = if R::INVERSE.at(layer) { modulus.reduce(a + b) } else { a + b };
        (sum, modulus.multiply(b - a, zeta))
    }
}

// Out of line, as the vectoriser does best with one simple loop.
#[inline(never)]
fn layer<R: Ring<LEN>, const LEN: usize, const INVERSE: bool, const DISTANCE: usize>(
    f: &mut Poly<LEN>,
) {
    let layer = const { (LEN / 2).ilog2().saturating_sub(DISTANCE.ilog2()) as usize };
    if const { DISTANCE >= 16 } {
        let groups = f.0.as_chunks_mut::<DISTANCE>().0.as_chunks_mut().0;
        for (group, [low, high]) in groups.iter_mut().enumerate() {
            let zeta = zeta(R::ZETAS, layer, (1 << layer) + group, INVERSE);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = butterfly::<R, LEN, INVERSE>(layer, (*a, *b), zeta);
            }
            keep_apart(low);
        }
    } else {
        let table = const { &short_layer::<LEN>(R::ZETAS, DISTANCE, INVERSE) };
        for (block, twiddles) in
            f.0.as_chunks_mut::<32>().0.iter_mut().zip(table.0.as_chunks::<32>().0)
        {
            let (mut low, mut high) = ([0; 16], [0; 16]);
            for lane in 0..16 {
                let i = lower_partner(DISTANCE, lane);
                (low[lane], high[lane]) = (block[i], block[i + DISTANCE]);
            }
            for lane in 0..16 {
                let zeta = Twiddle { value: twiddles[lane], over_q: twiddles[16 + lane] };
                (low[lane], high[lane]) =
                    butterfly::<R, LEN, INVERSE>(layer, (low[lane], high[lane]), zeta);
            }
            for lane in 0..16 {
                let i = lower_partner(DISTANCE, lane);
                (block[i], block[i + DISTANCE]) = (low[lane], high[lane]);
            }
            keep_apart(block);
        }
    }
}
