//! Keccak's passes, on interleaved states that stay in their registers from the first to the last.
//!
//! A load that spans several recent stores waits until they all reach the cache. So the states are
//! only ever touched a whole register at a time: one lane is changed under a mask, and all the lanes
//! through a transposition. Nothing here calls a function, or every register would be spilled.

use super::unrolled::unrolled;
use crate::backend::passes::{
    BLOCK_LEN, Block, Blocks, PUBLIC, Passes, SECRET, STATE_LEN, STREAM_RATES, Step,
};
use crate::backend::portable::keccak::Word;

/// Block number `number` of those that a chain squeezes, if it has so many.
#[inline(always)]
pub fn nth_block(blocks: &mut [u8], number: usize) -> Option<&mut Block> {
    blocks.get_mut(number * BLOCK_LEN..)?.first_chunk_mut()
}

/// A register with a 64-bit word of each of `LANES` states.
pub trait Words<const LANES: usize>: Word {
    fn load_words(self, words: &[[u8; 8]; LANES]) -> Self;
    fn words(self) -> [[u8; 8]; LANES];
    fn and_word(self, word: u64) -> Self;
    fn transpose(square: &mut [Self; LANES]);
}

/// Runs the passes with these numbers on the registers `$states`, which `$permute` permutes. It is a
/// macro because assembly can name a register only in a function that enables its instructions.
macro_rules! run_in_registers {
    ($zero:expr, $states:ident, $passes:ident, $numbers:expr, $permute:expr) => {
        for pass in $numbers {
            use $crate::backend::vector::passes::{after_pass, before_pass};
            let steps = $passes.take_steps(pass);
            before_pass($zero, &mut $states, $passes, pass, steps);
            $permute;
            after_pass(&$states, $passes, pass, steps);
        }
    };
}
pub(crate) use run_in_registers;

/// The states before the first pass: those of the chains, and zeros.
#[inline(always)]
pub fn first_states<V: Words<LANES>, const LANES: usize, const W: usize>(
    zero: V,
    passes: &Passes<W>,
) -> [V; 25] {
    let mut states = [zero; 25];
    for lane in 0..chain_count(passes) {
        let chain = &passes.chains[lane];
        if !chain.is_blank {
            let mut each = [&chain.states[0].0; W];
            unrolled!(for op in 0..W {
                each[op] = &chain.states[op].0;
            });
            xor_in(zero, &mut states, lane, each);
        }
    }
    states
}

#[inline(always)]
pub fn before_pass<V: Words<LANES>, const LANES: usize, const W: usize>(
    zero: V,
    states: &mut [V; 25],
    passes: &Passes<W>,
    pass: usize,
    steps: &[Step],
) {
    for lane in 0..chain_count(passes) {
        let chain = &passes.chains[lane];
        if chain.absorbs(pass) {
            let mut each = [chain.input(pass, 0); W];
            unrolled!(for op in 0..W {
                each[op] = chain.input(pass, op);
            });
            xor_in(zero, states, lane, each);
        }
    }
    if const { W == 1 } {
        start_streams(zero, states, steps, [passes.seeds[PUBLIC][0], passes.seeds[SECRET][0]]);
    } else if let [step] = *steps
        && step.starts_stream()
    {
        start_in_lockstep(zero, states, step, &passes.seeds[step.source()]);
    }
}

#[inline(always)]
pub fn after_pass<V: Words<LANES>, const LANES: usize, const W: usize>(
    states: &[V; 25],
    passes: &mut Passes<W>,
    pass: usize,
    steps: &[Step],
) {
    // A chain that goes on absorbing has nothing to give.
    if steps.is_empty() && passes.chains.iter().all(|chain| chain.absorbs(pass + 1)) {
        return;
    }
    let rows = Rows::of(states);
    for step in steps {
        let (buffers, at) = (&mut passes.buffers[step.source()], usize::from(step.at));
        let lane = if const { W == 1 } { usize::from(step.lane) } else { 0 };
        // The usual lengths are apart, so that their copies have no branch.
        match step.len.into() {
            STATE_LEN => unrolled!(for op in 0..W {
                rows.read(lane + op, &mut buffers[op][at..at + STATE_LEN]);
            }),
            128 => unrolled!(for op in 0..W {
                rows.read(lane + op, &mut buffers[op][at..at + 128]);
            }),
            len => {
                for op in 0..W {
                    rows.read(lane + op, &mut buffers[op][at..at + len]);
                }
            }
        }
    }
    for lane in 0..chain_count(passes) {
        let chain = &mut passes.chains[lane];
        if chain.ends_after(pass) {
            for op in 0..W {
                rows.read(lane + op, &mut chain.states[op].0);
            }
        } else if let Blocks::Squeeze(blocks) = &mut chain.blocks {
            for op in 0..W {
                if let Some(block) = nth_block(blocks[op], pass) {
                    rows.read(lane + op, block);
                }
            }
        }
    }
}

/// In lockstep there is at most one, and it saves code that the compiler knows this.
#[inline(always)]
fn chain_count<const W: usize>(passes: &Passes<W>) -> usize {
    if const { W == 1 } { passes.chains.len() } else { passes.chains.len().min(1) }
}

/// All ones in one lane.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn only<V: Words<LANES>, const LANES: usize>(zero: V, lane: usize) -> V {
    #[repr(align(64))]
    struct Masks<const LANES: usize>([[[u8; 8]; LANES]; LANES]);
    let masks = const {
        let (mut masks, mut lane) = (Masks([[[0; 8]; LANES]; LANES]), 0);
        while lane < LANES {
            (masks.0[lane][lane], lane) = ([0xff; 8], lane + 1);
        }
        &{ masks }
    };
    zero.load_words(&masks.0[lane % LANES])
}

/// Word `i` of `bytes`, in the lanes of a mask.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn under<V: Words<LANES>, const LANES: usize>(mask: V, bytes: &[u8], i: usize) -> V {
    mask.and_word(u64::from_le_bytes(bytes.as_chunks().0[i]))
}

/// XORs a string into each of `W` lanes from `lane` on. In lockstep, that must be lane 0.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn xor_in<V: Words<LANES>, const LANES: usize, const W: usize, const LEN: usize>(
    zero: V,
    states: &mut [V; 25],
    lane: usize,
    each: [&[u8; LEN]; W],
) {
    if const { W == 1 } {
        let mask = only(zero, lane);
        return unrolled!(for i in 0..25 {
            if i < LEN / 8 {
                states[i] = states[i].xor(under(mask, each[0], i));
            }
        });
    }
    // A block and a state are each some whole squares, and one more word.
    let last = const { LEN / 8 - 1 };
    unrolled!(for index in 0..(LEN / 8 / LANES) {
        let mut square = [zero; LANES];
        unrolled!(for op in 0..LANES {
            if op < W {
                square[op] = zero.load_words(&each[op].as_chunks().0.as_chunks().0[index]);
            }
        });
        V::transpose(&mut square);
        unrolled!(for i in 0..LANES {
            states[LANES * index + i] = states[LANES * index + i].xor(square[i]);
        });
    });
    unrolled!(for op in 0..W {
        states[last] = states[last].xor(under(only(zero, op), each[op], last));
    });
}

/// Sets the lane of each stream that starts to its one padded block.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn start_streams<V: Words<LANES>, const LANES: usize>(
    zero: V,
    states: &mut [V; 25],
    steps: &[Step],
    seeds: [&[u8; 32]; 2],
) {
    // Masks of the lanes that start, by source.
    let (mut public, mut secret) = (zero, zero);
    let (mut after_seeds, mut any_starts) = (zero, false);
    for step in steps {
        if step.starts_stream() {
            let lane = only(zero, step.lane.into());
            any_starts = true;
            after_seeds = after_seeds.xor(lane.and_word(step.after_seed.into()));
            match step.source() {
                PUBLIC => public = public.xor(lane),
                _ => secret = secret.xor(lane),
            }
        }
    }
    if any_starts {
        let starting = public.xor(secret);
        unrolled!(for i in 0..25 {
            let new = match i {
                0..4 => under(public, seeds[PUBLIC], i).xor(under(secret, seeds[SECRET], i)),
                4 => after_seeds,
                _ if 8 * (i + 1) == STREAM_RATES[PUBLIC] => public.and_word(1 << 63),
                _ if 8 * (i + 1) == STREAM_RATES[SECRET] => secret.and_word(1 << 63),
                _ => zero,
            };
            // χ is new ⊕ (¬starting ∧ old).
            states[i] = new.chi(starting, states[i]);
        });
    }
}

/// Sets each operation's lane to the one padded block of the step's stream.
#[inline(always)]
fn start_in_lockstep<V: Words<LANES>, const LANES: usize, const W: usize>(
    zero: V,
    states: &mut [V; 25],
    step: Step,
    seeds: &[&[u8; 32]; W],
) {
    let (all, is_public) = (zero.xor_constant(u64::MAX), step.source() == PUBLIC);
    *states = [zero; 25];
    unrolled!(for op in 0..W {
        unrolled!(for i in 0..4 {
            states[i] = states[i].xor(under(only(zero, op), seeds[op], i));
        });
    });
    states[4] = all.and_word(step.after_seed.into());
    states[STREAM_RATES[PUBLIC] / 8 - 1] = all.and_word(u64::from(is_public) << 63);
    states[STREAM_RATES[SECRET] / 8 - 1] = all.and_word(u64::from(!is_public) << 63);
}

/// States whose squares have been transposed, so that a register has words of one lane. The last word
/// lies outside the squares.
struct Rows<V, const LANES: usize> {
    squares: [V; 24],
    last: [[u8; 8]; LANES],
}

impl<V: Words<LANES>, const LANES: usize> Rows<V, LANES> {
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn of(states: &[V; 25]) -> Self {
        let mut rows = Self { squares: [states[24]; 24], last: states[24].words() };
        unrolled!(for index in 0..(24 / LANES) {
            let mut square = [states[24]; LANES];
            unrolled!(for i in 0..LANES {
                square[i] = states[LANES * index + i];
            });
            V::transpose(&mut square);
            unrolled!(for lane in 0..LANES {
                rows.squares[LANES * index + lane] = square[lane];
            });
        });
        rows
    }

    /// Copies out a lane's first words.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn read(&self, lane: usize, out: &mut [u8]) {
        debug_assert!(out.len().is_multiple_of(8));
        let (lane, (whole, tail)) = (lane % LANES, out.as_chunks_mut().0.as_chunks_mut::<LANES>());
        unrolled!(for index in 0..(24 / LANES) {
            if index < whole.len() {
                whole[index] = self.squares[LANES * index + lane].words();
            }
        });
        match self.squares.get(LANES * whole.len() + lane) {
            Some(row) => unrolled!(for i in 0..LANES {
                if i < tail.len() {
                    tail[i] = row.words()[i];
                }
            }),
            // At most one word is left. LLVM would make hundreds of instructions of a loop here.
            None => {
                if let [word] = tail {
                    *word = self.last[lane];
                }
            }
        }
    }
}
