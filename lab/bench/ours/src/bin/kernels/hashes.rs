//! Keccak-f and SM3's compression, by the number of lanes in use.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::hint::black_box;

use fleetkem::internals::passes::{Chain, Passes};
use fleetkem::internals::{KeccakState, Kernels, MAX_LANES, MAX_SM3_LANES, Zero};
use harness::{Work, bytes};

use crate::Cases;

fn random<const LEN: usize>(seed: usize) -> [u8; LEN] {
    bytes(seed, LEN).try_into().expect("the length asked for")
}

/// One pass among many, as the states stay in their lanes from each to the next.
fn keccak<B: Kernels + 'static>(backend: B, lanes: usize) -> Work {
    const PASSES: usize = 32;
    let mut states = <[[KeccakState; 1]; MAX_LANES]>::ZERO;
    let wide = if lanes > B::WIDTHS.narrow { PASSES } else { 0 };
    Work::repeat(move |_| {
        let mut chains = black_box(&mut states).each_mut().map(|state| Chain::bare(state, PASSES));
        match &mut chains[..lanes] {
            lone @ [_] if B::RUNS_LONE_CHAINS => backend.run_chains(lone),
            [lone] => (0..PASSES).for_each(|_| backend.permute(&mut lone.states[0])),
            several => backend.run_passes(&mut Passes { wide, ..Passes::of_chains(several) }),
        }
    })
    .each_of(PASSES)
}

fn sm3(backend: impl Kernels + 'static, lanes: usize) -> Work {
    let blocks = from_fn(random);
    let step = move |chains: &mut [_; MAX_SM3_LANES]| match lanes {
        1 => backend.sm3_compress(&mut chains[0], black_box(&blocks[0])),
        _ => backend.sm3_compress_many(chains, black_box(&blocks), lanes),
    };
    let mut chains = from_fn(random);
    step(&mut chains);
    Work::repeat(move |_| step(black_box(&mut chains))).answering(&chains[..lanes])
}

impl<B: Kernels + 'static> Cases<'_, B> {
    pub fn add_hashes(&mut self) {
        let backend = self.backend;
        for lanes in BTreeSet::from([1, B::WIDTHS.narrow, B::WIDTHS.wide]) {
            let name = format!("{lanes} at once");
            self.worker.case(self.label("Keccak", &name), move || keccak(backend, lanes));
        }
        for lanes in BTreeSet::from([1, B::SM3_LANES.min(MAX_SM3_LANES)]) {
            let name = format!("{lanes} at once");
            self.worker.case(self.label("SM3", &name), move || sm3(backend, lanes));
        }
    }
}
