//! What a row of the table becomes: a unit type, a variant of `Algorithm` and of its prepared keys,
//! and an arm of `with_row!`.

macro_rules! algorithms {
    ($($(#[$feature:meta])? $Name:ident = $Scheme:ty, $name:literal { $($facts:tt)* })*) => {
        use $crate::api::by_name::ByName;
        use $crate::api::rows::{any_prepared, kem};
        use $crate::scheme::{Scheme, Sizes};
        use named::Algorithm;

        /// The table's public names.
        pub mod named {
            /// An algorithm chosen at run time. Its keys have room for the largest algorithm.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub enum Algorithm {
                $($(#[$feature])? #[doc = $name] $Name,)*
            }

            $(
                $(#[$feature])?
                #[doc = concat!($name, ", chosen at compile time. See [`Kem`](crate::Kem).")]
                #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
                pub struct $Name;
            )*
        }

        /// Room for the strings of any row.
        pub const LARGEST: Sizes = Sizes::largest(&[$($(#[$feature])? <$Scheme>::SIZES),*]);

        impl Algorithm {
            /// Every algorithm. Later releases may add more, anywhere in the list.
            pub const ALL: &[Self] = &[$($(#[$feature])? Self::$Name),*];

            pub(super) const fn facts(self) -> &'static Facts {
                match self {
                    $($(#[$feature])? Self::$Name => &Facts { name: $name, $($facts)* },)*
                }
            }

            #[inline]
            pub(crate) const fn sizes(self) -> Sizes {
                match self {
                    $($(#[$feature])? Self::$Name => <$Scheme>::SIZES,)*
                }
            }
        }

        /// Evaluates `$body` with `$row` bound to the unit type of `$algorithm`.
        macro_rules! with_row {
            ($algorithm:expr, |$row:ident| $body:expr) => {
                match $algorithm {
                    $($(#[$feature])? $crate::Algorithm::$Name => {
                        let $row = $crate::$Name;
                        $body
                    })*
                }
            };
        }
        pub(super) use with_row;

        kem!(Algorithm, ByName, |algorithm| (algorithm, ByName(algorithm)));
        any_prepared!(AnyPreparedPublic, PreparedPublic, $($(#[$feature])? $Name = $Scheme),*);
        any_prepared!(AnyPreparedPrivate, PreparedPrivate, $($(#[$feature])? $Name = $Scheme),*);

        $($(#[$feature])? const _: () = {
            kem!(named::$Name, $Scheme, |_| (Algorithm::$Name, <$Scheme>::NEW));
            #[cfg(feature = "kem-0_3")]
            $crate::api::kem_traits::unit!(named::$Name $(, $feature)?);

            impl named::$Name {
                /// Bytes of a public key.
                pub const PUBLIC_KEY_LEN: usize = <$Scheme>::SIZES.public_key;
                /// Bytes of a private key.
                pub const PRIVATE_KEY_LEN: usize = <$Scheme>::SIZES.private_key;
                /// Bytes of a ciphertext.
                pub const CIPHERTEXT_LEN: usize = <$Scheme>::SIZES.ciphertext;
                /// Bytes of a shared secret.
                pub const SHARED_SECRET_LEN: usize = <$Scheme>::SIZES.shared_secret;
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
        };)*
    };
}

/// Implements `Kem`, with storage of the scheme's sizes.
macro_rules! kem {
    ($Type:ty, $Scheme:ty, |$this:pat_param| ($algorithm:expr, $scheme:expr)) => {
        impl $crate::Kem for $Type {}

        impl $crate::api::kem::Sealed for $Type {
            type Scheme = $Scheme;
            type PublicBytes = [u8; <$Scheme>::SIZES.public_key];
            type PrivateBytes = [u8; <$Scheme>::SIZES.private_key];
            type CiphertextBytes = [u8; <$Scheme>::SIZES.ciphertext];
            type SeedBytes = [u8; <$Scheme>::SIZES.seed];
            type CoinsBytes = [u8; <$Scheme>::SIZES.coins];

            #[inline]
            fn table_row(self) -> Algorithm {
                let $this = self;
                $algorithm
            }

            #[inline]
            fn scheme(self) -> $Scheme {
                let $this = self;
                $scheme
            }
        }
    };
}

/// The prepared key of any algorithm, as that of the unit type `Row`.
pub trait Variant<Row> {
    type Key;
    /// Makes it a blank key of that row.
    fn blank(&mut self, row: Row) -> &mut Self::Key;
    fn of(&self, row: Row) -> &Self::Key;
}

/// Declares the prepared key of any algorithm.
macro_rules! any_prepared {
    ($Any:ident, $Prepared:ident, $($(#[$feature:meta])? $Name:ident = $Scheme:ty),*) => {
        #[derive(Default)]
        #[allow(clippy::large_enum_variant, reason = "it has to work without a heap")]
        pub enum $Any {
            #[default]
            Blank,
            $($(#[$feature])? $Name(<$Scheme as Scheme>::$Prepared),)*
        }

        $($(#[$feature])? impl $crate::api::rows::Variant<named::$Name> for $Any {
            type Key = <$Scheme as Scheme>::$Prepared;

            // Out of line, so that a caller's frame does not hold a blank key of every kind.
            #[inline(never)]
            fn blank(&mut self, _: named::$Name) -> &mut Self::Key {
                *self = Self::$Name(Default::default());
                let Self::$Name(key) = self else { unreachable!("just assigned") };
                key
            }

            #[inline]
            fn of(&self, _: named::$Name) -> &Self::Key {
                let Self::$Name(key) = self else { unreachable!("filled when it was made") };
                key
            }
        })*
    };
}

pub(super) use {algorithms, any_prepared, kem};
