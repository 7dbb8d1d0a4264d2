//! `fleetkem bench`.

use std::io::{self, IsTerminal, Write};
use std::iter::zip;
use std::time::{Duration, Instant};

use fleetkem::{Algorithm, Backend, Error, Kem, OsRandom, PrivateKey, RandomError, RandomSource};
use serde_json::{Value, json};

use crate::failure::{Failure, note};
use crate::files::print;
use crate::options::{self, Chosen};

/// Each algorithm runs for a fixed time, so a slow machine takes fewer samples, not longer.
const TIME_EACH: Duration = Duration::from_millis(400);
/// The exchanges of a sample, and so the items of a batch. Only a machine or a build that is too
/// slow for a few such samples takes fewer.
const SAMPLE: usize = 16;

/// The mode and operation of each figure, in the order measured.
const FIGURES: [(&str, &str); 10] = [
    ("cold", "keygen"),
    ("cold", "encaps"),
    ("cold", "decaps"),
    ("prepared", "encaps"),
    ("prepared", "decaps"),
    ("batch", "keygen"),
    ("batch", "encaps"),
    ("batch", "decaps"),
    ("prepared-batch", "encaps"),
    ("prepared-batch", "decaps"),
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
        Err(error) if !error.is_tls_group() && error.candidates().next().is_some() => {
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
            // Each of the four modes has as many.
            total += 4 * exchanges;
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
    let groups = format!("{:24}{:-^40}  {:-^18}  {:-^18}", "", " cold ", " prepared ", " batch ");
    let names =
        ["keygen", "encaps", "decaps", "exchange", "encaps", "decaps", "exchange", "prepared"];
    let names = names.map(|name| format!("{name:>10}")).concat();
    format!(
        "Back end: {backend}. Median microseconds on one thread, without drawing randomness.\n\
         Cold goes from bytes to bytes, key checks and expansion included; prepared reuses a key.\n\
         A batch has {SAMPLE} items: its times are for one exchange, and one prepared encaps + decaps.\n\n\
         {groups}\n{:24}{names}\n",
        "Algorithm"
    )
}

fn table_row(algorithm: Algorithm, times: Times) -> String {
    let [keygen, encaps, decaps, prepared_encaps, prepared_decaps, batch @ ..] = times;
    let cells = [
        keygen,
        encaps,
        decaps,
        keygen + encaps + decaps,
        prepared_encaps,
        prepared_decaps,
        batch[..3].iter().sum(),
        batch[3..].iter().sum(),
    ];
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
    // The first exchange warms the caches and sizes the samples. It counts only if time is up.
    let first = sample(kem, 1)?;
    let exchange_ns: f64 = first[..3].iter().sum();
    let size = ((TIME_EACH.as_nanos() as f64 / (8.0 * exchange_ns)) as usize).clamp(1, SAMPLE);
    let mut samples = Vec::new();
    while started.elapsed() < TIME_EACH {
        samples.push(sample(kem, size)?);
    }
    if samples.is_empty() {
        return Ok((first, 1));
    }
    let medians = std::array::from_fn(|figure| {
        samples.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        samples[samples.len() / 2][figure]
    });
    Ok((medians, samples.len() * size))
}

/// A source that hands out bytes drawn beforehand.
fn drawn(mut bytes: &[u8]) -> impl RandomSource {
    move |out: &mut [u8]| {
        out.copy_from_slice(bytes.split_off(..out.len()).ok_or(RandomError)?);
        Ok(())
    }
}

/// Times `size` exchanges in each mode. Their keys protect nothing, so they are not wiped.
fn sample(kem: Chosen, size: usize) -> Result<Times, Failure> {
    let algorithm = kem.algorithm();
    let [pk, sk] = [algorithm.public_key_len(), algorithm.private_key_len()];
    let [ct, ss] = [algorithm.ciphertext_len(), algorithm.shared_secret_len()];
    // Buffers are filled, so that their pages are mapped before the clock starts.
    let [mut seeds, mut coins, mut pks, mut sks, mut cts, mut sent, mut received] =
        [algorithm.seed_len(), algorithm.coins_len(), pk, sk, ct, ss, ss]
            .map(|len| vec![1; size * len]);
    let key = PrivateKey::generate(kem, &mut OsRandom)?;
    let (sender, receiver) = (key.public_key().try_prepare()?, key.try_prepare()?);

    let mut times = Times::default();
    for (time, figure) in zip(&mut times, FIGURES) {
        let random = if figure.1 == "keygen" { &mut seeds } else { &mut coins };
        OsRandom.fill(random).map_err(Error::from)?;
        let random = &mut drawn(random);

        let started = Instant::now();
        match figure {
            ("cold", "keygen") => zip(pks.chunks_mut(pk), sks.chunks_mut(sk))
                .try_for_each(|(pk, sk)| kem.keygen(random, pk, sk)),
            ("cold", "encaps") => zip(pks.chunks(pk), zip(cts.chunks_mut(ct), sent.chunks_mut(ss)))
                .try_for_each(|(pk, (ct, ss))| kem.encapsulate(random, pk, ct, ss)),
            ("cold", _) => zip(sks.chunks(sk), zip(cts.chunks(ct), received.chunks_mut(ss)))
                .try_for_each(|(sk, (ct, ss))| kem.decapsulate(sk, ct, ss)),
            ("prepared", "encaps") => zip(cts.chunks_mut(ct), sent.chunks_mut(ss))
                .try_for_each(|(ct, ss)| sender.encapsulate_into(random, ct, ss)),
            ("prepared", _) => zip(cts.chunks(ct), received.chunks_mut(ss))
                .try_for_each(|(ct, ss)| receiver.decapsulate_into(ct, ss)),
            batch => match batch {
                ("batch", "keygen") => kem.keygen_many(random, &mut pks, &mut sks),
                ("batch", "encaps") => kem.encapsulate_many(random, &pks, &mut cts, &mut sent),
                ("batch", _) => kem.decapsulate_many(&sks, &cts, &mut received),
                (_, "encaps") => sender.encapsulate_many(random, &mut cts, &mut sent),
                _ => receiver.decapsulate_many(&cts, &mut received),
            }
            .map_err(Error::from),
        }?;
        *time = started.elapsed().as_nanos() as f64 / size as f64;

        // The secrets differ in between, so an operation that did nothing would not pass.
        if figure.1 != "keygen" && (sent == received) != (figure.1 == "decaps") {
            return Err(Failure::about(
                algorithm,
                "the two sides of an exchange got different secrets",
            ));
        }
    }
    Ok(times)
}
