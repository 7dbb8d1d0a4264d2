//! The one dispatcher: it turns a row that is chosen at run time into its scheme.

/// Implements `Kem` for `$Type`, whose values stand for the variants of the enum `$Rows`. Each comes
/// with its scheme. It also defines `LARGEST`, which has room for the strings of any of them.
macro_rules! by_name {
    (
        $Type:ty: |$this:ident| $row:expr, $algorithm:expr;
        $Rows:ident { $($(#[$feature:meta])? $Name:ident = $Scheme:ty,)* }
    ) => {
        use $crate::api::room::{self, AnyPlace, AnyRoom, Place};
        use $crate::scheme::{Layout, PreparedPrivate, PreparedPublic, Scheme, Sizes};

        pub const LARGEST: Sizes = Sizes::largest(&[$($(#[$feature])? <$Scheme>::SIZES),*]);

        impl $Rows {
            #[inline]
            pub(crate) const fn sizes(self) -> Sizes {
                match self {
                    $($(#[$feature])? Self::$Name => <$Scheme>::SIZES,)*
                }
            }
        }

        impl $crate::Kem for $Type {}

        impl $crate::api::kem::Sealed for $Type {
            type Scheme = dyn Scheme;
            type PublicBytes = AnyRoom<{ LARGEST.public_key }>;
            type PrivateBytes = AnyRoom<{ LARGEST.private_key + LARGEST.seed }>;
            type CiphertextBytes = AnyRoom<{ LARGEST.ciphertext }>;
            type SeedBytes = [u8; LARGEST.seed];
            type CoinsBytes = [u8; LARGEST.coins];
            type PreparedPublic = AnyPreparedPublic;
            type PreparedPrivate = AnyPreparedPrivate;

            // Inlined, it would make every crate that calls it compile every scheme again.
            #[inline(never)]
            fn scheme($this) -> &'static dyn Scheme {
                match $row {
                    $($(#[$feature])? $Rows::$Name => &<$Scheme>::NEW,)*
                }
            }

            #[inline]
            fn table_row($this) -> $crate::Algorithm {
                $algorithm
            }

            #[inline]
            fn row_number($this) -> usize {
                $row as usize
            }

            #[inline]
            fn row_sizes($this) -> Sizes {
                $row.sizes()
            }
        }

        by_name!(@place AnyPreparedPublic: PreparedPublic, $Rows $($(#[$feature])? $Name = $Scheme),*);
        by_name!(@place AnyPreparedPrivate: PreparedPrivate, $Rows $($(#[$feature])? $Name = $Scheme),*);
    };
    // The place for the prepared key of any row.
    (@place $Any:ident: $Key:ident, $Rows:ident $($(#[$feature:meta])? $Name:ident = $Scheme:ty),*) => {
        #[derive(Default)]
        #[allow(clippy::large_enum_variant, reason = "it has to work without a heap")]
        pub enum $Any {
            #[default]
            Blank,
            $($(#[$feature])? $Name(AnyPlace<<$Scheme as Layout>::$Key>),)*
        }

        impl Place for $Any {
            type Key = dyn $Key;

            fn make(&mut self, row: usize) -> Result<&mut dyn $Key, $crate::Error> {
                match $Rows::ALL[row] {
                    $($(#[$feature])? $Rows::$Name => room::become_blank(self, Self::$Name),)*
                }
                match self {
                    $($(#[$feature])? Self::$Name(place) => Ok(place.make(row)?),)*
                    Self::Blank => unreachable!("{}", room::MADE),
                }
            }

            fn key(&self) -> &dyn $Key {
                match self {
                    $($(#[$feature])? Self::$Name(place) => place.key(),)*
                    Self::Blank => unreachable!("{}", room::MADE),
                }
            }
        }
    };
}
pub(crate) use by_name;
