//! HQC's samplers and codes.

use super::Neon;
use super::q::Q;
use crate::arithmetic::butterfly::Residues;
use crate::backend::carryless::Carryless;
use crate::backend::code_kernels::{CODEWORD_BYTES, CodeKernels, Positions};
use crate::backend::vector::sparse::{Bytes, add_positions};
use crate::backend::vector::tables::table;
use crate::backend::vector::{VectorBackend, enter, one_liners};

impl Bytes for Q {
    one_liners! {
        fn repeat(self, byte: u8) -> Self = Self::of(&[byte; 16]);
        fn load_bytes(self, bytes: &[u8], index: usize) -> Self =
            Self::of(&bytes.as_chunks::<16>().0[index]);
        fn store_bytes(self, bytes: &mut [u8], index: usize) =
            bytes.as_chunks_mut::<16>().0[index] = self.get();
        fn push_equality(self, a: Self, b: Self) -> Self = self.add8(self).sub8(a.equal8(b));
        fn look_up(self, indices: Self) -> Self = self.shuffle_bytes(indices);
        fn hidden(self) -> Self = self.opaque();
    }
}

impl CodeKernels for Neon {
    #[inline]
    fn carryless(self) -> Option<Carryless> {
        self.pmull.map(Carryless::Pmull)
    }

    #[inline]
    fn contains(self, set: &Positions, count: usize, position: u16) -> u32 {
        matches(set, count, position).into()
    }

    /// A zero matches only padding and position 0, whose replacement is zero too.
    fn replace_repeats(self, positions: &mut Positions, weight: usize) {
        for i in (0..weight).rev() {
            let repeated = matches(&positions[i + 1..], weight - i - 1, positions[i]);
            positions[i] ^= repeated & (positions[i] ^ i as u16);
        }
    }

    #[inline]
    fn set_positions(self, polynomial: &mut [u64], positions: &[u16]) {
        polynomial.fill(0);
        self.add_positions(polynomial, positions, &mut []);
    }

    #[inline]
    fn add_positions(self, polynomial: &mut [u64], positions: &[u16], _: &mut [u64]) {
        enter!(self, |zero| add_positions(zero, polynomial, positions));
    }

    fn decode_blocks(self, blocks: &[[u8; CODEWORD_BYTES]], copies: usize, bytes: &mut [u8]) {
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = decode(&blocks[index * copies..][..copies]);
        }
    }

    /// The products are summed before they are reduced.
    #[inline]
    fn combine<'a, const N: usize>(
        self,
        terms: impl Iterator<Item = (u8, &'a [u8; N])>,
        sum: &mut [u8; N],
    ) {
        let sums = &mut [(Q::ZERO, Q::ZERO); 6][..N / 16];
        for (scalar, row) in terms {
            for (sum, row) in sums.iter_mut().zip(row.as_chunks::<16>().0) {
                let (first, last) = Q::of(row).wide_carryless8(Q::ZERO.repeat(scalar));
                *sum = (sum.0 ^ first, sum.1 ^ last);
            }
        }
        for (index, &products) in sums.iter().enumerate() {
            reduce(products).store_bytes(sum, index);
        }
    }

    #[inline]
    fn multiply_bytes(self, a: &[u8; 32], b: &[u8; 32]) -> [u8; 32] {
        let mut products = [0; 32];
        for index in 0..2 {
            let [a, b] = [a, b].map(|bytes| Q::ZERO.load_bytes(bytes, index));
            reduce(a.wide_carryless8(b)).store_bytes(&mut products, index);
        }
        products
    }
}

/// All ones if `position` is in the registers that hold the first `count` of `set`, else zero.
#[inline(always)]
fn matches(set: &[u16], count: usize, position: u16) -> u16 {
    let (position, mut found) = (Q::of(&[position; 8]).opaque(), Q::ZERO);
    for members in &set.as_chunks::<8>().0[..count.div_ceil(8)] {
        found = found | position.equal16(Q::of(members));
    }
    found.opaque().greatest_unsigned()
}

/// Takes sixteen products of bytes modulo z⁸ + z⁴ + z³ + z + 1. Folding 7 high bits leaves 3.
#[inline(always)]
fn reduce((first, last): (Q, Q)) -> Q {
    let (z_to_the_8, (low, high)) = (first.repeat(0x1b), first.deinterleave8(last));
    let (first, last) = high.wide_carryless8(z_to_the_8);
    let (folded, higher) = first.deinterleave8(last);
    low ^ folded ^ higher.low_carryless8(z_to_the_8)
}

/// Decodes repeated Reed-Muller words by a Hadamard transform F of their ones.
///
/// Of its seven index bits, the low three choose a row and the high four a byte. It seeks the greatest
/// key, which is |F|/2 above the decoded byte: |F| ≤ 320, and all of F has one parity.
#[inline(always)]
fn decode(copies: &[[u8; CODEWORD_BYTES]]) -> u8 {
    // Byte j of row r counts the copies whose byte j has bit 7 − r.
    let mut rows = [Q::ZERO; 8];
    for copy in copies {
        for (bit, row) in rows.iter_mut().enumerate() {
            *row = row.sub8(Q::of(copy).meets8(row.repeat(0x80 >> bit)));
        }
    }
    for distance in [1, 2, 4] {
        for i in (0..8).filter(|i| i & distance == 0) {
            let (x, y) = (rows[i], rows[i + distance]);
            (rows[i], rows[i + distance]) = (x.add8(y), x.sub8(y));
        }
    }

    let mut greatest = Q::ZERO;
    for (number, row) in (0..).zip(rows) {
        // Each stage takes the lowest bit of a lane's number, and puts it back on top.
        let mut halves = row.widen();
        for _ in 0..4 {
            let (x, y) = halves[0].deinterleave16(halves[1]);
            halves = [x + y, x - y];
        }
        if number == 0 {
            halves[0] = halves[0] - Q::of(&[64 * copies.len() as i16, 0, 0, 0, 0, 0, 0, 0]);
        }
        for (f, first) in halves.into_iter().zip([number, number + 64]) {
            let index = Q::of::<[i16; 8]>(&table!(|lane| 8 * lane as i16)) + f.splat(first);
            let is_complement = f.greater16(Q::ZERO) & f.splat(128);
            greatest =
                greatest.max_unsigned(f.abs16().shift16(-1).shift16(8) | is_complement | index);
        }
    }
    greatest.greatest_unsigned() as u8
}
