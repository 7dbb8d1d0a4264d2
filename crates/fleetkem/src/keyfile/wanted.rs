//! What the caller will accept, and which raw bytes will do for it.

use alloc::format;

use super::{Error, Form, Format, KeyFile, Kind, text};
use crate::{Algorithm, Item, Kem};

#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub kind: Option<Kind>,
    pub algorithm: Option<Algorithm>,
    pub passphrase: Option<&'a [u8]>,
}

impl Wanted<'_> {
    pub fn exactly(kind: Kind, kem: impl Kem) -> Self {
        Self { kind: Some(kind), algorithm: Some(kem.algorithm()), passphrase: None }
    }

    pub fn item(self) -> Option<Item> {
        self.kind.map(|kind| match kind {
            Kind::Private => Item::PrivateKey,
            Kind::Public => Item::PublicKey,
        })
    }

    pub fn check(self, key: &KeyFile) -> Result<(), Error> {
        if let Some(expected) = self.item().filter(|_| self.kind != Some(key.kind())) {
            return Err(Error::WrongKind { expected, found: key.kind() });
        }
        match self.algorithm {
            Some(expected) if expected != key.algorithm => {
                Err(Error::WrongAlgorithm { expected, found: key.algorithm })
            }
            _ => Ok(()),
        }
    }

    pub fn accept(self, key: KeyFile) -> Result<KeyFile, Error> {
        self.check(&key).map(|()| key)
    }

    /// `bytes` as a seed, if they have its length. No other form of a key is as short.
    pub fn seed(self, bytes: &[u8]) -> Option<KeyFile> {
        let algorithm = self.algorithm.filter(|algorithm| algorithm.seed_len() == bytes.len())?;
        self.accept(KeyFile::new(algorithm, Format::Raw, Form::Seed, bytes)).ok()
    }

    /// `bytes` as a raw key of either kind, if they have the length of one and are not text.
    pub fn raw(self, bytes: &[u8]) -> Option<KeyFile> {
        let algorithm = self.algorithm?;
        let forms = [
            (algorithm.seed_len(), Form::Seed),
            (algorithm.private_key_len(), Form::Expanded),
            (algorithm.public_key_len(), Form::Public),
        ];
        let (_, form) = forms.into_iter().find(|&(len, _)| len == bytes.len())?;
        (!text::is_any_text(bytes)).then(|| KeyFile::new(algorithm, Format::Raw, form, bytes))
    }
}

/// Refuses a key whose length only an older revision of HQC has. Up to round 4 the public key was
/// 8 bytes longer, and up to v5.0 the private key held it and at most 96 bytes more.
pub fn refuse_older_hqc(algorithm: Algorithm, len: usize) -> Result<(), Error> {
    let more = len.wrapping_sub(algorithm.public_key_len());
    if algorithm.family() == "HQC" && matches!(more, 8 | 48 | 64 | 72 | 80 | 88 | 96) {
        return Err(Error::Unsupported(format!(
            "a key of an older HQC revision, to judge by its {len} bytes, not of {algorithm}"
        )));
    }
    Ok(())
}
