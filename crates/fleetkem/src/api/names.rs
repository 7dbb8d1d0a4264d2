//! Finding an algorithm by name.

use core::fmt;
use core::str::FromStr;

use super::table::{ALIASES, TLS_CURVES};
use crate::Algorithm;

impl Algorithm {
    /// Finds an algorithm by its full name, ignoring case, `-`, `_` and `.`.
    ///
    /// An unfinished name is an error that offers the full ones, because revisions of one scheme
    /// have equal sizes and would silently disagree. So is the name of a TLS group.
    ///
    /// ```
    /// use fleetkem::Algorithm;
    ///
    /// assert_eq!(Algorithm::from_name("mlkem768"), Ok(Algorithm::MlKem768));
    /// let error = Algorithm::from_name("Aigis-enc-2").unwrap_err();
    /// assert!(error.candidates().eq([Algorithm::AigisEnc2Shake, Algorithm::AigisEnc2Sm3]));
    /// ```
    pub fn from_name(name: &str) -> Result<Self, NameError> {
        let is_name = |other: &str| letters(other).eq(letters(name));
        let named = Self::ALL.iter().map(|&algorithm| (algorithm.name(), algorithm));
        if let Some((_, found)) = named.chain(ALIASES.iter().copied()).find(|it| is_name(it.0)) {
            return Ok(found);
        }
        let is_group_on = |curve| {
            let mut kems = Self::ALL.iter().filter(|kem| !kem.is_hybrid());
            kems.any(|kem| letters(curve).chain(letters(kem.name())).eq(letters(name)))
        };
        if let Some(&(_, instead)) = TLS_CURVES.iter().find(|it| is_group_on(it.0)) {
            return Err(NameError { candidates: 1 << instead as u32, is_tls_group: true });
        }
        let mut candidates = 0;
        for &algorithm in Self::ALL {
            let mut full = letters(algorithm.name());
            let begins =
                letters(name).next().is_some() && letters(name).all(|c| full.next() == Some(c));
            // The hybrids come last, and "ML-KEM" does not mean one.
            let is_far = algorithm.is_hybrid() && candidates & 1 << Self::MlKem768 as u32 != 0;
            if begins && !is_far || algorithm.facts().also_called.iter().any(|other| is_name(other))
            {
                candidates |= 1 << algorithm as u32;
            }
        }
        Err(NameError { candidates, is_tls_group: false })
    }
}

/// The part of a name that look-up compares.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|c| !b"-_.".contains(c)).map(|c| c.to_ascii_lowercase())
}

impl FromStr for Algorithm {
    type Err = NameError;
    fn from_str(name: &str) -> Result<Self, NameError> {
        Self::from_name(name)
    }
}

/// A name is unknown, unfinished, or that of a TLS group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameError {
    /// One bit for each algorithm that the name could mean.
    candidates: u64,
    is_tls_group: bool,
}

impl NameError {
    /// The algorithms that an unfinished name could mean, or the one to use instead of a TLS group;
    /// none for an unknown name.
    pub fn candidates(&self) -> impl Iterator<Item = Algorithm> + use<> {
        let bits = self.candidates;
        Algorithm::ALL.iter().copied().filter(move |&algorithm| bits >> algorithm as u32 & 1 == 1)
    }

    /// Whether the name is a hybrid TLS group's, whose secret is safe only inside TLS.
    pub fn is_tls_group(&self) -> bool {
        self.is_tls_group
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = match (self.candidates, self.is_tls_group) {
            (0, _) => return f.write_str("unknown algorithm"),
            (_, true) => {
                "that is a TLS group, whose plain concatenation is safe only inside TLS: use "
            }
            (_, false) => "unfinished algorithm name, give it in full: ",
        };
        for algorithm in self.candidates() {
            write!(f, "{separator}{algorithm}")?;
            separator = " or ";
        }
        Ok(())
    }
}

impl core::error::Error for NameError {}
