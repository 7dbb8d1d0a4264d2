//! The real registers as safe types, and the assembly. All of X25519's `unsafe` is here.
//!
//! Only a [`HasIfma`] can make a register, so having one proves that the CPU has the instructions.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute_copy;

use super::lanes::{Lanes, Proof, Wide};

cpufeatures::new!(has_ifma, "avx512f", "avx512vl", "avx512dq", "avx512ifma");

/// Proof that the CPU has AVX-512's F, VL, DQ and IFMA.
#[derive(Clone, Copy, Debug)]
pub struct HasIfma(());

impl HasIfma {
    #[inline]
    pub fn detect() -> Option<Self> {
        has_ifma::get().then_some(Self(()))
    }

    /// Zeroes every vector register, or a signal would later write their secrets to the stack.
    #[inline]
    pub fn wipe_registers(self) {
        // SAFETY: `self` proves that the registers exist. The System V convention preserves none
        // of them, so they are all declared as overwritten, on Windows too.
        unsafe {
            asm!(
                "vzeroall",
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\n, xmm\n, xmm\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nomem, nostack, preserves_flags),
            );
        }
    }
}

impl Proof for HasIfma {
    #[inline(always)]
    fn enter<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512vl,avx512dq,avx512ifma")]
        fn with_ifma<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `self` proves that the CPU has these extensions.
        unsafe { with_ifma(kernel) }
    }
}

/// Defines methods that each make a register by intrinsics that touch no memory.
macro_rules! by_intrinsics {
    ($(fn $name:ident($($parameters:tt)*) = $intrinsics:expr;)*) => {$(
        #[cfg_attr(not(opt_level = "0"), inline(always))]
        fn $name($($parameters)*) -> Self {
            // SAFETY: each takes a register or a `HasIfma`, which proves that the CPU has them.
            Self(unsafe { $intrinsics })
        }
    )*};
}

macro_rules! register {
    ($Name:ident($Raw:ty, $class:ident): $set1:ident $add:ident $sub:ident $and:ident $xor:ident
     $shl:ident $shr:ident $sar:ident $lo:ident $hi:ident $mul:ident $shuffle:ident $permute:ident
     $blend:ident $logic:ident) => {
        #[derive(Clone, Copy)]
        pub struct $Name($Raw);

        impl $Name {
            #[inline]
            #[target_feature(enable = "avx512f,avx512vl")]
            fn hide(mut raw: $Raw) -> $Raw {
                // SAFETY: the template is only a comment.
                unsafe {
                    asm!("/* {} */", inout($class) raw, options(pure, nomem, nostack, preserves_flags));
                }
                raw
            }
        }

        impl Lanes for $Name {
            type Cpu = HasIfma;

            #[inline(always)]
            fn cpu(self) -> HasIfma {
                HasIfma(())
            }

            #[inline(always)]
            fn of(_: HasIfma, lanes: [u64; 8]) -> Self {
                // SAFETY: the array is as large as the register or larger, and any bits are valid.
                Self(unsafe { transmute_copy(&lanes) })
            }

            #[inline(always)]
            fn lanes(self) -> [u64; 8] {
                let mut lanes = [0; 8];
                // SAFETY: the array is as large as the register or larger, and any bits are valid.
                unsafe { lanes.as_mut_ptr().cast::<$Raw>().write_unaligned(self.0) };
                lanes
            }

            by_intrinsics! {
                fn splat(_: HasIfma, x: u64) = $set1(x as i64);
                fn add(self, b: Self) = $add(self.0, b.0);
                fn sub(self, b: Self) = $sub(self.0, b.0);
                fn and(self, b: Self) = $and(self.0, b.0);
                fn xor(self, b: Self) = $xor(self.0, b.0);
                fn shl(self, bits: u64) = $shl(self.0, $set1(bits as i64));
                fn shr(self, bits: u64) = $shr(self.0, $set1(bits as i64));
                fn sign(self) = Self::hide($sar::<63>(self.0));
                fn lo(self, a: Self, b: Self) = $lo(self.0, a.0, b.0);
                fn hi(self, a: Self, b: Self) = $hi(self.0, a.0, b.0);
                fn mul64(self, b: Self) = $mul(self.0, b.0);
                fn swap(self) = $shuffle::<0x4e>(self.0);
                fn permute(self, index: Self) = $permute(index.0, self.0);
                fn merge(self, mask: u8, b: Self) = $blend(mask, self.0, b.0);
                fn select(self, mask: Self, b: Self) = $logic::<0xca>(mask.0, b.0, self.0);
                fn opaque(self) = Self::hide(self.0);
            }
        }
    };
}

register!(Four(__m256i, ymm_reg): _mm256_set1_epi64x _mm256_add_epi64 _mm256_sub_epi64
    _mm256_and_si256 _mm256_xor_si256 _mm256_sllv_epi64 _mm256_srlv_epi64 _mm256_srai_epi64
    _mm256_madd52lo_epu64 _mm256_madd52hi_epu64 _mm256_mullo_epi64 _mm256_shuffle_epi32
    _mm256_permutexvar_epi64 _mm256_mask_blend_epi64 _mm256_ternarylogic_epi64);
register!(Eight(__m512i, zmm_reg): _mm512_set1_epi64 _mm512_add_epi64 _mm512_sub_epi64
    _mm512_and_si512 _mm512_xor_si512 _mm512_sllv_epi64 _mm512_srlv_epi64 _mm512_srai_epi64
    _mm512_madd52lo_epu64 _mm512_madd52hi_epu64 _mm512_mullo_epi64 _mm512_shuffle_epi32
    _mm512_permutexvar_epi64 _mm512_mask_blend_epi64 _mm512_ternarylogic_epi64);

impl Wide for Eight {
    type Half = Four;

    by_intrinsics! {
        fn widen(half: Four) = _mm512_zextsi256_si512(half.0);
        fn permute2(self, b: Self, index: Self) = _mm512_permutex2var_epi64(self.0, index.0, b.0);
        fn look_up(self, mask: u8, a: Self, b: Self) =
            _mm512_mask2_permutex2var_epi64(a.0, self.0, mask, b.0);
    }
}

/// The same byte, of which the optimiser then knows nothing.
#[inline(always)]
pub fn opaque_byte(mut byte: u8) -> u8 {
    // SAFETY: the template is only a comment.
    unsafe {
        asm!("/* {} */", inout(reg_byte) byte, options(pure, nomem, nostack, preserves_flags));
    }
    byte
}

/// `N` divsteps on f and on twice g. It is assembly so that the choices stay conditional moves.
///
/// In a step, if g is odd and ζ < 0, then (f, g, ζ) becomes (g, g − f, !ζ). Otherwise, if g is odd,
/// f is added to it. Then g is halved and ζ falls by one. g is kept doubled, so that the test of
/// its parity need not wait for the halving.
#[inline(always)]
pub fn divsteps<const N: u32>(zeta: &mut i64, mut f: i64, mut twice_g: i64) -> [i64; 2] {
    // SAFETY: every x86-64 has these instructions, and they touch only the registers named.
    unsafe {
        asm!(
            ".rept {steps}",
            "mov {addend}, {f}",
            "neg {addend}",
            "mov {negative}, {zeta}",
            "shr {negative}, 62",       // 3 if ζ < 0, or else 0
            "cmovz {addend}, {f}",
            "test {twice_g:l}, 2",
            "cmovz {addend}, {zero}",   // 0 if g is even, −f if ζ < 0, or else f
            "mov {g}, {twice_g}",
            "sar {g}, 1",
            "mov {flipped}, -2",
            "sub {flipped}, {zeta}",
            "dec {zeta}",
            "test {twice_g}, {negative}", // Is g odd and ζ < 0?
            "cmovnz {f}, {g}",
            "cmovnz {zeta}, {flipped}",
            "lea {twice_g}, [{g} + {addend}]",
            ".endr",
            steps = const N,
            f = inout(reg) f,
            twice_g = inout(reg) twice_g,
            zeta = inout(reg) *zeta,
            zero = in(reg) 0i64,
            g = out(reg) _,
            addend = out(reg) _,
            negative = out(reg) _,
            flipped = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
    [f, twice_g]
}
