//! Times the library's leaves and steps, and prints a table for `src/timings.txt`. Run it with
//! `--release` on a quiet CPU that has VPCLMULQDQ.

use std::hint::black_box;
use std::time::Instant;

use fleetkem::internals::hqc::{
    Carryless, KernelWork, Method, MethodTable, MethodTables, Tree, every_cpu, on_words,
};
use fleetkem::internals::limbs::{Job, LaneKernel, PairKernel};

const ROUNDS: usize = 1000;
/// A step is timed with pieces of these lengths, and a line is drawn through the two times.
const PIECES: [usize; 2] = [6, 24];

/// A method, its name, its number of pieces, and how many sub-products are as long as a piece and
/// two limbs longer.
const STEPS: [(Method, &str, usize, [usize; 2]); 4] = [
    (Method::Karatsuba2, "karatsuba-2", 2, [3, 0]),
    (Method::Karatsuba3, "karatsuba-3", 3, [6, 0]),
    (Method::Karatsuba5, "karatsuba-5", 5, [15, 0]),
    (Method::Toom3, "toom-3", 3, [3, 2]),
];

#[repr(align(64))]
struct Memory([u64; 1 << 13]);

/// A product by the library's tree, except perhaps for its first step.
#[derive(Clone, Copy)]
struct Product {
    kernel: Carryless,
    paired: bool,
    limbs: usize,
    first: Option<Method>,
}

impl Product {
    /// Nanoseconds, from one short sample.
    fn sample(self, Memory(memory): &mut Memory) -> f64 {
        let MethodTables { lone, pairs, fours } = self.kernel.tables();
        let mut methods = pairs.filter(|_| self.paired).unwrap_or(lone).0.to_vec();
        methods[self.limbs] = self.first.unwrap_or(methods[self.limbs]);
        let table = MethodTable(&methods);
        let words = self.limbs * if self.paired { 4 } else { 2 };
        let (a, rest) = memory.split_at_mut(words.next_multiple_of(8));
        let (b, rest) = rest.split_at_mut(a.len());
        let (out, scratch) = rest.split_at_mut(2 * a.len());
        let mut run = |count| {
            let start = Instant::now();
            for _ in 0..count {
                let job = black_box((&mut out[..2 * words], &a[..words], &b[..words]));
                match self.paired {
                    true => self.kernel.run(Pair(table, job, scratch)),
                    false => self.kernel.multiply_by(
                        MethodTables { lone: table, pairs, fours },
                        job,
                        scratch,
                    ),
                }
            }
            start.elapsed().as_nanos() as f64 / count as f64
        };
        run(2);
        run(2 + 1000 / self.limbs.pow(2))
    }
}

/// Two products at once, whose limbs alternate.
struct Pair<'a>(MethodTable<'a>, Job<'a, u64>, &'a mut [u64]);

impl KernelWork for Pair<'_> {
    fn on_one_lane<K: LaneKernel>(self, _: K) {
        unreachable!("only a kernel with two lanes is timed in pairs");
    }

    fn on_two_lanes<K: PairKernel>(self, kernel: K) {
        let Self(methods, job, scratch) = self;
        on_words(kernel, &Tree { kernel, methods }, job, scratch);
    }
}

struct LongestLeaf<'a>(&'a mut usize);

impl KernelWork for LongestLeaf<'_> {
    fn on_one_lane<K: LaneKernel>(self, _: K) {
        *self.0 = K::LONGEST_LEAF;
    }

    fn on_two_lanes<K: PairKernel>(self, kernel: K) {
        self.on_one_lane(kernel);
    }
}

/// A time that is a sum of multiples of products' times.
type Sum = Vec<(f64, Product)>;

/// A line of the table. A leaf's has a sum for each length, and a step's one for each of `PIECES`.
struct Line {
    name: String,
    pieces: Option<usize>,
    sums: Vec<Sum>,
}

fn lines(kernel: Carryless, paired: bool) -> Vec<Line> {
    let row = format!("{}{}", kernel.name(), if paired { "-pairs" } else { "" });
    let product = |paired, limbs, first| Product { kernel, paired, limbs, first };
    let mut longest_leaf = 0;
    kernel.run(LongestLeaf(&mut longest_leaf));
    let leaves =
        (1..=longest_leaf).map(|limbs| vec![(1.0, product(paired, limbs, Some(Method::Leaf)))]);
    let mut lines =
        vec![Line { name: format!("{row} leaf"), pieces: None, sums: leaves.collect() }];
    for (method, name, pieces, counts) in STEPS {
        let pairs_up = row == "vpclmulqdq" && method == Method::Toom3;
        // The whole product, less its calls.
        let step = |piece| {
            let mut sum = vec![(1.0, product(paired, pieces * piece, Some(method)))];
            for (count, limbs) in counts.into_iter().zip([piece, piece + 2]) {
                let pairs = if pairs_up { count / 2 } else { 0 };
                sum.push((-(pairs as f64), product(true, limbs, None)));
                sum.push((-((count - 2 * pairs) as f64), product(paired, limbs, None)));
            }
            sum.retain(|&(factor, _)| factor != 0.0);
            sum
        };
        lines.push(Line {
            name: format!("{row} {name}"),
            pieces: Some(pieces),
            sums: PIECES.map(step).into(),
        });
    }
    lines
}

fn main() -> Result<(), &'static str> {
    // Of two builds of a kernel, keep the later, which is the one that this CPU would use.
    let kernels: Vec<_> =
        every_cpu().map(Carryless::on).filter(|kernel| kernel.tables().fours.is_none()).collect();
    let kernels: Vec<_> =
        kernels.chunk_by(|a, b| a.name() == b.name()).filter_map(<[_]>::last).collect();
    let &[portable, narrow, wide] = &kernels[..] else {
        return Err("this CPU cannot run every kernel");
    };
    let rows = [(portable, false), (narrow, false), (wide, false), (wide, true)];
    let lines: Vec<_> =
        rows.into_iter().flat_map(|(&kernel, paired)| lines(kernel, paired)).collect();

    // Each product's least time, from samples spread over the whole run.
    let terms: Vec<_> = lines.iter().flat_map(|line| line.sums.iter().flatten()).collect();
    let (mut least, mut memory) = (vec![f64::MAX; terms.len()], Memory([1; _]));
    for _ in 0..ROUNDS {
        for (least, (_, product)) in least.iter_mut().zip(&terms) {
            *least = least.min(product.sample(&mut memory));
        }
    }

    println!("# Nanoseconds, from `cargo run --release -p fleetkem-plan --example measure`.");
    let mut least = least.into_iter();
    for Line { name, pieces, sums } in lines {
        let mut time =
            |sum: &Sum| sum.iter().zip(&mut least).map(|((factor, _), time)| factor * time).sum();
        let mut times: Vec<f64> = sums.iter().map(&mut time).collect();
        if let Some([short, long]) =
            pieces.map(|pieces| PIECES.map(|piece| (pieces * piece) as f64))
        {
            let per_limb = ((times[1] - times[0]) / (long - short)).max(0.0);
            times = vec![times[0] - per_limb * short, per_limb];
        }
        println!("{name}{}", times.iter().map(|time| format!(" {time:.2}")).collect::<String>());
    }
    Ok(())
}
