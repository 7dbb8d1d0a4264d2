//! `fleetkem inspect`.

use std::path::PathBuf;

use fleetkem::keyfile::{self, Form, Format, KeyFile, Kind};
use fleetkem::{Algorithm, Backend, Standing};
use sha2::{Digest, Sha256};

use crate::failure::Failure;
use crate::files::{Input, input, print};
use crate::keys::Reader;

/// Check a key and say what it is, showing no secret
#[derive(clap::Args)]
pub struct Inspect {
    #[command(flatten)]
    reader: Reader,
    /// The key, in any format
    file: PathBuf,
}

impl Inspect {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        input::check(&[("FILE", Some(&self.file)), self.reader.passphrase_file()])?;
        let input = Input::read(&self.file)?;
        if let Err(keyfile::Error::Length { algorithm, .. }) =
            KeyFile::parse(&input.bytes, None, self.reader.expected.algorithm)
            && input.ciphertext(algorithm).is_ok()
        {
            let contents = "a ciphertext, to judge by its length; nothing else can be checked";
            return show(vec![("Algorithm", algorithm.to_string()), ("Contents", contents.into())]);
        }
        let file = self.reader.key(&input, None)?;
        let public_der = match file.kind() {
            Kind::Private => input.private_key(&file, backend)?.public_key().to_der(),
            Kind::Public => input.public_key(&file, backend)?.to_der(),
        };
        let fingerprint = Sha256::digest(public_der);

        let algorithm = file.algorithm();
        let mut fields = vec![
            ("Algorithm", algorithm.to_string()),
            ("Contents", contents(&file)),
            ("Format", format(&file).into()),
            ("Fingerprint", format!("SHA-256 {:x}", base16ct::HexDisplay(&fingerprint))),
            ("OID", algorithm.oid().into()),
            ("Revision", algorithm.revision().into()),
            ("Standing", algorithm.standing().to_string()),
            ("Security", format!("{} (claimed)", algorithm.claimed_security())),
            ("Sizes", sizes(algorithm)),
        ];
        fields.extend(algorithm.caveat().map(|caveat| ("Note", caveat.into())));
        fields.extend(warnings(&file).map(|warning| ("Warning", warning.into())));
        show(fields)
    }
}

fn show(fields: Vec<(&str, String)>) -> Result<(), Failure> {
    let line = |(name, value): (&str, String)| format!("{:<13}{value}\n", format!("{name}:"));
    print(&fields.into_iter().map(line).collect::<String>())
}

fn contents(file: &KeyFile) -> String {
    let form = match file.form() {
        Form::Seed => ", seed form",
        Form::Expanded => ", expanded form, without a seed",
        Form::Both => ", both seed and expanded forms",
        Form::Certificate => ", in an X.509 certificate",
        _ => "",
    };
    let locked = if file.is_encrypted() { ", under a passphrase" } else { "" };
    format!("{}{form}{locked}", file.kind())
}

fn format(file: &KeyFile) -> &'static str {
    match file.format() {
        Format::Pem => "PEM",
        Format::Der => "DER",
        Format::Age => "age",
        _ => "raw",
    }
}

fn sizes(algorithm: Algorithm) -> String {
    let (public, private) = (algorithm.public_key_len(), algorithm.private_key_len());
    let ciphertext = algorithm.ciphertext_len();
    format!("{public} public, {private} private, {ciphertext} ciphertext (raw bytes)")
}

/// What the file cannot prove.
fn warnings(file: &KeyFile) -> impl Iterator<Item = &'static str> {
    [
        (
            file.algorithm().standing() == Standing::Selected,
            "a file cannot show its revision: make sure that the other side uses the one above",
        ),
        (file.format() == Format::Raw, "a raw key names no algorithm: -a was taken on trust"),
        (
            file.form() == Form::Certificate,
            "the certificate's signature, dates and names were not checked",
        ),
    ]
    .into_iter()
    .filter_map(|(applies, warning)| applies.then_some(warning))
}
