//! The multiplier against bit-by-bit products, on every kernel.

use common::Bytes;
use fleetkem::internals::hqc::{
    Carryless, Method, MethodTable, MethodTables, every_cpu, scratch_limbs,
};
use fleetkem::{Backend, Error, Item, gf2x};

const DIRT: u64 = 0xa5a5_5a5a_dead_beef;

fn kernels() -> Vec<Carryless> {
    let mut kernels: Vec<_> = every_cpu().map(Carryless::on).collect();
    kernels.dedup();
    kernels
}

fn dense(label: &str, words: usize) -> Vec<u64> {
    Bytes::new(label)
        .take(8 * words)
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| u64::from_le_bytes(bytes))
        .collect()
}

/// Adds `word · b` to `sum`, a bit of `word` at a time.
fn add_multiple(sum: &mut [u64], word: u64, b: &[u64]) {
    for bit in (0..64).filter(|bit| word >> bit & 1 == 1) {
        for (i, &b) in b.iter().enumerate() {
            let shifted = u128::from(b) << bit;
            sum[i] ^= shifted as u64;
            sum[i + 1] ^= (shifted >> 64) as u64;
        }
    }
}

fn model(a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut product = vec![0; a.len() + b.len()];
    a.iter().enumerate().for_each(|(i, &word)| add_multiple(&mut product[i..], word, b));
    product
}

fn cyclic_model(a: &[u64], b: &[u64], n: usize) -> Vec<u64> {
    let bit = |words: &[u64], i: usize| words[i / 64] >> (i % 64) & 1;
    let gather = |words: &[u64], bits: usize| {
        let mut sum = vec![0; n.div_ceil(64)];
        (0..bits).for_each(|i| sum[i % n / 64] ^= bit(words, i) << (i % n % 64));
        sum
    };
    gather(&model(&gather(a, n), &gather(b, n)), 2 * n)
}

fn multiply(kernel: Carryless, a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut product = vec![DIRT; a.len() + b.len()];
    // The scratch starts at each alignment in turn.
    let offset = a.len() / 2 % 4;
    let mut scratch = vec![DIRT; offset + gf2x::scratch_len(a.len().max(b.len()))];
    kernel.multiply_any(&mut product, a, b, &mut scratch[offset..]).unwrap();
    assert!(scratch.iter().all(|&word| word == 0 || word == DIRT), "the scratch is not wiped");
    product
}

#[test]
fn every_kernel_that_the_cpu_has_is_tested() {
    let mut names: Vec<_> = kernels().into_iter().map(Carryless::name).collect();
    names.dedup();
    // Written past the test harness's capture, so that every run says it.
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("gf2x kernels run: {names:?}\n").as_bytes(),
    )
    .unwrap();
    let mut expected = vec!["portable"];
    #[cfg(target_arch = "x86_64")]
    if Backend::Avx2.is_available() {
        expected.extend(is_x86_feature_detected!("pclmulqdq").then_some("pclmulqdq"));
        expected.extend(is_x86_feature_detected!("vpclmulqdq").then_some("vpclmulqdq"));
        expected.extend(Backend::Avx512.is_available().then_some("vpclmulqdq-512"));
    }
    #[cfg(target_arch = "aarch64")]
    expected.extend(std::arch::is_aarch64_feature_detected!("pmull").then_some("pmull"));
    assert_eq!(names, expected);
    assert_eq!(gf2x::kernel_name(Backend::fastest()).ok(), expected.last().copied());
    assert_eq!(gf2x::kernel_name(Backend::Portable), Ok("portable"));
}

#[test]
fn every_length_to_beyond_the_planned_table() {
    const WORDS: usize = 1040;
    let ones = vec![!0; WORDS];
    for (a, b) in [(dense("a", WORDS), dense("b", WORDS)), (ones.clone(), ones)] {
        // The model grows by a word of each operand at a time.
        let mut expected = vec![0; 2 * WORDS];
        for len in 1..=WORDS {
            let top = len - 1;
            add_multiple(&mut expected[top..], a[top], &b[..top]);
            add_multiple(&mut expected[top..], b[top], &a[..len]);
            let mut top_bit = vec![0; len];
            top_bit[top] = 1 << 63;
            for kernel in kernels() {
                assert!(
                    multiply(kernel, &a[..len], &b[..len]) == expected[..2 * len],
                    "{kernel:?}, {len} words"
                );
                let other = if a[0] == !0 { &top_bit } else { &b[..len] };
                assert!(
                    multiply(kernel, &top_bit, other) == model(&top_bit, other),
                    "{kernel:?}, {len} words"
                );
            }
        }
    }
}

#[test]
fn unequal_and_long_operands() {
    let lengths = (0..14).flat_map(|a| (0..14).map(move |b| (a, b)));
    for (a_len, b_len) in lengths.chain([(1, 999), (233, 144), (700, 301), (3203, 3203)]) {
        let (a, b) = (dense("a", a_len), dense("b", b_len));
        let expected = model(&a, &b);
        for kernel in kernels() {
            assert!(multiply(kernel, &a, &b) == expected, "{kernel:?}, {a_len} by {b_len} words");
        }
    }
}

#[test]
fn cyclic_products_ignore_padding_and_wrap_round() {
    for n in (0..=520).chain([12323, 17669, 24659, 35851, 40973, 57637, 65536usize]) {
        let words = n.div_ceil(64);
        let mut top_bit = vec![0; words];
        top_bit.last_mut().into_iter().for_each(|word| *word = 1 << ((n - 1) % 64));
        let operands = [dense("a", words), vec![!0; words], top_bit];
        for (i, j) in [(0, 0), (0, 1), (1, 1), (2, 0), (2, 2)] {
            let (a, b) =
                (&operands[i], if (i, j) == (0, 0) { &dense("b", words) } else { &operands[j] });
            let expected = cyclic_model(a, b, n);
            for kernel in kernels() {
                let (mut product, mut scratch) =
                    (vec![DIRT; words], vec![DIRT; gf2x::scratch_len(words)]);
                kernel.multiply_cyclic(&mut product, a, b, n, &mut scratch).unwrap();
                assert!(product == expected, "{kernel:?}, n = {n}, operands {i} and {j}");
            }
        }
    }
}

/// The timings decide which methods the shipped trees use, so each is also forced wherever it applies.
#[test]
fn every_method_at_every_length_in_the_scratch_stated() {
    for method in [Method::Karatsuba2, Method::Karatsuba3, Method::Karatsuba5, Method::Toom3] {
        let choose = |limbs: usize| match (method, limbs) {
            (_, 0..=1) => Method::Leaf,
            (Method::Karatsuba3, 3..) | (Method::Toom3, 11..) => method,
            (Method::Karatsuba5, _) if limbs.is_multiple_of(5) => method,
            _ => Method::Karatsuba2,
        };
        let methods: Vec<_> = (0..=80).map(choose).collect();
        let lone = MethodTable(&methods);
        for limbs in 1..=80 {
            let (a, b) = (dense("a", 2 * limbs), dense("b", 2 * limbs));
            for kernel in kernels() {
                let MethodTables { pairs, fours, .. } = kernel.tables();
                let tables = MethodTables {
                    lone,
                    pairs: pairs.and(Some(lone)),
                    fours: fours.and(Some(lone)),
                };
                let mut scratch = vec![DIRT; 2 * scratch_limbs(tables, limbs)];
                let mut product = vec![DIRT; 4 * limbs];
                kernel.multiply_by(tables, (&mut product, &a, &b), &mut scratch);
                assert!(product == model(&a, &b), "{kernel:?}, {method:?}, {limbs} limbs");
            }
        }
    }
}

#[test]
fn the_public_scratch_length_covers_every_tree() {
    for words in (1..=1100).chain((1100..40_000usize).step_by(997)) {
        let limbs = words.div_ceil(2);
        for &tables in [Carryless::Portable.tables()].iter().chain(Carryless::NATIVE_TABLES) {
            let needed = 3 + 8 * limbs + 2 * scratch_limbs(tables, limbs);
            assert!(needed <= gf2x::scratch_len(words), "{words} words");
        }
    }
}

#[test]
fn wrong_lengths_are_refused_and_nothing_is_written() {
    let item = |result| match result {
        Err(Error::Length { item, .. }) => item,
        other => panic!("{other:?}"),
    };
    let (mut out, mut scratch) = ([DIRT; 5], [0; gf2x::scratch_len(2)]);
    let (a, one) = (&[1, 2][..], &[1][..]);
    for len in [0, 3, 5] {
        assert_eq!(item(gf2x::multiply(&mut out[..len], a, a, &mut scratch)), Item::Polynomial);
        assert_eq!(
            item(gf2x::multiply_cyclic(&mut out[..len], a, a, 100, &mut scratch)),
            Item::Polynomial
        );
    }
    for (a, b, n) in [(a, one, 100), (one, a, 100), (a, a, 64), (a, a, 0), (a, a, usize::MAX)] {
        assert_eq!(
            item(gf2x::multiply_cyclic(&mut out[..2], a, b, n, &mut scratch)),
            Item::Polynomial
        );
    }
    assert_eq!(item(gf2x::multiply(&mut out[..4], a, a, &mut scratch[1..])), Item::Scratch);
    assert_eq!(item(gf2x::multiply_cyclic(&mut out[..2], a, a, 100, &mut [])), Item::Scratch);
    assert_eq!(out, [DIRT; 5]);
}
