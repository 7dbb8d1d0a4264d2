//! Shortened Reed-Solomon codes over the AES field, with roots α¹ … α²ᵗ for α = 3.
//!
//! Every step is a sum of scalars times rows, for the back end to do a row at a time. The steps are
//! the same for any number of errors.

use crate::backend::code_kernels::{CodeKernels, SOLVER_ROW, equal_mask};
use crate::backend::portable::gf256::multiply_public;
use crate::secret::Secret;

/// The longest word.
pub const MAX_LENGTH: usize = MAX_PARITY + MAX_MESSAGE;
/// The longest message, which is also the row of one element for each of its positions.
pub const MAX_MESSAGE: usize = 32;
/// The most bytes of parity.
const MAX_PARITY: usize = 58;
/// A row of 2t elements.
const PARITY_ROW: usize = 64;

const ALPHA_POWERS: [u8; 255] = {
    let mut powers = [1; 255];
    let mut i = 1;
    while i < 255 {
        powers[i] = multiply_public(powers[i - 1], 3);
        i += 1;
    }
    powers
};

/// Row i has α^(step · i · (first_column + j)) in column j.
const fn power_table<const ROWS: usize, const COLUMNS: usize>(
    step: usize,
    first_column: usize,
) -> [[u8; COLUMNS]; ROWS] {
    let mut table = [[0; COLUMNS]; ROWS];
    let mut cell = 0;
    while cell < ROWS * COLUMNS {
        let (row, column) = (cell / COLUMNS, cell % COLUMNS);
        table[row][column] = ALPHA_POWERS[step * row * (first_column + column) % 255];
        cell += 1;
    }
    table
}

/// What each byte of parity adds to the syndromes, for any t.
static SYNDROME_ROWS: [[u8; PARITY_ROW]; MAX_PARITY] = power_table(1, 1);

/// A systematic code: 2t bytes of parity, then the message.
pub struct ReedSolomon {
    message_len: usize,
    /// t, the wrong bytes that it corrects.
    capacity: usize,
    /// Row i is Y^(2t + i) modulo the generator.
    parity_rows: [[u8; PARITY_ROW]; MAX_MESSAGE],
    /// Row i is βⁱ at each position j of the message, where β = α^-(2t + j).
    point_powers: [[u8; MAX_MESSAGE]; MAX_PARITY / 2 + 1],
    /// β^(2t + 1), likewise.
    forney_factors: [u8; MAX_MESSAGE],
}

impl ReedSolomon {
    pub const fn new(message_len: usize, capacity: usize) -> Self {
        let parity = 2 * capacity;
        assert!(message_len <= MAX_MESSAGE && parity <= MAX_PARITY && 3 * capacity < SOLVER_ROW);
        let mut generator = [0; PARITY_ROW];
        generator[0] = 1;
        let mut root = 1;
        while root <= parity {
            let factor = generator;
            generator = shift_and_add(&factor, root + 1, ALPHA_POWERS[root], &factor);
            root += 1;
        }
        let mut parity_rows = [[0; PARITY_ROW]; MAX_MESSAGE];
        let mut row = [0; PARITY_ROW];
        row[parity - 1] = 1;
        let mut i = 0;
        while i < message_len {
            row = shift_and_add(&row, parity, row[parity - 1], &generator);
            parity_rows[i] = row;
            i += 1;
        }
        let point_powers = power_table(254, parity);
        let [_, forney_factors] = power_table(254 * (parity + 1), parity);
        Self { message_len, capacity, parity_rows, point_powers, forney_factors }
    }

    pub const fn message_len(&self) -> usize {
        self.message_len
    }

    pub const fn length(&self) -> usize {
        self.message_len + 2 * self.capacity
    }

    pub fn encode(&self, backend: impl CodeKernels, message: &[u8], word: &mut [u8]) {
        let mut sum = Secret::<[u8; PARITY_ROW]>::default();
        backend.combine(message.iter().copied().zip(&self.parity_rows), &mut sum);
        let (parity, rest) = word.split_at_mut(2 * self.capacity);
        parity.copy_from_slice(&sum[..parity.len()]);
        rest.copy_from_slice(message);
    }

    /// Finds the message if at most t bytes of `word` are wrong, and otherwise writes any bytes.
    pub fn decode(&self, backend: impl CodeKernels, word: &[u8], message: &mut [u8]) {
        let t = self.capacity;
        let (parity, received) = word.split_at(2 * t);

        // The word has the syndromes of its remainder modulo the generator, which needs fewer rows.
        let mut rows = Secret::<[[u8; PARITY_ROW]; 2]>::default();
        let [of_message, syndromes] = &mut *rows;
        backend.combine(received.iter().copied().zip(&self.parity_rows), of_message);
        let remainder = parity.iter().zip(&*of_message).map(|(parity, added)| parity ^ added);
        backend.combine(remainder.zip(&SYNDROME_ROWS), syndromes);
        let mut solution = Secret::<[u8; SOLVER_ROW + 1]>::default();
        solution[..2 * t].copy_from_slice(&syndromes[..2 * t]);
        solution[3 * t] = 1;
        backend.solve_key_equation(2 * t, &mut solution);
        let (evaluator, locator) = solution[..=3 * t].split_at(t);

        // Forney: where Λ(β) = 0, the error is β^(2t + 1) · Ω(β) over the odd part of Λ(β).
        let mut values = Secret::<[[u8; MAX_MESSAGE]; 3]>::default();
        let [even, odd, errors] = &mut *values;
        for (parity, part) in [&mut *even, &mut *odd].into_iter().enumerate() {
            let powers = (0..=t).filter(|power| power & 1 == parity);
            backend.combine(powers.map(|power| (locator[power], &self.point_powers[power])), part);
        }
        backend.combine(evaluator.iter().copied().zip(&self.point_powers), errors);
        *errors = backend.multiply_bytes(errors, &self.forney_factors);
        for (even, odd) in even.iter_mut().zip(&odd[..message.len()]) {
            *even = equal_mask((*even).into(), (*odd).into()) as u8;
        }
        let is_root = even;
        backend.divide_bytes(errors, odd);
        for (j, (byte, received)) in message.iter_mut().zip(received).enumerate() {
            *byte = received ^ errors[j] & is_root[j];
        }
    }
}

/// Y · `shifted` + `scalar` · `added`, in its first `len` coefficients. For tables.
const fn shift_and_add(
    shifted: &[u8; PARITY_ROW],
    len: usize,
    scalar: u8,
    added: &[u8; PARITY_ROW],
) -> [u8; PARITY_ROW] {
    let mut sum = [0; PARITY_ROW];
    let mut i = 0;
    while i < len {
        sum[i] = multiply_public(scalar, added[i]) ^ if i > 0 { shifted[i - 1] } else { 0 };
        i += 1;
    }
    sum
}
