//! Reaching the parts of X25519 on IFMA that an ordinary call does not: the ladder that this CPU
//! does not choose, a key's table, and batches whose items differ.

use std::hash::{DefaultHasher, Hash, Hasher};

use fleetkem::internals::given;
use fleetkem::{Algorithm, Backend, Kem, PreparedPublicKey, PublicKey, RandomSource};

use crate::operations::{Secrets, Way};

fn is_x_wing(algorithm: Algorithm) -> bool {
    algorithm.name() == "X-Wing"
}

/// Runs `work`, for X-Wing alone, with the ladder that this CPU would not choose.
pub fn with_other_ladder(algorithm: Algorithm, work: impl FnOnce()) {
    if !is_x_wing(algorithm) {
        return;
    }
    #[cfg(all(feature = "hybrid", target_arch = "x86_64"))]
    let usual = {
        use fleetkem::internals::curves::x25519::Ladder;
        let usual = Ladder::chosen();
        if usual == Ladder::Wide { Ladder::Narrow } else { Ladder::Wide }.choose();
        usual
    };
    work();
    #[cfg(all(feature = "hybrid", target_arch = "x86_64"))]
    usual.choose();
}

/// Uses a key until it has its table, if it can get one. Then no checked operation allocates it.
pub fn wear_in(sender: &PreparedPublicKey<Way>, coins: &[u8]) {
    let way = sender.kem();
    if is_x_wing(way.algorithm()) && way.backend() == Backend::Avx512 {
        (0..8).for_each(|_| _ = sender.encapsulate(&mut given(coins)).unwrap());
    }
}

/// A random source that gives these bytes, in as many pieces as it is asked for.
fn in_turn(mut bytes: &[u8]) -> impl RandomSource {
    move |out: &mut [u8]| {
        out.copy_from_slice(bytes.split_off(..out.len()).expect("enough bytes"));
        Ok(())
    }
}

/// A digest of X-Wing on `count` different items, whose keys have random points in place of their
/// own. Half of such points are on the twist, and half have the top bit set.
fn digest_of_batches(kem: Algorithm, count: usize, digest: &mut impl Hasher) {
    let random = |purpose, len| Secrets::Random(count as u64).bytes(purpose, count * len);
    let room = |len| vec![0; count * len];
    let (mut pks, mut sks) = (room(kem.public_key_len()), room(kem.private_key_len()));
    let (mut cts, mut sss) = (room(kem.ciphertext_len()), room(32));
    let (seeds, coins) = (random("seeds", kem.seed_len()), random("coins", kem.coins_len()));
    kem.keygen_many(&mut in_turn(&seeds), &mut pks, &mut sks).unwrap();
    pks.hash(digest);

    for (pk, point) in pks.chunks_mut(kem.public_key_len()).zip(random("points", 32).chunks(32)) {
        pk.last_chunk_mut::<32>().unwrap().copy_from_slice(point);
    }
    kem.encapsulate_many(&mut in_turn(&coins), &pks, &mut cts, &mut sss).unwrap();
    (&cts, &sss).hash(digest);
    kem.decapsulate_many(&sks, &cts, &mut sss).unwrap();
    sss.hash(digest);

    // The last of these calls has the key's table.
    let sender = PublicKey::from_bytes(kem, &pks[..kem.public_key_len()]).unwrap().prepare();
    for _ in 0..if count > 4 { 4 } else { 8 } {
        sender.encapsulate_many(&mut in_turn(&coins), &mut cts, &mut sss).unwrap();
        (&cts, &sss).hash(digest);
    }
}

/// A line for X-Wing, if this build has it.
pub fn answers() -> Option<String> {
    let kem = Algorithm::ALL.iter().copied().find(|&algorithm| is_x_wing(algorithm))?;
    let mut digest = DefaultHasher::new();
    for count in [1, 2, 3, 4, 7, 8] {
        digest_of_batches(kem, count, &mut digest);
    }
    with_other_ladder(kem, || digest_of_batches(kem, 2, &mut digest));
    Some(format!("{kem} {:016x}", digest.finish()))
}
