//! What becomes of a provider in FIPS mode. A real one takes Go, CMake and many minutes to build, so
//! this one only says that it is approved, which is all that rustls asks when it makes a configuration.

use std::sync::Arc;

use fleetkem_rustls::{Group, with_only, with_standard_hybrids};
use rustls::crypto::cipher::{
    AeadKey, Iv, MessageDecrypter, MessageEncrypter, Tls13AeadAlgorithm, UnsupportedOperationError,
};
use rustls::crypto::hash::{Context, Hash, HashAlgorithm, Output};
use rustls::crypto::tls13::{Hkdf, HkdfExpander, OkmBlock};
use rustls::crypto::{
    ActiveKeyExchange, CipherSuiteCommon, CryptoProvider, GetRandomFailed, KeyProvider,
    SecureRandom, SupportedKxGroup, WebPkiSupportedAlgorithms, hmac,
};
use rustls::pki_types::PrivateKeyDer;
use rustls::server::ResolvesServerCertUsingSni;
use rustls::sign::SigningKey;
use rustls::{
    CipherSuite, ClientConfig, ConnectionTrafficSecrets, Error, NamedGroup, RootCertStore,
    ServerConfig, Tls13CipherSuite,
};

#[derive(Debug)]
struct Approved;

/// Implements each trait with `fips`, and with methods that are never called.
macro_rules! approved {
    ($($trait:ident { $($method:ident($($argument:ty),*) -> $result:ty;)* })*) => {
        $(impl $trait for Approved {
            $(fn $method(&self, $(_: $argument),*) -> $result {
                unreachable!("no connection is made")
            })*

            fn fips(&self) -> bool {
                true
            }
        })*
    };
}

approved! {
    Hash {
        start() -> Box<dyn Context>;
        hash(&[u8]) -> Output;
        output_len() -> usize;
        algorithm() -> HashAlgorithm;
    }
    Hkdf {
        extract_from_zero_ikm(Option<&[u8]>) -> Box<dyn HkdfExpander>;
        extract_from_secret(Option<&[u8]>, &[u8]) -> Box<dyn HkdfExpander>;
        expander_for_okm(&OkmBlock) -> Box<dyn HkdfExpander>;
        hmac_sign(&OkmBlock, &[u8]) -> hmac::Tag;
    }
    Tls13AeadAlgorithm {
        encrypter(AeadKey, Iv) -> Box<dyn MessageEncrypter>;
        decrypter(AeadKey, Iv) -> Box<dyn MessageDecrypter>;
        key_len() -> usize;
        extract_keys(AeadKey, Iv) -> Result<ConnectionTrafficSecrets, UnsupportedOperationError>;
    }
    SecureRandom { fill(&mut [u8]) -> Result<(), GetRandomFailed>; }
    KeyProvider { load_private_key(PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error>; }
}

impl SupportedKxGroup for Approved {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        unreachable!("no connection is made")
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::secp256r1
    }

    fn fips(&self) -> bool {
        true
    }
}

fn fips_provider() -> CryptoProvider {
    static SUITE: Tls13CipherSuite = Tls13CipherSuite {
        common: CipherSuiteCommon {
            suite: CipherSuite::TLS13_AES_256_GCM_SHA384,
            hash_provider: &Approved,
            confidentiality_limit: u64::MAX,
        },
        hkdf_provider: &Approved,
        aead_alg: &Approved,
        quic: None,
    };
    CryptoProvider {
        cipher_suites: vec![(&SUITE).into()],
        kx_groups: vec![&Approved],
        signature_verification_algorithms: WebPkiSupportedAlgorithms { all: &[], mapping: &[] },
        secure_random: &Approved,
        key_provider: &Approved,
    }
}

#[test]
fn a_fips_provider_stays_one_and_requires_the_extended_master_secret() {
    let provider = Arc::new(with_standard_hybrids(fips_provider()));
    let client = ClientConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth();
    let server = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(ResolvesServerCertUsingSni::new()));
    assert!(client.require_ems && server.require_ems);
    assert!(client.fips() && server.fips());
}

#[test]
fn our_groups_never_pass_for_approved() {
    assert!(!with_only(fips_provider(), [Group::X25519MlKem768]).fips());
}
