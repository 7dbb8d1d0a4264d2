//! The ring kernels against wide arithmetic, at the limits of their stated ranges, on every back end.

use common::{Bytes, schoolbook};
use fleetkem::__with_backend as with_backend;
use fleetkem::internals::poly::{BLOCK, Poly};
use fleetkem::internals::portable::coding::canonical;
use fleetkem::internals::rings::*;
use fleetkem::internals::{Cpu, RingKernels, bounds};

/// Runs a generic test on each back end, for each ring with its dimension and root of unity.
macro_rules! for_each_ring {
    ($test:ident) => {
        for cpu in Cpu::all() {
            eprintln!("on {cpu:?}");
            with_backend!(cpu, |backend| {
                $test::<Ring3329, 256>(backend, 17);
                $test::<Ring7681, 256>(backend, 62);
                $test::<Ring7681Truncated, 256>(backend, 62 * 62);
                $test::<Ring12289x512, 512>(backend, 49);
                $test::<Ring12289x1024, 1024>(backend, 7);
            });
        }
    };
}

/// Polynomials whose coefficients are ±`bound`: constant, alternating with every period, and with
/// random signs. Then one with random coefficients.
fn extremes<const LEN: usize>(bound: i32) -> Vec<Poly<LEN>> {
    let mut bytes = Bytes::new("extremes");
    let signed = |negative: bool| if negative { -bound } else { bound } as i16;
    let mut all = vec![Poly([signed(false); LEN]), Poly([signed(true); LEN])];
    all.extend(
        (0..LEN.ilog2()).map(|bit| Poly(std::array::from_fn(|i| signed(i >> bit & 1 == 1)))),
    );
    all.extend((0..4).map(|_| Poly(std::array::from_fn(|_| signed(bytes.take(1)[0] < 128)))));
    let mut random =
        || u32::from_le_bytes(bytes.take(4).try_into().unwrap()) % (2 * bound as u32 + 1);
    all.push(Poly(std::array::from_fn(|_| (random() as i32 - bound) as i16)));
    all
}

fn residues(values: &[i16], times: i64, q: i16) -> Vec<i64> {
    values.iter().map(|&x| (i64::from(x) * times).rem_euclid(q.into())).collect()
}

fn size(values: &[i16]) -> i32 {
    values.iter().map(|&x| i32::from(x).abs()).max().unwrap()
}

/// The point at which slot i evaluates: root^(2·br(i) + 1).
fn points(q: i16, slots: usize, root: i64) -> Vec<i64> {
    let exponent = |i: usize| 2 * (i.reverse_bits() >> (usize::BITS - slots.ilog2())) + 1;
    (0..slots).map(|i| (0..exponent(i)).fold(1, |power, _| power * root % i64::from(q))).collect()
}

/// The NTT by its definition: f modulo each X^slot_len − point.
fn evaluate(f: &[i16], q: i16, points: &[i64]) -> Vec<i64> {
    let (q, slot_len) = (i64::from(q), f.len() / points.len());
    let horner = |point: i64, offset: usize| {
        f[offset..]
            .iter()
            .step_by(slot_len)
            .rev()
            .fold(0, |sum, &x| (sum * point + i64::from(x)).rem_euclid(q))
    };
    points
        .iter()
        .flat_map(|&point| (0..slot_len).map(move |offset| horner(point, offset)))
        .collect()
}

#[test]
fn transforms_match_their_definition() {
    fn test<R: NttRing<LEN>, const LEN: usize>(backend: impl RingKernels, root: i64) {
        let points = points(R::Q, R::ZETAS.len(), root);
        for f in extremes::<LEN>(R::Q.into()) {
            let mut f_hat = f.clone();
            backend.ntt::<R, LEN>(&mut f_hat);
            assert_eq!(residues(&f_hat.0, 1, R::Q), evaluate(&f.0, R::Q, &points));
            assert!(size(&f_hat.0) <= R::FORWARD.output);
        }
        for f_hat in extremes::<LEN>(bounds::PRODUCT) {
            let mut f = f_hat.clone();
            backend.inverse_ntt::<R, LEN>(&mut f);
            assert_eq!(evaluate(&f.0, R::Q, &points), residues(&f_hat.0, 1 << 16, R::Q));
            assert!(size(&f.0) < R::Q.into());
        }
    }
    for_each_ring!(test);
}

#[test]
fn the_longest_sums_of_the_largest_products_do_not_overflow() {
    fn test<R: NttRing<LEN>, const LEN: usize>(backend: impl RingKernels, root: i64) {
        let points = points(R::Q, R::ZETAS.len(), root);
        for a in extremes::<LEN>(bounds::field(R::Q)) {
            for b in extremes::<LEN>(R::FORWARD.output) {
                let mut sum = Poly([0; LEN]);
                backend.multiply_add::<R, LEN>(
                    &mut sum,
                    &vec![a.clone(); R::MAX_TERMS],
                    &vec![b.clone(); R::MAX_TERMS],
                );
                let product = |i: usize, j: usize| i64::from(a.0[i]) * i64::from(b.0[j]);
                let expected = (0..LEN).map(|i| match (LEN / points.len(), i % 2) {
                    (1, _) => product(i, i),
                    (_, 0) => product(i, i) + points[i / 2] * product(i + 1, i + 1),
                    _ => product(i - 1, i) + product(i, i - 1),
                });
                let expected = expected.map(|x| (x * R::MAX_TERMS as i64).rem_euclid(R::Q.into()));
                assert_eq!(residues(&sum.0, 1 << 16, R::Q), expected.collect::<Vec<_>>());
                assert!(size(&sum.0) <= bounds::PRODUCT);
            }
        }
    }
    for_each_ring!(test);
}

#[test]
fn every_transform_and_slot_product_gives_the_schoolbook_product() {
    fn test<R: NttRing<LEN>, const LEN: usize>(backend: impl RingKernels, _: i64) {
        let operands = extremes::<LEN>(R::Q.into());
        for (a, b) in operands.iter().zip(operands.iter().rev()) {
            let (mut a_hat, mut b_hat, mut product) = (a.clone(), b.clone(), Poly([0; LEN]));
            backend.ntt::<R, LEN>(&mut a_hat);
            backend.reduce::<R, LEN>(&mut a_hat);
            backend.ntt::<R, LEN>(&mut b_hat);
            backend.multiply_add::<R, LEN>(&mut product, &[a_hat], &[b_hat]);
            backend.inverse_ntt::<R, LEN>(&mut product);
            assert_eq!(
                residues(&product.0, 1, R::Q),
                residues(&schoolbook(&a.0, &b.0, R::Q), 1, R::Q)
            );
        }
    }
    for_each_ring!(test);
}

#[test]
fn reductions_are_right_for_every_word() {
    fn test<R: NttRing<LEN>, const LEN: usize>(backend: impl RingKernels, _: i64) {
        let (q, words) = (R::Q, (i16::MIN..=i16::MAX).collect::<Vec<_>>());
        for &chunk in words.as_chunks::<LEN>().0 {
            let mut f = Poly(chunk);
            backend.reduce::<R, LEN>(&mut f);
            assert_eq!(residues(&f.0, 1, q), residues(&chunk, 1, q));
            assert!(size(&f.0) <= bounds::reduced(q));
        }
        let largest = R::MODULUS.twiddle(i64::from(q / 2) * i64::from(R::MODULUS.invert(1 << 16)));
        assert_eq!(largest.value, q / 2);
        for x in words {
            assert_eq!(canonical(R::MODULUS, x), x.rem_euclid(q));
            let product = R::MODULUS.multiply(x, largest);
            assert_eq!(
                ((i32::from(product) << 16) - i32::from(x) * i32::from(q / 2)) % i32::from(q),
                0
            );
            assert!(i32::from(product).abs() <= bounds::twiddled(q, i32::from(x).abs()));
            // The low word decides the correction, and the high one only adds to the result.
            for wide in [-1 << 30, 0, (1 << 30) - (1 << 16)].map(|high| high | i32::from(x as u16))
            {
                let reduced = i64::from(R::MODULUS.montgomery(wide));
                assert_eq!(((reduced << 16) - i64::from(wide)) % i64::from(q), 0);
                assert!(reduced.abs() <= i64::from((wide.abs() >> 16) + bounds::reduced(q)));
            }
        }
    }
    for_each_ring!(test);
}

#[test]
fn blocks_add_up_to_the_whole_product_and_its_factor_cancels() {
    fn test<R: NttRing>(backend: impl RingKernels) {
        for (a, mut b) in extremes(bounds::field(R::Q))
            .into_iter()
            .zip(extremes(i16::MAX.into()).into_iter().rev())
        {
            let expected = residues(&b.0, 1 << 16, R::Q);
            backend.cancel_factor::<R>(&mut b);
            assert_eq!(residues(&b.0, 1, R::Q), expected);
            assert!(size(&b.0) < R::Q.into());

            let (mut whole, mut by_blocks) = (a.clone(), a.clone());
            for (index, block) in a.0.as_chunks::<BLOCK>().0.iter().enumerate() {
                backend.multiply_add_block::<R>(index, &mut by_blocks, block, &b);
            }
            backend.multiply_add::<R, 256>(&mut whole, &[a], &[b]);
            assert_eq!(residues(&by_blocks.0, 1, R::Q), residues(&whole.0, 1, R::Q));
        }
    }
    for cpu in Cpu::all() {
        with_backend!(cpu, |backend| {
            test::<Ring3329>(backend);
            test::<Ring7681>(backend);
        });
    }
}

/// The schedules that the documentation states.
#[test]
fn reducing_layers_and_table_sizes() {
    fn facts<R: NttRing<LEN>, const LEN: usize>() -> (Vec<usize>, i32, Vec<usize>, usize) {
        let layers = |schedule: bounds::Reductions| {
            (0..R::LAYERS).filter(|&layer| schedule.at(layer)).collect()
        };
        (layers(R::FORWARD), R::FORWARD.output, layers(R::INVERSE), size_of_val(R::ZETAS))
    }
    assert_eq!(facts::<Ring3329, 256>(), (vec![], 16546, vec![3, 6], 512));
    assert_eq!(facts::<Ring7681, 256>(), (vec![5], 18603, vec![1, 3, 5, 7], 1024));
    assert_eq!(facts::<Ring7681Truncated, 256>(), (vec![5], 13945, vec![2, 4, 6], 512));
    assert_eq!(
        facts::<Ring12289x1024, 1024>(),
        (vec![2, 5, 8], 22765, vec![2, 3, 5, 6, 8, 9], 4096)
    );
}
