//! Rounding, packing and sampling against their definitions, over whole domains, on every back end.

use common::Bytes;
use fleetkem::__with_backend as with_backend;
use fleetkem::internals::coding::*;
use fleetkem::internals::poly::Poly;
use fleetkem::internals::rings::{NttRing, Ring3329, Ring7681};
use fleetkem::internals::{CodingKernels, Cpu};

/// Runs a generic test on each back end, with each list of types.
macro_rules! for_each {
    ($test:ident: $([$($Type:ty),*])*) => {
        for cpu in Cpu::all() {
            eprintln!("on {cpu:?}");
            with_backend!(cpu, |backend| { $($test::<$($Type),*>(backend);)* });
        }
    };
}

macro_rules! for_each_coding {
    ($test:ident) => {
        for_each!($test:
            [Ring3329, Exact<12>] [Ring3329, Rounded<4>] [Ring3329, Rounded<5>] [Ring3329, Rounded<10>]
            [Ring3329, Rounded<11>] [Ring7681, Exact<13>] [Ring7681, Lifted] [Ring7681, Ternary]
            [Ring7681, Rounded<3>] [Ring7681, Rounded<4>] [Ring7681, Rounded<5>] [Ring7681, Rounded<9>]
            [Ring7681, Rounded<10>] [Ring7681, Rounded<11>]
        )
    };
}

fn bit(bytes: &[u8], index: usize) -> i32 {
    i32::from(bytes[index / 8] >> (index % 8) & 1)
}

fn unpack(bytes: &[u8], bits: usize) -> Vec<i32> {
    (0..8 * bytes.len() / bits)
        .map(|i| (0..bits).map(|b| bit(bytes, i * bits + b) << b).sum())
        .collect()
}

fn pack(fields: &[i32], bits: usize) -> Vec<u8> {
    let bit = |index: usize| (fields[index / bits] >> (index % bits) & 1) as u8;
    (0..fields.len() * bits / 8).map(|i| (0..8).map(|b| bit(8 * i + b) << b).sum()).collect()
}

fn compress(x: i32, bits: usize, q: i16) -> i32 {
    let q = i32::from(q);
    ((x.rem_euclid(q) << bits) + q / 2) / q % (1 << bits)
}

fn to_field<R: NttRing, C: Coding>(x: i32) -> i32 {
    match C::RULE {
        Rule::Exact => x.rem_euclid(R::Q.into()),
        Rule::Rounded | Rule::Lifted => compress(x, C::BITS, R::Q),
        Rule::Ternary => 1 - x,
    }
}

fn from_field<R: NttRing, C: Coding>(y: i32) -> i32 {
    match C::RULE {
        Rule::Exact => y,
        Rule::Rounded => (y * i32::from(R::Q) + (1 << (C::BITS - 1))) / (1 << C::BITS),
        Rule::Lifted => y * i32::from(R::Q) / 1024 + 1,
        Rule::Ternary => 1 - y,
    }
}

/// Polynomials that between them hold every value from `least` to `most`.
fn sweep(least: i32, most: i32) -> impl Iterator<Item = Poly> {
    // The stride gives neighbours unrelated values, so that a packing fault shows.
    let count = (most - least) / 256 + 1;
    (0..count).map(move |n| {
        Poly(std::array::from_fn(|i| {
            (least + (i as i32 * 91 % 256 * count + n) % (most - least + 1)) as i16
        }))
    })
}

#[test]
fn encoding_is_right_for_every_word() {
    fn test<R: NttRing, C: Coding>(backend: impl CodingKernels) {
        let (least, most) =
            if C::RULE == Rule::Ternary { (-1, 1) } else { (i16::MIN.into(), i16::MAX.into()) };
        for f in sweep(least, most) {
            let mut bytes = vec![0xa5; C::LEN + 32];
            backend.encode::<R, C>(&f, &mut bytes);
            assert_eq!(unpack(&bytes[..C::LEN], C::BITS), f.0.map(|x| to_field::<R, C>(x.into())));
            assert_eq!(bytes[C::LEN..], [0xa5; 32]);
        }
    }
    for_each_coding!(test);
}

#[test]
fn decoding_is_right_for_every_field() {
    fn test<R: NttRing, C: Coding>(backend: impl CodingKernels) {
        for fields in sweep(0, C::MASK.into()).map(|f| f.0.map(i32::from)) {
            let mut f = Poly([-1; 256]);
            backend.decode::<R, C>(&pack(&fields, C::BITS), &mut f);
            assert_eq!(f.0.map(i32::from), fields.map(from_field::<R, C>));
        }
    }
    for_each_coding!(test);
}

#[test]
fn a_field_out_of_range_is_found_at_every_position() {
    fn test<R: NttRing, C: Coding>(backend: impl CodingKernels) {
        let largest = C::RULE.largest_field(R::Q).unwrap();
        let valid = [i32::from(largest); 256];
        assert_eq!(backend.exceeds::<C>(&pack(&valid, C::BITS), largest), 0);
        for (position, value) in (0..256).flat_map(|i| [(i, largest + 1), (i, C::MASK)]) {
            let mut fields = valid;
            fields[position] = value.into();
            assert_ne!(backend.exceeds::<C>(&pack(&fields, C::BITS), largest), 0, "at {position}");
        }
    }
    for_each!(test: [Ring3329, Exact<12>] [Ring7681, Exact<13>] [Ring7681, Ternary]);
}

#[test]
fn con_and_rec_are_right_for_every_value() {
    fn test<R: NttRing, C: Coding>(backend: impl CodingKernels) {
        let (q, mut bytes) = (i32::from(R::Q), Bytes::new("messages"));
        for sigma in sweep(-2 * q, 2 * q) {
            let random: Message = bytes.take(32).try_into().unwrap();
            for (message, one) in [random, random.map(|byte| !byte)]
                .into_iter()
                .flat_map(|m| [(m, q / 2), (m, q / 2 + 1)])
            {
                let mut out = vec![0; C::LEN];
                backend.con::<R, C>(&sigma, &message, one as i16, &mut out);
                let expected = (0..256).map(|i| {
                    compress(i32::from(sigma.0[i]) + one * bit(&message, i), C::BITS, R::Q)
                });
                assert_eq!(unpack(&out, C::BITS), expected.collect::<Vec<_>>());
            }
        }
        for (sigma, shift) in sweep(-q, q)
            .flat_map(|sigma| (0..1 << C::BITS).map(move |shift| (sigma.clone(), shift)))
        {
            let fields: Vec<_> = (0..256).map(|i| (i + shift) % (1 << C::BITS)).collect();
            let mut message = [0xa5; 32];
            backend.rec::<R, C>(&sigma, &pack(&fields, C::BITS), &mut message);
            let expected = (0..256)
                .map(|i| compress(from_field::<R, C>(fields[i]) - i32::from(sigma.0[i]), 1, R::Q));
            assert_eq!(unpack(&message, 1), expected.collect::<Vec<_>>());
        }
    }
    for_each!(test: [Ring3329, Rounded<4>] [Ring3329, Rounded<5>] [Ring7681, Rounded<3>] [Ring7681, Rounded<4>] [Ring7681, Rounded<5>]);
}

#[test]
fn noise_is_right_for_every_bit_pattern() {
    fn test<D: Noise>(backend: impl CodingKernels) {
        for fields in sweep(0, (1 << (2 * D::ETA)) - 1).map(|f| f.0.map(|x| i32::from(x as u16))) {
            let sample = |bits: i32| {
                (bits % (1 << D::ETA)).count_ones() as i16 - (bits >> D::ETA).count_ones() as i16
            };
            let expected = fields
                .map(|bits| if D::NEGATED { 1000 - sample(bits) } else { 1000 + sample(bits) });
            let bytes = pack(&fields, 2 * D::ETA);
            for len in [64, 256] {
                let mut values = vec![1000; len];
                backend.add_noise::<D>(&bytes[..len * D::ETA / 4], &mut values);
                assert_eq!(values, expected[..len]);
            }
        }
    }
    for_each!(test: [Binomial<1>] [Binomial<1, true>] [Binomial<2>] [Binomial<3>] [Binomial<4>] [Binomial<8>]);
}

#[test]
fn rejection_sampling_is_right_for_every_length_and_rate() {
    fn test<R: NttRing, C: Candidates>(backend: impl CodingKernels) {
        let (q, mut random) = (i32::from(R::Q), Bytes::new("candidates"));
        let mask = (2 << q.ilog2()) - 1;
        let mut streams = vec![vec![0; 700], vec![0xff; 700], random.take(700)];
        // Candidates at the edge of the range, and streams that reject far more than usual.
        streams.push(pack(
            &random.take(480).iter().map(|&r| q - 2 + i32::from(r % 4)).collect::<Vec<_>>(),
            C::BITS,
        ));
        streams.push(random.take(700).iter().zip(random.take(700)).map(|(a, b)| a | b).collect());
        for stream in streams {
            for (len, room) in
                (0..=700).flat_map(|len| [0, 1, 7, 17, 72, 255, 256].map(|room| (len, room)))
            {
                let candidates =
                    unpack(&stream[..len], C::BITS).into_iter().map(|field| field & mask);
                let expected: Vec<_> =
                    candidates.filter(|&x| x < q).take(room).map(|x| x as i16).collect();
                let mut out = vec![-1; room];
                let count = backend.accept::<R, C>(&stream[..len], &mut out);
                assert_eq!(out[..count], expected, "{len} bytes, room for {room}");
            }
        }
    }
    for_each!(test: [Ring3329, Fields<12>] [Ring7681, Fields<13>] [Ring7681, Fields<16>]);
}
