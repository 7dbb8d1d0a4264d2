//! X25519 (RFC 7748) on AVX-512's 52-bit multipliers, IFMA.
//!
//! | Module | Job |
//! |---|---|
//! | `lanes`, `registers` | A register as a safe type. The rest is generic over it |
//! | `field`, `division` | Arithmetic modulo 2^255 − 19, with an element in each lane |
//! | `ladder` | Multiplying any point |
//! | `edwards`, `table`, `comb` | Multiplying a point whose multiples were computed before |
//!
//! A lone multiplication spreads its products over the lanes, and a batch gives each item a lane.
//! A point of small order gives the all-zero result, so callers refuse such points first. They also
//! wipe the stack.

#![deny(unsafe_code)]

mod comb;
mod division;
mod edwards;
mod field;
mod ladder;
mod lanes;
#[cfg(test)]
mod model;
#[allow(unsafe_code)]
mod registers;
mod table;
#[cfg(test)]
mod tests;

use core::arch::x86_64::__cpuid;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use division::Ratio;
use lanes::Wide;
use registers::{Eight, HasIfma};
pub use table::{BASE, Table};

/// A scalar, or a point's u-coordinate.
pub type Bytes = [u8; 32];

/// The most items that one call takes.
pub const LANES: usize = 8;

/// What the scalars multiply.
#[derive(Clone, Copy)]
pub enum Points<'a> {
    /// A point for each scalar.
    Each(&'a [Bytes]),
    /// The same point for all of them.
    Table(&'a Table),
}

impl Points<'_> {
    /// Whether so many items run faster as a batch, though it costs the same with idle lanes.
    fn fill_a_batch(self, count: usize) -> bool {
        count >= if let Self::Each(_) = self { 3 } else { 4 }
    }
}

/// The registers that a lone ladder uses. Both give the same bytes.
///
/// Where the core runs 512 bits at once, the wide ladder is a quarter faster (7.9 µs against 9.9
/// on Zen 5). Where it runs them as two halves, the narrow one is a third faster (12.2 against 16.1
/// on Zen 4). On Ice Lake the wide one saves 0.8 µs, so Intel's cores get that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    /// 256 bits.
    Narrow = 1,
    /// 512 bits.
    Wide,
}

/// A [`Ladder`], or zero until one has been chosen.
static CHOICE: AtomicU8 = AtomicU8::new(0);

impl Ladder {
    /// The choice by `cpuid`'s EAX, which `eax` gives for a leaf.
    fn by_cpuid(eax: impl Fn(u32) -> u32) -> Self {
        const ZEN_4: u32 = 0x19;
        // AMD's flag for a data path of 256 bits, as laptops' Zen 5 has. The flag for 512 bits
        // would not do, because a hypervisor may hide it.
        const FP256: u32 = 1 << 2;
        let signature = eax(1);
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        let in_halves = family == ZEN_4 || family > ZEN_4 && eax(0x8000_001a) & FP256 != 0;
        if in_halves { Self::Narrow } else { Self::Wide }
    }

    /// The faster one on this CPU. It is remembered, since `cpuid` takes microseconds in a
    /// virtual machine.
    pub fn chosen() -> Self {
        if CHOICE.load(Relaxed) == 0 {
            CHOICE.store(Self::by_cpuid(|leaf| __cpuid(leaf).eax) as u8, Relaxed);
        }
        if CHOICE.load(Relaxed) == Self::Wide as u8 { Self::Wide } else { Self::Narrow }
    }

    /// Makes the whole process use it, so that a check can reach both ladders on one CPU.
    #[cfg(feature = "internals")]
    pub fn choose(self) {
        CHOICE.store(self as u8, Relaxed);
    }
}

/// The multiplications, on registers of type `V`.
struct On<V: Wide>(V::Cpu, Ladder);

impl<V: Wide> On<V> {
    fn lone(&self, scalars: &[Bytes], points: Points, item: usize) -> Ratio<V> {
        match (points, self.1) {
            (Points::Each(us), Ladder::Narrow) => ladder::narrow(self.0, &scalars[item], &us[item]),
            (Points::Each(us), Ladder::Wide) => ladder::wide(self.0, &scalars[item], &us[item]),
            (Points::Table(table), _) => comb::single(self.0, &scalars[item], table),
        }
    }

    fn multiply(&self, scalars: &[Bytes], points: Points, products: &mut [Bytes]) {
        if points.fill_a_batch(scalars.len()) {
            let ratio: Ratio<V> = match points {
                Points::Each(us) => ladder::batch(self.0, scalars, us),
                Points::Table(table) => comb::batch(self.0, scalars, table),
            };
            return ratio.divide(scalars.len()).encode(products);
        }
        for item in 0..scalars.len() {
            self.lone(scalars, points, item).divide(1).encode(&mut products[item..=item]);
        }
    }

    fn pair(&self, scalars: &[Bytes], peers: Points, publics: &mut [Bytes], secrets: &mut [Bytes]) {
        let base = Points::Table(&BASE);
        if peers.fill_a_batch(scalars.len()) {
            self.multiply(scalars, base, publics);
            return self.multiply(scalars, peers, secrets);
        }
        for item in 0..scalars.len() {
            let (public, secret) =
                (self.lone(scalars, base, item), self.lone(scalars, peers, item));
            let mut both = [[0; 32]; 2];
            public.beside(&secret).divide(2).encode(&mut both);
            [publics[item], secrets[item]] = both;
        }
    }
}

/// X25519 on a CPU that has the instructions. Each call takes up to [`LANES`] scalars, and writes
/// one result for each.
// The methods are never inlined, so that the kernels are compiled once, in this crate.
#[derive(Clone, Copy, Debug)]
pub struct Ifma(HasIfma);

impl Ifma {
    /// `None` unless the CPU has AVX-512's F, VL, DQ and IFMA.
    pub fn detect() -> Option<Self> {
        HasIfma::detect().map(Self)
    }

    /// Each scalar times its point.
    #[inline(never)]
    pub fn multiply(self, scalars: &[Bytes], points: Points, products: &mut [Bytes]) {
        On::<Eight>(self.0, Ladder::chosen()).multiply(scalars, points, products);
        self.0.wipe_registers();
    }

    /// Each scalar times the base point, and times its peer. A lone item's two share an inversion.
    #[inline(never)]
    pub fn pair(
        self,
        scalars: &[Bytes],
        peers: Points,
        publics: &mut [Bytes],
        secrets: &mut [Bytes],
    ) {
        On::<Eight>(self.0, Ladder::chosen()).pair(scalars, peers, publics, secrets);
        self.0.wipe_registers();
    }

    /// Makes `table` that of the public point `u`. A point of the twist has none, and gives `false`.
    #[inline(never)]
    #[must_use]
    pub fn fill(self, table: &mut Table, u: &Bytes) -> bool {
        table.fill::<Eight>(self.0, u)
    }
}
