//! The one table of TLS groups. A group is a row as an algorithm is, and has the same keys.

use core::marker::PhantomData;

use super::Curve;
use crate::Algorithm;
use crate::api::by_name::by_name;
use crate::api::kem::Sealed;
use crate::hybrid::combiner::Combiner;
use crate::hybrid::{self, Hybrid};

pub struct Facts {
    pub name: &'static str,
    pub code_point: u16,
    pub kem: Algorithm,
    pub curve: Option<Curve>,
}

/// A group as a `Kem`. It is private, since a hybrid group is safe only inside TLS.
#[derive(Clone, Copy, Debug)]
pub struct Row(pub Group);

/// The unit type `K` beside the curve with this number, and their secrets side by side.
pub struct Concatenated<K, const CURVE: usize>(PhantomData<K>);

const CURVES: [Curve; 4] = [Curve::X25519, Curve::P256, Curve::P384, Curve::Sm2];

impl<K: Sealed<Scheme: Layout>, const CURVE: usize> hybrid::Set for Concatenated<K, CURVE> {
    type Kem = K::Scheme;
    const CURVE: &'static hybrid::curve::Curve = CURVES[CURVE].arithmetic();
    const COMBINER: Combiner = CURVES[CURVE].order();
}

macro_rules! groups {
    ($(
        $(#[$feature:meta])?
        $Group:ident = $code_point:literal, $name:literal: $Kem:ident $(+ $Curve:ident)?;
    )*) => {
        /// A key-exchange group of TLS 1.3.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Group {
            $($(#[$feature])? #[doc = concat!("`", $name, "`, ", stringify!($code_point))] $Group,)*
        }

        impl Group {
            /// Every group of the crate's features, the usual choice first. Later releases may add
            /// more after that one.
            pub const ALL: &[Self] = &[$($(#[$feature])? Self::$Group),*];

            pub(super) const fn facts(self) -> &'static Facts {
                match self {
                    $($(#[$feature])? Self::$Group => &Facts {
                        name: $name,
                        code_point: $code_point,
                        kem: Algorithm::$Kem,
                        curve: groups!(@curve $($Curve)?),
                    },)*
                }
            }
        }

        by_name! {
            Row: |self| self.0, self.0.kem();
            Group { $($(#[$feature])? $Group = groups!(@scheme $Kem $($Curve)?),)* }
        }
    };
    (@curve) => { None };
    (@curve $Curve:ident) => { Some(Curve::$Curve) };
    (@scheme $Kem:ident) => { <crate::$Kem as Sealed>::Scheme };
    (@scheme $Kem:ident $Curve:ident) => {
        Hybrid<Concatenated<crate::$Kem, { Curve::$Curve as usize }>>
    };
}

groups! {
    // IANA's code points. The first three groups are those of RFC 10024.
    X25519MlKem768 = 0x11EC, "X25519MLKEM768": MlKem768 + X25519;
    SecP256r1MlKem768 = 0x11EB, "SecP256r1MLKEM768": MlKem768 + P256;
    SecP384r1MlKem1024 = 0x11ED, "SecP384r1MLKEM1024": MlKem1024 + P384;
    CurveSm2MlKem768 = 0x11EE, "curveSM2MLKEM768": MlKem768 + Sm2;
    MlKem512 = 0x0200, "MLKEM512": MlKem512;
    MlKem768 = 0x0201, "MLKEM768": MlKem768;
    MlKem1024 = 0x0202, "MLKEM1024": MlKem1024;
    // Ours, for private use. 0xFE80 to 0xFEBF keeps clear of oqs-provider's.
    #[cfg(feature = "akcn")]
    X25519AkcnMlwe768_1 = 0xFE80, "X25519-AKCN-MLWE-768-1": AkcnMlwe768_1 + X25519;
    #[cfg(feature = "aigis")]
    X25519AigisEnc2Shake = 0xFE81, "X25519-Aigis-enc-2-SHAKE": AigisEnc2Shake + X25519;
    #[cfg(feature = "aigis")]
    X25519AigisEnc2Sm3 = 0xFE82, "X25519-Aigis-enc-2-SM3": AigisEnc2Sm3 + X25519;
    #[cfg(feature = "hqc")]
    X25519Hqc1V5_1 = 0xFE83, "X25519-HQC-1-v5.1": Hqc1V5_1 + X25519;
    #[cfg(feature = "hqc")]
    X25519Hqc3V5_1 = 0xFE84, "X25519-HQC-3-v5.1": Hqc3V5_1 + X25519;
    #[cfg(feature = "hqc")]
    X25519Hqc5V5_1 = 0xFE85, "X25519-HQC-5-v5.1": Hqc5V5_1 + X25519;
}
