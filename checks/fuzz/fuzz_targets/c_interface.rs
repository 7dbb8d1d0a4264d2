//! The C interface, given null pointers, wrong lengths, overlapping buffers, damaged keys and a
//! failing generator. All buffers lie in one arena. A call must succeed exactly when its header says
//! so, then write what the Rust API gives and nothing else, and after an error write nothing.

#![no_main]

extern crate fleetkem_c;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ops::Range;
use std::ptr;
use std::sync::LazyLock;

use fleetkem::internals::given;
use fleetkem::{Algorithm, Kem, PrivateKey};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

type Handle = *mut c_void;
type Bytes = *mut u8;
type Random = Option<unsafe extern "C" fn(*mut c_void, Bytes, usize) -> c_int>;

const OK: c_int = 0;
const INTERNAL: c_int = -14;

#[rustfmt::skip]
unsafe extern "C" {
    fn fleetkem_algorithm_find(name: *const c_char, algorithm: *mut Handle) -> c_int;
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
    fn fleetkem_prepare_public_key(_: Handle, _: Bytes, _: usize, _: *mut Handle) -> c_int;
    fn fleetkem_prepare_private_key(_: Handle, _: Bytes, _: usize, _: *mut Handle) -> c_int;
    fn fleetkem_encapsulate_prepared(_: Handle, _: Random, _: Handle, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_decapsulate_prepared(_: Handle, _: Bytes, _: usize, _: Bytes, _: usize) -> c_int;
    fn fleetkem_prepared_public_key_free(_: Handle);
    fn fleetkem_prepared_private_key_free(_: Handle);
}

// The five strings, in their order in an arena.
const SEED: usize = 0;
const PK: usize = 1;
const SK: usize = 2;
const CT: usize = 3;
const SS: usize = 4;

/// What the generator gives, over and over.
const DRAWN: u8 = 7;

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

/// It fills the bytes, and then fails if it has a context.
unsafe extern "C" fn generator(context: *mut c_void, bytes: Bytes, len: usize) -> c_int {
    // SAFETY: the library gives `len` writable bytes.
    unsafe { bytes.write_bytes(DRAWN, len) };
    c_int::from(!context.is_null())
}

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
/// Each buffer is null or valid for its length, and `algorithm` is null or the library's.
unsafe fn in_c(
    call: Call,
    algorithm: Handle,
    (random, context): (Random, Handle),
    [seed, pk, sk, ct, ss]: [(Bytes, usize); 5],
) -> c_int {
    let mut key = ptr::dangling_mut();
    // SAFETY: as the caller promises. A prepared key is null or live, and is freed once.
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
            EncapsulatePrepared => {
                let prepared = fleetkem_prepare_public_key(algorithm, pk.0, pk.1, &mut key);
                assert!(prepared != INTERNAL && key.is_null() == (prepared != OK));
                let status =
                    fleetkem_encapsulate_prepared(key, random, context, ct.0, ct.1, ss.0, ss.1);
                fleetkem_prepared_public_key_free(key);
                status
            }
            DecapsulatePrepared => {
                let prepared = fleetkem_prepare_private_key(algorithm, sk.0, sk.1, &mut key);
                assert!(prepared != INTERNAL && key.is_null() == (prepared != OK));
                let status = fleetkem_decapsulate_prepared(key, ct.0, ct.1, ss.0, ss.1);
                fleetkem_prepared_private_key_free(key);
                status
            }
        }
    }
}

/// Looks a name up, and compares the answer and the candidates with Rust's.
fn find(name: &CStr) -> Handle {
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
    found
}

fn run(mut input: Unstructured) -> Result<()> {
    let index = input.choose_index(Algorithm::ALL.len())?;
    let (kem, &(call, reads, writes)) = (Algorithm::ALL[index], input.choose(&CALLS)?);
    let mut arena = EXCHANGES[index].concat();
    let mut end = 0;
    let mut places: [Option<Range<usize>>; 5] = EXCHANGES[index].each_ref().map(|string| {
        end += string.len();
        Some(end - string.len()..end)
    });
    // As much again, for buffers that move or grow.
    arena.resize(2 * end, 0x5a);

    let mut algorithm = find(&CString::new(kem.name()).unwrap());
    let (mut random, mut context): (Random, Handle) = (Some(generator), ptr::null_mut());
    for _ in 0..input.int_in_range(0..=6)? {
        let (place, at) = (&mut places[input.choose_index(5)?], input.choose_index(end)?);
        match input.int_in_range(0..=9)? {
            0 => *place = None,
            1 => *place = place.take().map(|range| range.start..range.start + at),
            2 => *place = place.take().map(|range| range.start..range.end.max(range.start + 1) - 1),
            3 | 4 => *place = place.take().map(|range| at..at + range.len()),
            5 => algorithm = ptr::null_mut(),
            6 => random = None,
            7 => context = ptr::dangling_mut(),
            _ => arena[at] = input.arbitrary()?,
        }
    }
    find(&input.arbitrary::<CString>()?);
    assert!(!fleetkem_status_message(input.arbitrary()?).is_null());

    // A null buffer is a wrong length to the model, as is any string's empty one.
    let range = |string: usize| places[string].clone().unwrap_or(0..0);
    let overlap = |a, b| a != b && range(a).start < range(b).end && range(b).start < range(a).end;
    // Only the secret may overwrite an input, and a prepared key has left its bytes behind.
    let in_use = if matches!(call, EncapsulatePrepared) { &[] } else { reads };
    let clashes = writes.iter().any(|&output| {
        writes
            .iter()
            .chain(in_use.iter().filter(|_| output != SS))
            .any(|&other| overlap(output, other))
    });
    let draws = matches!(call, Keygen | Encapsulate | EncapsulatePrepared);
    let cannot_draw = draws && (random.is_none() || !context.is_null());
    let mut strings = [SEED, PK, SK, CT, SS].map(|string| arena[range(string)].to_vec());
    let succeeds = !(algorithm.is_null() || clashes || cannot_draw)
        && in_rust(call, kem, &mut strings).is_some();
    let mut expected = arena.clone();
    for &output in writes.iter().filter(|_| succeeds) {
        expected[range(output)].copy_from_slice(&strings[output]);
    }

    let base = arena.as_mut_ptr();
    let buffers = [SEED, PK, SK, CT, SS].map(|string| match &places[string] {
        Some(range) => (base.wrapping_add(range.start), range.len()),
        None => (ptr::null_mut(), EXCHANGES[index][string].len()),
    });
    // SAFETY: every range was indexed above, so it lies in the arena.
    let status = unsafe { in_c(call, algorithm, (random, context), buffers) };
    assert!(status != INTERNAL && (status == OK) == succeeds, "status {status}");
    assert!(arena == expected, "wrong bytes after status {status}");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // An input that is too short asks for no call.
    let _ = run(Unstructured::new(input));
});
