//! Text as people have it, made plain ASCII.
//!
//! The text may be secret. Its layout (where the spaces, separators and padding are) decides
//! branches; the value of a digit never does.

use base16ct::mixed::decode;
use encoding_rs::UTF_8;
use zeroize::Zeroizing;

use super::SecretBytes;
use crate::backend::constant_time::{Difference, declassify};
use crate::backend::opaque;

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
pub fn count(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().map(|&byte| opaque(u32::from(test(byte))) as usize).sum()
}

/// Whether `bytes` are mostly printable ASCII, in any encoding. 32 random bytes are so about once
/// in 2^25, and 64 once in 2^50.
pub fn is_text(bytes: &[u8]) -> bool {
    let printable =
        count(bytes, |byte| (byte.wrapping_sub(0x20) < 0x5f) | (byte.wrapping_sub(9) < 5));
    let (zeros, len) = (count(bytes, |byte| byte == 0), bytes.len());
    // Public: it tells text from random bytes.
    declassify((5 * printable > len) & (8 * (printable + zeros) >= 7 * len))
}

/// `input` as ASCII, without JSON's escapes; or `None` if it is binary, and so perhaps a raw secret,
/// on whose bytes a decoder would branch.
pub fn to_ascii(input: &[u8]) -> Option<SecretBytes> {
    let controls = count(input, |byte| (byte.wrapping_sub(1) < 8) | (byte.wrapping_sub(14) < 12));
    // Public: it tells text from random bytes, in which controls are 20 times as common as zeros.
    if declassify(controls > count(input, |byte| byte == 0)) {
        return None;
    }
    let mut units = Zeroizing::new(alloc::vec![0; input.len() + 1]);
    let (_, _, len, _) = UTF_8.new_decoder().decode_to_utf16(input, &mut units, true);
    let mut ascii = SecretBytes::with_capacity(len);
    ascii.0.extend(units[..len].iter().filter_map(|&unit| plain(unit)));
    Some(unescaped(&ascii))
}

/// Undoes a word processor's spaces, dashes and quotes. Other characters outside ASCII become `?`.
fn plain(unit: u16) -> Option<u8> {
    // Public: every digit is on the same side.
    if declassify(opaque(u32::from(unit.wrapping_sub(0x20) < 0x5f))) != 0 {
        return Some(unit as u8);
    }
    // NULs are layout, so wide text needs no byte-order mark. U+20xx then arrives as xx and a space.
    Some(match unit {
        0 => return None,
        0x0a | 0x0d | 0x85 | 0x2028 | 0x2029 => b'\n',
        0x01..=0x0f | 0x1a | 0xa0 | 0x2000..=0x200f | 0x202f | 0x2060 | 0x3000 => b' ',
        // A byte-order mark, and a legacy code page's characters.
        0xfeff | 0xfffd => b' ',
        0x10..=0x15 | 0x2010..=0x2015 | 0x2212 => b'-',
        0x18..=0x1f | 0x2018..=0x201f => b'"',
        _ => b'?',
    })
}

fn unescaped(mut text: &[u8]) -> SecretBytes {
    let mut ascii = SecretBytes::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let mut unit = [0; 2];
        let escape = if is_one_of(*first, b"\\") { rest } else { &[] };
        let (character, len) = match escape {
            [letter, ..] if is_one_of(*letter, b"nrt") => (Some(b'\n'), 2),
            [b'u', digits @ ..]
                if digits.get(..4).is_some_and(|d| decode(d, &mut unit).is_ok()) =>
            {
                (plain(u16::from_be_bytes(unit)), 6)
            }
            _ => (Some(*first), 1),
        };
        ascii.0.extend(character);
        text = &text[len..];
    }
    ascii
}
