//! Welch's t-test on running times, after dudect (Reparaz, Balasch and Verbauwhede, 2017).
//!
//! It measures the real CPU, so it could see what the other checks assume away: an instruction whose
//! time depends on its data. It needs a quiet machine, and finding nothing proves little.

use std::arch::x86_64::{_mm_lfence, _rdtsc};
use std::hint::black_box;
use std::time::{Duration, Instant};

use fleetkem::internals::given;
use fleetkem::{Algorithm, Kem, PrivateKey};

use crate::operations::Secrets;
use crate::{Verdict, controls, verdict};

/// dudect's threshold for a definite leak.
const THRESHOLD: f64 = 10.0;
const TIME_PER_TEST: Duration = Duration::from_secs(2);
/// Inputs made at a time.
const BATCH: usize = 64;

fn ticks() -> u64 {
    // SAFETY: every x86-64 CPU has both instructions.
    unsafe {
        _mm_lfence();
        let ticks = _rdtsc();
        _mm_lfence();
        ticks
    }
}

fn welch(classes: [&[u64]; 2]) -> f64 {
    let [(mean_a, error_a), (mean_b, error_b)] = classes.map(|times| {
        let n = times.len() as f64;
        let mean = times.iter().sum::<u64>() as f64 / n;
        let squares: f64 = times.iter().map(|&time| (time as f64 - mean).powi(2)).sum();
        (mean, squares / (n - 1.0) / n)
    });
    ((mean_a - mean_b) / (error_a + error_b).sqrt()).abs()
}

/// The largest |t| over several cut-offs for slow outliers, and the number of measurements.
/// `input` makes a numbered input of either class.
fn measure(input: impl Fn(bool, u64) -> Vec<u8>, mut operation: impl FnMut(&[u8])) -> (f64, usize) {
    let (started, mut times, mut number) = (Instant::now(), [Vec::new(), Vec::new()], 0);
    // Both classes pass through one buffer, so that they do not differ in address or in cache.
    let mut buffer = input(false, 0);
    while started.elapsed() < TIME_PER_TEST {
        let classes = Secrets::Random(number).bytes("classes", BATCH);
        let inputs = classes.iter().map(|byte| {
            number += 1;
            let both = [false, true].map(|class| input(class, number));
            both[usize::from(byte & 1)].clone()
        });
        let inputs = inputs.collect::<Vec<_>>().concat();
        let mut batch = [0; BATCH];
        for (time, input) in batch.iter_mut().zip(inputs.chunks(buffer.len())) {
            buffer.copy_from_slice(input);
            let start = ticks();
            operation(black_box(&buffer));
            *time = ticks() - start;
        }
        batch.iter().zip(classes).for_each(|(&time, byte)| times[usize::from(byte & 1)].push(time));
    }
    let mut all = times.concat();
    all.sort_unstable();
    times.iter_mut().for_each(|class| class.sort_unstable());
    let t_below = |percentile: usize| {
        let limit = all[(all.len() - 1) * percentile / 100];
        welch(times.each_ref().map(|class| &class[..class.partition_point(|&time| time <= limit)]))
    };
    ([25, 50, 75, 90, 99, 100].map(t_below).into_iter().fold(0.0, f64::max), all.len())
}

pub fn check(beginning: &str) -> Verdict {
    let random = |number, len| Secrets::Random(number).bytes("input", len);
    let (mut faults, mut largest) = (Vec::new(), 0.0f64);
    let chosen = Algorithm::ALL.iter().filter(|algorithm| algorithm.name().starts_with(beginning));
    for &kem in chosen {
        let key = PrivateKey::from_seed(kem, &random(0, kem.seed_len())).unwrap();
        let (pk, sk, sender) =
            (key.public_key().as_bytes(), key.as_bytes(), key.public_key().prepare());
        let coins = |number| random(number, kem.coins_len());
        let honest = |number| sender.encapsulate(&mut given(&coins(number))).unwrap().0.to_vec();
        let flipped = |class, number| {
            let mut ct = honest(number);
            ct[0] ^= u8::from(class);
            ct
        };
        let (fixed, mut ct) = (honest(0), honest(0));
        // A hybrid would refuse a random point, so it gets another valid ciphertext.
        let other = |n| if kem.is_hybrid() { honest(n) } else { random(n, fixed.len()) };
        let junk = |class, number| if class { other(number) } else { fixed.clone() };
        let decapsulate = |ct: &[u8]| kem.decapsulate(sk, ct, black_box(&mut [0; 32])).unwrap();
        let encapsulate = |coins: &[u8]| {
            kem.encapsulate(&mut given(coins), pk, &mut ct, black_box(&mut [0; 32])).unwrap();
        };
        for (name, (t, count)) in [
            ("valid against flipped ciphertexts", measure(flipped, decapsulate)),
            ("one valid against random ciphertexts", measure(junk, decapsulate)),
            ("fixed against random coins", measure(|c, n| coins(n * u64::from(c)), encapsulate)),
        ] {
            println!("{kem:26} {name:38} |t| = {t:5.2} over {count}");
            faults.extend((t > THRESHOLD).then(|| format!("{kem}, {name}: |t| = {t:.2}")));
            largest = largest.max(t);
        }
    }
    if largest == 0.0 {
        return Err(format!("no algorithm's name begins with {beginning}"));
    }

    let secret = random(0, 32);
    let guess = |class, number| random(number * u64::from(class), 32);
    let (control, _) = measure(guess, |guess| {
        black_box(controls::early_exit_equal(guess, &secret));
    });
    if control <= THRESHOLD {
        faults.push("the control, a comparison that stops early, was not caught".into());
    }
    verdict(
        faults,
        format!("statistics: largest |t| = {largest:.2}; the control's is {control:.0}"),
    )
}
