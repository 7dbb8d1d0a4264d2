//! Key derivation, with every use bound to a suite and a label: HKDF in two stages, as in RFC 9180,
//! and SHAKE and TurboSHAKE in one, as in draft-ietf-hpke-hpke.

use fleetkem::{Algorithm, Kem, PrivateKey, wiping_stack};
use hkdf::hmac::EagerHash;
use hkdf::{Hkdf, HkdfExtract};
use sha2::{Sha256, Sha384, Sha512};
use shake::{ExtendableOutput, Shake128, Shake256};
use turboshake::{TurboShake128, TurboShake256};
use zeroize::Zeroizing;

use crate::suite::expect_output;
use crate::{Error, Kdf, kem_id};

const VERSION: &[u8] = b"HPKE-v1";
const SIZED: &str = "the length is the suite's";

/// The longest secret that a KDF keeps.
pub const MAX_HASH_LEN: usize = 64;
/// What a length of two bytes can count.
pub const MAX_PREFIXED_LEN: usize = u16::MAX as usize;
/// The fewest bytes from which a key is derived, and the fewest in a pre-shared key.
pub const MIN_SECRET_LEN: usize = 32;

pub enum Stages {
    Two(TwoStages),
    One(OneStage),
}

/// HKDF. Inputs come in parts, which are read as if joined.
#[derive(Clone, Copy)]
pub struct TwoStages {
    extract: fn(salt: &[u8], ikm: &[&[u8]], prk: &mut [u8]),
    expand: fn(prk: &[u8], info: &[&[u8]], out: &mut [u8]),
}

/// An extendable-output function. Its input is the parts of three lists, read as if joined.
#[derive(Clone, Copy)]
pub struct OneStage(fn(input: [&[&[u8]]; 3], out: &mut [u8]));

impl Kdf {
    /// Nh: the bytes in its own secrets.
    pub(crate) fn hash_len(self) -> usize {
        match self {
            Self::HkdfSha256 | Self::Shake128 | Self::TurboShake128 => 32,
            Self::HkdfSha384 => 48,
            Self::HkdfSha512 | Self::Shake256 | Self::TurboShake256 => 64,
        }
    }

    pub(crate) fn stages(self) -> Stages {
        match self {
            Self::HkdfSha256 => Stages::Two(TwoStages::of::<Sha256>()),
            Self::HkdfSha384 => Stages::Two(TwoStages::of::<Sha384>()),
            Self::HkdfSha512 => Stages::Two(TwoStages::of::<Sha512>()),
            Self::Shake128 => Stages::One(OneStage::of::<Shake128>()),
            Self::Shake256 => Stages::One(OneStage::of::<Shake256>()),
            Self::TurboShake128 => Stages::One(OneStage::of::<TurboShake128>()),
            Self::TurboShake256 => Stages::One(OneStage::of::<TurboShake256>()),
        }
    }
}

/// The length of `bytes`, which are at most [`MAX_PREFIXED_LEN`], as it is written before them.
pub fn length_of(bytes: &[u8]) -> [u8; 2] {
    u16::try_from(bytes.len()).expect(SIZED).to_be_bytes()
}

impl TwoStages {
    fn of<Hash: EagerHash>() -> Self {
        Self {
            extract: |salt, ikm, prk| {
                let mut extract = HkdfExtract::<Hash>::new(Some(salt));
                ikm.iter().for_each(|part| extract.input_ikm(part));
                prk.copy_from_slice(&extract.finalize().0);
            },
            expand: |prk, info, out| {
                let hkdf = Hkdf::<Hash>::from_prk(prk).expect(SIZED);
                hkdf.expand_multi_info(info, out).expect(SIZED);
            },
        }
    }

    /// LabeledExtract.
    pub fn extract(self, suite_id: &[u8], salt: &[u8], label: &[u8], ikm: &[u8], prk: &mut [u8]) {
        (self.extract)(salt, &[VERSION, suite_id, label, ikm], prk);
    }

    /// LabeledExpand. `out` has at most 255 hashes.
    pub fn expand(self, suite_id: &[u8], prk: &[u8], label: &[u8], info: &[u8], out: &mut [u8]) {
        (self.expand)(prk, &[&length_of(out), VERSION, suite_id, label, info], out);
    }
}

impl OneStage {
    fn of<Xof: Default + ExtendableOutput>() -> Self {
        Self(|input, out| {
            let mut xof = Xof::default();
            input.into_iter().flatten().for_each(|part| xof.update(part));
            xof.finalize_xof_into(out);
        })
    }

    /// LabeledDerive. `out` has at most [`MAX_PREFIXED_LEN`] bytes.
    pub fn derive(
        self,
        suite_id: &[u8],
        ikm: &[&[u8]],
        label: &[u8],
        context: &[&[u8]],
        out: &mut [u8],
    ) {
        let labelling = [VERSION, suite_id, &length_of(label), label, &length_of(out)];
        (self.0)([ikm, &labelling, context], out);
    }
}

/// HPKE's DeriveKeyPair: the key that `ikm` gives in every implementation, as protocols such as MLS
/// need. `ikm` must be secret and random, and have at least 32 bytes. A passphrase will not do.
///
/// ```
/// use fleetkem::XWing;
///
/// let [key, again] = [(); 2].map(|()| fleetkem_hpke::derive_key(XWing, &[7; 32]));
/// assert_eq!(key?.public_key(), again?.public_key());
/// # Ok::<(), fleetkem_hpke::Error>(())
/// ```
pub fn derive_key<K: Kem>(kem: K, ikm: &[u8]) -> Result<PrivateKey<K>, Error> {
    // ML-KEM's seed is the longest.
    let mut seed = Zeroizing::new([0; 64]);
    let seed = &mut seed[..kem.algorithm().seed_len()];
    derive_seed(kem.algorithm(), ikm, seed)?;
    Ok(PrivateKey::from_seed(kem, seed)?)
}

/// Writes the seed of [`derive_key`]'s key, into a buffer of the algorithm's seed length.
pub fn derive_seed(algorithm: Algorithm, ikm: &[u8], seed: &mut [u8]) -> Result<(), Error> {
    let [high, low] = kem_id(algorithm)?.to_be_bytes();
    expect_output(algorithm.seed_len(), seed)?;
    if ikm.len() < MIN_SECRET_LEN {
        return Err(Error::ShortSecret);
    }
    let (shake, suite_id) = (OneStage::of::<Shake256>(), [b'K', b'E', b'M', high, low]);
    wiping_stack(|| shake.derive(&suite_id, &[ikm], b"DeriveKeyPair", &[], seed));
    Ok(())
}
