//! Every algorithm on every back end, in every mode.

use fleetkem::internals::on_cpu;
use fleetkem::{Algorithm, Kem};
use harness::{Cold, Worker};
use ours::{Ours, PORTABLE, implementations};

/// Adds the ephemeral mode. A key by name has room for the largest algorithm's, so ML-KEM-768, which
/// has a peer in this mode, goes by its type.
fn ephemeral(worker: &mut Worker, algorithm: Algorithm) {
    fn add(worker: &mut Worker, kem: impl Kem) {
        for (name, cpu) in implementations().filter(|&(name, _)| name != PORTABLE) {
            worker.ephemeral(
                kem.algorithm().name(),
                name,
                Ours(kem).sizes(),
                Ours(on_cpu(kem, cpu)),
            );
        }
    }
    match algorithm {
        Algorithm::MlKem768 => add(worker, fleetkem::MlKem768),
        other => add(worker, other),
    }
}

fn prepared(worker: &mut Worker, kem: impl Kem) {
    let algorithm = kem.algorithm();
    for (name, cpu) in implementations() {
        worker.prepared(
            algorithm.name(),
            name,
            Ours(on_cpu(algorithm, cpu)),
            Ours(on_cpu(kem, cpu)),
        );
    }
}

/// A prepared key returns its ciphertext by value, with room for the largest algorithm's if it was
/// chosen by name. So those listed go by their types, as in a program that cares for speed.
macro_rules! prepared_by_type {
    ($worker:expr, $algorithm:expr, [$($Name:ident),*]) => {
        match $algorithm {
            $(Algorithm::$Name => prepared($worker, fleetkem::$Name),)*
            other => prepared($worker, other),
        }
    };
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    for &algorithm in Algorithm::ALL {
        for (name, cpu) in implementations() {
            if name == "fleetkem" {
                // Left to choose its own back end, at every call.
                worker.cold(algorithm.name(), name, Ours(algorithm));
            } else {
                worker.cold(algorithm.name(), name, Ours(on_cpu(algorithm, cpu)));
            }
            // Without lanes, a batch is a loop.
            if name != PORTABLE {
                worker.batches(algorithm.name(), name, Ours(on_cpu(algorithm, cpu)));
            }
        }
        ephemeral(&mut worker, algorithm);
        prepared_by_type!(
            &mut worker,
            algorithm,
            [
                MlKem512,
                MlKem768,
                MlKem1024,
                AkcnMlwe768_1,
                AkcnMlwe768_2,
                AigisEnc1Shake,
                AigisEnc2Shake,
                AigisEnc3Shake,
                AigisEnc4Shake,
                AigisEnc1Sm3,
                AigisEnc2Sm3,
                AigisEnc3Sm3,
                AigisEnc4Sm3,
                AigisEnc768_2019Shake,
                Hqc1V5_1,
                Hqc3V5_1,
                Hqc5V5_1,
                XWing
            ]
        );
    }
    worker.serve()
}
