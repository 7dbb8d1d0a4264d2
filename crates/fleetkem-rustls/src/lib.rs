//! fleetkem's post-quantum TLS 1.3 groups for rustls 0.23, with any of its crypto providers.
//!
//! ```
//! # #![allow(deprecated)]
//! use rustls::crypto::ring::default_provider;
//!
//! let provider = fleetkem_rustls::with_standard_hybrids(default_provider());
//! let builder = rustls::ClientConfig::builder_with_provider(provider.into());
//! ```
//!
//! The provider keeps its ciphers, its signatures and its classical groups, so peers that connected
//! before still do. [`with_only`] refuses those that have none of the groups named.
//!
//! Randomness comes from the operating system, not from the provider.

use std::mem::take;

use fleetkem::OsRandom;
use fleetkem::tls::ClientKey;
#[doc(no_inline)]
pub use fleetkem::tls::Group;
use rustls::crypto::{
    ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SharedSecret, SupportedKxGroup,
};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};

/// Adds the three hybrids of RFC 10024, and `curveSM2MLKEM768`, to the provider's groups. A client
/// sends shares for `X25519MLKEM768` and for the provider's first classical group.
///
/// A provider in FIPS mode is returned as it is, with its own hybrids. fleetkem is not a validated
/// module, so one of its groups would end that mode, and rustls would then stop requiring the
/// extended master secret in TLS 1.2 (`require_ems`).
pub fn with_standard_hybrids(mut provider: CryptoProvider) -> CryptoProvider {
    if provider.fips() {
        return provider;
    }
    // rustls takes the last two for classical groups, and a client sends a share for its first such.
    let first = [Group::X25519MlKem768, Group::SecP256r1MlKem768].map(kx_group);
    let last = [Group::SecP384r1MlKem1024, Group::CurveSm2MlKem768].map(kx_group);
    for group in first.into_iter().chain(take(&mut provider.kx_groups)).chain(last) {
        if provider.kx_groups.iter().all(|listed| listed.name() != group.name()) {
            provider.kx_groups.push(group);
        }
    }
    provider
}

/// Replaces the provider's groups with these, so that every connection is TLS 1.3 and post-quantum.
///
/// The result is not in FIPS mode. It never makes a TLS 1.2 connection, so it needs no `require_ems`.
///
/// ```
/// # #![allow(deprecated)]
/// # use rustls::crypto::ring::default_provider;
/// use fleetkem_rustls::{Group, with_only};
///
/// let provider = with_only(default_provider(), [Group::X25519Hqc1V5_1]);
/// ```
pub fn with_only(
    provider: CryptoProvider,
    groups: impl IntoIterator<Item = Group>,
) -> CryptoProvider {
    CryptoProvider { kx_groups: groups.into_iter().map(kx_group).collect(), ..provider }
}

/// One group, as an entry of [`CryptoProvider::kx_groups`].
///
/// Take care beside classical groups. rustls does not know `curveSM2MLKEM768` or the groups for
/// private use, and a server of 0.23.49 prefers P-384 to them, in whatever order they are listed.
///
/// A provider that has one of these is not in FIPS mode, so rustls leaves `require_ems` off.
pub fn kx_group(group: Group) -> &'static dyn SupportedKxGroup {
    static ALL: [KxGroup; Group::ALL.len()] = {
        let mut all = [KxGroup(Group::ALL[0]); Group::ALL.len()];
        let mut index = 0;
        while index < all.len() {
            all[index] = KxGroup(Group::ALL[index]);
            index += 1;
        }
        all
    };
    ALL.iter().find(|entry| entry.0 == group).expect("the list has every group")
}

#[derive(Clone, Copy, Debug)]
struct KxGroup(Group);

impl SupportedKxGroup for KxGroup {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Started(ClientKey::generate(self.0, &mut OsRandom).map_err(refusal)?)))
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let mut pub_key = vec![0; self.0.server_share_len()];
        let secret = secret(self.0.shared_secret_len(), |secret| {
            self.0.encapsulate(&mut OsRandom, client_share, &mut pub_key, secret)
        })?;
        Ok(CompletedKeyExchange { group: self.name(), pub_key, secret })
    }

    fn name(&self) -> NamedGroup {
        self.0.code_point().into()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

/// A client that waits for the server's share.
struct Started(ClientKey);

impl ActiveKeyExchange for Started {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        let len = self.0.group().shared_secret_len();
        secret(len, |secret| self.0.decapsulate_into(server_share, secret))
    }

    /// This lets a client's classical share be the hybrid's own point, at no further cost.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((self.0.group().curve()?.code_point().into(), self.0.curve_share()))
    }

    fn complete_hybrid_component(self: Box<Self>, point: &[u8]) -> Result<SharedSecret, Error> {
        let len = self.0.group().curve().map_or(0, |curve| curve.shared_secret_len());
        secret(len, |secret| self.0.agree_on_curve(point, secret))
    }

    fn pub_key(&self) -> &[u8] {
        self.0.share()
    }

    fn group(&self) -> NamedGroup {
        self.0.group().code_point().into()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

/// Has `fill` write a secret where rustls will keep it, and wipe it.
fn secret(
    len: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), fleetkem::Error>,
) -> Result<SharedSecret, Error> {
    let mut bytes = vec![0; len];
    fill(&mut bytes).map_err(refusal)?;
    Ok(bytes.into())
}

fn refusal(error: fleetkem::Error) -> Error {
    use fleetkem::Error::{InvalidCiphertext, InvalidPublicKey, Length, Random};
    match error {
        Length { .. } | InvalidPublicKey | InvalidCiphertext => {
            PeerMisbehaved::InvalidKeyShare.into()
        }
        Random => Error::FailedToGetRandomBytes,
        _ => Error::General(error.to_string()),
    }
}
