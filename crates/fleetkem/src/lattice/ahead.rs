//! A sampler that makes its polynomials from streams that have been hashed ahead, into buffers.

use core::marker::PhantomData;

use super::algebra::Ntt;
use super::hashing::Following;
use super::key_bytes::{load_public, load_vector};
use super::parameters::Parameters;
use super::prepared::ExpandedKey;
use super::sink::Sink;
use super::uniform::{CandidatesOf, Entry, Uniform, Xof};
use super::{Sampler, pke, seed, streams};
use crate::arithmetic::coding::{Candidates, Noise};
use crate::arithmetic::poly::{N, Poly};
use crate::backend::Kernels;
use crate::hash::{Reader, Source, Sources, Stream, Suite};
use crate::secret::Zero;

/// Where a sampler finds the matrix and t̂.
pub enum Matrix<'a, P: Parameters> {
    /// Key generation samples row i of Â into `rows[i]`, or into the only one.
    New {
        rows: &'a mut [P::Vector],
    },
    /// Encryption to each operation's key samples a row of Âᵀ at a time, and then decodes t̂ there.
    Of {
        ek: &'a [&'a [u8]],
        row: &'a mut Ntt<P::Vector>,
    },
    Stored(&'a ExpandedKey<P>),
}

/// The sampler of operation number `op`.
pub struct Ahead<'a, 's, 'm, P: Parameters, B> {
    pub backend: B,
    pub op: usize,
    pub sources: &'a mut Sources<'s>,
    pub matrix: &'a mut Matrix<'m, P>,
    pub following: Option<&'a mut Following<P::Suite>>,
}

impl<P: Parameters, B: Kernels> Ahead<'_, '_, '_, P, B> {
    // These two are out of line, so that single operations and those in lockstep share them.

    #[inline(never)]
    pub fn keygen(&mut self, ek: &mut [u8], dk: &mut [u8]) {
        pke::keygen(self.backend, self, self.sources.xof.seed, ek, dk);
    }

    #[inline(never)]
    pub fn encrypt(&mut self, m: &[u8], c: &mut dyn Sink) {
        pke::encrypt(self.backend, self, seed(m), c);
    }

    fn has(&self, stream: Stream) -> bool {
        self.following.as_ref().is_none_or(|following| following.has(stream))
    }
}

impl<P: Parameters, B: Kernels> Sampler<P> for Ahead<'_, '_, '_, P, B> {
    #[inline]
    fn add_noise<D: Noise>(&mut self, nonce: usize, f: &mut Poly) {
        let stream = streams::noise::<P, D>(nonce);
        debug_assert!(self.has(stream));
        self.backend.add_noise::<D>(&self.sources.prf.bytes[stream.range()], &mut f.0);
    }

    #[inline(never)]
    fn add_row_product(&mut self, i: usize, v: &Ntt<P::Vector>, sum: &mut Ntt<Poly>) {
        debug_assert!(self.has(streams::entry::<P>(i, P::K - 1, false)));
        let (backend, xof) = (self.backend, &self.sources.xof);
        let row = match self.matrix {
            Matrix::New { rows } => {
                sample_row::<P, B>(backend, xof, i, false, &mut rows[i.min(rows.len() - 1)])
            }
            Matrix::Of { row, .. } => sample_row::<P, B>(backend, xof, i, true, &mut row.0),
            Matrix::Stored(key) => &key.a_hat_transposed.as_ref()[i],
        };
        backend.multiply_add::<P::Ring, N>(&mut sum.0, row.as_ref(), v.0.as_ref());
    }

    #[inline(never)]
    fn key_product(&mut self, v: &mut Ntt<P::Vector>, out: &mut Ntt<Poly>) {
        let backend = self.backend;
        let t_hat = match self.matrix {
            Matrix::New { .. } => unreachable!("only encryption multiplies by t"),
            Matrix::Of { ek, row } => {
                load_vector::<P>(row, |j, t| load_public::<P>(backend, ek[self.op], j, t));
                row
            }
            Matrix::Stored(key) => &key.t_hat,
        };
        *out = Ntt::ZERO;
        backend.multiply_add::<P::Ring, N>(&mut out.0, t_hat.0.as_ref(), v.0.as_ref());
    }

    #[inline]
    fn written(&mut self, written: &[u8]) {
        if let Some(following) = &mut self.following {
            following.next_stage(self.backend, self.sources, written);
        }
    }
}

/// Samples row `i` of Â, or of its transpose, from streams that have been computed.
#[inline(never)]
pub fn sample_row<'r, P: Parameters, B: Kernels>(
    backend: B,
    source: &Source,
    i: usize,
    transposed: bool,
    row: &'r mut P::Vector,
) -> &'r P::Vector {
    for (j, values) in row.as_mut().iter_mut().enumerate() {
        let stream = streams::entry::<P>(i, j, transposed);
        let mut entry = Values::<P, B> { backend, values, count: 0, parameters: PhantomData };
        let first = &source.bytes[stream.range()];
        let mut reader: Option<<P::Suite as Suite>::Reader> = None;
        let read_on = &mut |out: &mut [u8]| {
            let is_blank = reader.is_none();
            let reader = reader.get_or_insert_default();
            if is_blank {
                reader.resume(backend, source, stream);
            }
            reader.read(backend, out);
        };
        P::Uniform::sample::<P>(&mut Computed { first, read_on }, &mut entry);
    }
    row
}

/// A stream whose first read has been computed. Few entries need more.
struct Computed<'a> {
    first: &'a [u8],
    read_on: &'a mut dyn FnMut(&mut [u8]),
}

impl Xof for Computed<'_> {
    #[inline]
    fn read(&mut self, out: &mut [u8]) {
        match self.first.split_off(..out.len()) {
            Some(bytes) => out.copy_from_slice(bytes),
            None => (self.read_on)(out),
        }
    }

    #[inline]
    fn feed<C: Candidates>(&mut self, len: usize, entry: &mut impl Entry) -> usize {
        match self.first.split_off(..len) {
            Some(bytes) => entry.accept(bytes),
            None => self.read_on.feed::<C>(len, entry),
        }
    }
}

/// A matrix entry that is stored.
struct Values<'a, P, B> {
    backend: B,
    values: &'a mut Poly,
    count: usize,
    parameters: PhantomData<P>,
}

impl<P: Parameters, B: Kernels> Entry for Values<'_, P, B> {
    #[inline]
    fn accept(&mut self, bytes: &[u8]) -> usize {
        let room = &mut self.values.0[self.count..];
        self.count += self.backend.accept::<P::Ring, CandidatesOf<P>>(bytes, room);
        self.count
    }
}
