//! Finds the cheapest tree of Karatsuba and Toom-Cook steps for a product in GF(2)\[x\].
//!
//! The search is that of Jang, Lee, Kim, Seo and Hong, "Optimized Implementation of GF(2)\[x\]
//! Multiplication for HQC on AVX2" (2024): a dynamic programme over lengths, in which pieces may be
//! unequal, so that nothing is padded. It takes its costs from their model or from measured times.
//!
//! ```
//! use fleetkem_plan::{Method, Tree};
//!
//! // HQC-1, when a product of two limbs costs as much as 14 XORs.
//! let tree = Tree::weighted(17669, 14.0)?;
//! assert_eq!((tree.root().products, tree.root().xors), (849, 5803));
//! assert_eq!(tree.root().method, Method::Toom3);
//! println!("{tree}");
//! # Ok::<(), fleetkem_plan::Error>(())
//! ```

mod generate;
mod method;
mod render;
mod search;
mod timings;
mod tree;

use std::fmt;

#[doc(hidden)]
pub use generate::{leaf_source, library_source};
pub use method::Method;
pub use timings::{Kernel, Timings};
pub use tree::{Node, Tree};

/// The longest operand that is planned, in bits.
pub const MAX_BITS: usize = 1 << 20;

/// The greatest weight. Costs stay exact in an `f64` up to here.
pub const MAX_WEIGHT: f64 = 1e9;

/// Why nothing was planned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The length is 0, or more than [`MAX_BITS`].
    Length,
    /// The weight is not a number above 0 and at most [`MAX_WEIGHT`].
    Weight,
    /// A table of timings is malformed, in the way given.
    Timings(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length => write!(f, "the length must be from 1 to {MAX_BITS} bits"),
            Self::Weight => write!(f, "the weight must be above 0 and at most {MAX_WEIGHT}"),
            Self::Timings(fault) => write!(f, "bad timings: {fault}"),
        }
    }
}

impl std::error::Error for Error {}
