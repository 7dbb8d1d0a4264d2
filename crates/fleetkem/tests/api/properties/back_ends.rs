//! Every set of kernels gives the portable back end's bytes and errors, for any input.

use fleetkem::internals::given;
use fleetkem::internals::{Cpu, hqc, on_cpu};
use fleetkem::ring::Ring;
use fleetkem::{Algorithm, Backend, Error, Kem, PrivateKey, PublicKey, Schedule, gf2x};

const RINGS: [Ring; 4] = [Ring::Q3329N256, Ring::Q7681N256, Ring::Q12289N512, Ring::Q12289N1024];

/// What the first byte of an input chooses from: the algorithms, the rings, and GF(2)[x].
pub const CHOICES: usize = Algorithm::ALL.len() + RINGS.len() + 1;

/// An input, followed by zeros without end.
struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = self.0.split_off(..len.min(self.0.len())).unwrap().to_vec();
        bytes.resize(len, 0);
        bytes
    }

    fn below(&mut self, bound: usize) -> usize {
        self.bytes(2).iter().fold(0, |number, &byte| number << 8 | usize::from(byte)) % bound
    }

    /// `len` bytes that repeat a pattern, so that a short input can make every value extreme.
    fn pattern(&mut self, len: usize) -> Vec<u8> {
        let period = 1 + self.below(64);
        self.bytes(period).into_iter().cycle().take(len).collect()
    }

    /// Leaves `string` alone, or overwrites one byte or a stretch of it.
    fn damage(&mut self, string: &mut [u8]) {
        let start = self.below(string.len());
        let len = [0, 0, 1, self.below(string.len() - start + 1)][self.below(4)];
        if len > 0 {
            string[start..][..len].copy_from_slice(&self.pattern(len));
        }
    }
}

pub fn agree(input: &[u8]) {
    let mut input = Input(input);
    let choice = usize::from(input.bytes(1)[0]) % CHOICES;
    if let Some(&algorithm) = Algorithm::ALL.get(choice) {
        exchanges_agree(algorithm, input.0);
    } else if let Some(&ring) = RINGS.get(choice - Algorithm::ALL.len()) {
        ring_products_agree(ring, input);
    } else {
        binary_products_agree(input);
    }
}

/// Every result of an exchange in which each string may be damaged on its way.
fn exchange(kem: impl Kem, mut input: Input) -> Vec<Result<Vec<u8>, Error>> {
    let algorithm = kem.algorithm();
    let (seed, coins) = (input.bytes(algorithm.seed_len()), input.bytes(algorithm.coins_len()));
    let key = PrivateKey::from_seed(kem, &seed).unwrap();
    let (mut pk, mut sk) = (key.public_key().as_bytes().to_vec(), key.as_bytes().to_vec());
    let (mut ct, mut ss) = (vec![0; algorithm.ciphertext_len()], [0; 32]);
    let mut results = vec![Ok(pk.clone()), Ok(sk.clone())];

    input.damage(&mut pk);
    let sent = kem
        .encapsulate(&mut given(&coins), &pk, &mut ct, &mut ss)
        .map(|()| [&ct, &ss[..]].concat());
    let prepared = PublicKey::from_bytes(kem, &pk)
        .and_then(|key| key.prepare().encapsulate(&mut given(&coins)));
    assert!(prepared.map(|(ct, ss)| [&ct, ss.as_bytes()].concat()) == sent, "{kem:?}");

    input.damage(&mut ct);
    input.damage(&mut sk);
    let received = kem.decapsulate(&sk, &ct, &mut ss).map(|()| ss.to_vec());
    let prepared = PrivateKey::from_bytes(kem, &sk).and_then(|key| key.prepare().decapsulate(&ct));
    assert!(prepared.map(|ss| ss.as_bytes().to_vec()) == received, "{kem:?}");
    // A bad key's secret is useless and may differ between kernels, but nothing may overflow.
    if matches!(received, Err(Error::InvalidPrivateKey(_))) {
        kem.decapsulate_prechecked(&sk, &ct, &mut ss).unwrap();
    }
    results.extend([sent, received]);
    results
}

fn exchanges_agree(algorithm: Algorithm, input: &[u8]) {
    let ways: Vec<_> = if algorithm.family() == "HQC" {
        hqc::every_cpu().map(|cpu| on_cpu(algorithm, cpu)).collect()
    } else {
        let ways = Cpu::all().map(|cpu| on_cpu(algorithm, cpu));
        ways.flat_map(|way| [way, way.with_schedule(Schedule::Streamed)]).collect()
    };
    assert_eq!(ways[0].backend(), Backend::Portable);
    let portable = exchange(ways[0], Input(input));
    for &way in &ways[1..] {
        assert!(exchange(way, Input(input)) == portable, "{way:?}");
    }
}

fn ring_products_agree(ring: Ring, mut input: Input) {
    let [a, b] = [(); 2].map(|()| {
        let mut bytes = input.pattern(2 * ring.n());
        input.damage(&mut bytes);
        bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect::<Vec<_>>()
    });
    let [portable, fastest] = [Backend::Portable, Backend::fastest()].map(|backend| {
        let mut product = vec![0; ring.n()];
        ring.multiply_on(backend, &a, &b, &mut product).unwrap();
        product
    });
    assert!(portable == fastest, "{ring:?}");
}

fn binary_products_agree(mut input: Input) {
    let (n, short) = (input.below(1 << 16), input.below(1 << 10));
    let words = n.div_ceil(64);
    let [a, b] = [(); 2].map(|()| {
        let bytes = input.pattern(8 * words);
        bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect::<Vec<_>>()
    });
    let part = &b[..short.min(words)];
    let mut products = hqc::every_cpu().map(hqc::Carryless::on).map(|kernel| {
        let mut scratch = vec![u64::MAX; gf2x::scratch_len(words)];
        let (mut plain, mut cyclic) = (vec![1; words + part.len()], vec![1; words]);
        kernel.multiply_any(&mut plain, &a, part, &mut scratch).unwrap();
        kernel.multiply_cyclic(&mut cyclic, &a, &b, n, &mut scratch).unwrap();
        (plain, cyclic)
    });
    let portable = products.next().unwrap();
    assert!(products.all(|product| product == portable), "{n} bits");
}
