//! Bech32 (BIP 173) without its limit on length, in constant time: the `bech32` crate looks digits
//! up in memory and branches on its checksum, and an age identity's digits are secret.

use super::SecretBytes;
use crate::backend::constant_time::Difference;
use crate::backend::opaque;

const ALPHABET: [u8; 32] = *b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const GENERATOR: [u32; 5] = [0x3b6a_57b2, 0x2650_8e6d, 0x1ea1_19fa, 0x3d42_33dd, 0x2a14_62b3];
const CHECKSUM_LEN: usize = 6;

/// 32 entries of 7 bits, held as one word for each bit, so that a look-up shifts and reads no
/// address that depends on its index.
struct Table([u32; 7]);

impl Table {
    /// With `class`, the value of each character of that class, by its last five bits. Without, the
    /// character of each value.
    const fn new(class: Option<u8>) -> Self {
        let (mut planes, mut at) = ([0; 7], 0);
        while at < 7 * ALPHABET.len() {
            let (bit, value, character) = (at % 7, (at / 7) as u8, ALPHABET[at / 7]);
            planes[bit] |= match class {
                None => ((character >> bit & 1) as u32) << value,
                Some(class) if class == character >> 6 => {
                    ((value >> bit & 1) as u32) << (character & 31)
                }
                Some(_) => 0,
            };
            at += 1;
        }
        Self(planes)
    }

    fn get(&self, index: u32) -> u32 {
        self.0.iter().rev().fold(0, |entry, plane| entry << 1 | plane >> (index & 31) & 1)
    }
}

const CHARACTERS: Table = Table::new(None);
const NUMERALS: Table = Table::new(Some(0));
const LETTERS: Table = Table::new(Some(1));

/// All ones if the lowest bit is set.
fn mask(bit: u32) -> u32 {
    opaque(bit & 1).wrapping_neg()
}

/// Some value for any character. It is right if it spells that character again.
fn value_of(character: u8) -> u32 {
    let (character, is_letter) = (u32::from(character), mask(u32::from(character) >> 6));
    LETTERS.get(character) & is_letter | NUMERALS.get(character) & !is_letter
}

/// The checksum of a prefix and the digits so far. The digits have the prefix's case.
#[derive(Clone, Copy)]
pub struct Checksum {
    residue: u32,
    is_upper_case: bool,
}

impl Checksum {
    pub fn after(prefix: &str) -> Self {
        let is_upper_case = prefix.bytes().any(|byte| byte.is_ascii_uppercase());
        let mut checksum = Self { residue: 1, is_upper_case };
        let bytes = || prefix.bytes().map(|byte| u32::from(byte.to_ascii_lowercase()));
        let values = bytes().map(|byte| byte >> 5).chain([0]).chain(bytes().map(|byte| byte & 31));
        values.for_each(|value| checksum.add(value));
        checksum
    }

    fn add(&mut self, value: u32) {
        let (top, shifted) = (self.residue >> 25, (self.residue & 0x1ff_ffff) << 5 ^ value);
        self.residue = (0..5).fold(shifted, |sum, bit| sum ^ mask(top >> bit) & GENERATOR[bit]);
    }

    fn character(self, value: u32) -> u8 {
        let lower = CHARACTERS.get(value) as u8;
        // Only a letter has bit 6, and its case is bit 5.
        if self.is_upper_case { lower & !(lower >> 1 & 0x20) } else { lower }
    }

    /// The checksum with `digits` added, or `None` if they are not all digits.
    pub fn with(mut self, digits: &[u8]) -> Option<Self> {
        let mut wrong = 0;
        for &digit in digits {
            let value = value_of(digit);
            wrong |= self.character(value) ^ digit;
            self.add(value);
        }
        // Public: every honest key has only digits.
        (!Difference::from_bits(wrong.into()).reveal()).then_some(self)
    }

    /// Whether the digits end in their checksum.
    pub fn holds(self) -> bool {
        // Public: every honest key's does.
        !Difference::from_bits(self.residue ^ 1).reveal()
    }
}

/// `prefix`, `1`, the digits of `bytes`, their checksum and a line end.
pub fn line(prefix: &str, bytes: &[u8]) -> SecretBytes {
    let count = (8 * bytes.len()).div_ceil(5);
    let mut line = SecretBytes::with_capacity(prefix.len() + 1 + count + CHECKSUM_LEN + 1);
    line.append(prefix.as_bytes());
    line.append(b"1");
    let mut checksum = Checksum::after(prefix);
    for first_bit in (0..count).map(|digit| 5 * digit) {
        let byte = |at: usize| u32::from(bytes.get(first_bit / 8 + at).copied().unwrap_or(0));
        let value = (byte(0) << 8 | byte(1)) >> (11 - first_bit % 8) & 31;
        checksum.add(value);
        line.append(&[checksum.character(value)]);
    }
    (0..CHECKSUM_LEN).for_each(|_| checksum.add(0));
    for place in (0..CHECKSUM_LEN).rev() {
        line.append(&[checksum.character((checksum.residue ^ 1) >> (5 * place))]);
    }
    line.append(b"\n");
    line
}

/// The bytes of `digits`, whose checksum [holds](Checksum::holds); or `None` if bits are left over.
pub fn bytes(digits: &[u8]) -> Option<SecretBytes> {
    let digits = &digits[..digits.len().checked_sub(CHECKSUM_LEN)?];
    let (mut bytes, mut held, mut count) = (SecretBytes::with_capacity(digits.len() * 5 / 8), 0, 0);
    for &digit in digits {
        (held, count) = (held << 5 | value_of(digit), count + 5);
        if count >= 8 {
            count -= 8;
            bytes.append(&[(held >> count) as u8]);
        }
    }
    // Public: every honest key is padded with fewer than five zeros.
    (count < 5 && !Difference::from_bits(held & ((1 << count) - 1)).reveal()).then_some(bytes)
}
