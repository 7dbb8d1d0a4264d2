//! The scheme of an algorithm chosen at run time. Nothing here but forwarding.

use super::kem::Sealed;
use super::rows::Variant;
use super::table::{AnyPreparedPrivate, AnyPreparedPublic, LARGEST, with_row};
use crate::scheme::{Context, KeyCheck, Scheme, Sizes};
use crate::{Algorithm, Error};

pub struct ByName(pub Algorithm);

impl Scheme for ByName {
    const SIZES: Sizes = LARGEST;
    type PreparedPublic = AnyPreparedPublic;
    type PreparedPrivate = AnyPreparedPrivate;

    #[inline]
    fn sizes(&self) -> Sizes {
        self.0.sizes()
    }

    fn keygen(&self, cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().keygen(cx, seed, pk, sk))
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().check_public(cx, pk))
    }

    fn check_private(&self, cx: Context, sk: &[u8]) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().check_private(cx, sk))
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().check_ciphertext(ct))
    }

    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        with_row!(self.0, |row| row.scheme().public_key(cx, sk, pk))
    }

    fn encapsulate(
        &self,
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().encapsulate(cx, pk, coins, ct, ss))
    }

    fn decapsulate(
        &self,
        cx: Context,
        check: KeyCheck,
        sk: &[u8],
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().decapsulate(cx, check, sk, ct, ss))
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut AnyPreparedPublic) {
        with_row!(self.0, |row| row.scheme().prepare_public(cx, pk, out.blank(row)))
    }

    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut AnyPreparedPrivate) {
        with_row!(self.0, |row| row.scheme().prepare_private(cx, sk, out.blank(row)))
    }

    fn keygen_prepared(
        &self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
        out: &mut AnyPreparedPrivate,
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().keygen_prepared(cx, seed, pk, sk, out.blank(row)))
    }

    fn encapsulate_prepared(
        &self,
        cx: Context,
        key: &AnyPreparedPublic,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().encapsulate_prepared(cx, key.of(row), coins, ct, ss))
    }

    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &AnyPreparedPrivate,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().decapsulate_prepared(cx, key.of(row), ct, ss))
    }

    fn check_private_many(&self, cx: Context, sks: &[u8]) -> Result<(), (usize, Error)> {
        with_row!(self.0, |row| row.scheme().check_private_many(cx, sks))
    }

    fn keygen_many(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().keygen_many(cx, seeds, pks, sks))
    }

    fn encapsulate_many(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().encapsulate_many(cx, pks, coins, cts, sss))
    }

    fn decapsulate_many(
        &self,
        cx: Context,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().decapsulate_many(cx, sks, cts, sss))
    }

    fn encapsulate_prepared_many(
        &self,
        cx: Context,
        key: &AnyPreparedPublic,
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().encapsulate_prepared_many(
            cx,
            key.of(row),
            coins,
            cts,
            sss
        ))
    }

    fn decapsulate_prepared_many(
        &self,
        cx: Context,
        key: &AnyPreparedPrivate,
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        with_row!(self.0, |row| row.scheme().decapsulate_prepared_many(cx, key.of(row), cts, sss))
    }
}
