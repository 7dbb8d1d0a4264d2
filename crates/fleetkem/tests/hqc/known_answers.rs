//! The HQC team's known answers.

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use fleetkem::internals::given;
use fleetkem::{PrivateKey, PublicKey};
use sha2::{Digest, Sha256};

use crate::LEVELS;
use common::{Way, decapsulate, encapsulate, hex_field, keygen, list, vector_file};

/// SHA-256 of `kats/ref/hqc-{1,3,5}/PQCkemKAT_32.rsp` in the HQC team's code, tag v5.1.0
/// (<https://gitlab.com/pqc-hqc/hqc>, public domain). Each file has 100 cases.
const FILE_DIGESTS: [&str; 3] = [
    "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e",
    "7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff",
    "e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb",
];

/// NIST's AES-256 CTR_DRBG, without a derivation function.
#[derive(Default)]
struct Drbg {
    key: [u8; 32],
    counter: u128,
}

impl Drbg {
    fn new(entropy: &[u8]) -> Self {
        let mut drbg = Self::default();
        drbg.update(entropy);
        drbg
    }

    fn blocks(&mut self, len: usize) -> Vec<u8> {
        let cipher = Aes256::new(&self.key.into());
        let block = |_| {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            block
        };
        (0..len.div_ceil(16)).flat_map(block).take(len).collect()
    }

    fn update(&mut self, data: &[u8]) {
        let state: Vec<_> = self.blocks(48).iter().zip(data).map(|(a, b)| a ^ b).collect();
        self.key = state[..32].try_into().unwrap();
        self.counter = u128::from_be_bytes(state[32..].try_into().unwrap());
    }

    fn draw(&mut self, len: usize) -> Vec<u8> {
        let bytes = self.blocks(len);
        self.update(&[0; 48]);
        bytes
    }
}

#[test]
fn the_official_files_are_rebuilt() {
    for (level, digest) in LEVELS.iter().zip(FILE_DIGESTS) {
        let name = format!("HQC-{}", level.number);
        for way in level.ways() {
            let mut file = Sha256::new_with_prefix(format!("# {name}\n\n"));
            let mut cases = Drbg::new(&Vec::from_iter(0..48));
            for count in 0..100 {
                let case_seed = cases.draw(48);
                let mut drbg = Drbg::new(&case_seed);
                let (pk, sk) = keygen(way, &drbg.draw(32));
                let coins = [drbg.draw(level.parameters.message_len()), drbg.draw(16)].concat();
                let (ct, ss) = encapsulate(way, &pk, &coins).unwrap();
                assert_eq!(decapsulate(way, &sk, &ct).unwrap(), ss, "{way:?}, case {count}");
                let [seed, pk, sk, ct, ss] = [case_seed, pk, sk, ct, ss].map(hex::encode_upper);
                file.update(format!(
                    "count = {count}\nseed = {seed}\npk = {pk}\nsk = {sk}\nct = {ct}\nss = {ss}\n\n"
                ));
            }
            assert_eq!(hex::encode(file.finalize()), digest, "{way:?}");
        }
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_official_files_have_those_digests() {
    let recorded = vector_file("hqc/rsp-sha256.json");
    for (level, digest) in LEVELS.iter().zip(FILE_DIGESTS) {
        assert_eq!(recorded["5.1"][format!("HQC-{}", level.number)]["sha256"], digest);
    }
}

/// Decapsulates from bytes, an owned key and a prepared key.
pub fn assert_decapsulates(way: Way, seed: &[u8], ct: &[u8], ss: &[u8]) {
    assert_eq!(decapsulate(way, seed, ct).unwrap(), ss, "{way:?}");
    let key = PrivateKey::from_bytes(way, seed).unwrap();
    assert_eq!(key.decapsulate(ct).unwrap().as_bytes(), ss, "{way:?}");
    assert_eq!(key.prepare().decapsulate(ct).unwrap().as_bytes(), ss, "{way:?}");
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_vector_files_hold_on_every_layer() {
    for level in &LEVELS {
        let vectors = level.vectors();
        for way in level.ways() {
            for case in list(&vectors, "kat") {
                let [seed, m, salt, ek, dk, ct, ss] =
                    ["seed", "m", "salt", "ek", "dk", "ct", "ss"].map(|name| hex_field(case, name));
                assert!(keygen(way, &seed) == (ek.clone(), dk.clone()), "{way:?}");
                let coins = [m, salt].concat();
                let prepared = PublicKey::from_bytes(way, &ek).unwrap().prepare();
                let (sent, secret) = prepared.encapsulate(&mut given(&coins)).unwrap();
                assert!(sent[..] == ct && secret.as_bytes()[..] == ss, "{way:?}");
                assert_decapsulates(way, &dk, &ct, &ss);
                assert!(encapsulate(way, &ek, &coins) == Ok((ct, ss)), "{way:?}");
            }
            for case in list(&vectors, "rejected") {
                let [dk, ct, ss] = ["dk", "ct", "ss"].map(|name| hex_field(case, name));
                assert_decapsulates(way, &dk, &ct, &ss);
            }
        }
    }
}
