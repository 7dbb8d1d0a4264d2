//! The options that several commands share.

use clap::{Args, ValueEnum};
use fleetkem::keyfile::{self, SecretBytes};
use fleetkem::{Algorithm, Backend, Configured, NameError, PrivateKey, PublicKey};

use crate::failure::Failure;
use crate::files::Contents;

/// An algorithm on the back end that the user chose.
pub type Chosen = Configured<Algorithm>;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum BackendChoice {
    #[default]
    Auto,
    Portable,
    Avx2,
}

impl BackendChoice {
    pub fn resolve(self) -> Result<Backend, fleetkem::Error> {
        let backend = match self {
            Self::Auto => Backend::fastest(),
            Self::Portable => Backend::Portable,
            Self::Avx2 => Backend::Avx2,
        };
        backend
            .is_available()
            .then_some(backend)
            .ok_or(fleetkem::Error::BackendUnavailable(backend))
    }
}

/// `-a`, for a command that reads a key.
#[derive(Args)]
pub struct Expected {
    /// The key's algorithm: needed for a raw key, and checked for PEM and DER
    #[arg(short, long, value_name = "ALG", value_parser = algorithm)]
    pub algorithm: Option<Algorithm>,
}

pub fn algorithm(name: &str) -> Result<Algorithm, String> {
    Algorithm::from_name(name.trim()).map_err(name_error)
}

pub fn name_error(error: NameError) -> String {
    match error.candidates().next() {
        Some(_) => error.to_string(),
        None => format!("{error}: `fleetkem list` shows the names"),
    }
}

#[derive(Args)]
pub struct Overwrite {
    /// Replace output files that exist
    #[arg(long)]
    pub force: bool,
}

/// `--format`, for a command that writes a key.
#[derive(Args)]
pub struct Encoder {
    /// How to write keys; raw is the scheme's own byte string, which names no algorithm
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Pem,
    Der,
    Raw,
}

impl Encoder {
    pub fn private(&self, key: &PrivateKey<Chosen>) -> Contents {
        match self.format {
            Format::Pem => Contents::secret(&key.to_pem()),
            Format::Der => Contents::secret(&key.to_der()),
            Format::Raw => Contents::secret(key.as_bytes()),
        }
    }

    pub fn public(&self, key: &PublicKey<Chosen>) -> Contents {
        match self.format {
            Format::Pem => Contents::public(key.to_pem().as_bytes()),
            Format::Der => Contents::public(&key.to_der()),
            Format::Raw => Contents::public(key.as_bytes()),
        }
    }
}

/// Decodes `--seed` or `--coins`. It is not left to clap, whose errors repeat the value.
pub fn randomness(
    flag: &str,
    hex: &str,
    algorithm: Algorithm,
    len: usize,
) -> Result<SecretBytes, Failure> {
    let cause = match keyfile::decode_hex(hex) {
        Some(bytes) if bytes.len() == len => return Ok(bytes),
        Some(bytes) => format!("wrong length: {} bytes", bytes.len()),
        None => "not hex".into(),
    };
    let digits = 2 * len;
    Err(Failure::usage(format!(
        "{flag}: {cause}; {algorithm} takes {len} bytes, {digits} hex digits"
    )))
}
