//! Text as people have it: in any Unicode encoding, spelling bytes in hex or base64.
//!
//! The text may be secret. Its layout (where the spaces, separators and padding are) decides
//! branches; the value of a digit never does.

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};

use super::SecretBytes;
use crate::backend::opaque;
use crate::secret::{Difference, declassify};

/// Whether `byte` is in `set`. A `match` may compile to range tests, which tell digits apart.
pub fn is_one_of(byte: u8, set: &[u8]) -> bool {
    let hits = set.iter().fold(0, |hits, &member| hits | u32::from(byte ^ member).wrapping_sub(1));
    // Public: callers ask only about layout characters.
    declassify(opaque(hits >> 31)) != 0
}

/// Whether `bytes` begins with `prefix`, not showing how much of it matched.
pub fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
    // Public: callers ask only about markers of a format.
    bytes.get(..prefix.len()).is_some_and(|start| !Difference::between(start, prefix).reveal())
}

/// Counts without branching on any one byte.
fn count<'a>(bytes: impl IntoIterator<Item = &'a u8>, test: impl Fn(u8) -> bool) -> usize {
    bytes.into_iter().map(|&byte| opaque(u32::from(test(byte))) as usize).sum()
}

/// The bytes in a code unit, and whether they are big-endian: by byte-order mark, or else by the
/// zeros that ASCII leaves in UTF-16.
fn code_units(input: &[u8]) -> (usize, bool) {
    let mostly_zero_from = |first| {
        let zeros = count(input.iter().skip(first).step_by(2), |byte| byte == 0);
        // Public: it tells text from random bytes.
        declassify(4 * zeros > input.len())
    };
    // The shortest key leaves 43 zeros in UTF-16. A raw key has about ten, and is looked at no further.
    if declassify(count(input, |byte| byte == 0) < (input.len() / 4).min(43)) {
        (1, false)
    } else if starts_with(input, b"\xff\xfe\0\0") {
        (4, false)
    } else if starts_with(input, b"\0\0\xfe\xff") {
        (4, true)
    } else if starts_with(input, b"\xff\xfe") || mostly_zero_from(1) {
        (2, false)
    } else if starts_with(input, b"\xfe\xff") || mostly_zero_from(0) {
        (2, true)
    } else {
        (1, false)
    }
}

/// `input` as ASCII, or `None` if it is not text.
pub fn to_ascii(input: &[u8]) -> Option<SecretBytes> {
    let is_control = |byte: u8| (byte.wrapping_sub(1) < 8) | (byte.wrapping_sub(14) < 12);
    let mut ascii = SecretBytes::with_capacity(input.len());
    let mut push = |code: u32| ascii.append(&[plain(code)]);
    match code_units(input) {
        // Public: it tells text from random bytes.
        (1, _) if declassify(count(input, is_control) != 0) => return None,
        (1, _) => {
            for chunk in input.utf8_chunks() {
                chunk.valid().chars().for_each(|character| push(character.into()));
                // A legacy code page, taken for Latin-1.
                chunk.invalid().iter().for_each(|&byte| push(byte.into()));
            }
        }
        (width, big_endian) => {
            let shift_in = |code: u32, &byte: &u8| code << 8 | u32::from(byte);
            for unit in input.chunks(width) {
                push(match big_endian {
                    true => unit.iter().fold(0, shift_in),
                    false => unit.iter().rfold(0, shift_in),
                });
            }
        }
    }
    Some(ascii)
}

/// Undoes a word processor's spaces, dashes and quotes. Other characters outside ASCII become `?`.
fn plain(code: u32) -> u8 {
    // Public: every digit is on the same side.
    if declassify(opaque(u32::from(code.wrapping_sub(0x20) < 0x5f))) != 0 {
        return code as u8;
    }
    match code {
        0x0a | 0x0d | 0x85 | 0x2028 | 0x2029 => b'\n',
        // With C's and DOS's end marks, and the byte-order mark.
        0 | 0x09..=0x0c | 0x1a | 0xa0 | 0x2000..=0x200f | 0x202f | 0x2060 | 0x3000 | 0xfeff => b' ',
        0x2010..=0x2015 | 0x2212 => b'-',
        0x2018..=0x201f => b'"',
        _ => b'?',
    }
}

/// `text` without the characters of `layout`, and without the pairs that `is_mark` picks by index.
fn digits(text: &[u8], layout: &[u8], is_mark: impl Fn(usize) -> bool) -> SecretBytes {
    let mut digits = SecretBytes::with_capacity(text.len());
    let mut at = 0;
    while at < text.len() {
        if is_mark(at) {
            at += 1;
        } else if !is_one_of(text[at], layout) {
            digits.append(&text[at..=at]);
        }
        at += 1;
    }
    digits
}

/// The digits of what may be hex: plain, `0x…`, `aa:bb`, `AA-BB`, `\xaa` or a C array's contents.
fn hex_digits(text: &[u8]) -> SecretBytes {
    let is_prefix = |at: usize| {
        text.get(at + 1).is_some_and(|&next| is_one_of(next, b"xX")) && is_one_of(text[at], b"0\\")
    };
    digits(text, b" \n:-,;\"'`[]{}", is_prefix)
}

pub fn hex(text: &[u8]) -> Option<SecretBytes> {
    let digits = hex_digits(text);
    let mut bytes = SecretBytes::zeroed(digits.len() / 2);
    base16ct::mixed::decode(&*digits, &mut bytes.0).ok()?;
    Some(bytes)
}

/// Whether `text` is surely meant as hex, whole or cut short. Hex is also valid base64, and must not
/// be read as that just because the length then fits. Base64 of zeros, `AAAA…`, has no numeral.
pub fn is_surely_hex(text: &[u8]) -> bool {
    let digits = hex_digits(text);
    let numerals = count(&*digits, |byte| byte.wrapping_sub(b'0') < 10);
    let letters = count(&*digits, |byte| (byte | 0x20).wrapping_sub(b'a') < 6);
    // Public: it tells the spelling.
    declassify((numerals != 0) & (numerals + letters == digits.len()))
}

/// Base64 in either alphabet, padded or not, also when quoted in a mail, a comment or a JSON string.
pub fn base64(text: &[u8]) -> Option<SecretBytes> {
    let is_escape = |at: usize| {
        is_one_of(text[at], b"\\") && text.get(at + 1).is_some_and(|&next| is_one_of(next, b"nrt"))
    };
    let digits = digits(text, b" \n>#,\"'`\\", is_escape);
    let padding = digits.iter().rev().take(2).take_while(|&&byte| is_one_of(byte, b"=")).count();
    let digits = &digits[..digits.len() - padding];
    let mut bytes = SecretBytes::zeroed(digits.len() * 3 / 4);
    let decoded = Base64Unpadded::decode(digits, &mut bytes.0).is_ok()
        || Base64UrlUnpadded::decode(digits, &mut bytes.0).is_ok();
    decoded.then_some(bytes)
}
