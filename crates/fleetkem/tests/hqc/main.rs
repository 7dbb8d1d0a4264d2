//! HQC on every kernel: the official answers, rejection, and the parts that honest cases barely reach.

mod known_answers;
mod model;
mod parts;
mod products;
mod rejection;
mod spectra;

use common::Way;
use fleetkem::Algorithm;
use fleetkem::internals::hqc::{Parameters, Set, Set1, Set3, Set5, every_cpu};
use fleetkem::internals::{Cpu, on_cpu};
use serde_json::Value;

struct Level {
    number: u8,
    algorithm: Algorithm,
    parameters: &'static Parameters,
}

static LEVELS: [Level; 3] = [
    Level { number: 1, algorithm: Algorithm::Hqc1V5_1, parameters: Set1::PARAMETERS },
    Level { number: 3, algorithm: Algorithm::Hqc3V5_1, parameters: Set3::PARAMETERS },
    Level { number: 5, algorithm: Algorithm::Hqc5V5_1, parameters: Set5::PARAMETERS },
];

impl Level {
    /// The algorithm on each back end and multiplier kernel, the fastest last.
    fn ways(&self) -> impl Iterator<Item = Way> {
        every_cpu().map(|cpu| on_cpu(self.algorithm, cpu))
    }

    fn vectors(&self) -> Value {
        common::vector_file(&format!("hqc/hqc-{}.json", self.number))
    }
}

/// Whether this is an emulator, which is slow and is there only for the fastest back end.
fn is_emulated() -> bool {
    std::env::var_os("FLEETKEM_ONLY_FASTEST").is_some()
}

/// These CPUs, or on an emulator the fastest alone.
fn chosen(cpus: impl Iterator<Item = Cpu>) -> impl Iterator<Item = Cpu> {
    cpus.filter(|&cpu| !is_emulated() || cpu == Cpu::fastest())
}

/// How often to repeat a case with new random values: less often on an emulator.
fn repeats(usual: usize) -> usize {
    if is_emulated() { usual.div_ceil(20) } else { usual }
}
