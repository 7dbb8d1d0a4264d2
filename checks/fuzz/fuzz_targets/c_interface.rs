//! C's KEM calls, given spoilt arguments. A call must succeed exactly when its header says so, then
//! write what the Rust API gives and nothing else, and after an error write nothing.

#![no_main]

mod c_arguments;

use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr;
use std::sync::LazyLock;

use c_arguments::*;
use fleetkem::internals::given;
use fleetkem::{Algorithm, Kem, PrivateKey};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

#[rustfmt::skip]
unsafe extern "C" {
    fn fleetkem_algorithm_candidate(name: *const c_char, index: usize) -> Handle;
    fn fleetkem_algorithm_name(algorithm: Handle) -> *const c_char;
    safe fn fleetkem_status_message(status: c_int) -> *const c_char;
    fn fleetkem_keygen(_: Handle, _: Random, _: Handle, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_keygen_from_seed(_: Handle, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_check_public_key(_: Handle, _: Bytes, _: usize) -> c_int;
    fn fleetkem_check_private_key(_: Handle, _: Bytes, _: usize) -> c_int;
    fn fleetkem_encapsulate(_: Handle, _: Random, _: Handle, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_decapsulate(_: Handle, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_decapsulate_prechecked(_: Handle, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_encapsulate_prepared(_: Handle, _: Random, _: Handle, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_decapsulate_prepared(_: Handle, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
}

// The five strings, in their order in an arena.
const SEED: usize = 0;
const PK: usize = 1;
const SK: usize = 2;
const CT: usize = 3;
const SS: usize = 4;

/// The strings of an honest exchange, for each algorithm.
static EXCHANGES: LazyLock<Vec<[Vec<u8>; 5]>> = LazyLock::new(|| {
    let exchange = |&kem: &Algorithm| {
        let seed = vec![1; kem.seed_len()];
        let key = PrivateKey::from_seed(kem, &seed).unwrap();
        let (ct, _) = key.public_key().encapsulate(&mut given(&vec![2; kem.coins_len()])).unwrap();
        [&seed, key.public_key().as_bytes(), key.as_bytes(), &ct, &[3; 32]].map(<[u8]>::to_vec)
    };
    Algorithm::ALL.iter().map(exchange).collect()
});

#[derive(Clone, Copy)]
enum Call {
    Keygen,
    KeygenFromSeed,
    CheckPublic,
    CheckPrivate,
    Encapsulate,
    EncapsulatePrepared,
    Decapsulate,
    DecapsulatePrechecked,
    DecapsulatePrepared,
}
use Call::*;

/// Each call with the strings that it reads, and those that it writes.
const CALLS: [(Call, &[usize], &[usize]); 9] = [
    (Keygen, &[], &[PK, SK]),
    (KeygenFromSeed, &[SEED], &[PK, SK]),
    (CheckPublic, &[PK], &[]),
    (CheckPrivate, &[SK], &[]),
    (Encapsulate, &[PK], &[CT, SS]),
    (EncapsulatePrepared, &[PK], &[CT, SS]),
    (Decapsulate, &[SK, CT], &[SS]),
    (DecapsulatePrechecked, &[SK, CT], &[SS]),
    (DecapsulatePrepared, &[SK, CT], &[SS]),
];

/// Makes the call through the Rust API, on copies.
fn in_rust(call: Call, kem: Algorithm, strings: &mut [Vec<u8>; 5]) -> Option<()> {
    let [seed, pk, sk, ct, ss] = strings;
    let (drawn_seed, coins) = (vec![DRAWN; kem.seed_len()], vec![DRAWN; kem.coins_len()]);
    let result = match call {
        Keygen => kem.keygen_from_seed(&drawn_seed, pk, sk),
        KeygenFromSeed => kem.keygen_from_seed(seed, pk, sk),
        CheckPublic => kem.check_public_key(pk),
        CheckPrivate => kem.check_private_key(sk),
        Encapsulate | EncapsulatePrepared => kem.encapsulate(&mut given(&coins), pk, ct, ss),
        Decapsulate | DecapsulatePrepared => kem.decapsulate(sk, ct, ss),
        DecapsulatePrechecked => kem.decapsulate_prechecked(sk, ct, ss),
    };
    result.ok()
}

/// # Safety
///
/// Each buffer is null or valid for its length.
unsafe fn in_c(
    call: Call,
    arguments: &Arguments<5>,
    [seed, pk, sk, ct, ss]: [(Bytes, usize); 5],
) -> c_int {
    let &Arguments { algorithm, random, context, .. } = arguments;
    // SAFETY: as the caller promises.
    unsafe {
        match call {
            Keygen => fleetkem_keygen(algorithm, random, context, pk.0, pk.1, sk.0, sk.1),
            KeygenFromSeed => {
                fleetkem_keygen_from_seed(algorithm, seed.0, seed.1, pk.0, pk.1, sk.0, sk.1)
            }
            CheckPublic => fleetkem_check_public_key(algorithm, pk.0, pk.1),
            CheckPrivate => fleetkem_check_private_key(algorithm, sk.0, sk.1),
            Encapsulate => {
                fleetkem_encapsulate(algorithm, random, context, pk.0, pk.1, ct.0, ct.1, ss.0, ss.1)
            }
            Decapsulate => fleetkem_decapsulate(algorithm, sk.0, sk.1, ct.0, ct.1, ss.0, ss.1),
            DecapsulatePrechecked => {
                fleetkem_decapsulate_prechecked(algorithm, sk.0, sk.1, ct.0, ct.1, ss.0, ss.1)
            }
            EncapsulatePrepared => arguments.prepared(true, pk, |key| {
                fleetkem_encapsulate_prepared(key, random, context, ct.0, ct.1, ss.0, ss.1)
            }),
            DecapsulatePrepared => arguments.prepared(false, sk, |key| {
                fleetkem_decapsulate_prepared(key, ct.0, ct.1, ss.0, ss.1)
            }),
        }
    }
}

/// Looks a name up, and compares the answer and the candidates with Rust's.
fn find(name: &CStr) {
    let in_rust = Algorithm::from_name(&name.to_string_lossy());
    let mut found = ptr::dangling_mut();
    // SAFETY: the name ends with a zero, and each handle is the library's.
    unsafe {
        let name_of = |handle| CStr::from_ptr(fleetkem_algorithm_name(handle)).to_str().unwrap();
        assert_eq!(fleetkem_algorithm_find(name.as_ptr(), &mut found) == OK, in_rust.is_ok());
        assert_eq!((!found.is_null()).then(|| name_of(found)), in_rust.ok().map(Algorithm::name));
        if let Err(error) = in_rust {
            let handles = (0..).map(|index| fleetkem_algorithm_candidate(name.as_ptr(), index));
            let names = handles.take_while(|handle| !handle.is_null()).map(name_of);
            assert!(names.eq(error.candidates().map(Algorithm::name)));
        }
    }
}

fn run(mut input: Unstructured) -> Result<()> {
    let index = input.choose_index(Algorithm::ALL.len())?;
    let (kem, &(call, reads, writes)) = (Algorithm::ALL[index], input.choose(&CALLS)?);
    let mut arguments = Arguments::spoilt(kem, &EXCHANGES[index], &mut input)?;
    find(&input.arbitrary::<CString>()?);
    assert!(!fleetkem_status_message(input.arbitrary()?).is_null());

    // Only the secret may overwrite an input, and a prepared key has left its bytes behind.
    let in_use = if matches!(call, EncapsulatePrepared) { &[] } else { reads };
    let is_apart = |&output: &usize| {
        arguments.is_apart(output, writes) && (output == SS || arguments.is_apart(output, in_use))
    };
    let draws = matches!(call, Keygen | Encapsulate | EncapsulatePrepared);
    let mut strings = arguments.copies();
    let succeeds = arguments.has(reads)
        && arguments.has(writes)
        && writes.iter().all(is_apart)
        && (!draws || arguments.can_draw())
        && in_rust(call, kem, &mut strings).is_some();
    let mut expected = arguments.arena.clone();
    for &output in writes.iter().filter(|_| succeeds) {
        expected[arguments.places[output].clone()].copy_from_slice(&strings[output]);
    }

    // SAFETY: `call` gives such buffers.
    let status = arguments.call(succeeds, |it, buffers| unsafe { in_c(call, it, buffers) });
    assert!(arguments.arena == expected, "wrong bytes after status {status}");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // An input that is too short asks for no call.
    let _ = run(Unstructured::new(input));
});
