//! Choosing among a text's entries: the one key that a caller needs, or every key of a list.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::scan::{Entry, Item, Scan};
use super::wanted::Wanted;
use super::{Error, KeyFile, Kind, SecretBytes, detect};
use crate::Algorithm;
use crate::backend::constant_time::Difference;
use crate::secret::stack::wiping;

/// The most bytes in a list of keys: 32 MiB, which holds 1,000 of the largest, even as UTF-16.
pub const MAX_LIST_LEN: usize = 32 << 20;
/// The most keys in a list.
pub const MAX_LIST_KEYS: usize = 16_384;

/// Every key of a file: PEM blocks and age's keys in any mix and order, or one key in any format.
///
/// A `#` begins a comment, and no key is ever taken from one. Whatever else looks like a key and
/// cannot be used is an [`Error::Line`], since passing over it would leave someone out.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct KeyList {
    /// The keys, in order, not yet checked.
    pub keys: Vec<KeyFile>,
    /// The 32-byte scalars of age's classical identities, which can only open old files.
    pub classical: Vec<SecretBytes>,
}

impl KeyList {
    /// Reads every key of this `kind`. Without a `kind`, private keys win over public ones. One of
    /// the keys may be under `passphrase`. The list is never empty.
    ///
    /// ```
    /// use fleetkem::keyfile::{Format, KeyList, Kind};
    /// use fleetkem::{MlKem768, OsRandom, PrivateKey, XWing};
    ///
    /// let alice = PrivateKey::generate(MlKem768, &mut OsRandom)?.public_key().to_pem();
    /// let bob = PrivateKey::generate(XWing, &mut OsRandom)?.public_key().export(Format::Age)?;
    /// let team = [b"# Alice\n", alice.as_bytes(), b"# Bob\n", &bob].concat();
    /// assert_eq!(KeyList::parse(&team, Some(Kind::Public), None, None)?.keys.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(
        input: &[u8],
        kind: Option<Kind>,
        algorithm: Option<Algorithm>,
        passphrase: Option<&[u8]>,
    ) -> Result<Self, Error> {
        let wanted = Wanted { kind, algorithm, passphrase };
        wiping::<(), _>(|| detect::keys(input, wanted, Choice::All))
    }
}

impl From<KeyFile> for KeyList {
    fn from(key: KeyFile) -> Self {
        Self { keys: alloc::vec![key], classical: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    One,
    All,
}

pub fn choose(scan: &Scan<'_>, wanted: Wanted<'_>, choice: Choice) -> Result<KeyList, Error> {
    if scan.entries.len() > MAX_LIST_KEYS {
        return Err(Error::Malformed("too many keys: a file may hold 16,384"));
    }
    let has = |kind| scan.entries.iter().any(|entry| entry.kind() == Some(kind));
    let kind = wanted.kind.unwrap_or(if has(Kind::Private) { Kind::Private } else { Kind::Public });
    let mut list = match choice {
        _ if !has(kind) => return Err(refusal(scan, wanted)),
        Choice::One => KeyList::from(one(scan, wanted)?),
        Choice::All => all(scan, Wanted { kind: Some(kind), ..wanted })?,
    };
    list.keys.iter_mut().for_each(|key| key.has_more = scan.has_more);
    Ok(list)
}

/// With no entry of the right kind, says what the likeliest one is.
fn refusal(scan: &Scan<'_>, wanted: Wanted<'_>) -> Error {
    let is_framed = |entry: &&Entry<'_>| !matches!(entry.item, Item::Stray(_));
    let likeliest = scan.entries.iter().filter(is_framed).min_by_key(|it| it.kind().is_none());
    let likeliest = likeliest.expect("a scan has a block or an age key");
    match (likeliest.key(None), likeliest.kind(), wanted.item()) {
        (Ok(_) | Err(Error::Encrypted), Some(found), Some(expected)) => {
            Error::WrongKind { expected, found }
        }
        (key, ..) => key.expect_err("an entry that is a key has a kind, and it is not wanted"),
    }
}

/// The one key that will do. Keys of other kinds and algorithms are passed over, but a damaged or
/// encrypted one that might have been meant is an error.
fn one(scan: &Scan<'_>, wanted: Wanted<'_>) -> Result<KeyFile, Error> {
    for entry in scan.entries.iter().filter(|_| !scan.has_pem) {
        if let Item::Stray(error) = &entry.item {
            return Err(error.clone());
        }
    }
    let mut first_refusal = None;
    for kind in [Kind::Private, Kind::Public] {
        let is_wanted = wanted.kind.is_none_or(|wanted| wanted == kind);
        let of_kind = || scan.entries.iter().filter(|it| is_wanted && it.kind() == Some(kind));
        // Each could ask for all the work that one file may.
        if wanted.passphrase.is_some() && of_kind().filter(|it| it.is_encrypted()).count() > 1 {
            return Err(Error::SeveralKeys);
        }
        let mut keys = Vec::new();
        for entry in of_kind() {
            let is_recipient = kind == Kind::Public && matches!(entry.item, Item::Age(_));
            match entry.key(wanted.passphrase).and_then(|key| wanted.accept(key)) {
                Ok(key) => keys.push(key),
                // Its owner would be left out.
                Err(error @ Error::Unsupported(_)) if is_recipient => return Err(error),
                Err(error @ (Error::Unsupported(_) | Error::WrongAlgorithm { .. })) => {
                    first_refusal.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        if !keys.is_empty() {
            return only(keys);
        }
    }
    Err(first_refusal.expect("an entry had the kind"))
}

/// The first of `keys`, if the others are copies of it.
fn only(mut keys: Vec<KeyFile>) -> Result<KeyFile, Error> {
    // Public: the caller is told whether the file holds one key.
    let equal = |a: &[u8], b: &[u8]| a.len() == b.len() && !Difference::between(a, b).reveal();
    let first = keys.swap_remove(0);
    let is_copy = |other: &KeyFile| {
        (first.algorithm, &first.public) == (other.algorithm, &other.public)
            && equal(&first.seed, &other.seed)
            && equal(&first.expanded, &other.expanded)
    };
    if keys.iter().all(is_copy) { Ok(first) } else { Err(Error::SeveralKeys) }
}

/// Every key of the wanted kind. Only what can leave nobody out is passed over: blocks that hold no
/// key, public keys among private ones, a private key whose public key is listed, and the
/// authorities in a chain of certificates.
fn all(scan: &Scan<'_>, wanted: Wanted<'_>) -> Result<KeyList, Error> {
    let line_of = |entry: &Entry<'_>| (scan.entries.len() > 1).then_some(entry.line);
    let at = |entry: &Entry<'_>, error: Error| error.on_line(line_of(entry));
    if let Some(second) = scan.entries.iter().filter(|entry| entry.is_encrypted()).nth(1) {
        let cause = "a second key under a passphrase: keep each in a file of its own";
        return Err(at(second, Error::Malformed(cause)));
    }
    let (mut list, mut private_among_public) = (KeyList::default(), Vec::new());
    let authorities = authorities(scan);
    for (index, entry) in scan.entries.iter().enumerate() {
        let classical = match &entry.item {
            Item::Age(spelled) => spelled.classical(),
            Item::Pem(block) if !block.may_hold_a_key() => continue,
            _ => None,
        };
        match (entry.kind(), wanted.kind, classical) {
            (Some(Kind::Public), Some(Kind::Private), _) => {}
            (Some(Kind::Private), Some(Kind::Public), _) => private_among_public.push(entry),
            (_, _, Some(scalar)) => list.classical.push(scalar.map_err(|error| at(entry, error))?),
            _ => match entry.key(wanted.passphrase).and_then(|key| wanted.accept(key)) {
                Ok(key) => list.keys.push(KeyFile { line: line_of(entry), ..key }),
                Err(Error::Unsupported(_)) if authorities.contains(&index) => {}
                Err(error) => return Err(at(entry, error)),
            },
        }
    }
    let listed = set_of(list.keys.iter().filter_map(|key| key.public.as_deref()));
    for entry in private_among_public {
        let key = entry.key(None).and_then(|file| file.private_key(file.algorithm));
        if !key.is_ok_and(|key| listed.contains(key.public_key().as_bytes())) {
            let (expected, found) = (crate::Item::PublicKey, Kind::Private);
            return Err(at(entry, Error::WrongKind { expected, found }));
        }
    }
    if list.keys.is_empty() && list.classical.is_empty() {
        return one(scan, wanted).map(KeyList::from);
    }
    Ok(list)
}

/// The indices of the certificates that are named as another one's issuer.
fn authorities(scan: &Scan<'_>) -> BTreeSet<usize> {
    let names = scan.entries.iter().enumerate().filter_map(|(index, entry)| match &entry.item {
        Item::Pem(block) => Some((index, block.issuer_and_subject()?)),
        _ => None,
    });
    let (names, mut issued) = (Vec::from_iter(names), BTreeMap::<&[u8], usize>::new());
    names.iter().for_each(|(_, [issuer, _])| *issued.entry(issuer).or_default() += 1);
    let issued_another = |[issuer, subject]: &[Vec<u8>; 2]| {
        issued.get(&subject[..]).is_some_and(|&count| count > usize::from(issuer == subject))
    };
    set_of(names.iter().filter(|(_, names)| issued_another(names)).map(|&(index, _)| index))
}

/// `collect` would sort, which has a divide instruction that the timing checks cannot clear.
fn set_of<T: Ord>(items: impl Iterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}

impl Error {
    /// Names the line of a list's entry, unless the error is one that a passphrase may cure.
    pub(super) fn on_line(self, line: Option<usize>) -> Self {
        match (line, self) {
            (None, error) | (_, error @ (Self::Encrypted | Self::WrongPassphrase)) => error,
            (Some(line), cause) => Self::Line { line, cause: Box::new(cause) },
        }
    }
}
