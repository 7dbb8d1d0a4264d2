//! The worker's side of the benchmark. A worker registers its cases with a [`Worker`] and serves
//! the driver, which interleaves short samples from all the workers.
//!
//! The protocol is lines of tab-separated fields. The worker first lists what it has, as
//! `case LABEL` or `fact LABEL VALUE`, and an empty line. It then answers requests, which number
//! the cases from 0:
//!
//! | Request | Reply |
//! |---|---|
//! | `answer CASE` | a digest of the case's outputs, or `-` if there is nothing to compare |
//! | `time CASE COUNT` | nanoseconds for `COUNT` operations |

mod kem;
mod modes;

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead};
use std::time::Instant;

pub use kem::{Cold, Prepared, SHARED_SECRET_LEN, Sizes};
pub use modes::{BatchCall, Batches, Ephemeral};

/// Algorithm, implementation, mode and operation. An implementation's name is a package's, or that
/// with `/variant` after it for a build or setting other than its main one.
pub type Label<'a> = [&'a str; 4];

/// The name and the length of each message in the jobs of HPKE.
pub const MESSAGE_SIZES: [(&str, usize); 2] = [("100 bytes", 100), ("16 MiB", 16 << 20)];

/// A case that is ready to be timed.
pub struct Work {
    answer: Option<u64>,
    run: Box<dyn FnMut(usize)>,
    /// The operations in each step, which share its time.
    operations: usize,
}

impl Work {
    /// Times `step`, which is given the number of calls before it, to rotate its inputs by.
    pub fn repeat(mut step: impl FnMut(usize) + 'static) -> Self {
        let mut done = 0;
        Self::batch(move |count| {
            (done..done + count).for_each(&mut step);
            done += count;
        })
    }

    /// Times `run`, which does as many operations as it is told to.
    pub fn batch(run: impl FnMut(usize) + 'static) -> Self {
        Self { answer: None, run: Box::new(run), operations: 1 }
    }

    /// Says that each step does so many operations.
    pub fn each_of(self, operations: usize) -> Self {
        Self { operations, ..self }
    }

    /// Gives the case's outputs. The driver times nothing unless they are the same in every case of
    /// this algorithm, mode and operation.
    pub fn answering(self, outputs: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = DefaultHasher::new();
        outputs.into_iter().for_each(|output| hasher.write(output.as_ref()));
        Self { answer: Some(hasher.finish()), ..self }
    }

    fn time(&mut self, count: usize) -> u128 {
        let steps = count.div_ceil(self.operations);
        // Other workers have had the caches and the branch predictor since the last sample.
        (self.run)(steps.div_ceil(4));
        let start = Instant::now();
        (self.run)(steps);
        start.elapsed().as_nanos() * count as u128 / (steps * self.operations) as u128
    }
}

struct Case {
    set_up: Box<dyn Fn() -> Work>,
    work: Option<Work>,
}

/// The cases of one process.
#[derive(Default)]
pub struct Worker {
    listing: Vec<String>,
    cases: Vec<Case>,
}

impl Worker {
    /// Adds a timed case. `set_up` runs only if the driver selects it.
    pub fn case(&mut self, label: Label, set_up: impl Fn() -> Work + 'static) {
        self.listing.push(format!("case\t{}", label.join("\t")));
        self.cases.push(Case { set_up: Box::new(set_up), work: None });
    }

    /// Adds a figure that is not a time, such as a size.
    pub fn fact(&mut self, label: Label, value: usize) {
        self.listing.push(format!("fact\t{}\t{value}", label.join("\t")));
    }

    /// Answers the driver until it closes standard input.
    pub fn serve(mut self) -> io::Result<()> {
        self.listing.iter().for_each(|line| println!("{line}"));
        println!();
        for request in io::stdin().lock().lines() {
            let request = request?;
            let reply = self.reply(&request);
            println!(
                "{}",
                reply.ok_or_else(|| io::Error::other(format!("bad request: {request}")))?
            );
        }
        Ok(())
    }

    fn reply(&mut self, request: &str) -> Option<String> {
        let mut words = request.split_whitespace();
        let verb = words.next()?;
        let mut number = || words.next()?.parse::<usize>().ok();
        let case = self.cases.get_mut(number()?)?;
        let work = case.work.get_or_insert_with(&case.set_up);
        match verb {
            "answer" => Some(work.answer.map_or("-".into(), |digest| format!("{digest:016x}"))),
            "time" => Some(work.time(number()?).to_string()),
            _ => None,
        }
    }
}

/// Bytes that look random and are the same in every worker: SplitMix64 from `seed`.
pub fn bytes(seed: usize, len: usize) -> Vec<u8> {
    let word = |index: u64| {
        let x = (((seed as u64) << 32) + index).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ (x >> 31)
    };
    (1..).flat_map(|index| word(index).to_le_bytes()).take(len).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A toy whose secret is its ciphertext, with at most one kind of output spoilt.
    #[derive(Clone, Copy, PartialEq)]
    enum Toy {
        Right,
        OtherPrivateKey,
        OtherRejection,
    }

    impl Cold for Toy {
        fn sizes(&self) -> Sizes {
            Sizes::lattice(64, 64, 64)
        }

        fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
            pk.copy_from_slice(seed);
            sk.fill(u8::from(*self == Self::OtherPrivateKey));
        }

        fn encaps(&self, _: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
            ct.copy_from_slice(&coins.repeat(2));
            ss.copy_from_slice(coins);
        }

        fn decaps(&self, _: &[u8], ct: &[u8], ss: &mut [u8]) {
            match ct.split_at(32) {
                (left, right) if left == right => ss.copy_from_slice(left),
                _ => ss.fill(u8::from(*self == Self::OtherRejection)),
            }
        }
    }

    #[test]
    fn an_answer_changes_with_any_output() {
        let answers = |toy| {
            let mut worker = Worker::default();
            worker.cold("toy", "toy", toy);
            [0, 1, 2].map(|case| worker.reply(&format!("answer {case}")).unwrap())
        };
        let right = answers(Toy::Right);
        let same = |toy| answers(toy).iter().zip(&right).map(|(a, b)| a == b).collect::<Vec<_>>();
        assert_eq!(same(Toy::Right), [true, true, true]);
        assert_eq!(same(Toy::OtherPrivateKey), [false, true, true]);
        assert_eq!(same(Toy::OtherRejection), [true, true, false]);
    }
}
