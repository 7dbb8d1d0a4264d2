//! Keccak-f and SM3's compression, by the number of lanes in use.

use std::array::from_fn;
use std::hint::black_box;

use fleetkem::internals::{KECCAK_LANES, KeccakState, Kernels, MAX_SM3_LANES};
use harness::{Work, bytes};

use crate::Cases;

fn random<const LEN: usize>(seed: usize) -> [u8; LEN] {
    bytes(seed, LEN).try_into().expect("the length asked for")
}

fn keccak(backend: impl Kernels + 'static, lanes: usize) -> Work {
    let step = move |states: &mut [KeccakState; KECCAK_LANES]| match lanes {
        1 => backend.permute(&mut states[0]),
        _ => {
            let mut used = states[..lanes].iter_mut();
            backend.permute_many(from_fn(|_| used.next()));
        }
    };
    let mut states = from_fn(|lane| KeccakState(random(lane)));
    step(&mut states);
    let answer = states.each_ref().map(|state| state.0);
    Work::repeat(move |_| step(black_box(&mut states))).answering(answer)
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
        for lanes in 1..=KECCAK_LANES {
            let name = format!("{lanes} at once");
            self.worker.case(self.label("Keccak", &name), move || keccak(backend, lanes));
        }
        for lanes in 1..=MAX_SM3_LANES {
            let name = format!("{lanes} at once");
            self.worker.case(self.label("SM3", &name), move || sm3(backend, lanes));
        }
    }
}
