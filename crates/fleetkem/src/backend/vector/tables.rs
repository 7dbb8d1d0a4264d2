//! Constants for shuffles.

/// A constant array whose entry `$i` is `$value`.
macro_rules! table {
    (|$i:ident| $value:expr) => {
        const {
            let mut table = [0; _];
            let mut $i = 0usize;
            while $i < $crate::backend::vector::tables::len(&table) {
                table[$i] = $value;
                $i += 1;
            }
            table
        }
    };
}
pub(crate) use table;

/// An array's length, before its type has been inferred.
pub const fn len<T, const LEN: usize>(_: &[T; LEN]) -> usize {
    LEN
}

#[repr(align(16))]
pub struct Shuffles(pub [[u8; 16]; 256]);

/// For each set of eight lanes, the shuffle that gathers them at the start.
pub static GATHER: Shuffles = {
    let mut shuffles = [[0; 16]; 256];
    let mut i = 0usize;
    while i < 256 * 8 {
        let (set, lane) = (i / 8, i % 8);
        if set >> lane & 1 == 1 {
            let place = (set & ((1 << lane) - 1)).count_ones() as usize;
            (shuffles[set][2 * place], shuffles[set][2 * place + 1]) =
                (2 * lane as u8, 2 * lane as u8 + 1);
        }
        i += 1;
    }
    Shuffles(shuffles)
};
