//! HQC's two samplers of polynomials of fixed weight. Both give bit positions, all distinct.

use crate::backend::code_kernels::{CodeKernels, PositionFlags, Positions, equal_mask, sign_mask};
use crate::backend::constant_time::{Difference, declassify};

/// The ring's length n, below 2¹⁶, with the constants that reduce modulo it.
#[derive(Clone, Copy)]
pub struct Range {
    n: u32,
    /// The greatest multiple of n that three bytes can reach.
    bound: u32,
    /// 2⁴⁰ / n, rounded up. Its error is below 2¹⁶, so quotients of 24 bits are exact.
    reciprocal: u32,
}

impl Range {
    pub const fn new(n: usize) -> Self {
        assert!(n > 1 << 8 && n < u16::MAX as usize);
        let n = n as u32;
        Self { n, bound: (1 << 24) / n * n, reciprocal: (1u64 << 40).div_ceil(n as u64) as u32 }
    }

    /// The private key's sampler. It draws three bytes at a time until it has `weight` positions, so
    /// its time shows which draws were dropped, but nothing of those that were kept.
    #[inline]
    pub fn sample_by_rejection<B: CodeKernels>(
        self,
        backend: B,
        mut draw: impl FnMut() -> [u8; 3],
        weight: usize,
        positions: &mut Positions,
    ) {
        // Whether a draw is dropped is public by the scheme's design: it says that some draw was out of
        // range or a repeat, and the positions kept are uniform whether or not that happened.
        positions.fill(u16::MAX);
        let mut count = 0;
        if const { B::FINDS_REPEATS } {
            // The first draws are checked together, and most often all are kept.
            positions[..weight].fill_with(|| self.position_of(draw()));
            let dropped = declassify(backend.find_repeats(positions, weight));
            count = remove(positions, weight, dropped);
        }
        while count < weight {
            let position = self.position_of(draw());
            let too_large = equal_mask(position.into(), u16::MAX.into());
            let repeated = backend.contains(positions, count, position);
            if !Difference::from_bits(too_large | repeated).reveal() {
                (positions[count], count) = (position, count + 1);
            }
        }
    }

    /// A draw modulo n, or `u16::MAX` if it is too large.
    #[inline(always)]
    fn position_of(self, [b0, b1, b2]: [u8; 3]) -> u16 {
        let z = u32::from_le_bytes([b0, b1, b2, 0]);
        let quotient = (u64::from(z).wrapping_mul(self.reciprocal.into()) >> 40) as u32;
        let too_large = sign_mask((self.bound - 1).wrapping_sub(z));
        (z.wrapping_sub(quotient.wrapping_mul(self.n)) | too_large) as u16
    }

    /// Encryption's sampler, which does the same work for every input: a position for each four bytes.
    #[inline]
    pub fn sample_fixed(self, backend: impl CodeKernels, bytes: &[u8], positions: &mut Positions) {
        let draws = bytes.as_chunks().0;
        positions[draws.len()..].fill(0);
        backend.vectorized(
            #[inline(always)]
            || {
                for ((position, draw), i) in positions.iter_mut().zip(draws).zip(0u32..) {
                    let scaled = u64::from(u32::from_le_bytes(*draw))
                        .wrapping_mul((self.n - i).into())
                        >> 32;
                    *position = i.wrapping_add(scaled as u32) as u16;
                }
            },
        );
        backend.replace_repeats(positions, draws.len());
    }
}

/// Closes the gaps that the `dropped` ones leave among the first `len` positions, and counts the rest.
fn remove(positions: &mut Positions, len: usize, dropped: PositionFlags) -> usize {
    if dropped == PositionFlags::default() {
        return len;
    }
    let mut count = 0;
    for i in (0..len).filter(|i| dropped[i / 32] >> (i % 32) & 1 == 0) {
        (positions[count], count) = (positions[i], count + 1);
    }
    positions[count..].fill(u16::MAX);
    count
}
