//! The one table of TLS groups.

use super::Curve;
use super::any_scheme::AnyScheme;
use crate::Algorithm;
use crate::api::by_name::ByName;
use crate::api::kem::Sealed;
use crate::hybrid::Hybrid;
use crate::hybrid::combiner::Concatenation;
use crate::scheme::{Scheme, Sizes};

/// Room for the strings of any group.
pub const LARGEST: Sizes = Hybrid::<ByName, Concatenation>::SIZES;

pub struct Row {
    pub name: &'static str,
    pub code_point: u16,
    pub kem: Algorithm,
    pub curve: Option<Curve>,
    pub scheme: &'static dyn AnyScheme,
}

macro_rules! groups {
    ($($Group:ident = $code_point:literal, $name:literal: $Kem:ident $(+ $Curve:ident)?;)*) => {
        /// A key-exchange group of TLS 1.3.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Group {
            $(#[doc = concat!("`", $name, "`, ", stringify!($code_point))] $Group,)*
        }

        impl Group {
            /// Every group, the usual choice first. Later releases may add more after that one.
            pub const ALL: &[Self] = &[$(Self::$Group),*];

            pub(super) const fn row(self) -> &'static Row {
                match self {
                    $(Self::$Group => const { &Row {
                        name: $name,
                        code_point: $code_point,
                        kem: Algorithm::$Kem,
                        curve: groups!(@curve $($Curve)?),
                        scheme: &groups!(@scheme <<crate::$Kem as Sealed>::Scheme>::NEW $(, $Curve)?),
                    } },)*
                }
            }
        }
    };
    (@curve) => { None };
    (@curve $Curve:ident) => { Some(Curve::$Curve) };
    (@scheme $kem:expr) => { $kem };
    (@scheme $kem:expr, $Curve:ident) => {
        Hybrid { kem: $kem, curve: Curve::$Curve.arithmetic(), combiner: Curve::$Curve.order() }
    };
}

groups! {
    // IANA's code points.
    X25519MlKem768 = 0x11EC, "X25519MLKEM768": MlKem768 + X25519;
    SecP256r1MlKem768 = 0x11EB, "SecP256r1MLKEM768": MlKem768 + P256;
    SecP384r1MlKem1024 = 0x11ED, "SecP384r1MLKEM1024": MlKem1024 + P384;
    CurveSm2MlKem768 = 0x11EE, "curveSM2MLKEM768": MlKem768 + Sm2;
    MlKem512 = 0x0200, "MLKEM512": MlKem512;
    MlKem768 = 0x0201, "MLKEM768": MlKem768;
    MlKem1024 = 0x0202, "MLKEM1024": MlKem1024;
    // Ours, for private use. 0xFE80 to 0xFEBF keeps clear of oqs-provider's.
    X25519AkcnMlwe768_1 = 0xFE80, "X25519-AKCN-MLWE-768-1": AkcnMlwe768_1 + X25519;
    X25519AigisEnc2Shake = 0xFE81, "X25519-Aigis-enc-2-SHAKE": AigisEnc2Shake + X25519;
    X25519AigisEnc2Sm3 = 0xFE82, "X25519-Aigis-enc-2-SM3": AigisEnc2Sm3 + X25519;
    X25519Hqc1V5_1 = 0xFE83, "X25519-HQC-1-v5.1": Hqc1V5_1 + X25519;
    X25519Hqc3V5_1 = 0xFE84, "X25519-HQC-3-v5.1": Hqc3V5_1 + X25519;
    X25519Hqc5V5_1 = 0xFE85, "X25519-HQC-5-v5.1": Hqc5V5_1 + X25519;
}
