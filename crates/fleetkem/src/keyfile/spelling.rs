//! Bytes spelled in hex or base64. As in [`text`](super::text), only the layout decides branches.

use alloc::vec::Vec;

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};

use super::text::{count, is_one_of};
use super::{Error, SecretBytes};
use crate::backend::constant_time::declassify;

const AROUND_HEX: &[u8] = b" \n#:-,;\"'`[]{}";
/// What mail and quoted strings put around base64 or age's keys, and what is left of a comment.
pub const AROUND_BASE64: &[u8] = b" \n>#,\"'`\\";

pub const HEX: &str = "hex";
const BASE64: &str = "base64";

/// The bytes that a text spells, and the spelling's name.
pub type Reading = (SecretBytes, &'static str);

/// What a text may spell, likeliest first.
pub fn readings(text: &[u8]) -> Result<Vec<Reading>, Error> {
    let digits = hex_digits(text);
    let numerals = count(&digits, |byte| byte.wrapping_sub(b'0') < 10);
    let letters = count(&digits, |byte| (byte | 0x20).wrapping_sub(b'a') < 6);
    let longest_word = text.split(|&byte| is_one_of(byte, AROUND_HEX)).map(<[u8]>::len).max();
    // Public: these tell the spelling. Hex is also valid base64, and must not be read as that just
    // because the length then fits; base64 of zeros, `AAAA…`, has no numeral.
    let is_hex = declassify((numerals != 0) & (numerals + letters == digits.len()));
    let is_decimal_list = longest_word == Some(3) && declassify(numerals == digits.len());
    let readings = match (is_decimal_list, is_hex) {
        (true, _) => [None, None],
        (_, true) if digits.len() % 2 == 1 => {
            return Err(Error::Malformed("wrong length: an odd number of hex digits"));
        }
        _ => [hex(text), if is_hex { None } else { base64(text) }],
    };
    let named = readings.into_iter().zip([HEX, BASE64]);
    Ok(named.filter_map(|(bytes, name)| Some((bytes.filter(|b| !b.is_empty())?, name))).collect())
}

/// Whether a text that is valid base64 may be words, as any 43 letters are a seed in base64. It has no
/// padding, and more pieces than wrapping gives, or three quarters of it in one case. Of random
/// seeds in unpadded base64, about 3 in a million have that.
pub fn may_be_words(text: &[u8]) -> bool {
    let words = || text.split(|&byte| is_one_of(byte, AROUND_BASE64)).filter(|it| !it.is_empty());
    let len: usize = words().map(<[u8]>::len).sum();
    let is_most = |first: u8| 4 * count(text, |byte| byte.wrapping_sub(first) < 26) >= 3 * len;
    // Public: it tells prose from random digits.
    let is_prose = words().count() > 2 || declassify(is_most(b'a') | is_most(b'A'));
    is_prose && !text.iter().any(|&byte| is_one_of(byte, b"="))
}

/// The digits of what may be hex: plain, `0x…`, `aa:bb`, `AA-BB`, `\xaa` or a C array's contents.
fn hex_digits(mut text: &[u8]) -> SecretBytes {
    let mut digits = SecretBytes::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        text = match rest {
            [next, rest @ ..] if is_one_of(*next, b"xX") && is_one_of(*first, b"0\\") => rest,
            _ => {
                digits.0.extend((!is_one_of(*first, AROUND_HEX)).then_some(first));
                rest
            }
        };
    }
    digits
}

pub fn hex(text: &[u8]) -> Option<SecretBytes> {
    let digits = hex_digits(text);
    let mut bytes = SecretBytes::zeroed(digits.len() / 2);
    base16ct::mixed::decode(&*digits, &mut bytes.0).ok()?;
    Some(bytes)
}

/// Base64 in either alphabet, padded or not.
pub fn base64(text: &[u8]) -> Option<SecretBytes> {
    let mut digits = SecretBytes::with_capacity(text.len());
    digits.0.extend(text.iter().filter(|&&byte| !is_one_of(byte, AROUND_BASE64)));
    let padding = digits.iter().rev().take(2).take_while(|&&byte| is_one_of(byte, b"=")).count();
    let digits = &digits[..digits.len() - padding];
    let mut bytes = SecretBytes::zeroed(digits.len() * 3 / 4);
    let decoded = Base64Unpadded::decode(digits, &mut bytes.0).is_ok()
        || Base64UrlUnpadded::decode(digits, &mut bytes.0).is_ok();
    decoded.then_some(bytes)
}
