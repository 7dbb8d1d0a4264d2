//! Prepared keys: what Encaps and Decaps would otherwise derive each time.

use super::hashes::KeyHash;
use super::kem::DecryptionKey;
use super::kept_spectrum::KeptSpectrum;
use super::parameters::Set;
use super::pke::EncryptionKey;
use crate::backend::code_kernels::CodeKernels;
use crate::gf2x::sparse::{Dense, Factor};
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::secret::{Secret, Zero};

/// h, s and H(ek).
pub struct ExpandedPublic<S: Set> {
    pub(super) h: PublicElement<S>,
    pub(super) s: PublicElement<S>,
    pub(super) hash: KeyHash,
}

/// Those, y and σ.
pub struct ExpandedPrivate<S: Set> {
    pub(super) public: ExpandedPublic<S>,
    pub(super) y: PrivateFactor<S>,
    pub(super) sigma: Secret<[u8; MAX_MESSAGE]>,
}

impl<S: Set> Default for ExpandedPublic<S> {
    #[inline]
    fn default() -> Self {
        Self { h: PublicElement::BLANK, s: PublicElement::BLANK, hash: Zero::ZERO }
    }
}

impl<S: Set> Default for ExpandedPrivate<S> {
    #[inline]
    fn default() -> Self {
        Self { public: Default::default(), y: PrivateFactor::BLANK, sigma: Zero::ZERO }
    }
}

impl<S: Set> ExpandedPublic<S> {
    /// Asks the heap for room for spectra, if the back end multiplies by them.
    pub(super) fn reserve_spectra(&mut self, backend: impl CodeKernels) {
        self.h.spectrum.reserve(backend);
        self.s.spectrum.reserve(backend);
    }

    pub(super) fn encryption_key(&self) -> EncryptionKey<'_> {
        EncryptionKey { h: self.h.dense(), s: self.s.dense() }
    }
}

impl<S: Set> ExpandedPrivate<S> {
    pub(super) fn reserve_spectra(&mut self, backend: impl CodeKernels) {
        self.public.reserve_spectra(backend);
        self.y.spectrum.reserve(backend);
    }

    pub(super) fn decryption_key(&self) -> DecryptionKey<'_> {
        DecryptionKey { y: self.y.factor(), sigma: &*self.sigma, hash: &self.public.hash }
    }
}

/// h or s.
pub struct PublicElement<S: Set> {
    words: S::Element,
    spectrum: KeptSpectrum<S>,
}

impl<S: Set> PublicElement<S> {
    const BLANK: Self = Self { words: Zero::ZERO, spectrum: KeptSpectrum::NONE };

    /// Lets `fill` write its words.
    #[inline]
    pub fn set(&mut self, backend: impl CodeKernels, fill: impl FnOnce(&mut [u64])) {
        fill(&mut self.words);
        self.spectrum.fill(backend, &self.words);
    }

    pub fn dense(&self) -> Dense<'_> {
        self.spectrum.get().map_or(Dense::Words(&self.words), Dense::Spectrum)
    }
}

/// y.
pub struct PrivateFactor<S: Set> {
    words: Secret<S::Factor>,
    spectrum: KeptSpectrum<S>,
}

impl<S: Set> PrivateFactor<S> {
    const BLANK: Self = Self { words: Zero::ZERO, spectrum: KeptSpectrum::NONE };

    /// Lets `fill` write its bits or its gaps.
    #[inline]
    pub fn set(&mut self, backend: impl CodeKernels, fill: impl FnOnce(&mut [u64])) {
        fill(&mut self.words);
        self.spectrum.fill(backend, &self.words);
    }

    pub fn factor(&self) -> Factor<'_> {
        let stored = Factor::Stored { words: &self.words, weight: S::PARAMETERS.key_weight };
        self.spectrum.get().map_or(stored, Factor::Spectrum)
    }
}
