//! Keccak-f and SM3's compression, by the number of lanes in use.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::hint::black_box;

use fleetkem::internals::{KeccakLanes, KeccakState, Kernels, MAX_SM3_LANES, Zero};
use harness::{Work, bytes};

use crate::Cases;

fn random<const LEN: usize>(seed: usize) -> [u8; LEN] {
    bytes(seed, LEN).try_into().expect("the length asked for")
}

fn keccak<B: Kernels + 'static>(backend: B, lanes: usize) -> Work {
    let (mut alone, mut together) = (KeccakState::ZERO, B::Lanes::ZERO);
    Work::repeat(move |_| match lanes {
        1 => backend.permute(black_box(&mut alone)),
        _ => black_box(&mut together).permute(backend, lanes),
    })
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
        for lanes in BTreeSet::from([1, B::Lanes::WIDTHS.narrow, B::Lanes::WIDTHS.wide]) {
            let name = format!("{lanes} at once");
            self.worker.case(self.label("Keccak", &name), move || keccak(backend, lanes));
        }
        for lanes in BTreeSet::from([1, B::SM3_LANES.min(8), B::SM3_LANES]) {
            let name = format!("{lanes} at once");
            self.worker.case(self.label("SM3", &name), move || sm3(backend, lanes));
        }
    }
}
