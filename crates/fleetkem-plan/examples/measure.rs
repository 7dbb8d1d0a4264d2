//! Times the library's leaves and steps, and prints a table for `src/timings.txt`. Run it with
//! `--release` on a quiet CPU that has VPCLMULQDQ.

use std::hint::black_box;
use std::time::Instant;

use fleetkem::internals::hqc::{Kernel, Method, Plan, every_cpu};

const ROUNDS: usize = 400;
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
    kernel: Kernel,
    paired: bool,
    limbs: usize,
    first: Option<Method>,
}

impl Product {
    /// Nanoseconds, from one short sample.
    fn sample(self, Memory(memory): &mut Memory) -> f64 {
        let mut methods = if self.paired { Kernel::PAIRS } else { self.kernel.plan() }.0.to_vec();
        methods[self.limbs] = self.first.unwrap_or(methods[self.limbs]);
        let words = self.limbs * if self.paired { 4 } else { 2 };
        let (a, rest) = memory.split_at_mut(words.next_multiple_of(8));
        let (b, rest) = rest.split_at_mut(a.len());
        let (out, scratch) = rest.split_at_mut(2 * a.len());
        let mut run = |count| {
            let start = Instant::now();
            for _ in 0..count {
                let job = black_box((&mut out[..2 * words], &a[..words], &b[..words]));
                match self.paired {
                    #[cfg(target_arch = "x86_64")]
                    true => self.kernel.multiply_pairs_by(Plan(&methods), job, scratch),
                    _ => self.kernel.multiply_by(Plan(&methods), Kernel::PAIRS, job, scratch),
                }
            }
            start.elapsed().as_nanos() as f64 / count as f64
        };
        run(3);
        run(3 + 600 / self.limbs)
    }
}

/// The least time of each product, from interleaved samples.
fn least_times(products: &[Product]) -> Vec<f64> {
    let (mut least, mut memory) = (vec![f64::MAX; products.len()], Memory([1; _]));
    for _ in 0..ROUNDS {
        for (least, product) in least.iter_mut().zip(products) {
            *least = least.min(product.sample(&mut memory));
        }
    }
    least
}

fn print_row(kernel: Kernel, paired: bool) {
    let name = format!("{}{}", kernel.name(), if paired { "-pairs" } else { "" });
    let product = |paired, limbs, first| Product { kernel, paired, limbs, first };
    let leaves =
        (1..=kernel.longest_leaf()).map(|limbs| product(paired, limbs, Some(Method::Leaf)));
    let times: String =
        least_times(&Vec::from_iter(leaves)).iter().map(|time| format!(" {time:.1}")).collect();
    println!("{name} leaf{times}");

    for (method, method_name, pieces, counts) in STEPS {
        let pairs_up = name == "vpclmulqdq" && method == Method::Toom3;
        let [short, long] = PIECES.map(|piece| {
            // The whole product counts once, and each sub-product's calls are taken off it.
            let mut terms = vec![(1.0, product(paired, pieces * piece, Some(method)))];
            for (count, limbs) in counts.into_iter().zip([piece, piece + 2]) {
                let pairs = if pairs_up { count / 2 } else { 0 };
                terms.push((-(pairs as f64), product(paired || pairs_up, limbs, None)));
                terms.push((-((count - 2 * pairs) as f64), product(paired, limbs, None)));
            }
            let (factors, products): (Vec<f64>, Vec<_>) = terms.into_iter().unzip();
            factors
                .iter()
                .zip(least_times(&products))
                .map(|(factor, time)| factor * time)
                .sum::<f64>()
        });
        let per_limb = ((long - short) / (pieces * (PIECES[1] - PIECES[0])) as f64).max(0.0);
        let fixed = (short - per_limb * (pieces * PIECES[0]) as f64).max(0.0);
        println!("{name} {method_name} {fixed:.1} {per_limb:.2}");
    }
}

fn main() -> Result<(), &'static str> {
    let mut kernels: Vec<_> = every_cpu().map(Kernel::on).collect();
    // Of two builds of a kernel, keep the later, which is the one that this CPU would use.
    kernels.reverse();
    kernels.dedup_by_key(|kernel| kernel.name());
    kernels.reverse();
    let [.., widest] =
        <[Kernel; 3]>::try_from(&kernels[..]).map_err(|_| "this CPU cannot run every kernel")?;
    println!("# Nanoseconds, from `cargo run --release -p fleetkem-plan --example measure`.");
    kernels.iter().for_each(|&kernel| print_row(kernel, false));
    print_row(widest, true);
    Ok(())
}
