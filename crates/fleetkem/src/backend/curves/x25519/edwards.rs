//! Points of the Edwards curve −x² + y² = 1 + d·x²·y², which is Curve25519 by u = (1 + y)/(1 − y).
//! The formulas and their letters are those of RFC 8032, section 5.1.4, and have no special case.

use super::division::Ratio;
use super::field::{ALL, Loose, Tight};
use super::lanes::Wide;

/// An affine point in each lane, as [y + x, y − x, 2d·x·y].
pub type Addend<V> = [Tight<V>; 3];

/// A point in each lane, in extended coordinates: x = X/Z, y = Y/Z and x·y = T/Z.
#[derive(Clone, Copy)]
pub struct Point<V> {
    pub x: Loose<V>,
    pub y: Loose<V>,
    pub z: Loose<V>,
    t: Loose<V>,
}

impl<V: Wide> Point<V> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn new([plus, minus, _]: Addend<V>) -> Self {
        let twice_x = (plus.loose() - minus.loose()).carry();
        let twice_y = (plus.loose() + minus.loose()).carry();
        Self {
            x: twice_x.loose() + twice_x.loose(),
            y: twice_y.loose() + twice_y.loose(),
            z: Tight::small(plus.cpu(), 4).loose(),
            t: twice_x * twice_y,
        }
    }

    /// The sum. Where the secret mask `negated` has ones, the addend's 2d·x·y has the wrong sign.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn add(self, [plus, minus, t]: Addend<V>, negated: V) -> Self {
        let (c, d) = (self.t.carry() * t, self.z + self.z);
        let (a, b) = ((self.y - self.x).carry() * minus, (self.y + self.x).carry() * plus);
        let (f, g) = ((d - c).carry(), (d + c).carry());
        let (f, g) = (f.select(negated, g), g.select(negated, f));
        let (e, h) = ((b - a).carry(), (b + a).carry());
        Self { z: f * g, t: e * h, x: e * f, y: g * h }
    }

    /// The u-coordinate of each lane.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn u(self) -> Ratio<V> {
        Ratio { x: (self.z + self.y).carry(), z: (self.z - self.y).carry() }
    }

    /// The sum of the eight lanes' points. Every lane gets its Y and its Z, and nothing else.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn sum_of_lanes(self) -> Self {
        let cpu = self.x.0[0].cpu();
        let mut sums = [self.x; 2];
        let halves = [[0, 8, 1, 9, 2, 10, 3, 11], [4, 12, 5, 13, 6, 14, 7, 15]];
        for (sum, half) in sums.iter_mut().zip(halves) {
            let yx = self.y.permute2(self.x, V::of(cpu, half));
            let zt = self.z.permute2(self.t, V::of(cpu, half));
            *sum = add_packed(
                yx.permute2(zt, V::of(cpu, [0, 1, 8, 9, 2, 3, 10, 11])),
                yx.permute2(zt, V::of(cpu, [4, 5, 12, 13, 6, 7, 14, 15])),
            );
        }
        let sum = add_packed(sums[0], sums[1]);
        let sum = add_packed(sum, sum.permute2(sum, V::of(cpu, [4, 5, 6, 7, 0, 1, 2, 3])));
        let (y, z) = (sum.permute2(sum, V::splat(cpu, 0)), sum.permute2(sum, V::splat(cpu, 2)));
        Self { y, z, ..self }
    }
}

/// Two additions at once, of points that each take four lanes, as [Y, X, Z, T].
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn add_packed<V: Wide>(p: Loose<V>, q: Loose<V>) -> Loose<V> {
    let cpu = p.0[0].cpu();
    // d = −121665/121666, so the sum is scaled by 121666.
    let scale = V::of(cpu, [121666, 121666, 243332, 243330, 121666, 121666, 243332, 243330]);
    let q = q.hadamard(0b0011_0011).scale(scale);
    // [B, A, D, −C], and then [H, E, F, G]
    let h = p.hadamard(0b0011_0011).carry().mul_now(q).hadamard(ALL).carry();
    let left = h.permute(V::of(cpu, [3, 1, 2, 1, 7, 5, 6, 5]));
    left.mul_now(h.permute(V::of(cpu, [0, 2, 3, 0, 4, 6, 7, 4])))
}

/// Twice the point [X, Y, Z] in each lane.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn double<V: Wide>([x, y, z]: [Tight<V>; 3]) -> [Tight<V>; 3] {
    let (a, b, zz) = (x.square(), y.square(), z.square());
    let e = (a + b - (x.loose() + y.loose()).carry().square()).carry();
    let (f, g, h) = ((zz + zz + a - b).carry(), (a - b).carry(), (a + b).carry());
    [(e * f).carry(), (g * h).carry(), (f * g).carry()]
}
