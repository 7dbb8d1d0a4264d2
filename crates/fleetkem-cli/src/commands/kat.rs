//! `fleetkem kat`.

use std::fmt::Write;

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use base16ct::HexDisplay;
use fleetkem::{Algorithm, Backend, Kem, PrivateKey};

use crate::failure::Failure;
use crate::files::print;
use crate::options;

const CASES: usize = 100;
const SEED_LEN: usize = 48;

/// Print NIST's known-answer (.rsp) file of 100 cases, drawn as the scheme's reference code draws
#[derive(clap::Args)]
pub struct Kat {
    /// The algorithm, as `fleetkem list` names it
    #[arg(short, long, value_name = "ALG", value_parser = options::algorithm)]
    algorithm: Algorithm,
}

impl Kat {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let Self { algorithm } = self;
        let Reference { title, seed_tail, coins_tail } = Reference::of(algorithm);
        let mut file = format!("# {title}\n\n");
        let mut seeds = Drbg::new(&Vec::from_iter(0..SEED_LEN as u8));
        for count in 0..CASES {
            let seed = seeds.draw(SEED_LEN);
            let mut drbg = Drbg::new(&seed);
            let key_seed = drbg.draw_split(algorithm.seed_len(), seed_tail);
            let coins = drbg.draw_split(algorithm.coins_len(), coins_tail);
            let key = PrivateKey::from_seed(algorithm.with_backend(backend)?, &key_seed)?;
            let (ct, ss) = key.public_key().encapsulate(&mut crate::options::given(&coins))?;
            if key.decapsulate(&ct)? != ss {
                return Err(Failure::new(format_args!("case {count}: the two secrets differ")));
            }
            let strings = [&seed, key.public_key().as_bytes(), key.as_bytes(), &ct, ss.as_bytes()];
            let [seed, pk, sk, ct, ss] = strings.map(HexDisplay);
            writeln!(file, "count = {count}\nseed = {seed:X}\npk = {pk:X}\nsk = {sk:X}")
                .and_then(|()| writeln!(file, "ct = {ct:X}\nss = {ss:X}\n"))
                .expect("a string takes anything");
        }
        print(&file)
    }
}

/// The habits of a scheme's reference code, which `fleetkem_nist.h` also follows.
struct Reference {
    title: &'static str,
    /// How many bytes of the seed, and of the coins, it takes in a second draw.
    seed_tail: usize,
    coins_tail: usize,
}

impl Reference {
    fn of(algorithm: Algorithm) -> Self {
        let name = algorithm.name();
        let (title, seed_tail, coins_tail) = match algorithm.family() {
            // m, then the salt.
            "HQC" => (name.trim_end_matches("-v5.1"), 0, 16),
            // d, then z.
            "AKCN-MLWE" => (name, 32, 0),
            _ if algorithm == Algorithm::AigisEnc768_2019Shake => (name, 32, 0),
            _ => (name, 0, 0),
        };
        Self { title, seed_tail, coins_tail }
    }
}

/// The generator of NIST's `rng.c`: SP 800-90A's CTR_DRBG with AES-256 and no derivation function.
struct Drbg {
    cipher: Aes256,
    counter: u128,
}

impl Drbg {
    fn new(seed: &[u8]) -> Self {
        let mut drbg = Self { cipher: Aes256::new(&Default::default()), counter: 0 };
        drbg.update(seed);
        drbg
    }

    fn key_stream(&mut self, len: usize) -> Vec<u8> {
        let mut stream = vec![0; len];
        for piece in stream.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            self.cipher.encrypt_block(&mut block);
            piece.copy_from_slice(&block[..piece.len()]);
        }
        stream
    }

    fn update(&mut self, data: &[u8]) {
        let mut state = self.key_stream(SEED_LEN);
        state.iter_mut().zip(data).for_each(|(byte, datum)| *byte ^= datum);
        let (key, counter) = state.split_last_chunk().expect("the state ends in the counter");
        self.cipher = Aes256::new_from_slice(key).expect("the rest is a key");
        self.counter = u128::from_be_bytes(*counter);
    }

    fn draw(&mut self, len: usize) -> Vec<u8> {
        let bytes = self.key_stream(len);
        self.update(&[]);
        bytes
    }

    /// `len` bytes, the last `tail` of them by a draw of their own.
    fn draw_split(&mut self, len: usize, tail: usize) -> Vec<u8> {
        [len - tail, tail]
            .into_iter()
            .filter(|&len| len != 0)
            .flat_map(|len| self.draw(len))
            .collect()
    }
}
