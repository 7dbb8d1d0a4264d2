//! The spectrum of an element of a prepared key, which saves a transform in each product.
//!
//! It is on the heap even where the key is inline: HQC-5's three take 87 KiB, which would not leave a
//! thread of 128 KiB room for an operation. Where the heap is full or absent, the key does without.

pub use imp::KeptSpectrum;

#[cfg(all(x86_vectors, feature = "alloc"))]
mod imp {
    use crate::backend::code_kernels::{CodeKernels, Input};
    use crate::hqc::parameters::Set;
    use crate::secret::Zero;
    use crate::secret::heap::Boxed;

    pub struct KeptSpectrum<S: Set>(Option<Boxed<S::Spectrum>>);

    impl<S: Set> KeptSpectrum<S> {
        pub const NONE: Self = Self(None);

        /// Asks the heap for room, if the back end multiplies by spectra.
        pub fn reserve<B: CodeKernels>(&mut self, _: B) {
            if B::HAS_SPECTRA {
                self.0 = Boxed::new(|| Zero::ZERO).ok();
            }
        }

        /// Transforms the element, if there is room.
        pub fn fill(&mut self, backend: impl CodeKernels, element: &[u64]) {
            if let Some(spectrum) = &mut self.0 {
                backend.transform(spectrum, Input::Apart(element));
            }
        }

        pub fn get(&self) -> Option<&[u64]> {
            self.0.as_ref().map(|spectrum| &spectrum[..])
        }
    }
}

#[cfg(not(all(x86_vectors, feature = "alloc")))]
mod imp {
    use core::marker::PhantomData;

    use crate::backend::code_kernels::CodeKernels;

    pub struct KeptSpectrum<S>(PhantomData<fn() -> S>);

    impl<S> KeptSpectrum<S> {
        pub const NONE: Self = Self(PhantomData);

        pub fn reserve(&mut self, _: impl CodeKernels) {}

        pub fn fill(&mut self, _: impl CodeKernels, _: &[u64]) {}

        pub fn get(&self) -> Option<&[u64]> {
            None
        }
    }
}
