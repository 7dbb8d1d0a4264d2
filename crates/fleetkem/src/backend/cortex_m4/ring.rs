//! The NTT and products, for rings of 256 coefficients. Others get the portable kernels.

use super::CortexM4;
use super::plantard::Plantard;
use crate::arithmetic::bounds;
use crate::arithmetic::poly::{BLOCK, N, Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;
use crate::backend::portable::product::debug_assert_operands;
use crate::backend::{Portable, RingKernels};

/// Whether the assembly serves this ring. It runs six forward layers with no reduction.
const fn served<R: NttRing<LEN>, const LEN: usize>() -> bool {
    LEN == N && R::LAYERS >= 7 && R::Q < 1 << 13
}

/// # Safety
/// The ring is `served`, and `twiddles` is its `TWIDDLES`.
#[unsafe(naked)]
unsafe extern "aapcs" fn ntt<R: NttRing<LEN>, const LEN: usize>(
    f: &mut Poly<LEN>,
    twiddles: *const u32,
) {
    assemble!(
        ["common.s", "ntt.s"],
        "fk_ntt {q}, {layers}, {one}",
        q = const R::Q,
        layers = const R::LAYERS,
        one = const Plantard::<R, LEN>::ONE,
    )
}

/// # Safety
/// The ring is `served`, and `twiddles` is the end of its `TWIDDLES`.
#[unsafe(naked)]
unsafe extern "aapcs" fn inverse_ntt<R: NttRing<LEN>, const LEN: usize>(
    f: &mut Poly<LEN>,
    twiddles: *const u32,
) {
    assemble!(
        ["common.s", "ntt.s"],
        "fk_inverse_ntt {q}, {layers}, {one}, {scale}, {scaled_zeta}",
        q = const R::Q,
        layers = const R::LAYERS,
        one = const Plantard::<R, LEN>::ONE,
        scale = const Plantard::<R, LEN>::LAST_LAYER[0],
        scaled_zeta = const Plantard::<R, LEN>::LAST_LAYER[1],
    )
}

/// # Safety
/// The ring is `served`. If it has seven layers, `gammas` has one for every four coefficients.
#[unsafe(naked)]
unsafe extern "aapcs" fn multiply_add<R: NttRing<LEN>, const LEN: usize>(
    sum: &mut [i16; BLOCK],
    a: &[i16; BLOCK],
    b: &[i16; BLOCK],
    gammas: *const u32,
) {
    assemble!(
        ["common.s", "product.s"],
        "fk_multiply_add {q}, {layers}, {q_inverse}, {count}",
        q = const R::Q,
        layers = const R::LAYERS,
        q_inverse = const Plantard::<R, LEN>::Q_INVERSE,
        count = const BLOCK,
    )
}

/// # Safety
/// The ring is `served`.
#[unsafe(naked)]
unsafe extern "aapcs" fn scale<R: NttRing<LEN>, const LEN: usize>(
    f: &mut Poly<LEN>,
    constant: u32,
) {
    assemble!(["common.s", "product.s"], "fk_scale {q}", q = const R::Q)
}

#[inline(always)]
fn multiply_add_block<R: NttRing<LEN>, const LEN: usize>(
    index: usize,
    sum: &mut Poly<LEN>,
    a: &[i16; BLOCK],
    b: &Poly<LEN>,
) {
    assert!(served::<R, LEN>());
    let (sum, b) = (&mut sum.0.as_chunks_mut().0[index], &b.0.as_chunks().0[index]);
    let gammas = &Plantard::<R, LEN>::TWIDDLES[63..].as_chunks::<{ BLOCK / 4 }>().0[index];
    // SAFETY: both conditions are checked above.
    unsafe { multiply_add::<R, LEN>(sum, a, b, gammas.as_ptr()) }
}

// Out of line, or the compiler would unroll its loop again for each term.
#[inline(never)]
fn multiply_add_term<R: NttRing<LEN>, const LEN: usize>(
    sum: &mut Poly<LEN>,
    a: &Poly<LEN>,
    b: &Poly<LEN>,
) {
    for (index, a) in a.0.as_chunks().0.iter().enumerate() {
        multiply_add_block::<R, LEN>(index, sum, a, b);
    }
}

impl RingKernels for CortexM4 {
    const CENTRES_PRODUCTS: bool = true;

    #[inline]
    fn ntt<R: NttRing<LEN>, const LEN: usize>(self, f: &mut Poly<LEN>) {
        if const { served::<R, LEN>() } {
            debug_assert_within(&f.0, R::Q.into());
            // SAFETY: the ring is served, and this is its table.
            unsafe { ntt::<R, LEN>(f, Plantard::<R, LEN>::TWIDDLES.as_ptr()) };
            debug_assert_within(&f.0, R::FORWARD.output);
        } else {
            Portable.ntt::<R, LEN>(f);
        }
    }

    #[inline]
    fn inverse_ntt<R: NttRing<LEN>, const LEN: usize>(self, f: &mut Poly<LEN>) {
        if const { served::<R, LEN>() } {
            debug_assert_within(&f.0, bounds::PRODUCT);
            // SAFETY: the ring is served, and this is its table.
            unsafe { inverse_ntt::<R, LEN>(f, Plantard::<R, LEN>::TWIDDLES.as_ptr_range().end) };
            debug_assert_within(&f.0, bounds::reduced(R::Q));
        } else {
            Portable.inverse_ntt::<R, LEN>(f);
        }
    }

    #[inline(never)]
    fn multiply_add<R: NttRing<LEN>, const LEN: usize>(
        self,
        sum: &mut Poly<LEN>,
        a: &[Poly<LEN>],
        b: &[Poly<LEN>],
    ) {
        if const { served::<R, LEN>() } {
            debug_assert_operands::<R, LEN>(a, b);
            for (term, (a, b)) in (1..).zip(a.iter().zip(b)) {
                // Each term adds q/2, so a long sum is reduced on the way.
                if term > const { bounds::PRODUCT / (R::Q as i32 / 2) } {
                    self.reduce::<R, LEN>(sum);
                }
                multiply_add_term::<R, LEN>(sum, a, b);
            }
        } else {
            Portable.multiply_add::<R, LEN>(sum, a, b);
        }
    }

    #[inline]
    fn multiply_add_block<R: NttRing>(
        self,
        index: usize,
        sum: &mut Poly,
        a: &[i16; BLOCK],
        b: &Poly,
    ) {
        debug_assert_within(a, bounds::field(R::Q));
        multiply_add_block::<R, N>(index, sum, a, b);
    }

    #[inline]
    fn cancel_factor<R: NttRing>(self, f: &mut Poly) {
        const { assert!(served::<R, N>()) };
        // SAFETY: the ring is served.
        unsafe { scale::<R, N>(f, Plantard::<R, N>::CANCEL_FACTOR) }
    }

    #[inline]
    fn reduce<R: NttRing<LEN>, const LEN: usize>(self, f: &mut Poly<LEN>) {
        if const { served::<R, LEN>() } {
            // SAFETY: the ring is served.
            unsafe { scale::<R, LEN>(f, Plantard::<R, LEN>::ONE) }
        } else {
            Portable.reduce::<R, LEN>(f);
        }
    }
}
