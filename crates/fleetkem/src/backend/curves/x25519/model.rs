//! The registers as plain arrays, so that the tests run all the arithmetic on any x86-64.

use core::array::from_fn;

use super::lanes::{Lanes, Proof, Wide};

impl Proof for () {
    #[inline(never)]
    fn enter<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

#[derive(Clone, Copy)]
pub struct Model<const N: usize>([u64; N]);

/// Defines methods by their lane number `$i`. They are not inlined, so that they compile quickly.
macro_rules! by_lane {
    ($i:ident: $(fn $name:ident($($parameters:tt)*) = $lane:expr;)*) => {$(
        #[inline(never)]
        fn $name($($parameters)*) -> Self {
            let mut out = Self([0; _]);
            for $i in 0..out.0.len() {
                out.0[$i] = $lane;
            }
            out
        }
    )*};
}

const LOW_52: u64 = (1 << 52) - 1;

fn product(a: u64, b: u64) -> u128 {
    u128::from(a & LOW_52) * u128::from(b & LOW_52)
}

impl<const N: usize> Lanes for Model<N> {
    type Cpu = ();

    fn cpu(self) {}

    #[inline(never)]
    fn lanes(self) -> [u64; 8] {
        from_fn(|i| if i < N { self.0[i] } else { 0 })
    }

    by_lane! { i:
        fn splat(_: (), x: u64) = x;
        fn of(_: (), lanes: [u64; 8]) = lanes[i];
        fn add(self, b: Self) = self.0[i].wrapping_add(b.0[i]);
        fn sub(self, b: Self) = self.0[i].wrapping_sub(b.0[i]);
        fn and(self, b: Self) = self.0[i] & b.0[i];
        fn xor(self, b: Self) = self.0[i] ^ b.0[i];
        fn shl(self, bits: u64) = self.0[i] << bits;
        fn shr(self, bits: u64) = self.0[i] >> bits;
        fn sign(self) = (self.0[i] as i64 >> 63) as u64;
        fn lo(self, a: Self, b: Self) = self.0[i].wrapping_add(product(a.0[i], b.0[i]) as u64 & LOW_52);
        fn hi(self, a: Self, b: Self) = self.0[i].wrapping_add((product(a.0[i], b.0[i]) >> 52) as u64);
        fn mul64(self, b: Self) = self.0[i].wrapping_mul(b.0[i]);
        fn swap(self) = self.0[i ^ 1];
        fn permute(self, index: Self) = self.0[index.0[i] as usize % N];
        fn merge(self, mask: u8, b: Self) = if mask >> i & 1 == 1 { b.0[i] } else { self.0[i] };
        fn select(self, mask: Self, b: Self) = b.0[i] & mask.0[i] | self.0[i] & !mask.0[i];
        fn opaque(self) = self.0[i];
    }
}

impl Wide for Model<8> {
    type Half = Model<4>;

    by_lane! { i:
        fn widen(half: Model<4>) = half.lanes()[i];
        fn permute2(self, b: Self, index: Self) =
            (if index.0[i] & 8 == 0 { &self } else { &b }).0[index.0[i] as usize % 8];
    }

    fn look_up(self, mask: u8, a: Self, b: Self) -> Self {
        self.merge(mask, a.permute2(b, self))
    }
}
