//! Sparse times dense, by each back end's method.

use fleetkem::internals::Cpu;
use fleetkem::internals::code_kernels::{CodeKernels, Input, MARGIN_WORDS, spectrum_words};
use fleetkem::internals::hqc::{
    Dense, Factor, Parameters, SparseMultiplier, Workspace, element_words, every_cpu, factor_words,
    read_element, workspace_words,
};

use crate::{LEVELS, chosen, model};
use common::Bytes;

const DIRT: u64 = 0xa5a5_5a5a_dead_beef;

fn dense(parameters: &Parameters, bytes: &[u8]) -> Vec<u64> {
    let mut element = vec![DIRT; element_words(parameters.n)];
    read_element(parameters.n, &mut element, bytes);
    element
}

/// Factors whose gaps are the longest and the shortest, on the grid of any back end.
fn factors(Parameters { n, noise_weight, .. }: &Parameters) -> Vec<Vec<u16>> {
    let (n, weight) = (*n as u16, *noise_weight as u16);
    let random = Bytes::new("factor").take(2 * *noise_weight);
    let mut factors = vec![
        random.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair) % n).collect(),
        (0..weight).collect(),
        (n - weight..n).collect(),
        vec![],
        vec![0],
        vec![n - 1],
        vec![77, 5000, 77, 77, 5000],
    ];
    for grid in [960, 1024] {
        factors.push((0..n).step_by(grid).collect());
        factors.push((1..n).step_by(grid).chain((grid as u16 - 1..n).step_by(grid)).collect());
    }
    factors
}

#[test]
fn products_match_the_schoolbook() {
    for parameters in LEVELS.iter().map(|level| level.parameters) {
        let (n, len) = (parameters.n, parameters.element_len());
        let elements = [
            dense(parameters, &Bytes::new("dense").take(len)),
            dense(parameters, &vec![0xff; len]),
            model::element(&[n as u16 - 1], n),
        ];
        let factors = factors(parameters);
        for (index, positions) in factors.iter().enumerate() {
            let addend = &factors[(index + 1) % factors.len()];
            for element in &elements[..if index < 3 { 3 } else { 1 }] {
                let terms = [model::product(element, positions, n), addend.clone()].concat();
                let expected = model::element(&terms, n);
                for cpu in chosen(every_cpu()) {
                    let mut workspace = vec![DIRT; workspace_words(n)];
                    fleetkem::__with_backend!(cpu, |backend| {
                        let room = Workspace::within(&mut workspace, n);
                        let mut ring = SparseMultiplier::new(backend, n, room);
                        let factor = ring.hold_factor(positions);
                        let sum = ring.multiply_add(Dense::Words(element), factor, addend);
                        assert!(sum == expected, "{cpu:?}, n = {n}, {positions:?}");
                    });
                }
            }
        }
    }
}

#[test]
fn a_product_is_the_same_wherever_its_operands_are() {
    fn check<B: CodeKernels>(backend: B, parameters: &Parameters) {
        // The padding bits of the encoded element are set, and must not count.
        let (n, mut encoded) = (parameters.n, Bytes::new("dense").take(parameters.element_len()));
        encoded[n / 8] |= 0xff << (n % 8);
        let (words, [first, second, ..]) = (dense(parameters, &encoded), &factors(parameters)[..])
        else {
            panic!("too few factors")
        };
        let product = |positions| model::element(&model::product(&words, positions, n), n);
        let (expected, mut workspace) = (product(first), vec![DIRT; workspace_words(n)]);
        let mut ring = SparseMultiplier::new(backend, n, Workspace::within(&mut workspace, n));

        let mut stored = vec![DIRT; factor_words(n)];
        ring.store_factor(first, &mut stored);
        let mut elements = vec![Dense::Encoded(&encoded), Dense::Words(&words)];
        let mut factors = vec![Factor::Stored { words: &stored, weight: first.len() }];
        let [mut of_element, mut of_factor] = [0; 2].map(|_| vec![DIRT; spectrum_words(n)]);
        if B::HAS_SPECTRA {
            backend.transform(&mut of_element, Input::Apart(&words));
            backend.transform(&mut of_factor, Input::Apart(&stored));
            elements.push(Dense::Spectrum(&of_element));
            factors.push(Factor::Spectrum(&of_factor));
        }
        for factor in factors {
            assert!(
                elements.iter().all(|&element| ring.multiply_add(element, factor, &[]) == expected)
            );
        }

        for &element in &elements[..2] {
            let (element, factor) = (ring.hold(element), ring.hold_factor(second));
            assert!(ring.multiply_add_keeping_element(element, factor, &[]) == product(second));
            let factor = ring.hold_factor(first);
            assert!(ring.multiply_add(element, factor, &[]) == expected);
            assert!(ring.multiply_add(Dense::Words(&words), factor, &[]) == expected);
        }
    }
    for level in &LEVELS {
        for cpu in chosen(every_cpu()) {
            println!("{} on {cpu:?}", level.algorithm);
            fleetkem::__with_backend!(cpu, |backend| check(backend, level.parameters));
        }
    }
}

#[test]
fn a_rotation_takes_every_gap() {
    fn check<B: CodeKernels>(backend: B, parameters: &Parameters) {
        let (n, mut bytes) = (parameters.n, Bytes::new("rotation"));
        let [mut expected, added] = [0; 2].map(|_| dense(parameters, &bytes.take(n.div_ceil(8))));
        let mut start = [&[DIRT; MARGIN_WORDS], &expected[..]].concat();
        // What lies above the sum must not matter.
        start[MARGIN_WORDS + n / 64] |= !0 << (n % 64);
        start[MARGIN_WORDS + n / 64 + 1..].fill(DIRT);
        for gap in 0..=64 * B::GRID_WORDS as u16 {
            let mut words = start.clone();
            backend.rotate_add(&mut words, &added, n, gap);
            let sum = words[MARGIN_WORDS..].iter().zip(&added).map(|(word, added)| word ^ added);
            let rotated = dense(parameters, &Vec::from_iter(sum.flat_map(u64::to_le_bytes)));
            assert!(rotated == expected, "n = {n}, gap {gap}");

            let top = expected[(n - 1) / 64] >> ((n - 1) % 64);
            expected
                .iter_mut()
                .fold(top, |carry, word| std::mem::replace(word, *word << 1 | carry) >> 63);
            expected[n / 64] &= !(1 << (n % 64));
        }
    }
    for (level, cpu) in LEVELS.iter().flat_map(|level| Cpu::all().map(move |cpu| (level, cpu))) {
        fleetkem::__with_backend!(cpu, |backend| check(backend, level.parameters));
    }
}
