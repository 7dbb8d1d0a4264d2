//! RFC 9180's key schedule and encryption context (sections 4 to 5.3).

use aes_gcm::aead::inout::InOutBuf;
use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{Aes128Gcm, Aes256Gcm};
use chacha20poly1305::ChaCha20Poly1305;
use fleetkem::{Algorithm, RandomSource};
use hkdf::{Hkdf, HkdfExtract};
use sha2::{Sha256, Sha384};
use zeroize::Zeroizing;

use crate::suite::expect_output;
use crate::{Aead, Error, Kdf, OpeningKey, SealingKey, Suite, TAG_LEN, kem_id};

const VERSION: &[u8] = b"HPKE-v1";
const MODE_BASE: u8 = 0;
const MAX_HASH_LEN: usize = 48;
/// Every KEM with an identifier has a secret of this length.
const SECRET_LEN: usize = 32;
const SIZED: &str = "the length is the suite's";

/// Evaluates `$body` with `$Hash` as the KDF's hash.
macro_rules! with_hash {
    ($kdf:expr, |$Hash:ident| $body:expr) => {
        match $kdf {
            Kdf::HkdfSha256 => {
                type $Hash = Sha256;
                $body
            }
            Kdf::HkdfSha384 => {
                type $Hash = Sha384;
                $body
            }
        }
    };
}

/// Evaluates `$body` with `$cipher` keyed.
macro_rules! with_cipher {
    ($aead:expr, $key:expr, |$cipher:ident| $body:expr) => {
        match $aead {
            Aead::Aes128Gcm => {
                let $cipher = Aes128Gcm::new_from_slice($key).expect(SIZED);
                $body
            }
            Aead::Aes256Gcm => {
                let $cipher = Aes256Gcm::new_from_slice($key).expect(SIZED);
                $body
            }
            Aead::ChaCha20Poly1305 => {
                let $cipher = ChaCha20Poly1305::new_from_slice($key).expect(SIZED);
                $body
            }
        }
    };
}

/// Runs `work`, then wipes the stack on which the hashes and ciphers have kept their states.
fn wiping<T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn below<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let result = below(work);
    zeroize::zeroize_stack::<{ 16 << 10 }>();
    result
}

/// The KDF, with every use bound to the suite and to a label.
#[derive(Clone, Copy)]
struct Labelled {
    kdf: Kdf,
    suite_id: [[u8; 2]; 5],
}

impl Labelled {
    fn hash_len(self) -> usize {
        with_hash!(self.kdf, |Hash| <Hash as sha2::Digest>::output_size())
    }

    fn extract(self, salt: &[u8], label: &[u8], ikm: &[u8], prk: &mut [u8]) {
        with_hash!(self.kdf, |Hash| {
            let mut extract = HkdfExtract::<Hash>::new(Some(salt));
            for part in [VERSION, self.suite_id.as_flattened(), label, ikm] {
                extract.input_ikm(part);
            }
            prk.copy_from_slice(&extract.finalize().0);
        })
    }

    /// `out` has at most 255 hashes.
    fn expand(self, prk: &[u8], label: &[u8], info: &[u8], out: &mut [u8]) {
        let len = (out.len() as u16).to_be_bytes();
        let info = [&len, VERSION, self.suite_id.as_flattened(), label, info];
        with_hash!(self.kdf, |Hash| {
            Hkdf::<Hash>::from_prk(prk).expect(SIZED).expand_multi_info(&info, out).expect(SIZED)
        })
    }
}

/// What both sides derive from one encapsulation. Make it blank where it will live, then set it up.
pub struct Schedule {
    kdf: Labelled,
    aead: Aead,
    key: Zeroizing<[u8; 32]>,
    base_nonce: Zeroizing<[u8; 12]>,
    exporter_secret: Zeroizing<[u8; MAX_HASH_LEN]>,
    sequence: u64,
}

impl Schedule {
    pub fn blank(Suite { kdf, aead }: Suite, kem: Algorithm) -> Result<Self, Error> {
        let [kem_id, kdf_id, aead_id] =
            [kem_id(kem)?, kdf as u16, aead as u16].map(u16::to_be_bytes);
        Ok(Self {
            kdf: Labelled { kdf, suite_id: [*b"HP", *b"KE", kem_id, kdf_id, aead_id] },
            aead,
            key: Zeroizing::default(),
            base_nonce: Zeroizing::default(),
            exporter_secret: Zeroizing::new([0; MAX_HASH_LEN]),
            sequence: 0,
        })
    }

    /// SetupBaseS.
    pub fn set_up_sender(
        &mut self,
        key: &dyn SealingKey,
        random: &mut dyn RandomSource,
        info: &[u8],
        enc: &mut [u8],
    ) -> Result<(), Error> {
        let mut shared_secret = Zeroizing::new([0; SECRET_LEN]);
        key.encap(random, enc, &mut *shared_secret)?;
        wiping(|| self.derive(&*shared_secret, info));
        Ok(())
    }

    /// SetupBaseR.
    pub fn set_up_receiver(
        &mut self,
        key: &dyn OpeningKey,
        info: &[u8],
        enc: &[u8],
    ) -> Result<(), Error> {
        let mut shared_secret = Zeroizing::new([0; SECRET_LEN]);
        match key.decap(enc, &mut *shared_secret) {
            Ok(()) => wiping(|| self.derive(&*shared_secret, info)),
            Err(
                fleetkem::Error::InvalidCiphertext
                | fleetkem::Error::Length { item: fleetkem::Item::Ciphertext, .. },
            ) => return Err(Error::Open),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// KeySchedule, without a pre-shared key.
    fn derive(&mut self, shared_secret: &[u8], info: &[u8]) {
        let (kdf, hash_len, key_len) = (self.kdf, self.kdf.hash_len(), self.key().len());
        let context = &mut [MODE_BASE; 1 + 2 * MAX_HASH_LEN][..1 + 2 * hash_len];
        let (psk_id_hash, info_hash) = context[1..].split_at_mut(hash_len);
        kdf.extract(b"", b"psk_id_hash", b"", psk_id_hash);
        kdf.extract(b"", b"info_hash", info, info_hash);

        let secret = &mut [0; MAX_HASH_LEN][..hash_len];
        kdf.extract(shared_secret, b"secret", b"", secret);
        kdf.expand(secret, b"key", context, &mut self.key[..key_len]);
        kdf.expand(secret, b"base_nonce", context, &mut *self.base_nonce);
        kdf.expand(secret, b"exp", context, &mut self.exporter_secret[..hash_len]);
    }

    fn key(&self) -> &[u8] {
        if self.aead == Aead::Aes128Gcm { &self.key[..16] } else { &*self.key }
    }

    /// Runs `cipher` with the next nonce, which is used up only if that succeeds.
    fn with_nonce(
        &mut self,
        cipher: impl FnOnce(&Self, &[u8; 12]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let next = self.sequence.checked_add(1).ok_or(Error::Limit)?;
        wiping(|| {
            let mut nonce = *self.base_nonce;
            nonce[4..].iter_mut().zip(self.sequence.to_be_bytes()).for_each(|(a, b)| *a ^= b);
            cipher(self, &nonce)
        })?;
        self.sequence = next;
        Ok(())
    }

    pub fn seal(
        &mut self,
        aad: &[u8],
        plaintext: &[u8],
        ciphertext: &mut [u8],
    ) -> Result<(), Error> {
        expect_output(plaintext.len() + TAG_LEN, ciphertext)?;
        let (body, tag) = ciphertext.split_at_mut(plaintext.len());
        let buffer = InOutBuf::new(plaintext, body).expect(SIZED);
        self.with_nonce(|this, nonce| {
            let made = with_cipher!(this.aead, this.key(), |cipher| cipher.encrypt_inout_detached(
                nonce.into(),
                aad,
                buffer
            ));
            tag.copy_from_slice(&made.map_err(|_| Error::Limit)?);
            Ok(())
        })
    }

    /// The ciphers check the tag before they write.
    pub fn open(
        &mut self,
        aad: &[u8],
        ciphertext: &[u8],
        plaintext: &mut [u8],
    ) -> Result<(), Error> {
        let (body, tag) = ciphertext.split_last_chunk::<TAG_LEN>().ok_or(Error::Open)?;
        expect_output(body.len(), plaintext)?;
        let buffer = InOutBuf::new(body, plaintext).expect(SIZED);
        self.with_nonce(|this, nonce| {
            let opened = with_cipher!(this.aead, this.key(), |cipher| cipher
                .decrypt_inout_detached(nonce.into(), aad, buffer, tag.into()));
            opened.map_err(|_| Error::Open)
        })
    }

    pub fn export(&self, context: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        let hash_len = self.kdf.hash_len();
        if secret.len() > 255 * hash_len {
            return Err(Error::ExportTooLong { limit: 255 * hash_len });
        }
        wiping(|| self.kdf.expand(&self.exporter_secret[..hash_len], b"sec", context, secret));
        Ok(())
    }
}

#[test]
fn the_sequence_number_never_wraps() {
    let mut schedule = Schedule::blank(Suite::default(), Algorithm::XWing).unwrap();
    schedule.sequence = u64::MAX - 1;
    assert_eq!(schedule.seal(b"", b"", &mut [0; TAG_LEN]), Ok(()));
    assert_eq!(schedule.seal(b"", b"", &mut [0; TAG_LEN]), Err(Error::Limit));
}
