//! Which pseudorandom streams an operation reads, and in what order.

use super::parameters::{Domain, Parameters};
use crate::arithmetic::coding::Noise;
use crate::hash::Label;

/// The stream of Â\[i\]\[j\], or of its transpose's entry there.
#[inline]
pub const fn entry<P: Parameters>(i: usize, j: usize, transposed: bool) -> Label {
    let index = if P::CONVENTIONS.row_index_first != transposed { [i, j] } else { [j, i] };
    Label::xof(index, P::CONVENTIONS.first_read)
}

/// The stream of a noise polynomial.
#[inline]
pub const fn noise<D: Noise>(nonce: usize) -> Label {
    Label::prf(nonce, D::LEN)
}

/// A list of streams, made at compile time.
pub struct Order {
    /// Room for an encryption of rank 4.
    labels: [Label; 25],
    len: usize,
}

impl Order {
    /// The order of `pke::keygen`.
    pub const fn keygen<P: Parameters>() -> Self {
        let mut order = Self::secrets::<P>();
        let mut i = 0;
        while i < P::K {
            let e = noise::<P::KeyNoise>(P::K + i);
            order = match P::CONVENTIONS.public_domain {
                Domain::Ntt => order.then(e).then_row::<P>(i, false),
                Domain::Coefficient => order.then_row::<P>(i, false).then(e),
            };
            i += 1;
        }
        order
    }

    /// The order of `pke::encrypt`, with the matrix unless that is already stored.
    pub const fn encrypt<P: Parameters>(with_matrix: bool) -> Self {
        let mut order = Self::secrets::<P>();
        let mut i = 0;
        while i <= P::K {
            if with_matrix && i < P::K {
                order = order.then_row::<P>(i, true);
            }
            order = order.then(noise::<P::CiphertextNoise>(P::K + i));
            i += 1;
        }
        order
    }

    /// The transposed matrix, row by row.
    pub const fn matrix<P: Parameters>() -> Self {
        let (mut order, mut i) = (Self::EMPTY, 0);
        while i < P::K {
            (order, i) = (order.then_row::<P>(i, true), i + 1);
        }
        order
    }

    #[inline]
    pub fn labels(&self) -> &[Label] {
        &self.labels[..self.len]
    }

    const EMPTY: Self = Self { labels: [Label::prf(0, 0); _], len: 0 };

    const fn secrets<P: Parameters>() -> Self {
        let mut order = Self::EMPTY;
        while order.len < P::K {
            let s = noise::<P::SecretNoise>(order.len);
            order = order.then(s);
        }
        order
    }

    const fn then_row<P: Parameters>(mut self, i: usize, transposed: bool) -> Self {
        let mut j = 0;
        while j < P::K {
            (self, j) = (self.then(entry::<P>(i, j, transposed)), j + 1);
        }
        self
    }

    const fn then(mut self, label: Label) -> Self {
        self.labels[self.len] = label;
        self.len += 1;
        self
    }
}
