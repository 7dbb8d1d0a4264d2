//! ECDH on any of RustCrypto's curves of prime order, with SEC 1's uncompressed points.

use elliptic_curve::group::{Curve as _, Group};
use elliptic_curve::point::AffineCoordinates;
use elliptic_curve::{CurveArithmetic, Field, FieldBytes, PrimeField};

use super::curve::Curve;
use crate::backend::constant_time::declassify;
use crate::backend::curves::Multiplier;

const UNCOMPRESSED: u8 = 4;

/// The curve `C`, with one candidate in a seed and no assembly.
pub const fn curve<C: CurveArithmetic>() -> Curve {
    let len = size_of::<FieldBytes<C>>();
    Curve {
        scalar_len: len,
        point_len: 1 + 2 * len,
        seed_len: len,
        // Public: a candidate that is no scalar is passed over, or refused.
        is_scalar: |bytes| declassify(scalar::<C>(bytes).is_zero().unwrap_u8()) == 0,
        is_point: |bytes| point::<C>(bytes).is_some(),
        portable: Multiplier { public: public::<C>, agree: agree::<C> },
        assembly: |_| None,
        is_x25519: false,
    }
}

fn element<C: CurveArithmetic>(bytes: &[u8]) -> FieldBytes<C> {
    bytes.try_into().expect("the length is the curve's")
}

/// The big-endian number, or zero if it is not below the group's order.
fn scalar<C: CurveArithmetic>(bytes: &[u8]) -> C::Scalar {
    C::Scalar::from_repr(element::<C>(bytes)).unwrap_or(C::Scalar::ZERO)
}

fn point<C: CurveArithmetic>(bytes: &[u8]) -> Option<C::AffinePoint> {
    let coordinates = bytes.strip_prefix(&[UNCOMPRESSED])?;
    let (x, y) = coordinates.split_at(coordinates.len() / 2);
    C::AffinePoint::from_coordinates(&element::<C>(x), &element::<C>(y)).into()
}

pub fn encode<C: CurveArithmetic>(point: &C::ProjectivePoint, out: &mut [u8]) {
    let point = point.to_affine();
    let (x, y) = out[1..].split_at_mut(size_of::<FieldBytes<C>>());
    x.copy_from_slice(&point.x());
    y.copy_from_slice(&point.y());
    out[0] = UNCOMPRESSED;
}

fn public<C: CurveArithmetic>(secret: &[u8], out: &mut [u8]) {
    encode::<C>(&C::ProjectivePoint::mul_by_generator(&scalar::<C>(secret)), out);
}

fn agree<C: CurveArithmetic>(secret: &[u8], peer: &[u8], out: &mut [u8]) {
    let peer = C::ProjectivePoint::from(point::<C>(peer).expect("the point was checked"));
    out.copy_from_slice(&(peer * scalar::<C>(secret)).to_affine().x());
}
