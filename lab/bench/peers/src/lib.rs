//! What the peers' workers share.

use harness::Sizes;

/// The manual's example for rustls needs AWS-LC, which only this crate builds.
#[cfg(all(doctest, feature = "rustls"))]
#[doc = include_str!("../../../../docs/tls.md")]
struct Manual;

/// An algorithm's name and sizes.
pub type Set = (&'static str, Sizes);

pub const ML_KEM_512: Set = ("ML-KEM-512", Sizes::lattice(800, 1632, 768));
pub const ML_KEM_768: Set = ("ML-KEM-768", Sizes::lattice(1184, 2400, 1088));
pub const ML_KEM_1024: Set = ("ML-KEM-1024", Sizes::lattice(1568, 3168, 1568));

/// Bytes as one of a peer's fixed-size types.
#[inline]
pub fn sized<'a, T: TryFrom<&'a [u8]>>(bytes: &'a [u8]) -> T {
    T::try_from(bytes).unwrap_or_else(|_| panic!("wrong length: {}", bytes.len()))
}
