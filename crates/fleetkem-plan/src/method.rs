//! The ways to split a product, and what each leaves to do.

/// How a product is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// By the base kernel, in registers.
    Leaf,
    /// Karatsuba in 2 pieces: 3 products.
    Karatsuba2,
    /// Karatsuba in 3 pieces: 6 products.
    Karatsuba3,
    /// Karatsuba in 5 equal pieces: 15 products.
    Karatsuba5,
    /// Toom-Cook in 3 pieces, at 0, 1, W, W + 1 and infinity, where W shifts by a limb: 5 products.
    Toom3,
}

/// What one step makes of a product.
pub(crate) struct Split {
    /// How many sub-products there are of each length.
    pub products: Vec<(u64, usize)>,
    pub xors: u64,
}

impl Method {
    pub(crate) const SPLITS: [Self; 4] =
        [Self::Karatsuba2, Self::Karatsuba3, Self::Karatsuba5, Self::Toom3];

    /// Its name in text, JSON and tables of timings.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Leaf => "leaf",
            Self::Karatsuba2 => "karatsuba-2",
            Self::Karatsuba3 => "karatsuba-3",
            Self::Karatsuba5 => "karatsuba-5",
            Self::Toom3 => "toom-3",
        }
    }

    /// The step at `limbs`, if the method applies there.
    ///
    /// Toom-3's XOR counts are fitted to the paper's totals. Below 11 limbs it loses to Karatsuba in
    /// products and in XORs alike, so it is not offered, and a multiplier need not support it.
    pub(crate) fn split(self, limbs: usize) -> Option<Split> {
        let (pieces, shortest) = match self {
            Self::Leaf => return None,
            Self::Karatsuba2 => (2, 2),
            Self::Karatsuba3 => (3, 3),
            Self::Karatsuba5 => (5, 5),
            Self::Toom3 => (3, 11),
        };
        if limbs < shortest {
            return None;
        }
        let k = limbs / pieces;
        let (products, xors) = match (self, limbs % pieces) {
            (Self::Karatsuba2, 0) => (vec![(3, k)], 7 * k),
            (Self::Karatsuba2, _) => (vec![(2, k + 1), (1, k)], 7 * k + 3),
            (Self::Karatsuba3, 0) => (vec![(6, k)], 20 * k),
            (Self::Karatsuba3, 1) => (vec![(3, k + 1), (3, k)], 20 * k + 8),
            (Self::Karatsuba3, _) => (vec![(5, k + 1), (1, k)], 20 * k + 14),
            (Self::Karatsuba5, 0) => (vec![(15, k)], 80 * k),
            (Self::Toom3, 0) => (vec![(2, k + 2), (3, k)], 38 * k + 18),
            (Self::Toom3, 1) => (vec![(2, k + 2), (2, k + 1), (1, k - 1)], 38 * k + 22),
            (Self::Toom3, _) => (vec![(2, k + 2), (2, k + 1), (1, k)], 38 * k + 32),
            _ => return None,
        };
        Some(Split { products, xors: xors as u64 })
    }

    /// Whether the library runs this method's sub-products two at a time, given two lanes.
    pub(crate) fn pairs_up(self) -> bool {
        self == Self::Toom3
    }
}
