//! DER: PKCS#8 (RFC 5958) with the private-key forms of RFC 9935, and SubjectPublicKeyInfo.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode, ErrorKind, Reader, SliceReader, Tag, TagNumber, Tagged};
use pkcs8::PrivateKeyInfoRef;
use spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};

use super::wanted::refuse_older_hqc;
use super::{Error, Form, Format, KeyFile, SecretBytes};
use crate::Algorithm;
use crate::api::algorithm::KeyEncoding;
use crate::backend::constant_time::Difference;

/// `seed [0] IMPLICIT OCTET STRING`.
const SEED: Tag = Tag::ContextSpecific { constructed: false, number: TagNumber(0) };
/// A certificate's `version [0] EXPLICIT`, and PKCS#8's `attributes [0]`.
const VERSION: Tag = Tag::ContextSpecific { constructed: true, number: TagNumber(0) };
const ATTRIBUTES: Tag = VERSION;
/// PKCS#8's `publicKey [1] IMPLICIT BIT STRING`.
const PUBLIC_KEY: Tag = Tag::ContextSpecific { constructed: false, number: TagNumber(1) };

/// Keys that people may hand over by mistake, by the beginning of their identifier.
const FOREIGN: &[(&str, &str)] = &[
    ("1.2.840.113549.1.1.", "an RSA"),
    ("1.2.840.113549.1.3.", "a Diffie-Hellman"),
    ("1.2.840.10040.4.", "a DSA"),
    ("1.2.840.10045.2.", "an elliptic-curve (EC)"),
    ("1.3.101.110", "an X25519"),
    ("1.3.101.111", "an X448"),
    ("1.3.101.112", "an Ed25519"),
    ("1.3.101.113", "an Ed448"),
    #[cfg(not(feature = "hybrid"))]
    ("1.3.6.1.4.1.62253.25722", "an X-Wing"),
    ("1.3.6.1.4.1.22554.5.6.", "a Kyber (not ML-KEM)"),
    ("1.3.6.1.4.1.2.267.8.", "a Kyber (not ML-KEM)"),
    ("2.16.840.1.101.3.4.3.", "a signature scheme's"),
];

pub const FITS: &str = "a key is far below DER's size limit";

fn identifier(algorithm: Algorithm) -> AlgorithmIdentifierRef<'static> {
    let oid = ObjectIdentifier::new(algorithm.oid()).expect("the table's identifiers are valid");
    AlgorithmIdentifierRef { oid, parameters: None }
}

pub fn encode(value: &impl Encode) -> SecretBytes {
    let mut der = SecretBytes::zeroed(value.encoded_len().and_then(usize::try_from).expect(FITS));
    value.encode_to_slice(&mut der.0).expect(FITS);
    der
}

pub fn write_public(algorithm: Algorithm, key: &[u8]) -> SecretBytes {
    let subject_public_key = BitStringRef::from_bytes(key).expect(FITS);
    encode(&SubjectPublicKeyInfoRef { algorithm: identifier(algorithm), subject_public_key })
}

/// PKCS#8 with the seed, the expanded key or both.
pub fn write_private(
    algorithm: Algorithm,
    seed: Option<&[u8]>,
    expanded: Option<&[u8]>,
) -> SecretBytes {
    let tagged = |tag, bytes| AnyRef::new(tag, bytes).expect(FITS);
    let choice = match (seed, expanded, algorithm.key_encoding()) {
        (Some(seed), Some(key), _) => {
            encode(&[seed, key].map(|part| tagged(Tag::OctetString, part)))
        }
        (Some(seed), _, KeyEncoding::Expanded) => encode(&tagged(SEED, seed)),
        (Some(seed), _, KeyEncoding::BareSeed) => SecretBytes::copy_of(seed),
        // Bouncy Castle's HQC files hold the seed under the other schemes' tag for "expanded".
        _ => encode(&tagged(Tag::OctetString, seed.or(expanded).expect("a key has a form"))),
    };
    let private_key = OctetStringRef::new(&choice).expect(FITS);
    encode(&PrivateKeyInfoRef::new(identifier(algorithm), private_key))
}

/// Whether `bytes` begins like a key's DER, even a truncated one. A raw secret matches one of the
/// beginnings about once in 2^29, and how near it came does not show.
pub fn resembles_der(bytes: &[u8]) -> bool {
    const ANY: u16 = 0x100;
    const SEQUENCES: [&[u16]; 3] = [&[0x30, ANY], &[0x30, 0x81, ANY], &[0x30, 0x82, ANY, ANY]];
    // A version, an algorithm identifier, or the signed part of a certificate.
    const FIRST_MEMBERS: [&[u16]; 9] = [
        &[2, 1, 0],
        &[2, 1, 1],
        &[2, 1, 3],
        &[0x30, ANY, 6, ANY, 0x2a],
        &[0x30, ANY, 6, ANY, 0x2b],
        &[0x30, ANY, 6, ANY, 0x60],
        &[0x30, 0x81, ANY, 0xa0, 3],
        &[0x30, 0x82, ANY, ANY, 0xa0, 3],
        &[0x30, 0x82, ANY, ANY, 2],
    ];
    let begins_with = |sequence: &[u16], member: &[u16]| {
        let fixed = sequence.iter().chain(member).zip(bytes).filter(|&(&known, _)| known != ANY);
        let bits = fixed.fold(0, |bits, (&known, &byte)| bits | (known ^ u16::from(byte)));
        // Public: it tells the format.
        bytes.len() >= sequence.len() + member.len() && !Difference::from_bits(bits.into()).reveal()
    };
    SEQUENCES.iter().any(|outer| FIRST_MEMBERS.iter().any(|member| begins_with(outer, member)))
}

fn damaged(error: der::Error) -> Error {
    Error::Malformed(match error.kind() {
        ErrorKind::Incomplete { .. } => "damaged DER: it is truncated",
        ErrorKind::TrailingData { .. } => "damaged DER: there are trailing bytes after the key",
        _ => "damaged DER: not a valid PKCS#8 or SubjectPublicKeyInfo structure",
    })
}

/// The members of a SEQUENCE.
pub fn members(sequence: AnyRef<'_>) -> der::Result<Vec<AnyRef<'_>>> {
    sequence.tag().assert_eq(Tag::Sequence)?;
    let (mut reader, mut members) = (SliceReader::new(sequence.value())?, Vec::new());
    while !reader.is_finished() {
        members.push(reader.decode()?);
    }
    Ok(members)
}

/// Reads whichever structure `der` is, told by the types of its members.
pub fn read(der: &[u8], format: Format, passphrase: Option<&[u8]>) -> Result<KeyFile, Error> {
    use Tag::{BitString, Integer, OctetString, Sequence};

    let whole = AnyRef::from_der(der).map_err(damaged)?;
    let parts = members(whole).map_err(damaged)?;
    let unsupported = |what: &str| Err(Error::Unsupported(format!("{what}, not a KEM key")));
    match parts.iter().map(Tagged::tag).collect::<Vec<_>>()[..] {
        [Integer, Sequence, OctetString, ..] => private(&parts, format),
        [Sequence, BitString] => public(whole, format, Form::Public),
        [Sequence, Sequence, BitString] => match certified(parts[0]).map_err(damaged)?[..] {
            [_, _, _, _, _, key, ..] => public(key, format, Form::Certificate),
            _ => unsupported("a certificate request or another signed object"),
        },
        [Sequence, OctetString] => match passphrase {
            #[cfg(feature = "passphrase")]
            Some(words) => super::passphrase::unlock(parts[0], parts[1].value(), words, format),
            _ => Err(Error::Encrypted),
        },
        [Integer, Integer, ..] => unsupported("an RSA or DSA key"),
        [Integer, OctetString, ..] => unsupported("an elliptic-curve (EC) key"),
        [Integer, Sequence] | [Integer, Sequence, Sequence] => unsupported("a PKCS#12 bundle"),
        _ => Err(damaged(ErrorKind::Failed.into())),
    }
}

/// The signed fields of a certificate after its version. In RFC 5280 they are the serial number,
/// signature, issuer, validity, subject and key.
fn certified(signed: AnyRef<'_>) -> der::Result<Vec<AnyRef<'_>>> {
    Ok(members(signed)?.into_iter().skip_while(|field| field.tag() == VERSION).collect())
}

/// The two names in the certificate that `der` begins with.
pub fn issuer_and_subject(der: &[u8]) -> Option<[Vec<u8>; 2]> {
    let certificate = SliceReader::new(der).and_then(|mut reader| reader.decode()).ok()?;
    let fields = certified(*members(certificate).ok()?.first()?).ok()?;
    Some([fields.get(2)?, fields.get(4)?].map(|name| name.value().into()))
}

fn algorithm(identifier: AlgorithmIdentifierRef<'_>) -> Result<Algorithm, Error> {
    let oid = identifier.oid.to_string();
    let Some(&algorithm) = Algorithm::ALL.iter().find(|algorithm| algorithm.oid() == oid) else {
        return Err(Error::Unsupported(
            match FOREIGN.iter().find(|(arc, _)| oid.starts_with(arc)) {
                Some((_, name)) => format!("{name} key (OID {oid})"),
                None => format!("a key of an unknown algorithm (OID {oid})"),
            },
        ));
    };
    if identifier.parameters.is_some() {
        return Err(Error::Malformed("invalid key: the algorithm identifier has parameters"));
    }
    Ok(algorithm)
}

fn whole_bytes(bits: BitStringRef<'_>) -> Result<&[u8], Error> {
    bits.as_bytes().ok_or(Error::Malformed("invalid public key: not a whole number of bytes"))
}

fn public(info: AnyRef<'_>, format: Format, form: Form) -> Result<KeyFile, Error> {
    let info: SubjectPublicKeyInfoRef = info.decode_as().map_err(damaged)?;
    let algorithm = algorithm(info.algorithm)?;
    let key = whole_bytes(info.subject_public_key)?;
    refuse_older_hqc(algorithm, key.len())?;
    Ok(KeyFile::new(algorithm, format, form, key))
}

/// Reads PKCS#8 from its members. The `pkcs8` crate refuses version 2 without a public key, which
/// other programs write and read.
fn private(parts: &[AnyRef<'_>], format: Format) -> Result<KeyFile, Error> {
    let version: u8 = parts[0].decode_as().map_err(damaged)?;
    let algorithm = algorithm(parts[1].decode_as().map_err(damaged)?)?;
    let has_attributes = parts.get(3).is_some_and(|part| part.tag() == ATTRIBUTES);
    let public = match (version, &parts[3 + usize::from(has_attributes)..]) {
        (0 | 1, []) => None,
        (0 | 1, [bits]) if bits.tag() == PUBLIC_KEY => {
            let bits = AnyRef::new(Tag::BitString, bits.value()).and_then(AnyRef::decode_as);
            Some(whole_bytes(bits.map_err(damaged)?)?)
        }
        (0 | 1, _) => return Err(damaged(ErrorKind::Failed.into())),
        _ => return Err(Error::Malformed("invalid private key: an unknown version of PKCS#8")),
    };
    let mut file = private_key(algorithm, parts[2].value(), format)?;
    if public.is_some_and(|public| file.public.get_or_insert_with(|| public.into()) != public) {
        return Err(Error::PublicKeyMismatch);
    }
    Ok(file)
}

/// Reads the contents of `privateKey`: one of RFC 9935's forms, or of those before it, which their
/// lengths tell apart.
fn private_key(algorithm: Algorithm, bytes: &[u8], format: Format) -> Result<KeyFile, Error> {
    const NO_FORM: Error =
        Error::Malformed("invalid private key: not in the seed, expanded or combined form");

    let key = |form, part: &[u8]| KeyFile::new(algorithm, format, form, part);
    let expanded_len = algorithm.private_key_len();
    if bytes.len() == algorithm.seed_len() || algorithm.key_encoding() == KeyEncoding::BareSeed {
        return Ok(key(Form::Seed, bytes));
    } else if bytes.len() == expanded_len {
        return Ok(key(Form::Expanded, bytes));
    }
    refuse_older_hqc(algorithm, bytes.len())?;
    let choice = AnyRef::from_der(bytes).map_err(|_| NO_FORM)?;
    let value = choice.value();
    refuse_older_hqc(algorithm, value.len())?;
    Ok(match (choice.tag(), algorithm.private_key_is_seed()) {
        (Tag::OctetString, true) | (SEED, false) => key(Form::Seed, value),
        // oqs-provider's: the public key follows.
        (Tag::OctetString, false) if value.len() == expanded_len + algorithm.public_key_len() => {
            let (expanded, public) = value.split_at(expanded_len);
            KeyFile { public: Some(public.into()), ..key(Form::Expanded, expanded) }
        }
        (Tag::OctetString, false) => key(Form::Expanded, value),
        (Tag::Sequence, false) => match members(choice).map_err(|_| NO_FORM)?[..] {
            [seed, expanded] if [seed.tag(), expanded.tag()] == [Tag::OctetString; 2] => {
                let seed = SecretBytes::copy_of(seed.value());
                KeyFile { seed, ..key(Form::Both, expanded.value()) }
            }
            _ => return Err(NO_FORM),
        },
        _ => return Err(NO_FORM),
    })
}
