//! A file that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fleetkem::keyfile::{self, KeyFile, Kind, MAX_INPUT_LEN};
use fleetkem::{Algorithm, Backend, Kem, PrivateKey, PublicKey};
use zeroize::Zeroizing;

use super::platform::{self, Identity};
use super::{io_failure, is_standard_stream};
use crate::failure::Failure;
use crate::options::{Chosen, Expected};

pub struct Input {
    pub(super) name: String,
    /// Of a regular file, which an output could destroy.
    pub(super) identity: Option<Identity>,
    bytes: Zeroizing<Vec<u8>>,
}

impl Input {
    /// Reads at most one byte more than the library accepts, so an endless input ends too.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (name, file) = match is_standard_stream(path) {
            true => ("standard input".into(), platform::stdin()),
            false => (path.display().to_string(), File::open(path)),
        };
        // Never grown, so that no copy of a secret is left behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_INPUT_LEN + 1));
        let read = |file: File| -> io::Result<_> {
            let metadata = file.metadata().ok().filter(|metadata| metadata.is_file());
            file.take(MAX_INPUT_LEN as u64 + 1).read_to_end(&mut bytes)?;
            Ok(metadata.and_then(|metadata| platform::identity(path, &metadata)))
        };
        let identity = file.and_then(read).map_err(|error| io_failure(&name, "read", &error))?;
        Ok(Self { name, identity, bytes })
    }

    /// Names this file in the library's refusal, and adds what to do on a command line.
    pub fn refused(&self, error: keyfile::Error) -> Failure {
        let hint = match error {
            keyfile::Error::AlgorithmNeeded => " with -a",
            keyfile::Error::WrongKind { expected: fleetkem::Item::PublicKey, .. } => {
                ": `fleetkem pubkey` extracts it"
            }
            _ => "",
        };
        Failure::about(&self.name, format_args!("{error}{hint}"))
    }

    /// The key of either kind in it, unchecked.
    pub fn any_key(&self, expected: &Expected) -> Result<KeyFile, keyfile::Error> {
        KeyFile::parse(&self.bytes, None, expected.algorithm)
    }

    pub fn private_key(
        &self,
        expected: &Expected,
        backend: Backend,
    ) -> Result<PrivateKey<Chosen>, Failure> {
        self.load(Kind::Private, expected, backend, KeyFile::private_key)
    }

    pub fn public_key(
        &self,
        expected: &Expected,
        backend: Backend,
    ) -> Result<PublicKey<Chosen>, Failure> {
        self.load(Kind::Public, expected, backend, KeyFile::public_key)
    }

    fn load<T>(
        &self,
        kind: Kind,
        expected: &Expected,
        backend: Backend,
        check: fn(&KeyFile, Chosen) -> Result<T, keyfile::Error>,
    ) -> Result<T, Failure> {
        KeyFile::parse(&self.bytes, Some(kind), expected.algorithm)
            .and_then(|file| check(&file, file.algorithm().with_backend(backend)?))
            .map_err(|error| self.refused(error))
    }

    pub fn ciphertext(&self, algorithm: Algorithm) -> Result<Vec<u8>, Failure> {
        keyfile::read_ciphertext(algorithm, &self.bytes).map_err(|error| self.refused(error))
    }
}
