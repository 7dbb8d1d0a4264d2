//! Transforms, products, reductions, codings and samplers, each on one polynomial.

use std::array::from_fn;
use std::hint::black_box;

use fleetkem::internals::coding::{
    Binomial, Candidates, Coding, Exact, Fields, Message, Noise, Rounded,
};
use fleetkem::internals::poly::{N, Poly};
use fleetkem::internals::rings::{NttRing, Ring3329, Ring7681, Ring7681Truncated};
use harness::{Work, Worker, bytes};

use crate::karatsuba::{ByKaratsuba, ByLibrary, Karatsuba, Product};
use crate::{Cases, canonical_bytes, random_poly};

/// Rejection sampling rotates over this many streams, too many for the branch predictor to learn.
const STREAMS: usize = 256;

/// Operands and results. A kernel that works in place soon leaves its stated range, which changes
/// nothing in its time. Its answer is that of its first call.
struct Operands {
    f: Poly,
    a: [Poly; 3],
    b: [Poly; 3],
    input: Vec<u8>,
    output: [u8; 2 * N],
    message: Message,
}

/// The ring and its transform, as the report names them.
pub fn ring_name<R: NttRing>() -> String {
    format!("q = {}, {} layers", R::Q, R::LAYERS)
}

pub fn add_table_sizes(worker: &mut Worker) {
    fn add<R: NttRing>(worker: &mut Worker) {
        worker.fact([&ring_name::<R>(), "fleetkem", "bytes", "twiddles"], size_of_val(R::ZETAS));
    }
    add::<Ring3329>(worker);
    add::<Ring7681>(worker);
    add::<Ring7681Truncated>(worker);
}

impl<B: Karatsuba + 'static> Cases<'_, B> {
    pub fn add_arithmetic(&mut self) {
        self.add_transforms::<Ring3329>();
        self.add_products::<Ring3329, ByLibrary>();
        self.add_products::<Ring3329, ByKaratsuba>();
        self.add_transforms::<Ring7681>();
        self.add_products::<Ring7681, ByLibrary>();
        self.add_transforms::<Ring7681Truncated>();
        self.add_products::<Ring7681Truncated, ByLibrary>();
        self.add_products::<Ring7681Truncated, ByKaratsuba>();

        self.add_reductions::<Ring3329>();
        self.add_coding::<Ring3329, Exact<12>>("pack", "unpack");
        self.add_compression::<Ring3329, Rounded<10>>();
        self.add_compression::<Ring3329, Rounded<11>>();
        self.add_consensus::<Ring3329, Rounded<4>>();
        self.add_uniform::<Ring3329, Fields<12>>(504);

        self.add_reductions::<Ring7681>();
        self.add_coding::<Ring7681, Exact<13>>("pack", "unpack");
        self.add_compression::<Ring7681, Rounded<9>>();
        self.add_compression::<Ring7681, Rounded<10>>();
        self.add_compression::<Ring7681, Rounded<11>>();
        self.add_consensus::<Ring7681, Rounded<3>>();
        self.add_consensus::<Ring7681, Rounded<4>>();
        self.add_uniform::<Ring7681, Fields<13>>(504);
        self.add_uniform::<Ring7681, Fields<16>>(672);

        self.add_noise::<Binomial<1>>();
        self.add_noise::<Binomial<2>>();
        self.add_noise::<Binomial<3>>();
        self.add_noise::<Binomial<4>>();
        self.add_noise::<Binomial<8>>();
    }

    /// Adds a kernel. `step` is also given the number of its call.
    fn add<R: NttRing>(
        &mut self,
        subject: &str,
        kernel: &str,
        step: impl Fn(B, &mut Operands, usize) + Copy + 'static,
    ) {
        let backend = self.backend;
        self.worker.case(self.label(subject, kernel), move || {
            let mut x = Operands {
                f: random_poly::<R>(0),
                a: from_fn(|j| random_poly::<R>(1 + j)),
                b: from_fn(|j| random_poly::<R>(4 + j)),
                input: bytes(7, STREAMS * 672),
                output: [0; 2 * N],
                message: [0x35; 32],
            };
            step(backend, &mut x, 0);
            let answer = [canonical_bytes::<R>(&x.f), x.output.to_vec(), x.message.to_vec()];
            Work::repeat(move |i| step(backend, black_box(&mut x), i)).answering(answer)
        });
    }

    fn add_transforms<R: NttRing>(&mut self) {
        let ring = ring_name::<R>();
        self.add::<R>(&ring, "NTT", |b, x, _| b.ntt::<R, N>(&mut x.f));
        self.add::<R>(&ring, "inverse NTT", |b, x, _| b.inverse_ntt::<R, N>(&mut x.f));
    }

    fn add_products<R: NttRing, P: Product<B>>(&mut self) {
        let (ring, product) = (ring_name::<R>(), P::name::<R>());
        self.add::<R>(&ring, &format!("{product} product"), |b, x, _| {
            P::multiply_add::<R>(b, &mut x.f, &x.a[..1], &x.b[..1]);
        });
        self.add::<R>(&ring, &format!("sum of 3 {product} products"), |b, x, _| {
            crate::encapsulation::add_products::<R, B, P>(b, &mut x.f, &x.a, &x.b);
        });
    }

    fn add_reductions<R: NttRing>(&mut self) {
        let q = format!("q = {}", R::Q);
        self.add::<R>(&q, "Barrett reduction", |b, x, _| b.reduce::<R, N>(&mut x.f));
        self.add::<R>(&q, "Montgomery multiplication", |b, x, _| b.cancel_factor::<R>(&mut x.f));
    }

    fn add_compression<R: NttRing, C: Coding>(&mut self) {
        self.add_coding::<R, C>("compress and pack", "unpack and decompress");
    }

    fn add_coding<R: NttRing, C: Coding>(&mut self, encode: &str, decode: &str) {
        let q = format!("q = {}", R::Q);
        self.add::<R>(&q, &format!("{encode}, {} bits", C::BITS), |b, x, _| {
            b.encode::<R, C>(&x.f, &mut x.output[..C::LEN]);
        });
        self.add::<R>(&q, &format!("{decode}, {} bits", C::BITS), |b, x, _| {
            b.decode::<R, C>(&x.input[..C::LEN], &mut x.f);
        });
    }

    fn add_consensus<R: NttRing, C: Coding>(&mut self) {
        let q = format!("q = {}", R::Q);
        self.add::<R>(&q, &format!("Con, {} bits", C::BITS), |b, x, _| {
            b.con::<R, C>(&x.f, &x.message, (R::Q + 1) / 2, &mut x.output[..C::LEN]);
        });
        self.add::<R>(&q, &format!("Rec, {} bits", C::BITS), |b, x, _| {
            b.rec::<R, C>(&x.f, &x.input[..C::LEN], &mut x.message);
        });
    }

    fn add_uniform<R: NttRing, C: Candidates>(&mut self, len: usize) {
        let name = format!("rejection sampling, {}-bit candidates", C::BITS);
        self.add::<R>(&format!("q = {}", R::Q), &name, move |b, x, i| {
            black_box(b.accept::<R, C>(&x.input[i % STREAMS * len..][..len], &mut x.f.0));
        });
    }

    fn add_noise<D: Noise>(&mut self) {
        self.add::<Ring7681>("any q", &format!("binomial noise, η = {}", D::ETA), |b, x, _| {
            b.add_noise::<D>(&x.input[..D::LEN], &mut x.f.0);
        });
    }
}
