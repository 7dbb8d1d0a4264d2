//! HQC's samplers and codes.

use core::arch::wasm32::*;
use core::hint::black_box;

use super::v::V;
use super::{Simd128, rotation};
use crate::backend::carryless::Carryless;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::vector::sparse::{self, Bytes};
use crate::backend::vector::{VectorBackend, enter, one_liners};

impl Bytes for V {
    one_liners! {
        fn repeat(self, byte: u8) -> Self = Self(u8x16_splat(byte));
        fn load_bytes(self, bytes: &[u8], index: usize) -> Self = Self::of::<[u8; 16]>(&bytes.as_chunks().0[index]);
        fn store_bytes(self, bytes: &mut [u8], index: usize) = bytes.as_chunks_mut().0[index] = self.get::<[u8; 16]>();
        fn push_equality(self, a: Self, b: Self) -> Self =
            Self(u8x16_sub(u8x16_add(self.0, self.0), u8x16_eq(a.0, b.0)));
        fn look_up(self, indices: Self) -> Self = Self(u8x16_swizzle(self.0, indices.0));
        fn hidden(self) -> Self = black_box(self);
    }
}

impl CodeKernels for Simd128 {
    #[inline]
    fn carryless(self) -> Option<Carryless> {
        None
    }

    #[inline]
    fn set_positions(self, polynomial: &mut [u64], positions: &[u16]) {
        polynomial.fill(0);
        enter!(self, |zero| sparse::add_positions(zero, polynomial, positions));
    }

    #[inline]
    fn rotate_add(self, margin_and_sum: &mut [u64], dense: &[u64], n: usize, gap: u16) {
        rotation::rotate_add(margin_and_sum, dense, n, gap);
    }
}
