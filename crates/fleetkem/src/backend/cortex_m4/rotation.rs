//! HQC's products, by rotations. The samplers and the codes are the portable ones.

use super::CortexM4;
use crate::backend::carryless::Carryless;
use crate::backend::code_kernels::{CodeKernels, MARGIN_WORDS, SPARSE_BLOCK_WORDS};

/// # Safety
/// Both polynomials have `n` bits rounded up to whole blocks, three or more, and there are
/// `MARGIN_WORDS` to write below the sum.
#[unsafe(naked)]
unsafe extern "aapcs" fn rotate_add(sum: *mut u64, dense: *const u64, n: usize, gap: u32) {
    assemble!(["rotation.s"], "fk_rotate_add")
}

/// Whether the walks, which take only whole turns, reach bit `n`. They do in each of HQC's rings.
const fn is_covered(n: usize) -> bool {
    let words = n.next_multiple_of(1024) / 32;
    n <= 32 * (words / 96 * 96 - 4) && n <= 32 * (words / 28 * 28)
}

impl CodeKernels for CortexM4 {
    const GRID_WORDS: usize = MARGIN_WORDS;

    #[inline]
    fn carryless(self) -> Option<Carryless> {
        None
    }

    #[inline]
    fn rotate_add(self, margin_and_sum: &mut [u64], dense: &[u64], n: usize, gap: u16) {
        let blocks = n.div_ceil(64 * SPARSE_BLOCK_WORDS);
        assert!(blocks >= 3);
        debug_assert!(is_covered(n));
        let dense = &dense[..blocks * SPARSE_BLOCK_WORDS];
        let margin = margin_and_sum[..MARGIN_WORDS + dense.len()].as_mut_ptr();
        // SAFETY: slicing has checked the lengths.
        unsafe { rotate_add(margin.add(MARGIN_WORDS), dense.as_ptr(), n, gap.into()) }
    }
}
