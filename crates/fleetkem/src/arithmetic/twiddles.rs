//! Twiddles spread out lane by lane, for the steps in which neighbouring lanes need different ones.

use super::modular::Twiddle;
use super::poly::Poly;
use super::rings::NttRing;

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

/// Where the lower coefficient of each butterfly lies, when two registers' worth have been shuffled
/// so that partners face each other: for each bit of a lane's number, from the lowest, which bit of
/// the coefficient's index it is.
pub type LaneOrder = &'static [u8];

/// The index of the coefficient in a lane of the first register.
#[inline(always)]
pub const fn lower_partner(order: LaneOrder, lane: usize) -> usize {
    let (mut index, mut bit) = (0, 0);
    while bit < order.len() {
        index |= (lane >> bit & 1) << order[bit];
        bit += 1;
    }
    index
}

/// For each pair of registers, the twiddles of its butterflies at `distance`, and then those over q.
/// `orders` has the order for the distances 1, 2, 4 … that are less than a register.
pub const fn short_layer<const LEN: usize>(
    zetas: &[Twiddle],
    orders: &[LaneOrder],
    distance: usize,
    inverse: bool,
) -> Poly<LEN> {
    let (mut table, groups, lanes) = ([0; LEN], LEN / distance / 2, 1 << orders.len());
    let mut i = 0;
    while i < LEN / 2 && distance < lanes && groups < zetas.len() {
        let (start, lane) = (i / lanes * 2 * lanes, i % lanes);
        let lower = start + lower_partner(orders[distance.ilog2() as usize], lane);
        let zeta = zeta(zetas, groups.ilog2() as usize, groups + lower / (2 * distance), inverse);
        (table[start + lane], table[start + lanes + lane]) = (zeta.value, zeta.over_q);
        i += 1;
    }
    Poly(table)
}

/// The twiddles 1 and γ for each slot of a truncated ring: their values, and those over q.
pub const fn one_and_gamma<R: NttRing<LEN>, const LEN: usize>() -> [Poly<LEN>; 2] {
    let (mut values, mut over_q) = ([0; LEN], [0; LEN]);
    let mut i = 0;
    while i < LEN && R::ZETAS.len() < LEN {
        Twiddle { value: values[i], over_q: over_q[i] } =
            if i % 2 == 0 { R::ZETAS[0] } else { gamma(R::ZETAS, i / 2) };
        i += 1;
    }
    [Poly(values), Poly(over_q)]
}
