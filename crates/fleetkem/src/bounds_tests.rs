//! No input makes the shared vector kernels overflow: they run on intervals here, through the whole
//! of each scheme and of the public ring product.

extern crate std;

use core::marker::PhantomData;
use std::vec;

use crate::arithmetic::bounds::{self, Reductions};
use crate::arithmetic::modular::{Modulus, Twiddle};
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::*;
use crate::backend::RingKernels;
use crate::backend::vector::intervals::Intervals;
use crate::hash::Shake;
use crate::lattice::OneShot;
use crate::lattice::expanded::Expanded;
use crate::lattice::kem::{Lattice, LatticeKem, operations};
use crate::lattice::streamed::Streamed;
use crate::lattice::{aigis, akcn, ml_kem};
use crate::scheme::Layout;

/// The bytes mean nothing, as no kernel's bounds depend on them.
fn exchange<P: LatticeKem, S: OneShot<P, 1>>() {
    let (backend, len) = (Intervals::<16>, Lattice::<P>::SIZES);
    let [pk, sk, ct, ss] =
        &mut [len.public_key, len.private_key, len.ciphertext, len.shared_secret]
            .map(|len| vec![0; len]);
    operations::keygen::<P, S, 1>(backend, [&[0; 64]], [pk], [sk]);
    operations::encapsulate::<P, S, 1>(backend, [pk], [&[0; 32]], [ct], [ss]);
    operations::decapsulate::<P, S, 1>(backend, [sk], [ct], [ss]);
}

/// A prepared key, or a batch, runs the kernels of the expanded schedule in the same order.
fn both_schedules<P: LatticeKem>() {
    exchange::<P, Expanded<P, 1>>();
    exchange::<P, Streamed<P>>();
}

/// The SM3 sets have the arithmetic of the SHAKE ones.
#[test]
fn no_scheme_overflows() {
    both_schedules::<ml_kem::Set512>();
    both_schedules::<ml_kem::Set768>();
    both_schedules::<ml_kem::Set1024>();
    both_schedules::<akcn::Set1>();
    both_schedules::<akcn::Set2>();
    both_schedules::<aigis::Set1<Shake>>();
    both_schedules::<aigis::Set2<Shake>>();
    both_schedules::<aigis::Set3<Shake>>();
    both_schedules::<aigis::Set4<Shake>>();
    both_schedules::<aigis::Set768Of2019>();
}

/// The public product, and each kernel at the limits of its stated ranges.
fn ring<R: NttRing<LEN>, const LEN: usize>(backend: impl RingKernels) {
    let any = [i16::MAX; LEN];
    crate::ring::multiply::<R, LEN>(backend, &any, &any, &mut [0; LEN]);

    let all = |bound: i32| Poly([bound as i16; LEN]);
    let largest = |f: &Poly<LEN>| i32::from(*f.0.iter().max().unwrap());
    let [mut f, mut sum, mut g] = [R::Q.into(), 0, bounds::PRODUCT].map(all);
    backend.ntt::<R, LEN>(&mut f);
    let [a, b] =
        [bounds::field(R::Q), R::FORWARD.output].map(|bound| vec![all(bound); R::MAX_TERMS]);
    backend.multiply_add::<R, LEN>(&mut sum, &a, &b);
    backend.inverse_ntt::<R, LEN>(&mut g);
    assert!(largest(&f) <= R::FORWARD.output);
    assert!(largest(&sum) <= bounds::products(R::Q, R::MAX_TERMS * R::SLOT_LEN, R::FORWARD.output));
    assert!(largest(&g) < R::Q.into());
}

#[test]
fn no_ring_overflows_in_registers_of_any_width() {
    fn rings(backend: impl RingKernels) {
        ring::<Ring3329, 256>(backend);
        ring::<Ring7681, 256>(backend);
        ring::<Ring12289x512, 512>(backend);
        ring::<Ring12289x1024, 1024>(backend);
    }
    rings(Intervals::<8>);
    rings(Intervals::<16>);
    rings(Intervals::<32>);
}

/// A ring that leaves out the reductions of these layers, given as bits.
struct Without<R, const FORWARD: u32, const INVERSE: u32>(PhantomData<R>);

impl<R: NttRing, const FORWARD: u32, const INVERSE: u32> NttRing for Without<R, FORWARD, INVERSE> {
    const MODULUS: Modulus = R::MODULUS;
    const ZETAS: &'static [Twiddle] = R::ZETAS;
    const FORWARD: Reductions = Reductions { layers: R::FORWARD.layers & !FORWARD, ..R::FORWARD };
    const INVERSE: Reductions = Reductions { layers: R::INVERSE.layers & !INVERSE, ..R::INVERSE };
}

#[test]
#[should_panic(expected = "16 bits may overflow")]
fn a_missing_forward_reduction_is_caught() {
    Intervals::<16>.ntt::<Without<Ring7681, { 1 << 5 }, 0>, 256>(&mut Poly([7681; 256]));
}

#[test]
#[should_panic(expected = "16 bits may overflow")]
fn a_missing_inverse_reduction_is_caught() {
    let largest = &mut Poly([bounds::PRODUCT as i16; 256]);
    Intervals::<16>.inverse_ntt::<Without<Ring3329, 0, { 1 << 3 }>, 256>(largest);
}
