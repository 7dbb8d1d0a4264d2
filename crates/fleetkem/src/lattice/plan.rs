//! Which pseudorandom streams an operation reads, in what order, and which hashes ride beside them.

use super::parameters::{Domain, Parameters};
use crate::arithmetic::coding::{Coding, Noise};
use crate::hash::{Label, Order, Timetable};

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

/// The order of `pke::keygen`, beside H(pk).
pub const fn keygen<P: Parameters>() -> Timetable {
    let mut order = secrets::<P>(Order::EMPTY);
    let mut i = 0;
    while i < P::K {
        let e = noise::<P::KeyNoise>(P::K + i);
        order = match P::CONVENTIONS.public_domain {
            Domain::Ntt => row::<P>(order.then(e), i, false),
            Domain::Coefficient => row::<P>(order, i, false).then(e),
        };
        (order, i) = (order.feeding(0, P::T::LEN), i + 1);
    }
    order.ending(0, P::PK_LEN - P::K * P::T::LEN).timetable()
}

/// The order of `pke::encrypt` with the matrix stored, beside H(ct) or alone.
pub const fn encrypt<P: Parameters>(hashed: bool) -> Timetable {
    let order = encryption::<P>(Order::EMPTY, false, if hashed { P::U::LEN } else { 0 });
    if hashed { order.ending(0, P::V::LEN) } else { order }.timetable()
}

/// The order of `pke::encrypt`, with the matrix unless that is stored. The first rider hashes the
/// given ciphertext, and a second the public key.
pub const fn reencrypt<P: Parameters>(with_matrix: bool, riders: usize) -> Timetable {
    encryption::<P>(beside([P::CT_LEN, P::PK_LEN], riders), with_matrix, 0).timetable()
}

/// Each polynomial of u gives the first rider `published` bytes.
const fn encryption<P: Parameters>(order: Order, with_matrix: bool, published: usize) -> Order {
    let (mut order, mut i) = (secrets::<P>(order), 0);
    while i < P::K {
        if with_matrix {
            order = row::<P>(order, i, true);
        }
        order = order.then(noise::<P::CiphertextNoise>(P::K + i)).feeding(0, published);
        i += 1;
    }
    order.then(noise::<P::CiphertextNoise>(2 * P::K))
}

/// The transposed matrix, row by row. The first rider hashes the public key, and a second the coins.
pub const fn matrix<P: Parameters>(riders: usize) -> Timetable {
    let (mut order, mut i) = (beside([P::PK_LEN, 32], riders), 0);
    while i < P::K {
        (order, i) = (row::<P>(order, i, true), i + 1);
    }
    order.timetable()
}

/// No streams yet, beside hashes of the first `count` of these lengths.
const fn beside(lens: [usize; 2], count: usize) -> Order {
    let (mut order, mut rider) = (Order::EMPTY, 0);
    while rider < count {
        (order, rider) = (order.ending(rider, lens[rider]), rider + 1);
    }
    order
}

const fn secrets<P: Parameters>(mut order: Order) -> Order {
    let mut i = 0;
    while i < P::K {
        (order, i) = (order.then(noise::<P::SecretNoise>(i)), i + 1);
    }
    order
}

const fn row<P: Parameters>(mut order: Order, i: usize, transposed: bool) -> Order {
    let mut j = 0;
    while j < P::K {
        (order, j) = (order.then(entry::<P>(i, j, transposed)), j + 1);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scheme::{akcn, ml_kem};

    /// A wrong forecast of the riders would cost time, and change no byte.
    #[test]
    fn streams_leave_lanes_to_the_riders_and_no_more() {
        let takes =
            |timetable: Timetable, lanes: &[u32]| timetable.lanes().eq(lanes.iter().copied());

        assert!(takes(keygen::<ml_kem::Set512>(), &[4, 4, 4, 4, 2, 2]));
        assert!(takes(matrix::<ml_kem::Set512>(1), &[3, 3, 3, 3]));
        assert!(takes(matrix::<akcn::Set1>(2), &[2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 1]));
        assert!(takes(encrypt::<akcn::Set1>(false), &[4, 3]));
        assert!(takes(reencrypt::<ml_kem::Set512>(false, 1), &[3, 3, 1]));
        assert!(takes(reencrypt::<ml_kem::Set512>(true, 2), &[2, 2, 2, 2, 2, 2, 4, 3]));
    }
}
