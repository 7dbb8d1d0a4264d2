//! The lattice kernels, one by one, on each back end.

mod arithmetic;
mod encapsulation;
mod hashes;
mod karatsuba;

use fleetkem::internals::Cpu;
use fleetkem::internals::poly::{N, Poly};
use fleetkem::internals::rings::NttRing;
use harness::{Label, Worker, bytes};

/// One back end's cases in the making.
struct Cases<'a, B> {
    worker: &'a mut Worker,
    implementation: &'static str,
    backend: B,
}

impl<B> Cases<'_, B> {
    fn label<'a>(&self, subject: &'a str, kernel: &'a str) -> Label<'a> {
        [subject, self.implementation, "kernel", kernel]
    }
}

/// The papers' own kernels are for AVX2 and portable code, which the other back ends borrow.
macro_rules! borrows {
    ($Backend:ty, |$this:pat_param| $lender:expr) => {
        impl encapsulation::Bridge for $Backend {
            fn bridge(self, values: &Poly, slots: &mut Poly) {
                let $this = self;
                $lender.bridge(values, slots);
            }
        }

        impl karatsuba::Karatsuba for $Backend {
            fn karatsuba<R: NttRing>(self, sum: &mut Poly, a: &[Poly], b: &[Poly]) {
                let $this = self;
                $lender.karatsuba::<R>(sum, a, b);
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
borrows!(fleetkem::internals::Avx512, |cpu| cpu.avx2());
#[cfg(target_arch = "aarch64")]
borrows!(fleetkem::internals::Neon, |_| fleetkem::internals::Portable);

/// A polynomial with coefficients in [0, q).
fn random_poly<R: NttRing>(seed: usize) -> Poly {
    let bytes = bytes(seed, 2 * N);
    let words = bytes.as_chunks().0;
    Poly(std::array::from_fn(|i| i16::from_le_bytes(words[i]).rem_euclid(R::Q)))
}

/// Bytes that are equal for polynomials that are equal modulo q.
fn canonical_bytes<R: NttRing>(f: &Poly) -> Vec<u8> {
    f.0.iter().flat_map(|x| x.rem_euclid(R::Q).to_le_bytes()).collect()
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    arithmetic::add_table_sizes(&mut worker);
    for (implementation, cpu) in ours::implementations() {
        fleetkem::__with_backend!(cpu, |backend| {
            let mut cases = Cases { worker: &mut worker, implementation, backend };
            cases.add_hashes();
            cases.add_arithmetic();
            cases.add_encapsulations();
        });
    }
    worker.serve()
}
