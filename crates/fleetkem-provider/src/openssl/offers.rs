//! The lists of what the provider implements, for each of OpenSSL's operations.

use std::ffi::{CStr, CString, c_int};

use fleetkem::Algorithm;
use fleetkem::tls::Group;

use super::abi::{self, OSSL_ALGORITHM, OSSL_DISPATCH};
use super::boundary::{Core, c_string};
use super::{decoder, encoder, kem, keymgmt};
use crate::error::Result;
use crate::key_type::KeyType;

/// An implementation's properties and functions.
pub type Implementation = (&'static CStr, &'static [OSSL_DISPATCH]);

/// OpenSSL does not tell a constructor which key type it was fetched for, so each type needs a key
/// manager and decoders of its own. Entry `i` serves the `i`th of [`KeyType::all`].
macro_rules! by_type {
    ($($index:literal)*) => {
        &[$((keymgmt::functions::<$index>(), decoder::all::<$index>())),*]
    };
}
const BY_TYPE: &[(&[OSSL_DISPATCH], [Implementation; 2])] = by_type!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19
    20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39
);
const _: () = assert!(Algorithm::ALL.len() + Group::ALL.len() <= BY_TYPE.len(), "add indices");

#[derive(Default)]
pub struct Offers {
    key_managers: Vec<OSSL_ALGORITHM>,
    kems: Vec<OSSL_ALGORITHM>,
    encoders: Vec<OSSL_ALGORITHM>,
    decoders: Vec<OSSL_ALGORITHM>,
    /// What those lists point into.
    strings: Vec<CString>,
}

impl Offers {
    pub fn new(core: Core) -> Result<Self> {
        let mut offers = Self::default();
        let has_own_ml_kem = core.release() >= Some((3, 5));
        for (key_type, &(key_manager, decoders)) in KeyType::all().zip(BY_TYPE) {
            let names = c_string(key_type.names().join(":"))?;
            let description = c_string(key_type.description())?;
            let entry = |(properties, functions): Implementation| OSSL_ALGORITHM {
                algorithm_names: names.as_ptr(),
                property_definition: properties.as_ptr(),
                implementation: functions.as_ptr(),
                algorithm_description: description.as_ptr(),
            };
            offers.key_managers.push(entry((c"provider=fleetkem", key_manager)));
            offers.kems.push(entry((c"provider=fleetkem", kem::FUNCTIONS)));
            // A TLS group's keys have no files. OpenSSL's own ML-KEM files keep their options.
            if let KeyType::Algorithm(algorithm) = key_type
                && !(has_own_ml_kem && algorithm.family() == "ML-KEM")
            {
                offers.encoders.extend(encoder::ALL.map(entry));
                offers.decoders.extend(decoders.map(entry));
                // OpenSSL finds a decoder by the identifier's name, or else by its first 49 digits
                // and dots, which are not enough for ours.
                core.name_identifier(&c_string(algorithm.oid())?, &c_string(algorithm.name())?);
            }
            offers.strings.extend([names, description]);
        }
        let Self { key_managers, kems, encoders, decoders, .. } = &mut offers;
        for list in [key_managers, kems, encoders, decoders] {
            list.push(OSSL_ALGORITHM::END);
        }
        Ok(offers)
    }

    pub fn of(&self, operation: c_int) -> Option<&[OSSL_ALGORITHM]> {
        match operation {
            abi::OSSL_OP_KEYMGMT => Some(&self.key_managers),
            abi::OSSL_OP_KEM => Some(&self.kems),
            abi::OSSL_OP_ENCODER => Some(&self.encoders),
            abi::OSSL_OP_DECODER => Some(&self.decoders),
            _ => None,
        }
    }
}
