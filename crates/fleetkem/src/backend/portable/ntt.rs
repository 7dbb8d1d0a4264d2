//! The NTT and its inverse, a layer at a time, full or truncated as the ring says.

use super::keep_apart;
use crate::arithmetic::bounds;
use crate::arithmetic::butterfly::butterfly;
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;
use crate::arithmetic::twiddles::{LaneOrder, lower_partner, short_layer, zeta};

/// Runs a layer for each distance between butterfly partners that the ring's transform has.
macro_rules! layers {
    ($f:ident, inverse: $inverse:literal, $($distance:literal)*) => {$(
        if const { $distance < LEN && $distance >= LEN >> R::LAYERS } {
            layer::<R, LEN, $inverse, $distance>($f);
        }
    )*};
}

pub fn forward<R: NttRing<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, R::Q.into());
    layers!(f, inverse: false, 512 256 128 64 32 16 8 4 2 1);
    debug_assert_within(&f.0, R::FORWARD.output);
}

pub fn inverse<R: NttRing<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, bounds::PRODUCT);
    layers!(f, inverse: true, 1 2 4 8 16 32 64 128 256 512);
    debug_assert_within(&f.0, R::INVERSE.output);
}

/// The orders of sixteen lanes that the auto-vectoriser reaches most cheaply.
const ORDERS: &[LaneOrder] = &[&[1, 2, 3, 4], &[0, 2, 3, 4], &[0, 3, 1, 4], &[0, 1, 2, 4]];

const fn lower_partners(distance: usize) -> [usize; 16] {
    let (mut lower, mut lane) = ([0; 16], 0);
    while lane < 16 && distance < 16 {
        lower[lane] = lower_partner(ORDERS[distance.ilog2() as usize], lane);
        lane += 1;
    }
    lower
}

// Out of line, as the vectoriser does best with one simple loop.
#[inline(never)]
fn layer<R: NttRing<LEN>, const LEN: usize, const INVERSE: bool, const DISTANCE: usize>(
    f: &mut Poly<LEN>,
) {
    let layer = const { (LEN / 2).ilog2().saturating_sub(DISTANCE.ilog2()) as usize };
    if const { DISTANCE >= 16 } {
        let groups = f.0.as_chunks_mut::<DISTANCE>().0.as_chunks_mut().0;
        for (group, [low, high]) in groups.iter_mut().enumerate() {
            let zeta = zeta(R::ZETAS, layer, (1 << layer) + group, INVERSE);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) =
                    butterfly::<_, R, LEN, INVERSE>(layer, (*a, *b), [zeta.value, zeta.over_q]);
            }
            keep_apart(low);
        }
    } else {
        let table = const { &short_layer::<LEN>(R::ZETAS, ORDERS, DISTANCE, INVERSE) };
        let lower = const { &lower_partners(DISTANCE) };
        for (block, twiddles) in
            f.0.as_chunks_mut::<32>().0.iter_mut().zip(table.0.as_chunks::<32>().0)
        {
            let (mut low, mut high) = ([0; 16], [0; 16]);
            for lane in 0..16 {
                let i = lower[lane];
                (low[lane], high[lane]) = (block[i], block[i + DISTANCE]);
            }
            for lane in 0..16 {
                let zeta = [twiddles[lane], twiddles[16 + lane]];
                (low[lane], high[lane]) =
                    butterfly::<_, R, LEN, INVERSE>(layer, (low[lane], high[lane]), zeta);
            }
            for lane in 0..16 {
                let i = lower[lane];
                (block[i], block[i + DISTANCE]) = (low[lane], high[lane]);
            }
            keep_apart(block);
        }
    }
}
