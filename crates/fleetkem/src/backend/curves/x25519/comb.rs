//! Multiplying a point that has a [`Table`], with no doublings.
//!
//! The scalar is 64 digits from −7 to 8. Each digit chooses a multiple from its position's row by a
//! permutation within registers, so the whole table is read whatever the scalar is.

use super::Bytes;
use super::division::Ratio;
use super::edwards::{Addend, Point};
use super::field::{Tight, clamp};
use super::lanes::{Wide, fixed_mask, kernel, limbs, unroll};
use super::table::Table;

/// The scalar plus 0x77…7, so that each nibble less 7 is a digit. It is not reduced modulo the
/// group's order, since a peer's point may have a part of small order.
#[inline(always)]
fn recode(scalar: &Bytes) -> [u64; 4] {
    let (mut words, mut sum) = (clamp(scalar), 0);
    unroll!(i in [0, 1, 2, 3] {
        sum = (sum >> 64) + words[i] as u128 + 0x7777_7777_7777_7777;
        words[i] = sum as u64;
    });
    words
}

/// A secret digit in each lane.
#[derive(Clone, Copy)]
struct Digit<V> {
    /// Its magnitude less one.
    index: V,
    is_zero: V,
    is_negative: V,
}

impl<V: Wide> Digit<V> {
    /// From the low nibble of each lane.
    #[inline(always)]
    fn new(nibbles: V) -> Self {
        let cpu = nibbles.cpu();
        let digit = nibbles.and(V::splat(cpu, 15)).sub(V::splat(cpu, 7));
        let is_negative = digit.sign();
        let index = digit.xor(is_negative).sub(is_negative).sub(V::splat(cpu, 1));
        Self { index, is_zero: index.sign(), is_negative }
    }

    /// The digit's multiple, from the one at its index. `Point::add` sees to the sign of 2d·x·y.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn adjust(self, [plus, minus, t]: Addend<V>) -> Addend<V> {
        let (zero, one) = (Tight::small(t.cpu(), 0), Tight::small(t.cpu(), 1));
        let (plus, minus) = (plus.select(self.is_zero, one), minus.select(self.is_zero, one));
        [
            plus.select(self.is_negative, minus),
            minus.select(self.is_negative, plus),
            t.select(self.is_zero, zero),
        ]
    }

    /// Every lane chooses from the row of one position.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn in_row(self, table: &Table, position: usize) -> Addend<V> {
        let mut found = [Tight([self.index; 5]); 3];
        unroll!(part in [0, 1, 2] {
            found[part] = table.load(self.index.cpu(), position, part).permute(self.index);
        });
        self.adjust(found)
    }

    /// Lane l chooses from the row of position 8l + `round`.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn in_own_rows(self, table: &Table, round: usize) -> Addend<V> {
        let cpu = self.index.cpu();
        // Two lanes at a time give up their index for what it chooses from their two rows.
        let index = self.index.and(V::splat(cpu, 7)).xor(V::of(cpu, [0, 8, 0, 8, 0, 8, 0, 8]));
        let mut found = [Tight([index; 5]); 3];
        unroll!(part in [0, 1, 2] {
            unroll!(lane in [0, 2, 4, 6] {
                let even = table.load(cpu, 8 * lane + round, part);
                let odd = table.load(cpu, 8 * (lane + 1) + round, part);
                let pair = fixed_mask(3 << lane);
                found[part] = Tight(limbs!(i => found[part].0[i].look_up(pair, even.0[i], odd.0[i])));
            });
        });
        self.adjust(found)
    }
}

/// One multiplication. Each lane adds up eight positions, and then the lanes are added up. The
/// result is in every lane.
pub fn single<V: Wide>(cpu: V::Cpu, scalar: &Bytes, table: &Table) -> Ratio<V> {
    kernel!(cpu, {
        let [a, b, c, d] = recode(scalar);
        let nibbles = V::of(cpu, [a, a >> 32, b, b >> 32, c, c >> 32, d, d >> 32]);
        let mut sum = Point::new(Digit::new(nibbles).in_own_rows(table, 0));
        for round in 1..8 {
            let digit = Digit::new(nibbles.shr(4 * round as u64));
            sum = sum.add(digit.in_own_rows(table, round), digit.is_negative);
        }
        sum.sum_of_lanes().u()
    })
}

/// Up to eight multiplications, one in each lane.
pub fn batch<V: Wide>(cpu: V::Cpu, scalars: &[Bytes], table: &Table) -> Ratio<V> {
    kernel!(cpu, {
        let mut nibbles = [[0; 8]; 4];
        for (lane, scalar) in scalars.iter().enumerate() {
            let words = recode(scalar);
            unroll!(i in [0, 1, 2, 3] { nibbles[i][lane] = words[i] });
        }
        let mut sum = Point::new(Digit::new(V::of(cpu, nibbles[0])).in_row(table, 0));
        for position in 1..64 {
            let word = V::of(cpu, nibbles[position / 16]);
            let digit = Digit::new(word.shr(4 * (position as u64 % 16)));
            sum = sum.add(digit.in_row(table, position), digit.is_negative);
        }
        sum.u()
    })
}
