//! What a row of the table becomes: a variant of `Algorithm`, and a unit type.

macro_rules! algorithms {
    ($($(#[$feature:meta])? $Name:ident = $Scheme:ty, $name:literal { $($facts:tt)* })*) => {
        use named::Algorithm;

        /// The table's public names.
        pub mod named {
            /// An algorithm chosen at run time.
            ///
            /// With the feature `alloc`, its keys and ciphertexts own heap storage of their own size,
            /// so moving one moves only a pointer. Without it, they have room for the largest
            /// algorithm's.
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

        impl Algorithm {
            /// Every algorithm of the crate's features. Later releases may add more, anywhere in the list.
            pub const ALL: &[Self] = &[$($(#[$feature])? Self::$Name),*];

            pub(super) const fn facts(self) -> &'static Facts {
                match self {
                    $($(#[$feature])? Self::$Name => &Facts { name: $name, $($facts)* },)*
                }
            }
        }

        by_name! {
            Algorithm: |self| self, self;
            Algorithm { $($(#[$feature])? $Name = $Scheme,)* }
        }

        $($(#[$feature])? const _: () = {
            const SIZES: Sizes = <$Scheme>::SIZES;

            impl $crate::Kem for named::$Name {}

            impl $crate::api::kem::Sealed for named::$Name {
                type Scheme = $Scheme;
                type PublicBytes = [u8; SIZES.public_key];
                type PrivateBytes = [u8; SIZES.private_key + SIZES.seed];
                type CiphertextBytes = [u8; SIZES.ciphertext];
                type SeedBytes = [u8; SIZES.seed];
                type CoinsBytes = [u8; SIZES.coins];
                type PreparedPublic = room::Inline<<$Scheme as Layout>::PreparedPublic>;
                type PreparedPrivate = room::Inline<<$Scheme as Layout>::PreparedPrivate>;

                #[inline]
                fn scheme(self) -> &'static $Scheme {
                    &<$Scheme>::NEW
                }

                #[inline]
                fn table_row(self) -> Algorithm {
                    Algorithm::$Name
                }

                #[inline(always)]
                fn row_sizes(self) -> Sizes {
                    SIZES
                }
            }

            #[cfg(feature = "kem-0_3")]
            $crate::api::kem_traits::unit!(named::$Name);

            impl named::$Name {
                /// Bytes of a public key.
                pub const PUBLIC_KEY_LEN: usize = SIZES.public_key;
                /// Bytes of a private key.
                pub const PRIVATE_KEY_LEN: usize = SIZES.private_key;
                /// Bytes of a ciphertext.
                pub const CIPHERTEXT_LEN: usize = SIZES.ciphertext;
                /// Bytes of a shared secret.
                pub const SHARED_SECRET_LEN: usize = SIZES.shared_secret;
                /// Bytes of randomness that key generation draws.
                pub const SEED_LEN: usize = SIZES.seed;
                /// Bytes of randomness that encapsulation draws.
                pub const COINS_LEN: usize = SIZES.coins;
            }

            impl From<named::$Name> for Algorithm {
                fn from(_: named::$Name) -> Self {
                    Self::$Name
                }
            }
        };)*
    };
}
pub(super) use algorithms;
