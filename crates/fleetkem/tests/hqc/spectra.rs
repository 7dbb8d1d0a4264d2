//! The additive FFT against the schoolbook product, on operands as long as a spectrum can hold.

use common::Bytes;
use fleetkem::internals::Cpu;
use fleetkem::internals::code_kernels::{CodeKernels, Input, spectrum_words};

use crate::{LEVELS, model};

const DIRT: u64 = 0xa5a5_5a5a_dead_beef;

fn check(backend: impl CodeKernels, words: usize, a: &[u64], b: &[u64]) {
    check_against(backend, words, a, b, model::plain_product(a, b));
}

fn check_against(
    backend: impl CodeKernels,
    words: usize,
    a: &[u64],
    b: &[u64],
    mut expected: Vec<u64>,
) {
    expected.resize(words / 2, 0);

    let [mut of_a, mut of_b, mut product] = [0; 3].map(|_| vec![DIRT; words]);
    backend.transform(&mut of_a, Input::Apart(a));
    Input::room_in(&mut of_b, b.len()).copy_from_slice(b);
    backend.transform(&mut of_b, Input::InPlace);

    backend.multiply_spectra(&mut product, Input::Apart(&of_b), &of_a);
    backend.multiply_spectra(&mut of_a, Input::InPlace, &of_b);
    assert!(product[..words / 2] == expected && of_a[..words / 2] == expected, "{words} words");
}

fn check_all<B: CodeKernels>(backend: B) {
    if !B::HAS_SPECTRA {
        return eprintln!("NOT RUN: the FFT: it needs AVX-512, which the part `avx512` emulates");
    }
    for words in LEVELS.iter().map(|level| spectrum_words(level.parameters.n)) {
        let (len, mut bytes) = (words / 4, Bytes::new("spectra"));
        let mut random = || {
            Vec::from_iter(bytes.take(8 * len).as_chunks().0.iter().map(|&b| u64::from_le_bytes(b)))
        };
        let (dense, other, ones) = (random(), random(), vec![u64::MAX; len]);
        let with_bits = |bits: &[usize]| {
            let mut polynomial = vec![0; len];
            bits.iter().for_each(|bit| polynomial[bit / 64] |= 1 << (bit % 64));
            polynomial
        };
        // The ends of a chunk, of a row, of sixteen rows and of the whole.
        let ends = [16, len / 2, 8 * len, 64 * len].map(|bits| with_bits(&[0, bits - 1]));
        let starts = with_bits(&[16, len / 2, 8 * len]);

        check(backend, words, &dense, &other);
        // Squaring doubles each exponent. The schoolbook would take an emulator many seconds here.
        check_against(backend, words, &ones, &ones, vec![u64::MAX / 3; 2 * len]);
        for sparse in ends.iter().chain([&starts, &with_bits(&[])]) {
            for a in [&dense, &ones, sparse] {
                check(backend, words, a, sparse);
            }
        }
        // The last rows of a short operand are copied, from wherever it ends.
        for short in [0, 1, len / 8 + 7, len / 8 + 8, len / 2, len - 9, len - 1] {
            check(backend, words, &dense[..short], &ends[3]);
        }
    }
}

#[test]
fn products_match_the_schoolbook() {
    fleetkem::__with_backend!(Cpu::fastest(), |backend| check_all(backend));
}
