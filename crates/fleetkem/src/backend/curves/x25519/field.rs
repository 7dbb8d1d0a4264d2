//! The field of p = 2^255 − 19, with one element in each lane.
//!
//! An element has five limbs of radix 2^51, and register i holds limb i of every lane. IFMA
//! silently ignores the bits of a factor above the 52nd, so only a [`Tight`] can be multiplied.
//! A product is [`Loose`]: add and subtract products first, and then carry once.

use core::ops::{Add, Mul, Sub};

use super::Bytes;
use super::lanes::{Lanes, Wide, fixed_mask, kernel, limbs, unroll};

pub const LOW_51: u64 = (1 << 51) - 1;
/// What [`Loose::scale`] can reach. A carry stays below 2^51 + 2^18.
pub const TIGHT_BOUND: u64 = (1 << 51) + (1 << 35);
/// The limbs of p.
pub const P: [u64; 5] = [LOW_51 - 18, LOW_51, LOW_51, LOW_51, LOW_51];
/// 2^9·p, which keeps the limbs of a difference positive.
pub const BIAS: [u64; 5] = limbs!(i => P[i] << 9);

/// Limbs below [`TIGHT_BOUND`].
#[derive(Clone, Copy)]
pub struct Tight<V>(pub [V; 5]);

/// Any limbs. A product's are below 2^59, and so must be those of whatever is subtracted. Each
/// operation asserts its bounds in a debug build.
#[derive(Clone, Copy)]
pub struct Loose<V>(pub [V; 5]);

#[inline(never)]
pub fn below<V: Lanes>(limbs: &[V], bound: u64) -> bool {
    limbs.iter().all(|limb| limb.lanes().iter().all(|&lane| lane < bound))
}

/// Every pair of limb numbers, from the top, because limb 0 is the last that a carry finishes.
macro_rules! each_term {
    ($i:ident, $j:ident => $body:expr) => {
        unroll!($i in [4, 3, 2, 1, 0] { unroll!($j in [4, 3, 2, 1, 0] { $body }); })
    };
}

/// The five limbs of a product's ten columns, by 2^255 = 19.
#[inline(always)]
fn fold<V: Lanes>(z: [V; 10]) -> Loose<V> {
    let nineteen = V::splat(z[0].cpu(), 19).opaque();
    Loose(limbs!(k => z[k].add(z[k + 5].mul64(nineteen))))
}

/// A sum that the optimiser cannot regroup. It would turn a tree of additions into a chain.
#[inline(always)]
fn sum<V: Lanes>(a: V, b: V) -> V {
    a.add(b).opaque()
}

/// The low 51 bits of each limb, plus what is `over` from the limb below.
#[inline(always)]
fn carry_in<V: Lanes>(limbs: [V; 5], over: [V; 5]) -> Tight<V> {
    let cpu = limbs[0].cpu();
    let mut z = limbs!(i => limbs[i].and(V::splat(cpu, LOW_51)));
    z[0] = z[0].lo(over[4], V::splat(cpu, 19));
    unroll!(i in [1, 2, 3, 4] { z[i] = z[i].add(over[i - 1]) });
    Tight(z)
}

impl<V: Lanes> Tight<V> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn splat(cpu: V::Cpu, limbs: [u64; 5]) -> Self {
        Self(limbs!(i => V::splat(cpu, limbs[i])))
    }

    #[inline(always)]
    pub fn small(cpu: V::Cpu, n: u64) -> Self {
        Self::splat(cpu, [n, 0, 0, 0, 0])
    }

    #[inline(always)]
    pub fn cpu(&self) -> V::Cpu {
        self.0[0].cpu()
    }

    #[inline(always)]
    pub fn loose(self) -> Loose<V> {
        Loose(self.0)
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn permute(self, index: V) -> Self {
        Self(limbs!(i => self.0[i].permute(index)))
    }

    /// One lane, in every lane.
    #[inline(always)]
    pub fn broadcast(self, lane: u64) -> Self {
        self.permute(V::splat(self.cpu(), lane))
    }

    #[inline(always)]
    pub fn merge(self, mask: u8, b: Self) -> Self {
        Self(self.loose().merge(mask, b.loose()).0)
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn select(self, mask: V, b: Self) -> Self {
        Self(limbs!(i => self.0[i].select(mask, b.0[i])))
    }

    /// The product in the least time, for when the next one waits for it. `*` takes fewer
    /// instructions.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn mul_now(self, b: Self) -> Loose<V> {
        #[inline(always)]
        fn times_19<V: Lanes>(x: V) -> V {
            sum(sum(x, sum(x, x)), x.shl(4).opaque())
        }
        let (zero, a, b) = (V::splat(self.cpu(), 0), self.0, b.0);
        debug_assert!(below(&a, TIGHT_BOUND) && below(&b, TIGHT_BOUND));
        let (mut lo, mut hi) = ([zero; 10], [zero; 10]);
        // The upper columns come first, so that multiplying them by 19 overlaps with the rest.
        each_term!(i, j => {
            if i + j >= 4 { hi[i + j + 1] = hi[i + j + 1].hi(a[i], b[j]) }
            if i + j >= 5 { lo[i + j] = lo[i + j].lo(a[i], b[j]) }
        });
        let mut early = limbs!(k => times_19(lo[k + 5].add(sum(hi[k + 5], hi[k + 5]))));
        each_term!(i, j => if i + j < 4 { hi[i + j + 1] = hi[i + j + 1].hi(a[i], b[j]) });
        unroll!(k in [1, 2, 3, 4] { early[k] = sum(early[k], sum(hi[k], hi[k])) });
        each_term!(i, j => if i + j < 5 { lo[i + j] = lo[i + j].lo(a[i], b[j]) });
        Loose(limbs!(k => sum(lo[k], early[k])))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn square(self) -> Loose<V> {
        let (mut z, a) = ([V::splat(self.cpu(), 0); 10], self.0);
        debug_assert!(below(&a, TIGHT_BOUND));
        // Horner's rule over the terms that count four times, twice and once.
        each_term!(i, j => if j < i { z[i + j + 1] = z[i + j + 1].hi(a[i], a[j]) });
        unroll!(k in [2, 3, 4, 5, 6, 7, 8] { z[k] = z[k].add(z[k]) });
        each_term!(i, j => if j < i { z[i + j] = z[i + j].lo(a[i], a[j]) });
        unroll!(i in [4, 3, 2, 1, 0] { z[2 * i + 1] = z[2 * i + 1].hi(a[i], a[i]) });
        unroll!(k in [1, 2, 3, 4, 5, 6, 7, 8, 9] { z[k] = z[k].add(z[k]) });
        unroll!(i in [4, 3, 2, 1, 0] { z[2 * i] = z[2 * i].lo(a[i], a[i]) });
        fold(z)
    }

    /// c·self + b, for c < 2^20 and limbs of b below 2^62.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn mul_small_add(self, c: u64, b: Loose<V>) -> Loose<V> {
        debug_assert!(below(&self.0, TIGHT_BOUND) && below(&b.0, 1 << 62) && c < 1 << 20);
        let cpu = self.cpu();
        let mut z = limbs!(i => b.0[i].lo(self.0[i], V::splat(cpu, c)));
        let hi = limbs!(i => V::splat(cpu, 0).hi(self.0[i], V::splat(cpu, c)));
        z[0] = z[0].lo(hi[4], V::splat(cpu, 2 * 19));
        unroll!(i in [1, 2, 3, 4] { z[i] = z[i].add(hi[i - 1].add(hi[i - 1])) });
        Loose(z)
    }

    /// The limbs of the residue below p.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn canonical(self) -> Self {
        debug_assert!(below(&self.0, TIGHT_BOUND));
        let (cpu, mut z) = (self.cpu(), self.0);
        // It is p or more exactly if adding 19 carries out of bit 254.
        let mut over = V::splat(cpu, 19);
        unroll!(i in [0, 1, 2, 3, 4] { over = z[i].add(over).shr(51) });
        z[0] = z[0].lo(over, V::splat(cpu, 19));
        unroll!(i in [0, 1, 2, 3] { z[i + 1] = z[i + 1].add(z[i].shr(51)) });
        Self(limbs!(i => z[i].and(V::splat(cpu, LOW_51))))
    }

    /// All ones in the lanes that are zero modulo p.
    #[inline(always)]
    pub fn is_zero(self) -> V {
        let [a, b, c, d, e] = self.canonical().0;
        a.add(b).add(c.add(d)).add(e).sub(V::splat(self.cpu(), 1)).sign()
    }
}

impl<V: Wide> Tight<V> {
    #[inline(always)]
    pub fn permute2(self, b: Self, index: V) -> Self {
        Self(self.loose().permute2(b.loose(), index).0)
    }

    /// Writes the bytes of as many lanes as `out` has room for.
    pub fn encode(&self, out: &mut [Bytes]) {
        kernel!(self.cpu(), {
            let [a, b, c, d, e] = self.canonical().0;
            let words = [
                a.xor(b.shl(51)).lanes(),
                b.shr(13).xor(c.shl(38)).lanes(),
                c.shr(26).xor(d.shl(25)).lanes(),
                d.shr(39).xor(e.shl(12)).lanes(),
            ];
            for (lane, bytes) in out.iter_mut().enumerate() {
                let bytes = bytes.as_chunks_mut().0;
                unroll!(i in [0, 1, 2, 3] { bytes[i] = words[i][lane].to_le_bytes() });
            }
        })
    }
}

impl<V: Lanes> Mul for Tight<V> {
    type Output = Loose<V>;

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn mul(self, b: Self) -> Loose<V> {
        let (mut z, a, b) = ([V::splat(self.cpu(), 0); 10], self.0, b.0);
        debug_assert!(below(&a, TIGHT_BOUND) && below(&b, TIGHT_BOUND));
        // A high half has weight 2^52, which is twice the radix.
        each_term!(i, j => z[i + j + 1] = z[i + j + 1].hi(a[i], b[j]));
        unroll!(k in [1, 2, 3, 4, 5, 6, 7, 8, 9] { z[k] = z[k].add(z[k]) });
        each_term!(i, j => z[i + j] = z[i + j].lo(a[i], b[j]));
        fold(z)
    }
}

impl<V: Lanes> Add for Loose<V> {
    type Output = Self;

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn add(self, b: Self) -> Self {
        debug_assert!(below(&self.0, 1 << 62) && below(&b.0, 1 << 62));
        Self(limbs!(i => self.0[i].add(b.0[i])))
    }
}

impl<V: Lanes> Sub for Loose<V> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        Add::add(self, b.negate())
    }
}

/// The mask of every lane.
pub const ALL: u8 = 0xff;

impl<V: Lanes> Loose<V> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn negate(self) -> Self {
        debug_assert!(below(&self.0, 1 << 59));
        Self(limbs!(i => V::splat(self.0[i].cpu(), BIAS[i]).sub(self.0[i])))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn swap(self) -> Self {
        Self(limbs!(i => self.0[i].swap()))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn merge(self, mask: u8, b: Self) -> Self {
        Self(limbs!(i => self.0[i].merge(mask, b.0[i])))
    }

    /// Each pair of lanes (a, b) becomes (a + b, a − b). The lanes outside `mask` stay as they are.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn hadamard(self, mask: u8) -> Self {
        let sums = self.swap() + self.merge(fixed_mask(0b1010_1010), self.negate());
        if mask == ALL { sums } else { self.merge(fixed_mask(mask), sums) }
    }

    /// All five limbs carry at once, which is enough for any 64 bits.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn carry(self) -> Tight<V> {
        carry_in(self.0, limbs!(i => self.0[i].shr(51)))
    }

    /// c·self, for c < 2^19 and limbs below 2^62, with no carry before it or after.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn scale(self, c: V) -> Tight<V> {
        debug_assert!(below(&self.0, 1 << 62) && below(&[c], 1 << 19));
        let (x, zero, twice_c) = (self.0, V::splat(c.cpu(), 0), c.add(c));
        let low = limbs!(i => zero.lo(x[i], c));
        // c·x >> 51, which is below 2^30, from x's low 52 bits and from the rest.
        carry_in(low, limbs!(i => zero.hi(x[i], twice_c).lo(x[i].shr(52), twice_c)))
    }
}

impl<V: Wide> Loose<V> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn permute2(self, b: Self, index: V) -> Self {
        Self(limbs!(i => self.0[i].permute2(b.0[i], index)))
    }
}

#[inline(always)]
fn words(bytes: &Bytes) -> [u64; 4] {
    let mut words = [0; 4];
    unroll!(i in [0, 1, 2, 3] { words[i] = u64::from_le_bytes(bytes.as_chunks().0[i]) });
    words
}

/// The limbs of a coordinate, whose top bit is ignored (RFC 7748, section 5).
#[inline(always)]
pub fn decode(bytes: &Bytes) -> [u64; 5] {
    let [a, b, c, d] = words(bytes);
    let limbs = [a, a >> 51 | b << 13, b >> 38 | c << 26, c >> 25 | d << 39, d >> 12];
    limbs!(i => limbs[i] & LOW_51)
}

/// The words of a scalar, which is a multiple of 8 between 2^254 and 2^255 (the same section).
#[inline(always)]
pub fn clamp(scalar: &Bytes) -> [u64; 4] {
    let [a, b, c, d] = words(scalar);
    [a & !7, b, c, d & (u64::MAX >> 1) | 1 << 62]
}
