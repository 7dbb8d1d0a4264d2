//! The one table of algorithms. A new algorithm is a `Scheme` and a row here.

use super::algorithm::{Facts, Family, KeyEncoding, Standing};
use super::by_name::by_name;
use super::rows::algorithms;
#[cfg(feature = "aigis")]
use crate::hash::{Shake, Sm3};
#[cfg(feature = "hqc")]
use crate::hqc::{self, Hqc};
#[cfg(feature = "hybrid")]
use crate::hybrid::seeded::{self, Seeded};
#[cfg(feature = "aigis")]
use crate::lattice::aigis;
#[cfg(feature = "akcn")]
use crate::lattice::akcn;
use crate::lattice::kem::Lattice;
use crate::lattice::ml_kem;

const ML_KEM: Family = Family {
    name: "ML-KEM",
    revision: "FIPS 203",
    standing: Standing::Standard,
    key_encoding: KeyEncoding::Expanded,
    is_hybrid: false,
};
const AKCN: Family = Family {
    name: "AKCN-MLWE",
    revision: "CACR competition, 2019",
    standing: Standing::Competition,
    ..ML_KEM
};
const AKCN_OWN: Family =
    Family { revision: "fleetkem 0.1", standing: Standing::OwnDefinition, ..AKCN };
const AIGIS: Family = Family { name: "Aigis-enc", revision: "PQMagic", ..AKCN };
const AIGIS_2019: Family = Family { revision: "CACR competition, 2019", ..AIGIS };
const HQC: Family = Family {
    name: "HQC",
    revision: "v5.1",
    standing: Standing::Selected,
    key_encoding: KeyEncoding::WrappedSeed,
    is_hybrid: false,
};
#[cfg(feature = "hybrid")]
const X_WING: Family = Family {
    name: "Hybrid",
    revision: "draft-connolly-cfrg-xwing-kem",
    standing: Standing::Draft,
    key_encoding: KeyEncoding::BareSeed,
    is_hybrid: true,
};
#[cfg(feature = "hybrid")]
const NIST_HYBRID: Family = Family { revision: "draft-irtf-cfrg-concrete-hybrid-kems", ..X_WING };

/// Other full names of rows.
pub const ALIASES: &[(&str, Algorithm)] = &[
    #[cfg(feature = "hybrid")]
    ("MLKEM768-X25519", Algorithm::XWing),
];

/// A hybrid group of TLS has no row. Its name is one of these and an algorithm's, and each comes
/// with the row to use outside TLS.
#[cfg(feature = "hybrid")]
pub const TLS_CURVES: &[(&str, Algorithm)] = &[
    ("X25519", Algorithm::XWing),
    ("SecP256r1", Algorithm::MlKem768P256),
    ("SecP384r1", Algorithm::MlKem1024P384),
    ("curveSM2", Algorithm::XWing),
];
#[cfg(not(feature = "hybrid"))]
pub const TLS_CURVES: &[(&str, Algorithm)] = &[];

/// An identifier of our own, under an arc derived from a GUID, which needs no registration.
macro_rules! own_oid {
    ($last:literal) => {
        concat!(
            "1.2.840.113556.1.8000.2554.32587.20308.64811.19925.44199.15410573.14068675.",
            $last
        )
    };
}

algorithms! {
    MlKem512 = Lattice<ml_kem::Set512>, "ML-KEM-512" {
        oid: "2.16.840.1.101.3.4.4.1", family: &ML_KEM,
        security: "NIST category 1", security_bits: 128, also_called: &[],
        caveat: None,
    }
    MlKem768 = Lattice<ml_kem::Set768>, "ML-KEM-768" {
        oid: "2.16.840.1.101.3.4.4.2", family: &ML_KEM,
        security: "NIST category 3", security_bits: 192, also_called: &[],
        caveat: None,
    }
    MlKem1024 = Lattice<ml_kem::Set1024>, "ML-KEM-1024" {
        oid: "2.16.840.1.101.3.4.4.3", family: &ML_KEM,
        security: "NIST category 5", security_bits: 256, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "akcn")]
    AkcnMlwe768_1 = Lattice<akcn::Set1>, "AKCN-MLWE-768-1" {
        oid: own_oid!(1), family: &AKCN,
        security: "163 classical, 148 quantum bits", security_bits: 128, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "akcn")]
    AkcnMlwe768_2 = Lattice<akcn::Set2>, "AKCN-MLWE-768-2" {
        oid: own_oid!(2), family: &AKCN_OWN,
        security: "163 classical, 148 quantum bits", security_bits: 128, also_called: &[],
        caveat: Some("its bytes are our own definition: it interoperates with nothing else"),
    }
    #[cfg(feature = "aigis")]
    AigisEnc1Shake = Lattice<aigis::Set1<Shake>>, "Aigis-enc-1-SHAKE" {
        oid: own_oid!(11), family: &AIGIS,
        security: "NIST category 1", security_bits: 128, also_called: &[],
        caveat: Some("decapsulation fails once in 2^82: avoid long-lived keys"),
    }
    #[cfg(feature = "aigis")]
    AigisEnc2Shake = Lattice<aigis::Set2<Shake>>, "Aigis-enc-2-SHAKE" {
        oid: own_oid!(12), family: &AIGIS,
        security: "NIST category 3", security_bits: 192, also_called: &["Aigis-enc-768"],
        caveat: None,
    }
    #[cfg(feature = "aigis")]
    AigisEnc3Shake = Lattice<aigis::Set3<Shake>>, "Aigis-enc-3-SHAKE" {
        oid: own_oid!(13), family: &AIGIS,
        security: "NIST category 3", security_bits: 192, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "aigis")]
    AigisEnc4Shake = Lattice<aigis::Set4<Shake>>, "Aigis-enc-4-SHAKE" {
        oid: own_oid!(14), family: &AIGIS,
        security: "NIST category 5", security_bits: 256, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "aigis")]
    AigisEnc1Sm3 = Lattice<aigis::Set1<Sm3>>, "Aigis-enc-1-SM3" {
        oid: own_oid!(21), family: &AIGIS,
        security: "NIST category 1", security_bits: 128, also_called: &[],
        caveat: Some("decapsulation fails once in 2^82: avoid long-lived keys"),
    }
    #[cfg(feature = "aigis")]
    AigisEnc2Sm3 = Lattice<aigis::Set2<Sm3>>, "Aigis-enc-2-SM3" {
        oid: own_oid!(22), family: &AIGIS,
        security: "NIST category 3", security_bits: 192, also_called: &["Aigis-enc-768"],
        caveat: None,
    }
    #[cfg(feature = "aigis")]
    AigisEnc3Sm3 = Lattice<aigis::Set3<Sm3>>, "Aigis-enc-3-SM3" {
        oid: own_oid!(23), family: &AIGIS,
        security: "NIST category 3", security_bits: 192, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "aigis")]
    AigisEnc4Sm3 = Lattice<aigis::Set4<Sm3>>, "Aigis-enc-4-SM3" {
        oid: own_oid!(24), family: &AIGIS,
        security: "NIST category 5", security_bits: 256, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "aigis")]
    AigisEnc768_2019Shake = Lattice<aigis::Set768Of2019>, "Aigis-enc-768-2019-SHAKE" {
        oid: own_oid!(31), family: &AIGIS_2019,
        security: "NIST category 3", security_bits: 192, also_called: &[],
        caveat: Some("does not interoperate with Aigis-enc-2, whose parameters it shares"),
    }
    #[cfg(feature = "hqc")]
    Hqc1V5_1 = Hqc<hqc::Set1>, "HQC-1-v5.1" {
        oid: "1.3.6.1.4.1.22554.5.9.1", family: &HQC,
        security: "NIST category 1", security_bits: 128, also_called: &["HQC-128"],
        caveat: Some("other revisions have the same sizes and OID, and silently give other secrets"),
    }
    #[cfg(feature = "hqc")]
    Hqc3V5_1 = Hqc<hqc::Set3>, "HQC-3-v5.1" {
        oid: "1.3.6.1.4.1.22554.5.9.2", family: &HQC,
        security: "NIST category 3", security_bits: 192, also_called: &["HQC-192"],
        caveat: Some("other revisions have the same sizes and OID, and silently give other secrets"),
    }
    #[cfg(feature = "hqc")]
    Hqc5V5_1 = Hqc<hqc::Set5>, "HQC-5-v5.1" {
        oid: "1.3.6.1.4.1.22554.5.9.3", family: &HQC,
        security: "NIST category 5", security_bits: 256, also_called: &["HQC-256"],
        caveat: Some("other revisions have the same sizes and OID, and silently give other secrets"),
    }
    #[cfg(feature = "hybrid")]
    XWing = Seeded<seeded::XWing>, "X-Wing" {
        oid: "1.3.6.1.4.1.62253.25722", family: &X_WING,
        security: "NIST category 3, and X25519", security_bits: 192, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "hybrid")]
    MlKem768P256 = Seeded<seeded::P256>, "MLKEM768-P256" {
        oid: own_oid!(41), family: &NIST_HYBRID,
        security: "NIST category 3, and P-256", security_bits: 192, also_called: &[],
        caveat: None,
    }
    #[cfg(feature = "hybrid")]
    MlKem1024P384 = Seeded<seeded::P384>, "MLKEM1024-P384" {
        oid: own_oid!(42), family: &NIST_HYBRID,
        security: "NIST category 5, and P-384", security_bits: 256, also_called: &[],
        caveat: None,
    }
}
