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

/// Whether `bytes` are [text](is_text), or UTF-8 in another script, which 32 random bytes are about
/// once in 2^34. Unlike a decoder, it does not branch on them.
pub fn is_any_text(bytes: &[u8]) -> bool {
    let flag = |is_so: bool| opaque(u32::from(is_so));
    // Bit n says that the byte n places on must continue a character.
    let (mut due, mut wrong, mut leads) = (0, 0, 0);
    for &byte in bytes {
        let is_control = flag((byte < 9) | (byte.wrapping_sub(14) < 18) | (byte > 0xf4));
        wrong |= (due & 1 ^ flag(byte >> 6 == 2)) | is_control;
        due = due >> 1 | flag(byte >= 0xc0) | flag(byte >= 0xe0) << 1 | flag(byte >= 0xf0) << 2;
        leads |= due;
    }
    // Public: it tells text from random bytes.
    is_text(bytes) || declassify((wrong == 0) & (leads != 0))
}

/// `input` as ASCII, without JSON's escapes, and with each comment cut down to its `#`; or `None` if
/// it is binary, and so perhaps a raw secret, on whose bytes a decoder would branch.
///
/// Each line end of the file becomes one `\n`, so that lines can be counted.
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
    Some(uncommented(&ascii))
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
        0x0a | 0x85 | 0x2028 | 0x2029 => b'\n',
        0x0d => b'\r',
        0x01..=0x0f | 0x1a | 0xa0 | 0x2000..=0x200f | 0x202f | 0x2060 | 0x3000 => b' ',
        // A byte-order mark, and a legacy code page's characters.
        0xfeff | 0xfffd => b' ',
        0x10..=0x15 | 0x2010..=0x2015 | 0x2212 => b'-',
        0x18..=0x1f | 0x2018..=0x201f => b'"',
        _ => b'?',
    })
}

/// The first character of `text`, whether it was an escape, and the rest.
fn next_character(text: &[u8]) -> (Option<u8>, bool, &[u8]) {
    let mut unit = [0; 2];
    let escape = if is_one_of(text[0], b"\\") { &text[1..] } else { &[] };
    match escape {
        [letter, rest @ ..] if is_one_of(*letter, b"nr") => (Some(b'\n'), true, rest),
        [letter, rest @ ..] if is_one_of(*letter, b"t") => (Some(b' '), true, rest),
        [letter, rest @ ..] if is_one_of(*letter, b"\\\"") => (Some(*letter), true, rest),
        [b'u', digits @ ..] if digits.get(..4).is_some_and(|d| decode(d, &mut unit).is_ok()) => {
            (plain(u16::from_be_bytes(unit)), true, &digits[4..])
        }
        _ => (Some(text[0]), false, &text[1..]),
    }
}

/// A comment runs from `#` to the end of its line. Inside a string, which is what follows an odd
/// quote or an escaped line end, it ends with the string's line. Elsewhere its `\n` is just text.
fn uncommented(mut text: &[u8]) -> SecretBytes {
    let mut ascii = SecretBytes::with_capacity(text.len());
    let (mut is_quoted, mut has_escaped_lines, mut is_comment) = (false, false, false);
    while !text.is_empty() {
        let (character, is_escape, rest) = next_character(text);
        text = rest;
        let Some(character) = character else { continue };
        if !is_one_of(character, b"\r\n\"#") {
            ascii.0.extend((!is_comment).then_some(character));
            continue;
        }
        let kept = match (character, is_escape) {
            (b'\r', false) if starts_with(text, b"\n") => continue,
            (b'\r' | b'\n', false) => {
                (is_quoted, has_escaped_lines, is_comment) = (false, false, false);
                b'\n'
            }
            (b'\r' | b'\n', true) if !is_comment || is_quoted || has_escaped_lines => {
                (has_escaped_lines, is_comment) = (true, false);
                b' '
            }
            (b'"', false) if !is_comment || is_quoted => {
                (is_quoted, has_escaped_lines, is_comment) = (!is_quoted, false, false);
                character
            }
            _ if is_comment => continue,
            _ => {
                is_comment = character == b'#';
                character
            }
        };
        ascii.append(&[kept]);
    }
    ascii
}
