//! Arithmetic modulo q in signed 16-bit words, with Montgomery radix 2^16.
//!
//! `Modulus::new` and the functions beside it divide, so they are for compile time. The reductions
//! are for run time, and neither divide nor branch.

/// An odd modulus between 2^11 and 2^14, with the constants of its reductions.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub q: i16,
    /// 1/q mod 2^16.
    pub inverse: i16,
    /// round(2^(16 + `barrett_shift`) / q), the most precise reciprocal that fits.
    pub barrett: i16,
    pub barrett_shift: u32,
}

/// A constant prepared for multiplication.
#[derive(Clone, Copy)]
pub struct Twiddle {
    /// The constant times 2^16, centred modulo q.
    pub value: i16,
    /// `value`/q mod 2^16.
    pub over_q: i16,
}

impl Modulus {
    pub const fn new(q: i16) -> Self {
        assert!(q % 2 == 1 && q > 1 << 11 && q < 1 << 14);
        // Newton's iteration doubles the correct low bits: 3, 6, 12, 24.
        let mut inverse = q;
        while q.wrapping_mul(inverse) != 1 {
            inverse = inverse.wrapping_mul(2i16.wrapping_sub(q.wrapping_mul(inverse)));
        }
        let barrett_shift = q.ilog2() - 1;
        Self { q, inverse, barrett: reciprocal(q, 16 + barrett_shift), barrett_shift }
    }

    /// base^exponent, in [0, q).
    pub const fn power(self, base: i32, exponent: u32) -> i32 {
        if exponent == 0 {
            return 1;
        }
        let q = self.q as i32;
        let base = base.rem_euclid(q);
        let half = self.power(base * base, exponent / 2);
        if exponent % 2 == 1 { half * base % q } else { half }
    }

    /// 1/x, for a prime q.
    pub const fn invert(self, x: i32) -> i32 {
        self.power(x, self.q as u32 - 2)
    }

    /// Prepares a constant for `multiply`.
    pub const fn twiddle(self, constant: i64) -> Twiddle {
        let half = self.q as i64 / 2;
        let value = (((constant << 16) + half).rem_euclid(self.q as i64) - half) as i16;
        Twiddle { value, over_q: value.wrapping_mul(self.inverse) }
    }

    /// x times the constant, for any x. Its size is at most `bounds::twiddled`.
    #[inline(always)]
    pub const fn multiply(self, x: i16, twiddle: Twiddle) -> i16 {
        high(x, twiddle.value) - high(x.wrapping_mul(twiddle.over_q), self.q)
    }

    /// Signed Montgomery reduction: x/2^16, of size at most |x|/2^16 + q/2 + 1, for |x| ≤ 2^30.
    #[inline(always)]
    pub const fn montgomery(self, x: i32) -> i16 {
        (x >> 16) as i16 - high((x as i16).wrapping_mul(self.inverse), self.q)
    }

    /// Barrett reduction of any x, to a size of at most `bounds::reduced`.
    #[inline(always)]
    pub const fn reduce(self, x: i16) -> i16 {
        let rounding = 1 << (self.barrett_shift - 1);
        let quotient = (high(x, self.barrett) + rounding) >> self.barrett_shift;
        x.wrapping_sub(quotient.wrapping_mul(self.q))
    }
}

/// round(2^bits / q), which must fit.
pub const fn reciprocal(q: i16, bits: u32) -> i16 {
    let rounded = ((1 << bits) + q as i64 / 2) / q as i64;
    assert!(rounded <= i16::MAX as i64);
    rounded as i16
}

/// The high half of a product.
#[inline(always)]
pub const fn high(a: i16, b: i16) -> i16 {
    ((a as i32 * b as i32) >> 16) as i16
}
