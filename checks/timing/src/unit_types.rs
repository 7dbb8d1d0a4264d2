//! Operations on unit types such as `MlKem768`. Their code is generic, so the compiler may build it
//! with this crate's options, and not with the library's.

use std::hint::black_box;
use std::marker::PhantomData;

use fleetkem::{AigisEnc2Sm3, Algorithm, Hqc5V5_1, Kem, MlKem768, PreparedPrivateKey, Schedule};

use crate::operations::{Operation, Way, algorithms, giving};

struct Unit<K>(PhantomData<K>);

impl<K: Kem + Default> Unit<K> {
    const OPERATIONS: &[Operation] = &[
        ("unit type: keygen", |c| {
            c.outputs(c.pk.len(), c.sk.len());
            let random = &mut giving(&c.seed);
            K::default().keygen(random, &mut c.public_out, &mut c.secret_out).unwrap();
        }),
        ("unit type: encapsulate", |c| {
            c.outputs(c.ct[0].len(), 32);
            let random = &mut giving(&c.coins);
            K::default().encapsulate(random, &c.pk, &mut c.public_out, &mut c.secret_out).unwrap();
        }),
        ("unit type: decapsulate", |c| {
            c.outputs(0, 32);
            K::default().decapsulate(&c.sk, &c.ct[0], &mut c.secret_out).unwrap();
        }),
        ("unit type: check a private key", |c| K::default().check_private_key(&c.sk).unwrap()),
        ("unit type: generate prepared", |c| {
            c.outputs(c.pk.len(), 0);
            let random = &mut giving(&c.seed);
            let key = PreparedPrivateKey::generate(K::default(), random, &mut c.public_out);
            assert!(black_box(&key).is_ok());
        }),
    ];

    fn row() -> (Algorithm, &'static [Operation]) {
        (K::default().algorithm(), Self::OPERATIONS)
    }
}

/// One algorithm for each kind of scheme and of hash, on the default back end.
pub fn ways() -> impl Iterator<Item = (Way, &'static [Operation])> {
    let rows = [
        Unit::<MlKem768>::row(),
        Unit::<AigisEnc2Sm3>::row(),
        Unit::<Hqc5V5_1>::row(),
        #[cfg(feature = "hybrid")]
        Unit::<fleetkem::XWing>::row(),
    ];
    rows.into_iter()
        .filter(|(algorithm, _)| algorithms().contains(algorithm))
        .map(|(algorithm, operations)| (algorithm.with_schedule(Schedule::Expanded), operations))
}
