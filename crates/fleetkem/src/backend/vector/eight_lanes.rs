//! What the back ends with 128-bit registers share: NEON and WebAssembly's.

use super::tables::table;
use crate::arithmetic::coding::Width;

/// A shuffle index that gives zero.
pub const NOTHING: u8 = 0x80;

/// The shuffles that join two 64-bit words, of four d-bit fields each, into d bytes. The second four
/// begin at bit 4d, which for an odd d is the middle of a byte. Then the first shuffle takes only the
/// first word, and the second is for the words shifted left by four bits.
#[inline(always)]
pub const fn joining<W: Width>() -> [[u8; 16]; 2] {
    [
        table!(|i| match 2 * i < W::BITS {
            true => i as u8,
            false if W::BITS % 2 == 0 => of_second_word::<W>(i),
            false => NOTHING,
        }),
        table!(|i| of_second_word::<W>(i)),
    ]
}

const fn of_second_word<W: Width>(byte: usize) -> u8 {
    if byte < W::BITS / 2 || byte >= W::BITS { NOTHING } else { (byte + 8 - W::BITS / 2) as u8 }
}

/// Writes the d bytes of register number `index`, by one wider store where `out` has room for it.
#[inline(always)]
pub fn store_packed<W: Width>(packed: [u8; 16], out: &mut [u8], index: usize) {
    let rest = &mut out[W::BITS * index..];
    match rest.get_mut(..const { W::BITS.next_power_of_two() }) {
        Some(room) => room.copy_from_slice(&packed[..room.len()]),
        None => rest[..W::BITS].copy_from_slice(&packed[..W::BITS]),
    }
}
