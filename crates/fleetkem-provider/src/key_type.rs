//! What the provider offers: a key type for each algorithm and each hybrid, and the TLS groups.

use fleetkem::Algorithm;

use crate::x25519;

/// `OSSL_MAX_NAME_SIZE`, which counts the terminator.
const MAX_NAME_SIZE: usize = 50;

/// A KEM, alone or beside X25519. A hybrid's keys, ciphertext and secret are each the KEM's
/// followed by X25519's, as in X25519MLKEM768.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyType {
    pub kem: Algorithm,
    pub is_hybrid: bool,
}

/// A TLS 1.3 group. The client's share is a public key, and the server's a ciphertext.
pub struct Group {
    pub code_point: u16,
    pub key_type: KeyType,
}

pub const GROUPS: &[Group] = &[
    // IANA's code points.
    Group { code_point: 0x11EC, key_type: KeyType::hybrid(Algorithm::MlKem768) },
    Group { code_point: 0x0200, key_type: KeyType::pure(Algorithm::MlKem512) },
    Group { code_point: 0x0201, key_type: KeyType::pure(Algorithm::MlKem768) },
    Group { code_point: 0x0202, key_type: KeyType::pure(Algorithm::MlKem1024) },
    // Ours, for private use. 0xFE80 to 0xFEBF keeps clear of oqs-provider's.
    Group { code_point: 0xFE80, key_type: KeyType::hybrid(Algorithm::AkcnMlwe768_1) },
    Group { code_point: 0xFE81, key_type: KeyType::hybrid(Algorithm::AigisEnc2Shake) },
    Group { code_point: 0xFE82, key_type: KeyType::hybrid(Algorithm::AigisEnc2Sm3) },
    Group { code_point: 0xFE83, key_type: KeyType::hybrid(Algorithm::Hqc1V5_1) },
    Group { code_point: 0xFE84, key_type: KeyType::hybrid(Algorithm::Hqc3V5_1) },
    Group { code_point: 0xFE85, key_type: KeyType::hybrid(Algorithm::Hqc5V5_1) },
];

impl KeyType {
    const fn pure(kem: Algorithm) -> Self {
        Self { kem, is_hybrid: false }
    }

    const fn hybrid(kem: Algorithm) -> Self {
        Self { kem, is_hybrid: true }
    }

    /// Every algorithm of the library, then the hybrids that are TLS groups.
    pub fn all() -> impl Iterator<Item = Self> {
        let hybrids = GROUPS.iter().map(|group| group.key_type).filter(|it| it.is_hybrid);
        Algorithm::ALL.iter().copied().map(Self::pure).chain(hybrids)
    }

    /// The number in an ML-KEM name. Those types follow OpenSSL 3.5 in their names and `bits`.
    fn ml_kem_level(self) -> Option<usize> {
        self.kem.name().strip_prefix("ML-KEM-")?.parse().ok()
    }

    pub fn name(self) -> String {
        if self.is_hybrid { self.group_name() } else { self.kem.name().into() }
    }

    /// The name in a list of TLS groups: IANA's, or else the algorithm's in full.
    pub fn group_name(self) -> String {
        match (self.ml_kem_level(), self.is_hybrid) {
            (Some(level), true) => format!("X25519MLKEM{level}"),
            (Some(level), false) => format!("MLKEM{level}"),
            (None, true) => format!("X25519-{}", self.kem),
            (None, false) => self.kem.name().into(),
        }
    }

    /// The name, and then its aliases.
    pub fn names(self) -> Vec<String> {
        let mut names = vec![self.name()];
        if !self.is_hybrid {
            if let Some(level) = self.ml_kem_level() {
                names.extend([self.group_name(), format!("id-alg-ml-kem-{level}")]);
            }
            // OpenSSL 3.5 compares only the start of a long name, so it would take all the
            // algorithms under our own long arc for one.
            if self.kem.oid().len() < MAX_NAME_SIZE {
                names.push(self.kem.oid().into());
            }
        }
        names
    }

    pub fn description(self) -> String {
        let kem = self.kem;
        let hybrid = if self.is_hybrid { " with X25519" } else { "" };
        format!("fleetkem {kem} ({}){hybrid}", kem.standing())
    }

    /// What `EVP_PKEY_get_bits` gives: a nominal size, not a strength.
    pub fn bits(self) -> usize {
        self.ml_kem_level().unwrap_or(8 * self.public_key_len())
    }

    fn x25519_len(self) -> usize {
        if self.is_hybrid { x25519::LEN } else { 0 }
    }

    pub fn public_key_len(self) -> usize {
        self.kem.public_key_len() + self.x25519_len()
    }

    pub fn private_key_len(self) -> usize {
        self.kem.private_key_len() + self.x25519_len()
    }

    pub fn ciphertext_len(self) -> usize {
        self.kem.ciphertext_len() + self.x25519_len()
    }

    pub fn shared_secret_len(self) -> usize {
        self.kem.shared_secret_len() + self.x25519_len()
    }

    /// Bytes of randomness that key generation draws.
    pub fn seed_len(self) -> usize {
        self.kem.seed_len() + self.x25519_len()
    }

    /// Bytes of randomness that encapsulation draws.
    pub fn coins_len(self) -> usize {
        self.kem.coins_len() + self.x25519_len()
    }
}
