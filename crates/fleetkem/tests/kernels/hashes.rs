//! Our Keccak and SM3, alone and sharing lanes, against RustCrypto's, on every back end.

use std::array::from_fn;

use common::{Bytes, seeded_runner};
use fleetkem::__with_backend as with_backend;
use fleetkem::internals::keccak::Function;
use fleetkem::internals::keccak_lanes::{KeccakHasher, hash_beside};
use fleetkem::internals::{
    Cpu, Hasher, Kernels, RESUME_LEN, Reader, Rider, Role, Shake, Sm3, Source, Sources, Stream,
    Suite, Timetable, Zero, widths,
};
use proptest::collection::vec;
use proptest::prelude::any;
use sha3::Digest;
use shake::ExtendableOutput;

/// What a suite must give.
trait Model: Suite {
    fn model(role: Role, input: &[u8], len: usize) -> Vec<u8>;
}

impl Model for Shake {
    fn model(role: Role, input: &[u8], len: usize) -> Vec<u8> {
        let mut out = vec![0; len];
        match role {
            Role::H => out.copy_from_slice(&sha3::Sha3_256::digest(input)),
            Role::G => out.copy_from_slice(&sha3::Sha3_512::digest(input)),
            Role::Prf => shake::Shake256::digest_xof(input, &mut out),
            Role::Xof => shake::Shake128::digest_xof(input, &mut out),
        }
        out
    }
}

impl Model for Sm3 {
    fn model(_: Role, input: &[u8], len: usize) -> Vec<u8> {
        (0u32..)
            .flat_map(|counter| sm3::Sm3::digest([&counter.to_be_bytes(), input].concat()))
            .take(len)
            .collect()
    }
}

macro_rules! for_each_suite {
    ($test:ident) => {
        for cpu in Cpu::all() {
            eprintln!("on {cpu:?}");
            with_backend!(cpu, |backend| {
                $test::<Shake>(backend);
                $test::<Sm3>(backend);
            });
        }
    };
}

#[test]
fn every_input_length_hashes_alike_in_pieces() {
    fn test<S: Model>(backend: impl Kernels) {
        let input = Bytes::new("input").take(400);
        for (role, out_len) in [(Role::H, 32), (Role::G, 64), (Role::Prf, 288), (Role::Xof, 352)] {
            for len in 0..=input.len() {
                let mut out = vec![0xa5; out_len];
                S::hash(backend, role, &[&input[..len / 3], &[], &input[len / 3..len]], &mut out);
                assert_eq!(out, S::model(role, &input[..len], out_len), "{len} bytes");
            }
        }
    }
    for_each_suite!(test);
}

#[test]
fn a_stream_read_in_odd_pieces_is_the_same_stream() {
    fn test<S: Model>(backend: impl Kernels) {
        let seed = [7; 32];
        for (stream, role, index) in [
            (Stream::prf(9, 0, 0), Role::Prf, &[9][..]),
            (Stream::xof([1, 2], 0, 0), Role::Xof, &[1, 2]),
        ] {
            for piece in 1..200 {
                let (mut reader, mut out) = (S::Reader::default(), [0; 700]);
                reader.start(backend, &seed, stream);
                out.chunks_mut(piece).for_each(|piece| reader.read(backend, piece));
                assert_eq!(out[..], S::model(role, &[&seed, index].concat(), 700));
            }
        }
    }
    for_each_suite!(test);
}

/// Streams of either kind and of 1 to 3 blocks, each with a place of its own.
fn streams<S: Suite>(kinds: &[(bool, usize)]) -> Vec<Stream> {
    let stream = |(i, &(public, size)): (usize, &(bool, usize))| match public {
        true => Stream::xof([i, 3], size * S::XOF_BLOCK, i * (504 + RESUME_LEN)),
        false => Stream::prf(i, size * 128, i * 384),
    };
    kinds.iter().enumerate().map(stream).collect()
}

fn sources<'a>(seeds: &'a [[u8; 32]; 2], [xof, prf]: &'a mut [Vec<u8>; 2]) -> Sources<'a> {
    Sources::new(Source { seed: &seeds[0], bytes: xof }, Source { seed: &seeds[1], bytes: prf })
}

fn buffers() -> [Vec<u8>; 2] {
    [vec![0xa5; 11_000], vec![0xa5; 11_000]]
}

/// Checks each stream's first read, and that a public one can be read on.
fn check_streams<S: Model>(backend: impl Kernels, kinds: &[(bool, usize)], sources: &Sources) {
    for (i, (stream, &(public, _))) in streams::<S>(kinds).into_iter().zip(kinds).enumerate() {
        let source = if public { &sources.xof } else { &sources.prf };
        let mut out = source.bytes[stream.range()].to_vec();
        let (role, index) =
            if public { (Role::Xof, &[i as u8, 3][..]) } else { (Role::Prf, &[i as u8][..]) };
        if public {
            let (mut reader, mut more) = (S::Reader::default(), [0; 200]);
            reader.resume(backend, source, stream);
            reader.read(backend, &mut more);
            out.extend(more);
        }
        assert_eq!(out, S::model(role, &[source.seed, index].concat(), out.len()));
    }
}

#[test]
fn timetables_and_riders_equal_separate_hashes() {
    fn test<S: Model>(backend: impl Kernels) {
        on::<S, _>(backend);
    }
    fn on<S: Model, B: Kernels>(backend: B) {
        let message = Bytes::new("rider").take(1700);
        let kinds = vec((any::<bool>(), 1..=3usize), 1..20);
        let property = |(kinds, lens, forecast): (Vec<(bool, usize)>, [usize; 2], [usize; 2])| {
            // The forecast of the riders is wrong, which must make no difference.
            let timetable = Timetable::new(widths::<S, B>(), &streams::<S>(&kinds), &forecast);
            let [first, second] = lens.map(|len| &message[..len]);
            let (mut hashers, mut hashes) = (<[S::Hasher; 2]>::ZERO, [[0; 32]; 2]);
            hashers[0].start(Role::Prf, first.len());
            hashers[1].start(Role::H, second.len());
            let pieces = [&first[..lens[0] / 3], &first[lens[0] / 3..]];
            // The second rider's input is known only in part at first.
            for known in [second.len() / 2, second.len()] {
                let ([a, b], [first_hash, second_hash]) = (&mut hashers, &mut hashes);
                let riders = &mut [
                    Rider { hasher: a, input: &pieces, output: first_hash },
                    Rider { hasher: b, input: &[&second[..known]], output: second_hash },
                ];
                let buffers = &mut buffers();
                let sources = &mut sources(&[[1; 32], [2; 32]], buffers);
                S::fill(backend, &timetable.stage(0).unwrap(), sources, riders);
                check_streams::<S>(backend, &kinds, sources);
            }
            hashers[0].finish(backend, &pieces, &mut hashes[0]);
            hashers[1].finish(backend, &[second], &mut hashes[1]);
            assert_eq!(hashes[0][..], S::model(Role::Prf, first, 32));
            assert_eq!(hashes[1][..], S::model(Role::H, second, 32));
            Ok(())
        };
        let lens = || [0..1700usize, 0..1700];
        seeded_runner(100).run(&(kinds, lens(), lens()), property).unwrap();
    }
    for_each_suite!(test);
}

#[test]
fn operations_in_lockstep_equal_separate_ones() {
    fn test<S: Model>(backend: impl Kernels) {
        on::<S, _, 2>(backend);
        on::<S, _, 4>(backend);
        on::<S, _, 8>(backend);
    }
    fn on<S: Model, B: Kernels, const W: usize>(backend: B) {
        if W > widths::<S, B>().wide {
            return;
        }
        let mut bytes = Bytes::new("lockstep");
        let messages: [_; W] = from_fn(|_| bytes.take(450));
        for (len, (role, out_len)) in
            (0..450).zip([(Role::H, 32), (Role::G, 64), (Role::Prf, 480)].into_iter().cycle())
        {
            let pieces = [0..len / 3, len / 3..len]
                .map(|piece| messages.each_ref().map(|m| &m[piece.clone()]));
            let mut outputs: [_; W] = from_fn(|_| vec![0xa5; out_len]);
            S::hash_each(backend, role, &pieces, outputs.each_mut().map(|out| &mut out[..]));
            assert_eq!(outputs, messages.each_ref().map(|m| S::model(role, &m[..len], out_len)));
        }

        let kinds = [(true, 3), (false, 1), (false, 3), (true, 1)];
        let timetable = Timetable::new(widths::<S, B>(), &streams::<S>(&kinds), &[]);
        let seeds: [_; W] = from_fn(|op| [[op as u8; 32], [!op as u8; 32]]);
        let mut buffers: [_; W] = from_fn(|_| buffers());
        let mut each =
            seeds.iter().zip(&mut buffers).map(|(seeds, buffers)| sources(seeds, buffers));
        let mut each: [_; W] = from_fn(|_| each.next().unwrap());
        S::fill_in_lockstep(backend, &timetable, &mut each);
        each.iter().for_each(|sources| check_streams::<S>(backend, &kinds, sources));
    }
    for_each_suite!(test);
}

#[test]
fn hashes_of_any_rates_and_lengths_share_their_passes() {
    let message = Bytes::new("beside").take(700);
    let property = |(jobs, rider_count): ([(usize, usize, usize); 4], usize)| {
        let jobs = jobs.map(|(kind, len, out_len)| {
            ([Role::H, Role::G, Role::Prf][kind], &message[..len], [32, 64, out_len][kind])
        });
        let inputs = jobs.map(|(_, input, _)| <[_; 2]>::from(input.split_at(input.len() * 2 / 3)));
        for cpu in Cpu::all() {
            let mut outputs = jobs.map(|(_, _, out_len)| vec![0; out_len]);
            let [first, second, others @ ..] = &mut outputs;
            let [a, b] =
                &mut [0, 1].map(|i| KeccakHasher::new(Function::of(jobs[i].0), &inputs[i]));
            let riders = &mut [
                Rider { hasher: a, input: &inputs[0], output: first },
                Rider { hasher: b, input: &inputs[1], output: second },
            ];
            with_backend!(cpu, |backend| {
                for (i, output) in (2..).zip(others) {
                    let function = Function::of(jobs[i].0);
                    hash_beside(backend, function, &inputs[i], output, &mut riders[..rider_count]);
                }
                riders.iter_mut().for_each(|rider| rider.finish(backend));
            });
            assert_eq!(
                outputs,
                jobs.map(|(role, input, out_len)| Shake::model(role, input, out_len))
            );
        }
        Ok(())
    };
    let job = || (0..3usize, 0..700usize, 1..600usize);
    seeded_runner(300).run(&([job(), job(), job(), job()], 0..=2usize), property).unwrap();
}
