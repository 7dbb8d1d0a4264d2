//! What the provider offers: a key type for each algorithm, and for each hybrid TLS group.

use fleetkem::Algorithm;
use fleetkem::tls::Group;

/// `OSSL_MAX_NAME_SIZE`, which counts the terminator. It is in no public header.
const MAX_NAME_SIZE: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    Algorithm(Algorithm),
    /// A client's share is its public key, and a server's its ciphertext.
    Hybrid(Group),
}

impl KeyType {
    /// Every algorithm of the library, then the hybrid groups.
    pub fn all() -> impl Iterator<Item = Self> {
        let hybrids = Group::ALL.iter().copied().filter(|group| group.curve().is_some());
        Algorithm::ALL.iter().copied().map(Self::Algorithm).chain(hybrids.map(Self::Hybrid))
    }

    /// The type of a group's keys.
    pub fn of(group: Group) -> Self {
        if group.curve().is_some() { Self::Hybrid(group) } else { Self::Algorithm(group.kem()) }
    }

    fn kem(self) -> Algorithm {
        match self {
            Self::Algorithm(algorithm) => algorithm,
            Self::Hybrid(group) => group.kem(),
        }
    }

    /// The number in an ML-KEM name. Those types follow OpenSSL 3.5 in their names and `bits`.
    fn ml_kem_level(self) -> Option<usize> {
        self.kem().name().strip_prefix("ML-KEM-")?.parse().ok()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Algorithm(algorithm) => algorithm.name(),
            Self::Hybrid(group) => group.name(),
        }
    }

    /// The name, and then its aliases.
    pub fn names(self) -> Vec<String> {
        let mut names = vec![self.name().into()];
        if let Self::Algorithm(algorithm) = self {
            if let Some(level) = self.ml_kem_level() {
                names.extend([format!("MLKEM{level}"), format!("id-alg-ml-kem-{level}")]);
            }
            // OpenSSL 3.5 compares only the start of a long name, so it would take all the
            // algorithms under our own long arc for one.
            if algorithm.oid().len() < MAX_NAME_SIZE {
                names.push(algorithm.oid().into());
            }
        }
        names
    }

    pub fn description(self) -> String {
        let kem = format!("fleetkem {} ({})", self.kem(), self.kem().standing());
        if let Self::Hybrid(group) = self
            && let Some(curve) = group.curve()
        {
            return format!("{kem} with {curve}");
        }
        kem
    }

    /// What `EVP_PKEY_get_bits` gives: a nominal size, not a strength.
    pub fn bits(self) -> usize {
        self.ml_kem_level().unwrap_or(8 * self.public_key_len())
    }

    pub fn security_bits(self) -> u16 {
        self.kem().security_bits()
    }

    /// NIST's categories 1, 3 and 5 are those of a search for an AES key of 128, 192 and 256 bits.
    pub fn security_category(self) -> usize {
        match self.security_bits() {
            ..128 => 0,
            128..192 => 1,
            192..256 => 3,
            256.. => 5,
        }
    }
}

macro_rules! lengths {
    ($($of_algorithm:ident = $of_group:ident,)*) => {
        impl KeyType {
            $(pub fn $of_algorithm(self) -> usize {
                match self {
                    Self::Algorithm(algorithm) => algorithm.$of_algorithm(),
                    Self::Hybrid(group) => group.$of_group(),
                }
            })*
        }
    };
}

lengths! {
    public_key_len = client_share_len,
    private_key_len = private_key_len,
    ciphertext_len = server_share_len,
    shared_secret_len = shared_secret_len,
    seed_len = seed_len,
    coins_len = coins_len,
}
