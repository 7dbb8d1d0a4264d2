//! The groups through rustls's traits. `scripts/test provider` has whole handshakes with the examples.

use fleetkem_rustls::{Group, kx_group, with_only, with_standard_hybrids};
use rustls::crypto::{CryptoProvider, ring};
use rustls::{Error, PeerMisbehaved, ProtocolVersion};

const BAD_SHARE: Option<Error> = Some(Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare));

fn code_points(provider: &CryptoProvider) -> Vec<u16> {
    provider.kx_groups.iter().map(|group| group.name().into()).collect()
}

#[test]
#[allow(deprecated, reason = "ring lacks post-quantum groups")]
fn no_group_is_lost_or_listed_twice() {
    let provider = with_standard_hybrids(with_standard_hybrids(ring::default_provider()));
    let own = code_points(&ring::default_provider());
    assert_eq!(code_points(&provider), [&[0x11EC, 0x11EB], &own[..], &[0x11ED, 0x11EE]].concat());
    let provider = with_only(provider, [Group::X25519Hqc1V5_1, Group::MlKem768]);
    assert_eq!(code_points(&provider), [0xFE83, 0x0201]);
}

#[test]
fn both_sides_agree_and_bad_shares_are_the_peers_fault() {
    for &group in Group::ALL {
        let ours = kx_group(group);
        assert!(!ours.usable_for_version(ProtocolVersion::TLSv1_2));
        let client = ours.start().unwrap();
        let server = ours.start_and_complete(client.pub_key()).unwrap();
        assert_eq!([server.group, client.group()], [group.code_point().into(); 2]);

        let spoilt = |share: &[u8]| {
            let mut spoilt = vec![vec![], share[1..].to_vec(), [share, &[0]].concat()];
            // Zero is of small order on X25519, and encodes no point on the others.
            spoilt.extend(group.curve().map(|_| vec![0; share.len()]));
            spoilt
        };
        for share in spoilt(client.pub_key()) {
            assert_eq!(ours.start_and_complete(&share).err(), BAD_SHARE, "{group}");
        }
        for share in spoilt(&server.pub_key) {
            assert_eq!(ours.start().unwrap().complete(&share).err(), BAD_SHARE, "{group}");
        }
        let secret = client.complete(&server.pub_key).unwrap();
        assert_eq!(secret.secret_bytes(), server.secret.secret_bytes(), "{group}");
    }
}

#[test]
fn a_hybrids_curve_alone_agrees_with_rings() {
    use ring::kx_group::{SECP256R1, SECP384R1, X25519};
    for (group, theirs) in [
        (Group::X25519MlKem768, X25519),
        (Group::SecP256r1MlKem768, SECP256R1),
        (Group::SecP384r1MlKem1024, SECP384R1),
    ] {
        let start = || kx_group(group).start().unwrap();
        let client = start();
        let (name, point) = client.hybrid_component().unwrap();
        assert_eq!(name, theirs.name());
        let server = theirs.start_and_complete(point).unwrap();
        for bad in [&server.pub_key[1..], &vec![0; point.len()]] {
            assert_eq!(start().complete_hybrid_component(bad).err(), BAD_SHARE);
        }
        let secret = client.complete_hybrid_component(&server.pub_key).unwrap();
        assert_eq!(secret.secret_bytes(), server.secret.secret_bytes());
    }
    assert!(kx_group(Group::MlKem768).start().unwrap().hybrid_component().is_none());
}
