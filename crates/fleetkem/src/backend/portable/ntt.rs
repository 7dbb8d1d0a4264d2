//! The NTT and its inverse, a layer at a time, full or truncated as the ring says.

use crate::arithmetic::bounds;
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::Ring;

/// Runs `$layer` for each distance between butterfly partners that the ring's transform has. As
/// constants, the distances let the compiler vectorise the short layers too.
macro_rules! layers {
    ($layer:ident($f:ident): $($distance:literal)*) => {$(
        if const { $distance < LEN && $distance >= LEN >> R::LAYERS } {
            $layer::<R, LEN, $distance>($f);
        }
    )*};
}

pub fn forward<R: Ring<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, R::Q.into());
    layers!(forward_layer(f): 512 256 128 64 32 16 8 4 2 1);
    debug_assert_within(&f.0, R::FORWARD.output);
}

pub fn inverse<R: Ring<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, bounds::PRODUCT);
    layers!(inverse_layer(f): 1 2 4 8 16 32 64 128 256 512);
    debug_assert_within(&f.0, R::INVERSE.output);
}

/// Cooley-Tukey butterflies: (a, b) becomes (a + ζb, a − ζb).
#[inline(always)]
fn forward_layer<R: Ring<LEN>, const LEN: usize, const DISTANCE: usize>(f: &mut Poly<LEN>) {
    let groups = f.0.as_chunks_mut::<DISTANCE>().0.as_chunks_mut().0;
    let (count, layer) = (groups.len(), groups.len().trailing_zeros() as usize);
    for ([low, high], &zeta) in groups.iter_mut().zip(&R::ZETAS[count..2 * count]) {
        for (a, b) in low.iter_mut().zip(high) {
            let kept = if R::FORWARD.at(layer) { R::MODULUS.reduce(*a) } else { *a };
            let product = R::MODULUS.multiply(*b, zeta);
            (*a, *b) = (kept + product, kept - product);
        }
    }
}

/// Gentleman-Sande butterflies: (a, b) becomes (a + b, (a − b)/ζ). The last layer also scales.
#[inline(always)]
fn inverse_layer<R: Ring<LEN>, const LEN: usize, const DISTANCE: usize>(f: &mut Poly<LEN>) {
    let groups = f.0.as_chunks_mut::<DISTANCE>().0.as_chunks_mut().0;
    let (count, layer) = (groups.len(), groups.len().trailing_zeros() as usize);
    for ([low, high], &zeta) in groups.iter_mut().zip(R::ZETAS[count..2 * count].iter().rev()) {
        for (a, b) in low.iter_mut().zip(high) {
            let (sum, difference) = (*a + *b, *b - *a);
            (*a, *b) = if layer == 0 {
                let [for_sum, for_difference] = R::LAST_LAYER;
                (R::MODULUS.multiply(sum, for_sum), R::MODULUS.multiply(difference, for_difference))
            } else {
                let sum = if R::INVERSE.at(layer) { R::MODULUS.reduce(sum) } else { sum };
                (sum, R::MODULUS.multiply(difference, zeta))
            };
        }
    }
}
