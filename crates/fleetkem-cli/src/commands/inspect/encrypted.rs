//! What `inspect` says of an encrypted file. Without a key, none of it is authenticated.

use std::io::Read;

use fleetkem_age::{Decryptor, Error, Recipient};
use serde_json::json;

use super::Report;
use crate::failure::Failure;
use crate::files::{Input, age_failure};

/// `None` if it is not an encrypted file.
pub fn report(input: &Input) -> Result<Option<Report>, Failure> {
    let file = match Decryptor::new(input.bytes.chain(&input.rest)) {
        Err(Error::NotAge) => return Ok(None),
        file => file.map_err(|error| age_failure(&input.name, error))?,
    };
    let (recipients, is_armoured, header_len) =
        (file.recipients(), file.is_armored(), file.header_len());
    let is_post_quantum = file.is_post_quantum();
    let file_len = input.rest.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
    let plaintext_len = file.plaintext_len(file_len).map_err(|it| age_failure(&input.name, it))?;

    let verdict = match is_post_quantum {
        Some(true) => "post-quantum",
        Some(false) => "not post-quantum: it has a classical recipient",
        None => "unknown: it has a recipient of an unknown type",
    };
    let mut fields = vec![
        ("Contents", "an encrypted file; only a key can show that it is sound".into()),
        ("Format", if is_armoured { "age, armoured" } else { "age" }.into()),
        ("Security", verdict.into()),
        ("Sizes", format!("{header_len} header, {plaintext_len} plaintext (bytes)")),
    ];
    fields.extend(recipients.chunk_by(PartialEq::eq).map(|alike| {
        let Recipient { stanza_type, kind, .. } = &alike[0];
        (
            "Recipients",
            format!("{} for {} ({stanza_type})", alike.len(), kind.unwrap_or("an unknown key")),
        )
    }));
    let row = |it: &Recipient| json!({ "stanza": it.stanza_type, "key": it.kind, "post_quantum": it.is_post_quantum });
    let json = json!({
        "kind": "encrypted file",
        "armored": is_armoured,
        "post_quantum": is_post_quantum,
        "header_bytes": header_len,
        "plaintext_bytes": plaintext_len,
        "recipients": Vec::from_iter(recipients.iter().map(row)),
    });
    Ok(Some(Report { fields, json }))
}
