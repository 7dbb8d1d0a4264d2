//! How polynomials become bytes and bytes become polynomials, as types, so that each kernel is
//! compiled for exactly the widths in use.
//!
//! Fields are packed least significant bit first, coefficient 0 first.

use core::marker::PhantomData;

use super::poly::N;

/// Bytes of a message, one bit for each coefficient.
pub const MESSAGE_LEN: usize = N / 8;
pub type Message = [u8; MESSAGE_LEN];

/// What a field holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// The coefficient, in [0, q).
    Exact,
    /// Compress: round(x·2^d / q) mod 2^d. It is read back by Decompress: round(y·q / 2^d).
    Rounded,
    /// Compress, read back by AKCN-MLWE's Lift: ⌊y·q / 2^d⌋ + 1.
    Lifted,
    /// 1 − x, for a coefficient of −1, 0 or 1.
    Ternary,
}

/// The bits in a field.
pub trait Width: 'static {
    const BITS: usize;
    const MASK: i16 = ((1u32 << Self::BITS) - 1) as i16;
}

/// A width and a rule.
pub trait Coding: Width {
    const RULE: Rule;
    /// Bytes of a polynomial.
    const LEN: usize = N * Self::BITS / 8;
}

pub struct Exact<const BITS: usize>;
pub struct Rounded<const BITS: usize>;
pub struct Lifted;
pub struct Ternary;

/// The longest encoding of a polynomial in a ciphertext.
pub const MAX_ROUNDED_LEN: usize = Rounded::<11>::LEN;

impl<const BITS: usize> Width for Exact<BITS> {
    const BITS: usize = BITS;
}

impl<const BITS: usize> Coding for Exact<BITS> {
    const RULE: Rule = Rule::Exact;
}

impl<const BITS: usize> Width for Rounded<BITS> {
    const BITS: usize = BITS;
}

impl<const BITS: usize> Coding for Rounded<BITS> {
    const RULE: Rule = Rule::Rounded;
}

impl Width for Lifted {
    const BITS: usize = 10;
}

impl Coding for Lifted {
    const RULE: Rule = Rule::Lifted;
}

impl Width for Ternary {
    const BITS: usize = 2;
}

impl Coding for Ternary {
    const RULE: Rule = Rule::Ternary;
}

impl Rule {
    /// The largest valid field, if some are not valid.
    #[inline]
    pub const fn largest_field(self, q: i16) -> Option<i16> {
        match self {
            Self::Exact => Some(q - 1),
            Self::Ternary => Some(2),
            Self::Rounded | Self::Lifted => None,
        }
    }
}

/// A centred binomial distribution: the ones among η bits, minus the ones among the next η.
pub trait Noise: 'static {
    const ETA: usize;
    /// Whether the first η bits are the ones subtracted.
    const NEGATED: bool;
    /// Bytes that a polynomial takes.
    const LEN: usize = N * Self::ETA / 4;
}

pub struct Binomial<const ETA: usize, const NEGATED: bool = false>;

impl<const ETA: usize, const NEGATED: bool> Noise for Binomial<ETA, NEGATED> {
    const ETA: usize = ETA;
    const NEGATED: bool = NEGATED;
}

/// The 2η bits of a sample.
#[cfg_attr(not(vectors), allow(dead_code, reason = "only vector back ends use it"))]
pub struct SampleBits<D>(PhantomData<D>);

impl<D: Noise> Width for SampleBits<D> {
    const BITS: usize = 2 * D::ETA;
}

/// How rejection sampling cuts a stream into candidates. Each is then masked to the width of q.
pub trait Candidates: Width {}

pub struct Fields<const BITS: usize>;

impl<const BITS: usize> Width for Fields<BITS> {
    const BITS: usize = BITS;
}

impl<const BITS: usize> Candidates for Fields<BITS> {}
