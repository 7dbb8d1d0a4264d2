//! RFC 9180's key schedule and encryption context (section 5).

use fleetkem::{Algorithm, RandomSource, wiping_stack};
use zeroize::Zeroizing;

use crate::cipher::{Cipher, NONCE_LEN, OnError};
use crate::kdf::{MAX_HASH_LEN, MAX_PREFIXED_LEN, Stages, length_of};
use crate::{Aead, Error, Kdf, Mode, OpeningKey, Psk, SealingKey, Suite, kem_id};

/// Every KEM with an identifier has a secret of this length.
const SECRET_LEN: usize = 32;
const MAX_KEY_LEN: usize = 32;

/// What both sides derive from one encapsulation. Make it blank where it will live, then set it up.
pub struct Schedule {
    kdf: Kdf,
    aead: Aead,
    suite_id: [[u8; 2]; 5],
    /// key ‖ base_nonce ‖ exporter_secret, and then spare room.
    secrets: Zeroizing<[u8; MAX_KEY_LEN + NONCE_LEN + MAX_HASH_LEN]>,
    sequence: u64,
}

impl Schedule {
    pub fn blank(suite: Suite<impl Mode>, kem: Algorithm) -> Result<Self, Error> {
        let Suite { kdf, aead, .. } = suite;
        let [kem_id, kdf_id, aead_id] =
            [kem_id(kem)?, kdf as u16, aead as u16].map(u16::to_be_bytes);
        let suite_id = [*b"HP", *b"KE", kem_id, kdf_id, aead_id];
        Ok(Self { kdf, aead, suite_id, secrets: Zeroizing::new([0; _]), sequence: 0 })
    }

    /// SetupBaseS and SetupPSKS.
    pub fn set_up_sender(
        &mut self,
        key: &dyn SealingKey,
        random: &mut dyn RandomSource,
        info: &[u8],
        psk: Option<Psk<'_>>,
        enc: &mut [u8],
    ) -> Result<(), Error> {
        self.set_up(info, psk, |shared_secret| Ok(key.encap(random, enc, shared_secret)?))
    }

    /// SetupBaseR and SetupPSKR.
    pub fn set_up_receiver(
        &mut self,
        key: &dyn OpeningKey,
        info: &[u8],
        psk: Option<Psk<'_>>,
        enc: &[u8],
    ) -> Result<(), Error> {
        self.set_up(info, psk, |shared_secret| {
            key.decap(enc, shared_secret).map_err(|error| match error {
                fleetkem::Error::InvalidCiphertext
                | fleetkem::Error::Length { item: fleetkem::Item::Ciphertext, .. } => Error::Open,
                error => error.into(),
            })
        })
    }

    fn set_up(
        &mut self,
        info: &[u8],
        psk: Option<Psk<'_>>,
        agree: impl FnOnce(&mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if matches!(self.kdf.stages(), Stages::One(_)) && info.len() > MAX_PREFIXED_LEN {
            return Err(Error::InputTooLong);
        }
        let mut shared_secret = Zeroizing::new([0; SECRET_LEN]);
        agree(&mut *shared_secret)?;
        wiping_stack(|| self.derive(&*shared_secret, info, psk));
        Ok(())
    }

    /// KeySchedule.
    fn derive(&mut self, shared_secret: &[u8], info: &[u8], psk: Option<Psk<'_>>) {
        let mode = u8::from(psk.is_some());
        let Psk { key: psk, id: psk_id } = psk.unwrap_or(Psk { key: b"", id: b"" });
        let [key_len, nonce_len, hash_len] = self.lengths();
        let (id, secrets) =
            (self.suite_id.as_flattened(), &mut self.secrets[..key_len + nonce_len + hash_len]);
        match self.kdf.stages() {
            Stages::One(kdf) => {
                let ikm = [&length_of(psk), psk, &length_of(shared_secret), shared_secret];
                let context = [&[mode][..], &length_of(psk_id), psk_id, &length_of(info), info];
                kdf.derive(id, &ikm, b"secret", &context, secrets);
            }
            Stages::Two(kdf) => {
                let context = &mut [mode; 1 + 2 * MAX_HASH_LEN][..1 + 2 * hash_len];
                let (psk_id_hash, info_hash) = context[1..].split_at_mut(hash_len);
                kdf.extract(id, b"", b"psk_id_hash", psk_id, psk_id_hash);
                kdf.extract(id, b"", b"info_hash", info, info_hash);
                let secret = &mut [0; MAX_HASH_LEN][..hash_len];
                kdf.extract(id, shared_secret, b"secret", psk, secret);

                let (key, rest) = secrets.split_at_mut(key_len);
                let (base_nonce, exporter_secret) = rest.split_at_mut(nonce_len);
                kdf.expand(id, secret, b"key", context, key);
                kdf.expand(id, secret, b"base_nonce", context, base_nonce);
                kdf.expand(id, secret, b"exp", context, exporter_secret);
            }
        }
    }

    /// Nk, Nn and Nh.
    fn lengths(&self) -> [usize; 3] {
        let nonce_len = if self.aead == Aead::ExportOnly { 0 } else { NONCE_LEN };
        [self.aead.key_len(), nonce_len, self.kdf.hash_len()]
    }

    /// Runs `work` with the next nonce, which is used up only if that succeeds.
    pub fn with_nonce(
        &mut self,
        aad: &[u8],
        work: impl FnOnce(Cipher<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let next = self.sequence.checked_add(1).ok_or(Error::Limit)?;
        let (key, base_nonce) = self.secrets.split_at(self.aead.key_len());
        let mut nonce = Zeroizing::new([0; NONCE_LEN]);
        nonce[4..].copy_from_slice(&self.sequence.to_be_bytes());
        nonce.iter_mut().zip(base_nonce).for_each(|(byte, base)| *byte ^= base);
        work(Cipher { aead: self.aead, key, nonce: &nonce, aad })?;
        self.sequence = next;
        Ok(())
    }

    pub fn seal(
        &mut self,
        aad: &[u8],
        plaintext: &[u8],
        ciphertext: &mut [u8],
    ) -> Result<(), Error> {
        self.with_nonce(aad, |cipher| cipher.seal(plaintext, ciphertext))
    }

    pub fn open(
        &mut self,
        aad: &[u8],
        ciphertext: &[u8],
        plaintext: &mut [u8],
        on_error: OnError,
    ) -> Result<(), Error> {
        self.with_nonce(aad, |cipher| cipher.open(ciphertext, plaintext, on_error))
    }

    pub fn export(&self, context: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        let [key_len, nonce_len, hash_len] = self.lengths();
        let (id, exporter_secret) =
            (self.suite_id.as_flattened(), &self.secrets[key_len + nonce_len..][..hash_len]);
        let limit = match self.kdf.stages() {
            Stages::One(_) => MAX_PREFIXED_LEN,
            Stages::Two(_) => 255 * hash_len,
        };
        if secret.len() > limit {
            return Err(Error::ExportTooLong { limit });
        }
        wiping_stack(|| match self.kdf.stages() {
            Stages::One(kdf) => kdf.derive(id, &[exporter_secret], b"sec", &[context], secret),
            Stages::Two(kdf) => kdf.expand(id, exporter_secret, b"sec", context, secret),
        });
        Ok(())
    }
}

#[test]
fn the_sequence_number_never_wraps() {
    let mut schedule = Schedule::blank(Suite::default(), Algorithm::XWing).unwrap();
    schedule.sequence = u64::MAX - 1;
    assert_eq!(schedule.seal(b"", b"", &mut [0; crate::TAG_LEN]), Ok(()));
    assert_eq!(schedule.seal(b"", b"", &mut [0; crate::TAG_LEN]), Err(Error::Limit));
}
