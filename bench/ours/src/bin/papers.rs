//! What `scripts/papers` needs besides the other workers: the core's clock, as the papers count
//! cycles, and the trees that the HQC paper's search finds.

use std::hint::black_box;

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

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    worker.case(["CPU", "fleetkem", "clock", "1000 cycles"], clock);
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
