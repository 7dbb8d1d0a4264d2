//! C's single HPKE messages, given spoilt arguments. A call must succeed exactly when its header says
//! so, then write what the Rust API gives and nothing else, and after an error write nothing.

#![no_main]

mod c_arguments;

use std::ffi::c_int;
use std::sync::LazyLock;

use c_arguments::*;
use fleetkem::internals::given;
use fleetkem::{Algorithm, PrivateKey};
use fleetkem_hpke::{Aead, Kdf, Suite};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const DECRYPTION: c_int = -19;

#[repr(C)]
struct Parameters(u16, u16, Bytes, usize, Bytes, usize);

#[rustfmt::skip]
unsafe extern "C" {
    fn fleetkem_hpke_seal(_: Handle, _: Random, _: Handle, _: Bytes, _: usize, _: &Parameters, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_hpke_seal_prepared(_: Handle, _: Random, _: Handle, _: &Parameters, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_hpke_open(_: Handle, _: Bytes, _: usize, _: &Parameters, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_hpke_open_prepared(_: Handle, _: &Parameters, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_hpke_open_prepared_over(_: Handle, _: &Parameters, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
}

// The six strings, in their order in an arena.
const PK: usize = 0;
const SK: usize = 1;
const INFO: usize = 2;
const AAD: usize = 3;
const TEXT: usize = 4;
const MESSAGE: usize = 5;

/// The identifiers of each KDF and each cipher, and one of each that is unknown.
const KDFS: [u16; 8] = [1, 2, 3, 16, 17, 18, 19, 4];
const AEADS: [u16; 5] = [1, 2, 3, 65535, 4];

/// A key of each algorithm that HPKE takes, and of one that it refuses.
static KEYS: LazyLock<Vec<PrivateKey<Algorithm>>> = LazyLock::new(|| {
    let taken = Algorithm::ALL.iter().filter(|&&kem| Suite::overhead(kem).is_ok());
    let refused = Algorithm::ALL.iter().find(|&&kem| Suite::overhead(kem).is_err());
    let key = |&kem: &Algorithm| PrivateKey::from_seed(kem, &vec![1; kem.seed_len()]).unwrap();
    taken.chain(refused).map(key).collect()
});

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Seal,
    SealPrepared,
    Open,
    OpenPrepared,
    OpenPreparedOver,
}
use Call::*;

/// Seals or opens through the Rust API, on copies.
fn in_rust(seals: bool, kem: Algorithm, ids: [u16; 2], strings: &mut [Vec<u8>; 6]) -> Option<()> {
    let [pk, sk, info, aad, text, message] = strings;
    let suite = Suite::new(Kdf::from_id(ids[0]).ok()?, Aead::from_id(ids[1]).ok()?);
    let coins = vec![DRAWN; kem.coins_len()];
    match seals {
        true => suite.seal_into(&(kem, &pk[..]), &mut given(&coins), info, aad, text, message).ok(),
        false => suite.open_into(&(kem, &sk[..]), info, aad, message, text).ok(),
    }
}

/// # Safety
///
/// Each buffer is null or valid for its length.
unsafe fn in_c(
    call: Call,
    arguments: &Arguments<6>,
    [kdf, aead]: [u16; 2],
    [pk, sk, info, aad, text, message]: [(Bytes, usize); 6],
) -> c_int {
    let &Arguments { algorithm, random, context, .. } = arguments;
    let agreed = &Parameters(kdf, aead, info.0, info.1, aad.0, aad.1);
    let ((text, text_len), (message, len)) = (text, message);
    // SAFETY: as the caller promises.
    unsafe {
        match call {
            Seal => fleetkem_hpke_seal(
                algorithm, random, context, pk.0, pk.1, agreed, text, text_len, message, len,
            ),
            SealPrepared => arguments.prepared(true, pk, |key| {
                fleetkem_hpke_seal_prepared(
                    key, random, context, agreed, text, text_len, message, len,
                )
            }),
            Open => fleetkem_hpke_open(algorithm, sk.0, sk.1, agreed, message, len, text, text_len),
            OpenPrepared => arguments.prepared(false, sk, |key| {
                fleetkem_hpke_open_prepared(key, agreed, message, len, text, text_len)
            }),
            OpenPreparedOver => arguments.prepared(false, sk, |key| {
                fleetkem_hpke_open_prepared_over(key, agreed, message, len, text, text_len)
            }),
        }
    }
}

fn run(mut input: Unstructured) -> Result<()> {
    let call = *input.choose(&[Seal, SealPrepared, Open, OpenPrepared, OpenPreparedOver])?;
    let (key, ids) = (input.choose(&KEYS)?, [*input.choose(&KDFS)?, *input.choose(&AEADS)?]);
    let (kem, seals) = (key.kem(), matches!(call, Seal | SealPrepared));
    let (info, aad) =
        (vec![2; input.int_in_range(0..=200)?], vec![3; input.int_in_range(0..=200)?]);
    let text = vec![4; input.int_in_range(0..=20_000)?];
    let message = vec![5; text.len() + Suite::overhead(kem).unwrap_or(0)];
    let mut honest =
        [key.public_key().as_bytes().into(), key.as_bytes().into(), info, aad, text, message];
    if !seals {
        // Under a suite that is refused, the message stays junk.
        let _ = in_rust(true, kem, ids, &mut honest);
        honest[TEXT].fill(6);
    }
    let mut arguments = Arguments::spoilt(kem, &honest, &mut input)?;

    let (reads, output) =
        if seals { ([PK, INFO, AAD, TEXT], MESSAGE) } else { ([SK, INFO, AAD, MESSAGE], TEXT) };
    // A prepared key has left its bytes behind.
    let in_use = if matches!(call, Seal | Open) { &reads } else { &reads[1..] };
    let mut strings = arguments.copies();
    let succeeds = arguments.has(&reads)
        && arguments.has(&[output])
        && arguments.is_apart(output, in_use)
        && (!seals || arguments.can_draw())
        && in_rust(seals, kem, ids, &mut strings).is_some();
    let (mut expected, place) = (arguments.arena.clone(), arguments.places[output].clone());
    if succeeds {
        expected[place.clone()].copy_from_slice(&strings[output]);
    }

    // SAFETY: `call` gives such buffers.
    let status = arguments.call(succeeds, |it, buffers| unsafe { in_c(call, it, ids, buffers) });
    if call == OpenPreparedOver && status == DECRYPTION && arguments.arena != expected {
        expected[place].fill(0);
    }
    assert!(arguments.arena == expected, "wrong bytes after status {status}");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // An input that is too short asks for no call.
    let _ = run(Unstructured::new(input));
});
