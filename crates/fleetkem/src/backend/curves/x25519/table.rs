//! The multiples of a point that the comb reads, and how they are made. Nothing here is secret.

use super::Bytes;
use super::division::Ratio;
use super::edwards::{Addend, Point, double};
use super::field::{Tight, decode};
use super::lanes::{Wide, kernel, limbs};

/// An [`Addend`] for each of 64 positions. Lane e of position i holds (e + 1)·16^i times the point.
#[derive(PartialEq)]
#[repr(align(64))]
pub struct Table(pub(super) [[[[u64; 8]; 5]; 3]; 64]);

/// The table of the base point, u = 9. A test checks the file against [`Table::fill`], and can
/// write it anew.
pub static BASE: Table = {
    let bytes: &[u8; size_of::<Table>()] = include_bytes!("base_table.bin");
    let (mut table, words, mut i) = (Table::BLANK, bytes.as_chunks().0, 0);
    while i < words.len() {
        table.0[i / 120][i / 40 % 3][i / 8 % 5][i % 8] = u64::from_le_bytes(words[i]);
        i += 1;
    }
    table
};

const TWICE_D: [u64; 5] =
    [0x69b9426b2f159, 0x35050762add7a, 0x3cf44c0038052, 0x6738cc7407977, 0x2406d9dc56dff];
const ROOT_OF_MINUS_ONE: [u64; 5] =
    [0x61b274a0ea0b0, 0x0d5a5fc8f189d, 0x7ef5e9cbd0c60, 0x78595a6804c9e, 0x2b8324804fc1d];

impl Table {
    /// All zeros, which is no point's table.
    pub const BLANK: Self = Self([[[[0; 8]; 5]; 3]; 64]);

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub(super) fn load<V: Wide>(&self, cpu: V::Cpu, position: usize, part: usize) -> Tight<V> {
        Tight(limbs!(i => V::of(cpu, self.0[position][part][i])))
    }

    #[inline(always)]
    fn store<V: Wide>(&mut self, position: usize, parts: [Tight<V>; 3]) {
        for (place, part) in self.0[position].iter_mut().zip(parts) {
            *place = limbs!(i => part.0[i].lanes());
        }
    }

    /// Makes it the table of `u`, unless that is a point of the twist, which has none.
    #[must_use]
    pub(super) fn fill<V: Wide>(&mut self, cpu: V::Cpu, u: &Bytes) -> bool {
        let Some(point) = on_edwards::<V>(cpu, u) else { return false };
        let mut multiples = first_multiples(&point);
        kernel!(cpu, {
            // One inversion serves all the positions. X and Y are stored times every earlier Z, so
            // that it needs no room but the table's.
            let one = Tight::small(cpu, 1);
            let mut all_z = one;
            for position in 0..64 {
                let [x, y, z] = multiples;
                self.store(position, [times(&x, &all_z), times(&y, &all_z), z]);
                all_z = times(&all_z, &z);
                for _ in 0..4 {
                    multiples = double(multiples);
                }
            }
            let mut inverse = Ratio { x: one, z: all_z }.divide(8);
            for position in (0..64).rev() {
                let x = times(&self.load(cpu, position, 0), &inverse);
                let y = times(&self.load(cpu, position, 1), &inverse);
                inverse = times(&self.load(cpu, position, 2), &inverse);
                self.store(position, addend(x, y));
            }
        });
        true
    }
}

/// The product, as a kernel of its own: outside the doublings, size matters more than speed.
fn times<V: Wide>(a: &Tight<V>, b: &Tight<V>) -> Tight<V> {
    kernel!(a.cpu(), (*a * *b).carry())
}

#[cfg_attr(not(opt_level = "0"), inline(always))]
fn addend<V: Wide>(x: Tight<V>, y: Tight<V>) -> Addend<V> {
    let t = times(&times(&x, &y), &Tight::splat(x.cpu(), TWICE_D));
    [(y.loose() + x.loose()).carry(), (y.loose() - x.loose()).carry(), t]
}

/// One of the two Edwards points that have this u-coordinate, in every lane.
fn on_edwards<V: Wide>(cpu: V::Cpu, u: &Bytes) -> Option<Addend<V>> {
    kernel!(cpu, {
        let (u, one) = (Tight::<V>::splat(cpu, decode(u)).loose(), Tight::small(cpu, 1).loose());
        // y = n/m, and x² = (n² − m²)/(d·n² + m²). For u = −1 that is 1/d, which is not a square.
        let (n, m) = ((u - one).carry(), (u + one).carry());
        let (nn, mm) = (times(&n, &n), times(&m, &m).loose());
        let top = nn.loose() - mm;
        let twice_bottom = times(&nn, &Tight::splat(cpu, TWICE_D)).loose() + mm + mm;
        let xx = Ratio { x: (top + top).carry(), z: twice_bottom.carry() }.divide(1);
        Some(addend(square_root(xx)?, Ratio { x: n, z: m }.divide(1)))
    })
}

/// A square root of `a`, which is the same in every lane.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn square_root<V: Wide>(a: Tight<V>) -> Option<Tight<V>> {
    // `power` is a^(2^ones − 1), as `ones` climbs through the bits of 251.
    let (mut power, mut ones) = (a, 1);
    for bit in (0..7).rev() {
        let mut shifted = power;
        for _ in 0..ones {
            shifted = shifted.square().carry();
        }
        (power, ones) = (times(&shifted, &power), 2 * ones);
        if 251 >> bit & 1 == 1 {
            (power, ones) = (times(&times(&power, &power), &a), ones + 1);
        }
    }
    // This is a^((p + 3)/8). If a is a square, it is a root of a or of −a.
    let mut root = times(&power, &power);
    for _ in 0..2 {
        if (times(&root, &root).loose() - a.loose()).carry().is_zero().lanes()[0] != 0 {
            return Some(root);
        }
        root = times(&root, &Tight::splat(a.cpu(), ROOT_OF_MINUS_ONE));
    }
    None
}

/// [X, Y, Z], with e + 1 times the point in lane e.
fn first_multiples<V: Wide>(point: &Addend<V>) -> [Tight<V>; 3] {
    let cpu = point[0].cpu();
    kernel!(cpu, {
        let (zero, one) = (Tight::small(cpu, 0), Tight::small(cpu, 1));
        let ([plus, minus, t], mut sum) = (*point, Point::new(*point));
        for lane in 1..8 {
            // The lanes below add the neutral point.
            let is_done = V::of(cpu, [0, 1, 2, 3, 4, 5, 6, 7]).sub(V::splat(cpu, lane)).sign();
            let addend =
                [plus.select(is_done, one), minus.select(is_done, one), t.select(is_done, zero)];
            sum = sum.add(addend, V::splat(cpu, 0));
        }
        [sum.x.carry(), sum.y.carry(), sum.z.carry()]
    })
}
