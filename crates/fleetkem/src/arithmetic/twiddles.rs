//! Twiddles spread out lane by lane, for the steps in which neighbouring lanes need different ones.

use super::modular::Twiddle;
use super::poly::Poly;
use super::rings::Ring;

/// The twiddle of a node of the tree of factors, whose root is 1, in the given layer.
#[inline(always)]
pub const fn zeta(zetas: &[Twiddle], layer: usize, node: usize, inverse: bool) -> Twiddle {
    zetas[if inverse { (3 << layer) - 1 - node } else { node }]
}

/// The γ of a truncated ring's slot: the last layer's twiddle, or minus it.
#[inline(always)]
pub const fn gamma(zetas: &[Twiddle], slot: usize) -> Twiddle {
    let zeta = zetas[(zetas.len() + slot) >> 1];
    if slot & 1 == 0 {
        zeta
    } else {
        Twiddle { value: -zeta.value, over_q: zeta.over_q.wrapping_neg() }
    }
}

/// Thirty-two coefficients make sixteen butterflies of a distance below 16. This is the lower
/// coefficient of butterfly `lane`, in the order that vector shuffles give most cheaply.
#[inline(always)]
pub const fn lower_partner(distance: usize, lane: usize) -> usize {
    // At distance 4, the two middle pairs of each eight lanes change places.
    let lane = if distance == 4 { lane & 9 | (lane & 2) << 1 | (lane & 4) >> 1 } else { lane };
    lane + (lane & !(distance - 1))
}

/// For each 32 coefficients, the twiddles of their sixteen butterflies, and then those over q.
pub const fn short_layer<const LEN: usize>(
    zetas: &[Twiddle],
    distance: usize,
    inverse: bool,
) -> Poly<LEN> {
    let (mut table, groups) = ([0; LEN], LEN / distance / 2);
    let mut i = 0;
    while i < LEN / 2 && distance < 16 && groups < zetas.len() {
        let (start, lane) = (i / 16 * 32, i % 16);
        let group = (start + lower_partner(distance, lane)) / (2 * distance);
        let zeta = zeta(zetas, groups.ilog2() as usize, groups + group, inverse);
        (table[start + lane], table[start + 16 + lane]) = (zeta.value, zeta.over_q);
        i += 1;
    }
    Poly(table)
}

/// The twiddles 1 and γ for each slot of a truncated ring: their values, and those over q.
pub const fn one_and_gamma<R: Ring<LEN>, const LEN: usize>() -> [Poly<LEN>; 2] {
    let (mut values, mut over_q) = ([0; LEN], [0; LEN]);
    let mut i = 0;
    while i < LEN && R::ZETAS.len() < LEN {
        Twiddle { value: values[i], over_q: over_q[i] } =
            if i % 2 == 0 { R::ZETAS[0] } else { gamma(R::ZETAS, i / 2) };
        i += 1;
    }
    [Poly(values), Poly(over_q)]
}
