//! The options that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use fleetkem::keyfile::{self, SecretBytes};
use fleetkem::{Algorithm, Backend, Configured, NameError, SharedSecret};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::files::{Contents, Named};

/// An algorithm on the back end that the user chose.
pub type Chosen = Configured<Algorithm>;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum BackendChoice {
    #[default]
    Auto,
    Portable,
    Avx2,
    Avx512,
    Neon,
}

impl BackendChoice {
    pub fn resolve(self) -> Result<Backend, fleetkem::Error> {
        let backend = match self {
            Self::Auto => Backend::from_environment().map(|_| Backend::fastest())?,
            Self::Portable => Backend::Portable,
            Self::Avx2 => Backend::Avx2,
            Self::Avx512 => Backend::Avx512,
            Self::Neon => Backend::Neon,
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
        None => format!("{error}: `fleetkem list` shows the names"),
        Some(_) if error.candidates().all(|algorithm| algorithm.family() == "HQC") => format!(
            "{error}; warning: what other libraries call hqc-128, -192 or -256 is often another \
             revision, which silently gives other secrets"
        ),
        Some(_) => error.to_string(),
    }
}

#[derive(Args)]
pub struct Overwrite {
    /// Replace output files that exist
    #[arg(long)]
    pub force: bool,
}

/// `--secret`, for a command that gives a shared secret.
#[derive(Args)]
pub struct SecretOutput {
    /// Write the secret's bytes here, instead of printing it in hex
    #[arg(long, value_name = "FILE")]
    secret: Option<PathBuf>,
}

impl SecretOutput {
    pub fn file(&self) -> Named<'_> {
        ("--secret", self.secret.as_deref())
    }

    pub fn contents(&self, secret: &SharedSecret) -> Contents {
        if self.secret.is_some() {
            return Contents::secret(secret.as_bytes());
        }
        let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.as_bytes().len() + 1]);
        base16ct::lower::encode(secret.as_bytes(), &mut line).expect("there is room");
        Contents::secret(&line)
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

/// A random source that gives these coins, which have the algorithm's length.
pub fn given(coins: &[u8]) -> impl fleetkem::RandomSource {
    |out: &mut [u8]| {
        out.copy_from_slice(coins);
        Ok(())
    }
}
