//! What `inspect` says of a key.

use fleetkem::keyfile::{Form, Format, KeyFile, Kind};
use fleetkem::{Algorithm, Backend, Standing};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::Report;
use crate::failure::Failure;
use crate::files::Input;
use crate::keys;

/// `is_locked` says that the whole file was under a passphrase.
pub fn report(
    input: &Input,
    file: &KeyFile,
    is_locked: bool,
    backend: Backend,
) -> Result<Report, Failure> {
    let public_der = match file.kind() {
        Kind::Private => input.private_key(file, backend)?.public_key().to_der(),
        Kind::Public => keys::public_key(&input.name, file, backend)?.to_der(),
    };
    let fingerprint = format!("{:x}", base16ct::HexDisplay(&Sha256::digest(public_der)));
    let (algorithm, is_locked) = (file.algorithm(), is_locked || file.is_encrypted());
    let (form, described_form) = match file.form() {
        Form::Seed => ("seed", ", seed form"),
        Form::Expanded => ("expanded", ", expanded form, without a seed"),
        Form::Both => ("both", ", both seed and expanded forms"),
        Form::Certificate => ("certificate", ", in an X.509 certificate"),
        _ => ("public", ""),
    };
    let format = match file.format() {
        Format::Pem => "PEM",
        Format::Der => "DER",
        Format::Age => "age",
        Format::AgeTag => "age-tag",
        _ => "raw",
    };
    let locked = if is_locked { ", under a passphrase" } else { "" };
    let mut fields = Vec::from_iter(file.line().map(|line| ("Line", line.to_string())));
    fields.extend([
        ("Algorithm", algorithm.to_string()),
        ("Contents", format!("{}{described_form}{locked}", file.kind())),
        ("Format", format.into()),
        ("Fingerprint", format!("SHA-256 {fingerprint}")),
        ("OID", algorithm.oid().into()),
        ("Revision", algorithm.revision().into()),
        ("Standing", algorithm.standing().to_string()),
        ("Security", format!("{} (claimed)", algorithm.claimed_security())),
        ("Sizes", sizes(algorithm)),
    ]);
    fields.extend(algorithm.caveat().map(|caveat| ("Note", caveat.into())));
    fields.extend(warnings(file).map(|warning| ("Warning", warning.into())));
    let json = json!({
        "kind": file.kind().to_string(),
        "algorithm": algorithm.name(),
        "form": form,
        "format": format,
        "encrypted": is_locked,
        "fingerprint": fingerprint,
        "line": file.line(),
        "warnings": Vec::from_iter(warnings(file)),
    });
    Ok(Report { fields, json })
}

pub fn classical() -> Report {
    let contents = "a classical age identity, which can only decrypt old files";
    Report {
        fields: vec![("Algorithm", "X25519".into()), ("Contents", contents.into())],
        json: json!({ "kind": "classical identity", "algorithm": "X25519" }),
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
