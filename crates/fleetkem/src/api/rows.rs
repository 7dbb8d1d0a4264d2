//! What a row of the table becomes: a unit type, a variant of `Algorithm`, and an arm in the
//! by-name scheme. Nothing here but forwarding.

macro_rules! algorithms {
    ($($Name:ident = $Scheme:ty, $name:literal { $($facts:tt)* })*) => {
        use $crate::api::kem::Sealed;
        use $crate::scheme::{Context, KeyCheck, Scheme, SharedSecretBytes, Sizes};
        use $crate::{Error, Kem};
        use named::Algorithm;

        /// The table's public names.
        pub mod named {
            /// An algorithm chosen at run time. Its keys have room for the largest algorithm.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub enum Algorithm {
                $(#[doc = $name] $Name,)*
            }

            $(
                #[doc = concat!($name, ", chosen at compile time. See [`Kem`](crate::Kem).")]
                #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
                pub struct $Name;
            )*
        }

        impl Algorithm {
            /// Every algorithm. Later releases may add more, anywhere in the list.
            pub const ALL: &[Self] = &[$(Self::$Name),*];

            pub(super) const fn facts(self) -> &'static Facts {
                match self {
                    $(Self::$Name => &Facts { name: $name, $($facts)* },)*
                }
            }

            #[inline]
            pub(crate) const fn sizes(self) -> Sizes {
                match self {
                    $(Self::$Name => <$Scheme>::SIZES,)*
                }
            }
        }

        $crate::api::rows::kem!(Algorithm, ByName, |algorithm| algorithm);
        $(
            $crate::api::rows::kem!(named::$Name, $Scheme, |_| Algorithm::$Name);
            #[cfg(feature = "kem-0_3")]
            $crate::api::kem_traits::unit!(named::$Name);

            impl named::$Name {
                /// Bytes of a public key.
                pub const PUBLIC_KEY_LEN: usize = <$Scheme>::SIZES.public_key;
                /// Bytes of a private key.
                pub const PRIVATE_KEY_LEN: usize = <$Scheme>::SIZES.private_key;
                /// Bytes of a ciphertext.
                pub const CIPHERTEXT_LEN: usize = <$Scheme>::SIZES.ciphertext;
                /// Bytes of a shared secret.
                pub const SHARED_SECRET_LEN: usize = size_of::<SharedSecretBytes>();
                /// Bytes of randomness that key generation draws.
                pub const SEED_LEN: usize = <$Scheme>::SIZES.seed;
                /// Bytes of randomness that encapsulation draws.
                pub const COINS_LEN: usize = <$Scheme>::SIZES.coins;
            }

            impl From<named::$Name> for Algorithm {
                fn from(_: named::$Name) -> Self {
                    Self::$Name
                }
            }
        )*

        $crate::api::rows::any_prepared!(AnyPreparedPublic, PreparedPublic, $($Name = $Scheme),*);
        $crate::api::rows::any_prepared!(AnyPreparedPrivate, PreparedPrivate, $($Name = $Scheme),*);

        /// The scheme that the context names.
        pub struct ByName;

        impl Scheme for ByName {
            const SIZES: Sizes = Sizes::largest(&[$(<$Scheme>::SIZES),*]);
            type PreparedPublic = AnyPreparedPublic;
            type PreparedPrivate = AnyPreparedPrivate;

            fn keygen(cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::keygen(cx, seed, pk, sk),)*
                }
            }

            fn check_public(cx: Context, pk: &[u8]) -> Result<(), Error> {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::check_public(cx, pk),)*
                }
            }

            fn check_private(cx: Context, sk: &[u8]) -> Result<(), Error> {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::check_private(cx, sk),)*
                }
            }

            fn public_key(cx: Context, sk: &[u8], pk: &mut [u8]) {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::public_key(cx, sk, pk),)*
                }
            }

            fn encapsulate(cx: Context, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut SharedSecretBytes) {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::encapsulate(cx, pk, coins, ct, ss),)*
                }
            }

            fn decapsulate(
                cx: Context, check: KeyCheck, sk: &[u8], ct: &[u8], ss: &mut SharedSecretBytes,
            ) -> Result<(), Error> {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::decapsulate(cx, check, sk, ct, ss),)*
                }
            }

            fn prepare_public(cx: Context, pk: &[u8], out: &mut AnyPreparedPublic) {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::prepare_public(cx, pk, out.$Name()),)*
                }
            }

            fn prepare_private(cx: Context, sk: &[u8], out: &mut AnyPreparedPrivate) {
                match cx.algorithm {
                    $(Algorithm::$Name => <$Scheme>::prepare_private(cx, sk, out.$Name()),)*
                }
            }

            fn encapsulate_prepared(
                cx: Context, key: &AnyPreparedPublic, coins: &[u8], ct: &mut [u8], ss: &mut SharedSecretBytes,
            ) {
                match key {
                    $(AnyPreparedPublic::$Name(key) => <$Scheme>::encapsulate_prepared(cx, key, coins, ct, ss),)*
                    AnyPreparedPublic::Blank => unreachable!("a key is filled when it is made"),
                }
            }

            fn decapsulate_prepared(cx: Context, key: &AnyPreparedPrivate, ct: &[u8], ss: &mut SharedSecretBytes) {
                match key {
                    $(AnyPreparedPrivate::$Name(key) => <$Scheme>::decapsulate_prepared(cx, key, ct, ss),)*
                    AnyPreparedPrivate::Blank => unreachable!("a key is filled when it is made"),
                }
            }
        }
    };
}

/// Implements `Kem`, with storage of the scheme's sizes.
macro_rules! kem {
    ($Type:ty, $Scheme:ty, |$this:pat_param| $algorithm:expr) => {
        impl Kem for $Type {}

        impl Sealed for $Type {
            type Scheme = $Scheme;
            type PublicBytes = [u8; <$Scheme>::SIZES.public_key];
            type PrivateBytes = [u8; <$Scheme>::SIZES.private_key];
            type CiphertextBytes = [u8; <$Scheme>::SIZES.ciphertext];
            type SeedBytes = [u8; <$Scheme>::SIZES.seed];
            type CoinsBytes = [u8; <$Scheme>::SIZES.coins];

            #[inline]
            fn context(self) -> Context {
                let $this = self;
                Context::automatic($algorithm)
            }
        }
    };
}

/// Declares the prepared key of any algorithm, with a method for each that makes it a blank one.
macro_rules! any_prepared {
    ($Any:ident, $Prepared:ident, $($Name:ident = $Scheme:ty),*) => {
        #[derive(Default)]
        #[allow(clippy::large_enum_variant, reason = "the crate does not allocate")]
        pub enum $Any {
            #[default]
            Blank,
            $($Name(<$Scheme as Scheme>::$Prepared),)*
        }

        #[allow(non_snake_case)]
        impl $Any {
            $(
                // Out of line, so that a caller's frame does not hold a blank key of every kind.
                #[inline(never)]
                fn $Name(&mut self) -> &mut <$Scheme as Scheme>::$Prepared {
                    *self = Self::$Name(Default::default());
                    let Self::$Name(key) = self else { unreachable!("just assigned") };
                    key
                }
            )*
        }
    };
}

pub(super) use {algorithms, any_prepared, kem};
