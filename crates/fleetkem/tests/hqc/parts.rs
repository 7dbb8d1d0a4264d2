//! The samplers and the codes, driven directly on each back end.

use fleetkem::internals::Cpu;
use fleetkem::internals::code_kernels::{CodeKernels, PositionFlags, Positions};
use fleetkem::internals::hqc::{Parameters, element_words};
use serde_json::Value;

use crate::{LEVELS, Level, chosen, model, repeats};
use common::{Bytes, hex_field, list};

/// Runs `$check(backend, level)` for every level on every back end.
macro_rules! everywhere {
    ($($(#[$attribute:meta])* $check:ident),*) => {
        mod on_each_backend {
            use super::*;
            $(#[test]
            $(#[$attribute])*
            fn $check() {
                for (level, cpu) in LEVELS.iter().flat_map(|level| chosen(Cpu::all()).map(move |cpu| (level, cpu))) {
                    println!("{} on {cpu:?}", level.algorithm);
                    fleetkem::__with_backend!(cpu, |backend| super::$check(backend, level));
                }
            })*
        }
    };
}
everywhere!(
    key_sampler,
    finding_repeats,
    noise_sampler,
    placing_positions,
    field_arithmetic,
    reed_solomon,
    reed_muller_encoding,
    reed_muller,
    #[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
    whole_vector_files
);

fn below(bytes: &mut Bytes, bound: usize) -> usize {
    u32::from_le_bytes(bytes.take(4).try_into().unwrap()) as usize % bound
}

fn sparse_a(
    backend: impl CodeKernels,
    parameters: &Parameters,
    stream: &[u8],
) -> (Vec<u16>, usize) {
    let (mut positions, mut draws): (Positions, _) = ([0x1111; _], stream.as_chunks().0.iter());
    parameters.range.sample_by_rejection(
        backend,
        || *draws.next().unwrap(),
        parameters.key_weight,
        &mut positions,
    );
    (positions[..parameters.key_weight].to_vec(), stream.len() - 3 * draws.len())
}

fn sparse_b(backend: impl CodeKernels, parameters: &Parameters, stream: &[u8]) -> Vec<u16> {
    let mut positions: Positions = [0x1111; _];
    parameters.range.sample_fixed(backend, stream, &mut positions);
    positions[..parameters.noise_weight].to_vec()
}

fn key_sampler(backend: impl CodeKernels, Level { parameters, .. }: &Level) {
    let (n, weight, mut bytes) = (parameters.n, parameters.key_weight, Bytes::new("key"));
    let bound = (1 << 24) / n * n;
    let draws = |values: &[usize]| {
        values.iter().flat_map(|z| z.to_le_bytes()[..3].to_vec()).collect::<Vec<_>>()
    };
    let mut beginnings =
        vec![draws(&[bound - 1, bound, 0xff_ffff, 0, n, n - 1]), vec![0xff; 30_000]];
    // Draws from few residues repeat every position many times, and test the edges of each quotient.
    let first = n - weight / 2;
    for _ in 0..repeats(20) {
        let draw = |_| n * below(&mut bytes, bound / n) + (first + below(&mut bytes, weight)) % n;
        beginnings.push(draws(&Vec::from_iter((0..10 * weight).map(draw))));
    }
    for beginning in beginnings {
        let stream = [beginning, bytes.take(6 * weight)].concat();
        assert_eq!(sparse_a(backend, parameters, &stream), model::sparse_a(&stream, n, weight));
    }
}

fn finding_repeats<B: CodeKernels>(backend: B, Level { parameters, .. }: &Level) {
    let check = |positions: &[u16]| {
        let (mut set, mut expected): (Positions, _) = ([u16::MAX; _], PositionFlags::default());
        set[..positions.len()].copy_from_slice(positions);
        for (i, position) in positions.iter().enumerate() {
            let is_dropped = *position == u16::MAX || positions[..i].contains(position);
            expected[i / 32] |= u32::from(is_dropped) << (i % 32);
        }
        if B::FINDS_REPEATS {
            assert_eq!(backend.find_repeats(&set, positions.len()), expected, "{positions:?}");
        }
        if let Some(last) = positions.last() {
            let earlier = &positions[..positions.len() - 1];
            set[earlier.len()] = u16::MAX;
            let is_found = backend.contains(&set, earlier.len(), *last) != 0;
            assert!(is_found == earlier.contains(last) || *last == u16::MAX, "{positions:?}");
        }
    };
    // One fault at each place: a draw out of range, or a repeat of the first or of the one before.
    let distinct = Vec::from_iter(0..parameters.key_weight as u16);
    for place in 0..distinct.len() {
        for fault in [u16::MAX, 0, distinct[place].saturating_sub(1)] {
            let mut positions = distinct.clone();
            positions[place] = fault;
            check(&positions);
        }
        check(&vec![7; place]);
    }
}

fn noise_sampler(backend: impl CodeKernels, Level { parameters, .. }: &Level) {
    let (n, weight, mut bytes) = (parameters.n, parameters.noise_weight, Bytes::new("noise"));
    let aimed = |position: &mut dyn FnMut(usize) -> usize| {
        let draw =
            |i| ((((position(i) - i) as u64) << 32).div_ceil((n - i) as u64) as u32).to_le_bytes();
        (0..weight).flat_map(draw).collect::<Vec<_>>()
    };
    let mut streams = vec![vec![0; 4 * weight], vec![0xff; 4 * weight], bytes.take(4 * weight)];
    // One repeat at the end, whose replacement causes the next, all the way down.
    streams.push(aimed(&mut |i| if i + 2 < weight { i + 1 } else { n - 1 }));
    for spread in [2, 3, 9, 20, 100, 400, 3000].repeat(20) {
        streams.push(aimed(&mut |i| i + below(&mut bytes, spread)));
    }
    for stream in streams {
        assert_eq!(sparse_b(backend, parameters, &stream), model::sparse_b(&stream, n));
    }
}

fn placing_positions(backend: impl CodeKernels, Level { parameters, .. }: &Level) {
    let (n, most, mut bytes) = (parameters.n, parameters.noise_weight, Bytes::new("positions"));
    let mut sets: Vec<Vec<u16>> =
        Vec::from_iter(0..n as u16).chunks(most).map(<[u16]>::to_vec).collect();
    // Clusters of every size, with repeats, and each one's positions as far from their rows as can be.
    for (weight, spread) in (0..=most).flat_map(|weight| [3, 300, 3000, n].map(|s| (weight, s))) {
        for start in [0, n - spread] {
            sets.push((0..weight).map(|_| (start + below(&mut bytes, spread)) as u16).collect());
        }
    }
    let dirt = vec![0x0123_4567_89ab_cdef_u64; element_words(n)];
    for set in sets {
        let (mut alone, mut added, expected) =
            (dirt.clone(), dirt.clone(), model::element(&set, n));
        backend.set_positions(&mut alone, &set);
        backend.add_positions(&mut added, &set, &mut dirt.clone());
        added.iter_mut().zip(&dirt).for_each(|(word, dirt)| *word ^= dirt);
        assert!(alone == expected && added == expected, "{set:?}");
    }
}

fn field_arithmetic(backend: impl CodeKernels, _: &Level) {
    let mut bytes = Bytes::new("field");
    for first in (0..=255).step_by(32) {
        let a: [u8; 32] = bytes.take(32).try_into().unwrap();
        let b: [u8; 32] = std::array::from_fn(|i| first + i as u8);
        let mut product = backend.multiply_bytes(&a, &b);
        assert_eq!(product, std::array::from_fn(|i| model::field_product(a[i], b[i])));
        backend.divide_bytes(&mut product, &mut b.clone());
        assert_eq!(product, std::array::from_fn(|i| if b[i] == 0 { 0 } else { a[i] }));
    }
}

fn reed_solomon(backend: impl CodeKernels, Level { parameters, .. }: &Level) {
    let (code, mut bytes) = (&parameters.code.outer, Bytes::new("outer"));
    let (length, parity) = (code.length(), code.length() - code.message_len());
    for errors in (0..=length).flat_map(|errors| vec![errors; repeats(6)]) {
        let (message, mut word) = (bytes.take(code.message_len()), vec![0xa5; length]);
        code.encode(backend, &message, &mut word);
        assert!(word[parity..] == message && model::is_reed_solomon_word(&word, parity));
        let both_ends = (0..length).map(|i| if i % 2 == 0 { i / 2 } else { length - 1 - i / 2 });
        let regions = [0..length, 0..parity, parity..length].map(|region| {
            let mut places = Vec::from_iter(region);
            places.sort_by_cached_key(|_| bytes.take(2));
            places
        });
        for places in regions.into_iter().chain([both_ends.collect()]) {
            let (mut received, mut decoded) = (word.clone(), vec![0xa5; message.len()]);
            places
                .iter()
                .take(errors)
                .for_each(|&place| received[place] ^= 1 + below(&mut bytes, 255) as u8);
            // Beyond the capacity it only has to return.
            code.decode(backend, &received, &mut decoded);
            assert!(
                decoded == message || 2 * errors > parity,
                "{errors} errors, first of {places:?}"
            );
        }
    }
}

fn reed_muller_encoding(backend: impl CodeKernels, Level { parameters, .. }: &Level) {
    let (code, mut bytes) = (&parameters.code, Bytes::new("blocks"));
    let all = Vec::from_iter((0..=255).cycle().take(256 + code.outer.length()));
    for outer in all.chunks_exact(code.outer.length()) {
        // The words after the last block must stay as they are.
        let mut expected = bytes.take(code.bytes() + 64);
        let mut sum = Vec::from_iter(expected.as_chunks().0.iter().map(|&b| u64::from_le_bytes(b)));
        backend.add_blocks(outer, code.copies, &mut sum);
        let block = |&byte| model::reed_muller_word(byte).to_le_bytes().repeat(code.copies);
        expected.iter_mut().zip(outer.iter().flat_map(block)).for_each(|(sum, byte)| *sum ^= byte);
        assert!(sum.iter().flat_map(|word| word.to_le_bytes()).eq(expected), "{outer:?}");
    }
}

fn decode_blocks(backend: impl CodeKernels, blocks: &[u8], copies: usize) -> Vec<u8> {
    let mut decoded = vec![0xa5; blocks.len() / (16 * copies)];
    backend.decode_blocks(blocks.as_chunks().0, copies, &mut decoded);
    decoded
}

fn reed_muller(backend: impl CodeKernels, Level { parameters, .. }: &Level) {
    let (copies, mut bytes) = (parameters.code.copies, Bytes::new("inner"));
    let words: Vec<_> = (0..=255).map(model::reed_muller_word).collect();
    let mut blocks: Vec<u8> =
        words.iter().flat_map(|word| word.to_le_bytes().repeat(copies)).collect();
    blocks.extend(bytes.take(16 * copies * repeats(2000)));
    // Blocks about midway between two codewords, with one bit flipped in half of them.
    for round in 0..repeats(2000) {
        let [a, b] = [0; 2].map(|_| words[below(&mut bytes, 256)]);
        for copy in 0..copies {
            let mask = u128::from_le_bytes(bytes.take(16).try_into().unwrap());
            blocks.extend(
                ((a & mask | b & !mask) ^ u128::from(copy == 0 && round % 2 == 0)).to_le_bytes(),
            );
        }
    }
    for (block, byte) in blocks.chunks(16 * copies).zip(decode_blocks(backend, &blocks, copies)) {
        let nearest = words.iter().map(|&word| model::distance(block, word)).min();
        assert_eq!(Some(model::distance(block, words[usize::from(byte)])), nearest, "{block:02x?}");
    }
}

fn whole_vector_files(backend: impl CodeKernels, level: &Level) {
    let vectors = level.vectors();
    let (parameters, code) = (level.parameters, &level.parameters.code);
    let positions =
        |case: &Value| -> Vec<u16> { serde_json::from_value(case["positions"].clone()).unwrap() };
    for case in list(&vectors, "sparse_a") {
        let stream = hex_field(case, "stream");
        assert_eq!(sparse_a(backend, parameters, &stream), (positions(case), stream.len()));
    }
    for case in list(&vectors, "sparse_b") {
        assert_eq!(sparse_b(backend, parameters, &hex_field(case, "stream")), positions(case));
    }
    let mut message = vec![0; parameters.message_len()];
    for case in list(&vectors, "reed_solomon") {
        let mut word = vec![0; code.outer.length()];
        code.outer.encode(backend, &hex_field(case, "m"), &mut word);
        code.outer.decode(backend, &hex_field(case, "received"), &mut message);
        assert_eq!((&word, &message), (&hex_field(case, "word"), &hex_field(case, "m")));
    }
    for case in list(&vectors, "reed_muller") {
        let decoded = decode_blocks(backend, &hex_field(case, "block").repeat(2), code.copies);
        assert!(decoded.iter().all(|&byte| case["byte"] == byte), "{case}");
    }
    let steps = &vectors["steps_of_kat_0"];
    code.decode(backend, &hex_field(steps, "decoder_input"), &mut message);
    assert_eq!(message, hex_field(&vectors["kat"][0], "m"));
    let mut codeword = vec![0; code.bytes() / 8];
    code.add_codeword(backend, &message, &mut codeword);
    assert!(codeword.iter().flat_map(|word| word.to_le_bytes()).eq(hex_field(steps, "codeword")));
}
