//! A slow model of the parts of HQC v5.1 that the tests need, sharing nothing with the library.

use sha3::{Digest, Sha3_256};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// J(H(ek) ‖ σ ‖ ct).
pub fn rejection(seed: &[u8], message_len: usize, ek: &[u8]) -> impl Fn(&[u8]) -> Vec<u8> + use<> {
    let mut expanded = vec![0; 32 + message_len];
    Shake256::default().chain(seed).chain([message_len as u8]).finalize_xof().read(&mut expanded);
    let prefix = [&Sha3_256::digest([ek, &[1]].concat()), &expanded[32..]].concat();
    move |ct| Sha3_256::digest([&prefix, ct, &[3]].concat()).to_vec()
}

/// The positions, and the bytes used.
pub fn sparse_a(stream: &[u8], n: usize, weight: usize) -> (Vec<u16>, usize) {
    let (mut positions, mut used) = (Vec::new(), 0);
    while positions.len() < weight {
        let z = u32::from_le_bytes([stream[used], stream[used + 1], stream[used + 2], 0]) as usize;
        used += 3;
        if z < (1 << 24) / n * n && !positions.contains(&((z % n) as u16)) {
            positions.push((z % n) as u16);
        }
    }
    (positions, used)
}

pub fn sparse_b(stream: &[u8], n: usize) -> Vec<u16> {
    let position =
        |(&draw, i)| (i + ((u64::from(u32::from_le_bytes(draw)) * (n as u64 - i)) >> 32)) as u16;
    let mut positions: Vec<_> = stream.as_chunks().0.iter().zip(0..).map(position).collect();
    for i in (0..positions.len()).rev() {
        if positions[i + 1..].contains(&positions[i]) {
            positions[i] = i as u16;
        }
    }
    positions
}

pub fn reed_muller_word(byte: u8) -> u128 {
    let bit = |q: u8| (u32::from(byte >> 7) + (byte & 0x7f & (q ^ 7)).count_ones()) & 1;
    (0..128).map(|q| u128::from(bit(q)) << q).sum()
}

/// The bits in which a block differs from copies of `word`.
pub fn distance(block: &[u8], word: u128) -> u32 {
    block.as_chunks().0.iter().map(|&copy| (u128::from_le_bytes(copy) ^ word).count_ones()).sum()
}

pub fn field_product(a: u8, b: u8) -> u8 {
    (0..8).rfold(0, |sum: u8, bit| (sum << 1) ^ ((sum >> 7) * 0x1b) ^ (a * (b >> bit & 1)))
}

/// Whether α¹ … α^parity are roots of `word`.
pub fn is_reed_solomon_word(word: &[u8], parity: usize) -> bool {
    let mut roots =
        std::iter::successors(Some(3), |&root| Some(field_product(root, 3))).take(parity);
    roots.all(|root| word.iter().rfold(0, |value, byte| field_product(value, root) ^ byte) == 0)
}

/// The sum of X^position, in the words that the library keeps an element in.
pub fn element(positions: &[u16], n: usize) -> Vec<u64> {
    let mut words = vec![0; n.next_multiple_of(1024) / 64];
    positions
        .iter()
        .for_each(|&position| words[usize::from(position / 64)] ^= 1 << (position % 64));
    words
}

/// The schoolbook product: for each coefficient of `b` that is one, a shifted copy of `a`. So that an
/// emulator gets through it, copies are shifted once for each place in a word.
pub fn plain_product(a: &[u64], b: &[u64]) -> Vec<u64> {
    let (mut product, mut shifted) = (vec![0; a.len() + b.len()], [a, &[0]].concat());
    for bit in 0..64 {
        for start in (0..b.len()).filter(|&word| b[word] >> bit & 1 == 1) {
            product[start..].iter_mut().zip(&shifted).for_each(|(sum, word)| *sum ^= word);
        }
        shifted.iter_mut().fold(0, |carry, word| std::mem::replace(word, *word << 1 | carry) >> 63);
    }
    product
}

/// `dense` times the sum of X^position, modulo Xⁿ + 1, as positions.
pub fn product(dense: &[u64], positions: &[u16], n: usize) -> Vec<u16> {
    let plain = plain_product(dense, &element(positions, n));
    let bit = |index: usize| plain[index / 64] >> (index % 64) & 1;
    (0..n).filter(|&i| bit(i) != bit(n + i)).map(|i| i as u16).collect()
}
