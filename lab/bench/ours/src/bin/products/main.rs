//! HQC's ring product: ours on each kernel, and the paper's configuration with each of its trees.
//!
//! Steps alternate between two dense elements and share the sparse operand, as in encryption.

#[cfg(target_arch = "x86_64")]
mod paper;
#[cfg(target_arch = "x86_64")]
mod paper_limb;

use std::hint::black_box;

use fleetkem::Backend;
use fleetkem::internals::code_kernels::CodeKernels;
use fleetkem::internals::hqc::{
    Carryless, Dense, Parameters, Set, Set1, Set3, Set5, SparseMultiplier, Workspace,
    element_words, every_cpu, fold, read_element, workspace_words,
};
use fleetkem::internals::{Cpu, Portable};
use harness::{Work, Worker, bytes};

/// Words that start at a cache line.
fn aligned(len: usize) -> &'static mut [u64] {
    let words = vec![0; len + 7].leak();
    let start = words.as_ptr().align_offset(64);
    &mut words[start..][..len]
}

fn element(parameters: &Parameters, seed: usize) -> &'static [u64] {
    let element = aligned(element_words(parameters.n));
    read_element(parameters.n, element, &bytes(seed, parameters.element_len()));
    element
}

/// The shared operand, which has the weight of r₂.
fn positions(parameters: &Parameters) -> Vec<u16> {
    let mut positions = [0; _];
    parameters.range.sample_fixed(Portable, &bytes(0, 4 * parameters.noise_weight), &mut positions);
    positions[..parameters.noise_weight].to_vec()
}

/// Times `multiply`, which takes an element and shows its reduced product with the shared operand.
fn work(
    parameters: &Parameters,
    mut multiply: impl FnMut(&[u64], &mut dyn FnMut(&[u64])) + 'static,
) -> Work {
    let elements = [1, 2].map(|seed| element(parameters, seed));
    let mut answers = Vec::new();
    for element in elements {
        let words = parameters.n.div_ceil(64);
        multiply(element, &mut |product| {
            answers.extend(product[..words].iter().map(|word| word.to_le_bytes()))
        });
    }
    Work::repeat(move |i| {
        multiply(black_box(elements[i % 2]), &mut |product| _ = black_box(product))
    })
    .answering(answers)
}

fn ours(parameters: &'static Parameters, cpu: Cpu) -> Work {
    fleetkem::__with_backend!(cpu, |backend| {
        let n = parameters.n;
        let room = Workspace::within(aligned(workspace_words(n)), n);
        let mut ring = SparseMultiplier::new(backend, n, room);
        let factor = ring.hold_factor(&positions(parameters));
        work(parameters, move |element, show| {
            show(ring.multiply_add(Dense::Words(element), factor, &[]))
        })
    })
}

/// The library's tree on the fastest CPU, which the FFT has replaced if that has AVX-512.
fn our_tree(parameters: &'static Parameters) -> Work {
    fleetkem::__with_backend!(Cpu::fastest(), |backend| {
        let (n, words) = (parameters.n, parameters.n.div_ceil(64).next_multiple_of(2));
        let (operand, product, scratch) =
            (aligned(element_words(n)), aligned(2 * words), aligned(10 * words));
        backend.set_positions(operand, &positions(parameters));
        let kernel = Carryless::on(Cpu::fastest());
        work(parameters, move |element, show| {
            kernel.multiply((&mut *product, &element[..words], &operand[..words]), scratch);
            backend.vectorized(
                #[inline(always)]
                || _ = fold(product, n),
            );
            show(product);
        })
    })
}

#[cfg(target_arch = "x86_64")]
mod paper_rows {
    use fleetkem::internals::Avx2;
    use fleetkem::internals::hqc::Method;
    use fleetkem_plan::Tree;

    use super::paper::Paper;
    use super::*;

    fn methods(tree: &Tree) -> Vec<Method> {
        let mut methods = vec![Method::Leaf; tree.root().limbs + 1];
        for node in tree.distinct_nodes() {
            methods[node.limbs] = match node.method {
                fleetkem_plan::Method::Karatsuba2 => Method::Karatsuba2,
                fleetkem_plan::Method::Karatsuba3 => Method::Karatsuba3,
                fleetkem_plan::Method::Karatsuba5 => Method::Karatsuba5,
                fleetkem_plan::Method::Toom3 => Method::Toom3,
                _ => Method::Leaf,
            };
        }
        methods
    }

    /// Adds the two trees that the paper's sweep finds, of which `winner` won on its machine, and
    /// the official shape, whose Toom-3 pieces are `padded` limbs long and split by `split`.
    pub fn add(
        worker: &mut Worker,
        algorithm: &str,
        parameters: &'static Parameters,
        winner: usize,
        (padded, split): (usize, Method),
    ) {
        let Some(cpu @ Avx2 { pclmul: Some(proof), .. }) = Avx2::detect() else { return };
        let n = parameters.n;
        let trees = Tree::sweep(n, 1..=10_000).expect("the length is in range");
        let mut official = vec![Method::Karatsuba2; padded];
        official.push(split);
        for (name, methods, padded) in [
            ("fleetkem-paper", methods(&trees[winner].1), None),
            ("fleetkem-paper/other-tree", methods(&trees[1 - winner].1), None),
            ("fleetkem-paper/official-shape", official, Some(padded)),
        ] {
            worker.case([algorithm, name, "cold", "multiply"], move || {
                let paper = Paper { proof, methods: methods.clone() };
                let words = if padded.is_some() { n.div_ceil(64) } else { 4 * n.div_ceil(256) };
                let (operand, product, scratch) =
                    (aligned(element_words(n)), aligned(2 * words), aligned(10 * words));
                cpu.set_positions(operand, &positions(parameters));
                work(parameters, move |element, show| {
                    let job = (&mut *product, &element[..words], &operand[..words]);
                    match padded {
                        Some(padded) => paper.multiply_padded(padded, job, scratch),
                        None => paper.multiply_words(job, scratch),
                    }
                    cpu.vectorized(
                        #[inline(always)]
                        || _ = fold(product, n),
                    );
                    show(product);
                })
            });
        }
    }
}

/// The implementation's name for a CPU with some extensions masked.
fn name(cpu: Cpu) -> Option<&'static str> {
    match Carryless::on(cpu).name() {
        _ if cpu == Cpu::fastest() => Some("fleetkem"),
        _ if cpu == Cpu::Portable(Portable) => Some("fleetkem-portable"),
        "pclmulqdq" => Some("fleetkem/pclmulqdq"),
        "vpclmulqdq" => Some("fleetkem/avx2"),
        _ => None,
    }
}

const LEVELS: [(&str, &Parameters); 3] = [
    ("HQC-1-v5.1", Set1::PARAMETERS),
    ("HQC-3-v5.1", Set3::PARAMETERS),
    ("HQC-5-v5.1", Set5::PARAMETERS),
];

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    for (level, (algorithm, parameters)) in LEVELS.into_iter().enumerate() {
        for (name, cpu) in every_cpu().filter_map(|cpu| Some((name(cpu)?, cpu))) {
            worker.case([algorithm, name, "cold", "multiply"], move || ours(parameters, cpu));
        }
        if Backend::fastest() == Backend::Avx512 {
            worker.case([algorithm, "fleetkem/tree", "cold", "multiply"], || our_tree(parameters));
        }
        #[cfg(target_arch = "x86_64")]
        {
            use fleetkem::internals::hqc::Method::{Karatsuba3, Karatsuba5};
            let official = [(24, Karatsuba3), (48, Karatsuba3), (80, Karatsuba5)];
            paper_rows::add(&mut worker, algorithm, parameters, [0, 1, 0][level], official[level]);
        }
    }
    worker.serve()
}
