//! Sparse times dense, by each back end's method.

use fleetkem::internals::Cpu;
use fleetkem::internals::code_kernels::{CodeKernels, MARGIN_WORDS};
use fleetkem::internals::hqc::{
    Parameters, SparseMultiplier, element_words, every_cpu, factor_words, workspace_words,
};

use crate::{LEVELS, model};
use common::Bytes;

const DIRT: u64 = 0xa5a5_5a5a_dead_beef;

fn dense(parameters: &Parameters, bytes: &[u8]) -> Vec<u64> {
    parameters.read_element(&mut vec![DIRT; element_words(parameters.n)], bytes).to_vec()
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
fn products_match_a_bit_by_bit_model() {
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
                for cpu in every_cpu() {
                    let mut workspace = vec![DIRT; workspace_words(n)];
                    let mut storage = vec![DIRT; factor_words(n)];
                    fleetkem::__with_backend!(cpu, |backend| {
                        let mut ring = SparseMultiplier::new(backend, n, &mut workspace);
                        let factor = ring.prepare(positions, &mut storage);
                        let sum = ring.multiply_add(element, factor, addend);
                        assert!(sum == expected, "{cpu:?}, n = {n}, {positions:?}");
                    });
                }
            }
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
