//! What `scripts/papers` needs besides the other workers: the core's clock, as the papers count
//! cycles; what the AKCN-MLWE paper measured; and the trees that the HQC paper's search finds.

#[cfg(target_arch = "x86_64")]
mod printed_products;

use std::hint::black_box;

use fleetkem::internals::{Cpu, Kernels, Role, Shake, Suite};
use fleetkem_plan::Tree;
use harness::{Work, Worker};

const RINGS: [(&str, usize); 3] =
    [("HQC-1-v5.1", 17_669), ("HQC-3-v5.1", 35_851), ("HQC-5-v5.1", 57_637)];

/// Each step is 1,000 instructions of one cycle, each of which waits for the one before.
fn clock() -> Work {
    Work::batch(|count| {
        let [mut x, a, b] = black_box([1u64, 2, 3]);
        for _ in 0..count * 500 {
            x = x.wrapping_add(a) ^ b;
        }
        black_box(x);
    })
}

/// What an exchange of round-2 Kyber768 hashes and ML-KEM-768 does not. Its encapsulation hashes the
/// randomness and the ciphertext, and both sides derive the secret from K ‖ H(c). In decapsulation,
/// its H(c) is as long as ML-KEM's J(z ‖ c).
fn kybers_further_hashes(backend: impl Kernels + 'static) -> Work {
    let (ciphertext, mut digest) = ([0; 1088], [0; 32]);
    Work::repeat(move |_| {
        for (role, len) in [(Role::H, 32), (Role::H, 1088), (Role::Prf, 64), (Role::Prf, 64)] {
            Shake::hash(backend, role, &[black_box(&ciphertext[..len])], black_box(&mut digest));
        }
    })
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    worker.case(["CPU", "fleetkem", "clock", "1000 cycles"], clock);
    #[cfg(target_arch = "x86_64")]
    printed_products::add_cases(&mut worker);
    for (implementation, cpu) in ours::implementations() {
        fleetkem::__with_backend!(cpu, |backend| {
            let label = ["Kyber768", implementation, "kernel", "further hashes"];
            worker.case(label, move || kybers_further_hashes(backend));
        });
    }
    for (algorithm, bits) in RINGS {
        let trees = Tree::sweep(bits, 1..=10_000).expect("the length is in range");
        worker.fact([algorithm, "fleetkem-plan", "sweep", "trees"], trees.len());
        for (i, (weights, tree)) in trees.iter().enumerate() {
            let (name, root) = (format!("tree {i}"), tree.root());
            let first = u64::from(*weights.start());
            for (fact, value) in
                [("first weight", first), ("products", root.products), ("XORs", root.xors)]
            {
                worker.fact([algorithm, "fleetkem-plan", &name, fact], value as usize);
            }
        }
    }
    worker.serve()
}
