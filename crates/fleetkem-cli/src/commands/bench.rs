//! `fleetkem bench`.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use fleetkem::{Algorithm, Backend, Error, Kem, OsRandom, PrivateKey, RandomSource};
use serde_json::{Value, json};

use crate::failure::{Failure, note};
use crate::files::print;
use crate::options::{self, Chosen};

/// Each algorithm runs for a fixed time, so a slow machine takes fewer samples, not longer.
const TIME_EACH: Duration = Duration::from_millis(400);
/// A sample is a batch of exchanges with different keys, long enough to hide the clock's own cost
/// and short enough that most samples escape the scheduler.
const SAMPLE_TIME: Duration = Duration::from_micros(500);
const LARGEST_BATCH: usize = 32;

/// The mode and operation of each figure, in the order measured.
const FIGURES: [(&str, &str); 5] = [
    ("cold", "keygen"),
    ("cold", "encaps"),
    ("cold", "decaps"),
    ("prepared", "encaps"),
    ("prepared", "decaps"),
];

/// Nanoseconds for one operation, for each of `FIGURES`.
type Times = [f64; FIGURES.len()];

/// Time real key exchanges, checking that both sides agree
#[derive(clap::Args)]
pub struct Bench {
    /// Names or their beginnings, such as ml-kem or aigis-enc-2 [default: all]
    #[arg(value_name = "ALG", value_parser = matching)]
    algorithms: Vec<Matches>,
    /// Print a JSON list with one object for each figure
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Matches(Vec<Algorithm>);

fn matching(name: &str) -> Result<Matches, String> {
    match Algorithm::from_name(name.trim()) {
        Ok(algorithm) => Ok(Matches(vec![algorithm])),
        Err(error) if error.candidates().next().is_some() => {
            Ok(Matches(error.candidates().collect()))
        }
        Err(error) => Err(options::name_error(error)),
    }
}

impl Bench {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let is_asked_for = |algorithm: &Algorithm| {
            self.algorithms.is_empty() || self.algorithms.iter().any(|m| m.0.contains(algorithm))
        };
        let algorithms: Vec<_> = Algorithm::ALL.iter().copied().filter(is_asked_for).collect();
        if cfg!(debug_assertions) {
            note("this is a debug build, many times slower than `cargo run --release`");
        }
        if !self.json {
            print(&heading(backend))?;
        }

        let (mut rows, mut total) = (Vec::new(), 0);
        for (index, &algorithm) in algorithms.iter().enumerate() {
            let kem = algorithm.with_backend(backend)?;
            let step = format!("[{}/{}] {algorithm}", index + 1, algorithms.len());
            let (times, exchanges) = with_progress(&step, || measure(kem))?;
            // As many are prepared as are cold.
            total += 2 * exchanges;
            match self.json {
                true => rows.extend(json_rows(kem, times, exchanges)),
                false => print(&table_row(algorithm, times))?,
            }
        }
        print(&match self.json {
            true => format!("{:#}\n", Value::Array(rows)),
            false => format!("\nBoth sides agreed in all {total} timed exchanges.\n"),
        })
    }
}

/// Shows `step` on standard error: on a terminal while `work` runs, elsewhere as a line.
fn with_progress<T>(step: &str, work: impl FnOnce() -> T) -> T {
    let mut stderr = io::stderr();
    let (before, after) = match stderr.is_terminal() {
        true => (format!("{step} ..."), format!("\r{:1$}\r", "", step.len() + 4)),
        false => (format!("{step}\n"), String::new()),
    };
    // The measurement is worth having without its progress.
    let _ = stderr.write_all(before.as_bytes());
    let result = work();
    let _ = stderr.write_all(after.as_bytes());
    result
}

fn heading(backend: Backend) -> String {
    let groups = format!("{:24}{:-^40}  {:-^18}", "", " cold ", " prepared ");
    let names = ["keygen", "encaps", "decaps", "exchange", "encaps", "decaps"];
    let names = names.map(|name| format!("{name:>10}")).concat();
    format!(
        "Back end: {backend}. Median microseconds on one thread, without drawing randomness.\n\
         Cold goes from bytes to bytes, key checks and expansion included; prepared reuses a key.\n\n\
         {groups}\n{:24}{names}\n",
        "Algorithm"
    )
}

fn table_row(algorithm: Algorithm, times: Times) -> String {
    let [keygen, encaps, decaps, prepared_encaps, prepared_decaps] = times;
    let cells =
        [keygen, encaps, decaps, keygen + encaps + decaps, prepared_encaps, prepared_decaps];
    format!("{algorithm:24}{}\n", cells.map(|ns| format!(" {:9.2}", ns / 1000.0)).concat())
}

fn json_rows(kem: Chosen, times: Times, exchanges: usize) -> impl Iterator<Item = Value> {
    FIGURES.into_iter().zip(times).map(move |((mode, operation), ns)| {
        json!({
            "algorithm": kem.algorithm().name(),
            "backend": kem.backend().name(),
            "mode": mode,
            "operation": operation,
            "ns": ns.round() as u64,
            "exchanges": exchanges,
        })
    })
}

/// The median times, and the number of cold exchanges behind them.
fn measure(kem: Chosen) -> Result<(Times, usize), Failure> {
    let started = Instant::now();
    // The first exchange warms the caches and sizes the batches. It counts only if time is up.
    let first = sample(kem, 1)?;
    let exchange_ns: f64 = first[..3].iter().sum();
    let batch = ((SAMPLE_TIME.as_nanos() as f64 / exchange_ns) as usize).clamp(1, LARGEST_BATCH);
    let mut samples = Vec::new();
    while started.elapsed() < TIME_EACH {
        samples.push(sample(kem, batch)?);
    }
    if samples.is_empty() {
        return Ok((first, 1));
    }
    let medians = std::array::from_fn(|figure| {
        samples.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        samples[samples.len() / 2][figure]
    });
    Ok((medians, samples.len() * batch))
}

/// One exchange's randomness and results. Its keys protect nothing, so they are not wiped.
struct Exchange {
    seed: Vec<u8>,
    coins: Vec<u8>,
    public_key: Vec<u8>,
    private_key: Vec<u8>,
    ciphertext: Vec<u8>,
    sent: Vec<u8>,
    received: Vec<u8>,
}

impl Exchange {
    fn new(algorithm: Algorithm) -> Result<Self, Error> {
        // Buffers are filled, so that their pages are mapped before the clock starts. The secrets
        // start unequal, so that an operation that did nothing would not pass for agreement.
        let mut exchange = Self {
            seed: vec![1; algorithm.seed_len()],
            coins: vec![1; algorithm.coins_len()],
            public_key: vec![1; algorithm.public_key_len()],
            private_key: vec![1; algorithm.private_key_len()],
            ciphertext: vec![1; algorithm.ciphertext_len()],
            sent: vec![1; algorithm.shared_secret_len()],
            received: vec![2; algorithm.shared_secret_len()],
        };
        OsRandom.fill(&mut exchange.seed)?;
        OsRandom.fill(&mut exchange.coins)?;
        Ok(exchange)
    }
}

/// Times `size` cold exchanges, each with a key of its own, and then as many with one prepared key.
fn sample(kem: Chosen, size: usize) -> Result<Times, Failure> {
    let algorithm = kem.algorithm();
    let mut batch = (0..size).map(|_| Exchange::new(algorithm)).collect::<Result<Vec<_>, _>>()?;
    let check_agreement = |batch: &[Exchange]| match batch.iter().all(|e| e.sent == e.received) {
        true => Ok(()),
        false => {
            Err(Failure::about(algorithm, "the two sides of an exchange got different secrets"))
        }
    };

    let keygen =
        time(&mut batch, |e| kem.keygen_from_seed(&e.seed, &mut e.public_key, &mut e.private_key))?;
    let encaps = time(&mut batch, |e| {
        kem.encapsulate_for_tests(&e.coins, &e.public_key, &mut e.ciphertext, &mut e.sent)
    })?;
    let decaps =
        time(&mut batch, |e| kem.decapsulate(&e.private_key, &e.ciphertext, &mut e.received))?;
    check_agreement(&batch)?;

    let key = PrivateKey::generate(kem, &mut OsRandom)?;
    let (public_key, private_key) = (key.public_key().prepare(), key.prepare());
    let prepared_encaps = time(&mut batch, |e| {
        let (ciphertext, secret) = public_key.encapsulate_for_tests(&e.coins)?;
        e.ciphertext.copy_from_slice(&ciphertext);
        e.sent.copy_from_slice(secret.as_bytes());
        Ok(())
    })?;
    let prepared_decaps = time(&mut batch, |e| {
        e.received.copy_from_slice(private_key.decapsulate(&e.ciphertext)?.as_bytes());
        Ok(())
    })?;
    check_agreement(&batch)?;
    Ok([keygen, encaps, decaps, prepared_encaps, prepared_decaps])
}

/// The mean nanoseconds of `operation` over the batch.
fn time(
    batch: &mut [Exchange],
    operation: impl FnMut(&mut Exchange) -> Result<(), Error>,
) -> Result<f64, Error> {
    let started = Instant::now();
    batch.iter_mut().try_for_each(operation)?;
    Ok(started.elapsed().as_nanos() as f64 / batch.len() as f64)
}
