//! Looks for secrets in released memory: the stack and the heap, after an operation or a drop.
//!
//! A search for known values would miss a hash's inner state, which is as good as its input. So each
//! operation runs on two sets of secrets, and any word that then differs is a leftover, unless it is
//! found in the public key, its expansion or the ciphertext.

use std::collections::HashSet;
use std::hint::black_box;

use fleetkem::internals::given;
use fleetkem::internals::{Portable, Role, Shake, Sm3, Suite};
use fleetkem::{Kem, PrivateKey};

use crate::arena::{self, forgetfully};
use crate::operations::{Case, Operation, Secrets, all_ways};
use crate::stack::{PAINT, image_after};
use crate::{Verdict, controls, protocol, unit_types, verdict};

/// How much of the stack is searched: all that a batch is promised.
const STACK_WORDS: usize = (if cfg!(debug_assertions) { 512 } else { 256 } << 10) / 8;

/// Every four bytes in a row of what is public in the case.
fn public_pieces(operations: &[Operation], case: &mut Case) -> HashSet<[u8; 4]> {
    let expanded = expansion(case).into_iter().flat_map(u64::to_le_bytes).collect();
    // Anyone can repeat the trial exchange of `validate`.
    let coins = vec![1; case.coins.len()];
    let trial = case.sender.encapsulate(&mut given(&coins)).unwrap();
    let mut strings = vec![case.pk.clone(), expanded, trial.1.as_bytes().to_vec()];
    for ct in [&case.ct[0], &case.ct[1], &*trial.0] {
        let (mut sha3, mut sm3) = (vec![0; 32], vec![0; 32]);
        Shake::hash(Portable, Role::H, &[ct], &mut sha3);
        Sm3::hash(Portable, Role::H, &[ct], &mut sm3);
        strings.extend([ct.to_vec(), sha3, sm3]);
    }
    // What work on public values alone leaves on the stack: checking and expanding the public key,
    // checking a hybrid's ciphertext, and encapsulating with known coins.
    case.coins.fill(1);
    let encapsulations = operations.iter().filter(|(name, _)| name.ends_with("encapsulate"));
    let public_work: [fn(&mut Case); 6] = [
        |c| c.way.check_public_key(&c.pk).unwrap(),
        |c| c.way.check_ciphertext(&c.ct[0]).unwrap(),
        prepare_below::<16>,
        prepare_below::<32>,
        prepare_below::<48>,
        prepare_below::<64>,
    ];
    for work in public_work.into_iter().chain(encapsulations.map(|&(_, work)| work)) {
        let mut spilled = on_stack(("", work), case);
        spilled.dedup();
        strings.push(spilled.into_iter().flat_map(u64::to_le_bytes).collect());
    }
    // The streams that the matrix is sampled from. In a hybrid, a point follows ML-KEM's key.
    let end = if case.way.algorithm().is_hybrid() {
        case.pk.len() / 384 * 384 + 32
    } else {
        case.pk.len()
    };
    let rho = &case.pk[end - 32..end];
    for index in (0..4).flat_map(|i| (0..4).map(move |j| [i, j])) {
        let (mut shake, mut sm3) = (vec![0; 1024], vec![0; 1024]);
        Shake::hash(Portable, Role::Xof, &[rho, &index], &mut shake);
        Sm3::hash(Portable, Role::Xof, &[rho, &index], &mut sm3);
        strings.extend([shake, sm3]);
    }
    strings.iter().flat_map(|string| string.array_windows()).copied().collect()
}

/// Prepares the public key, `GAP` bytes further down the stack. Kernels align their frames to 64 bytes,
/// so which of their spills survive depends on where they start.
fn prepare_below<const GAP: usize>(case: &mut Case) {
    let gap = [0u8; GAP];
    black_box((&gap, &case.key.public_key().prepare()));
}

/// The heap that a prepared public key takes.
fn expansion(case: &Case) -> Vec<u64> {
    // SAFETY: this is the only thread, and the key is never used again.
    unsafe { forgetfully(|| std::mem::forget(black_box(case.key.public_key().prepare()))) };
    arena::take_image()
}

/// The stack that an operation leaves, and then the heap.
fn on_stack((name, operation): Operation, case: &mut Case) -> Vec<u64> {
    let mut image = vec![0; STACK_WORDS];
    // SAFETY: this is the only thread, and has megabytes. A case has room for every output already.
    unsafe { forgetfully(|| image_after(&mut || operation(case), &mut image)) };
    assert!(image[..512] == [PAINT; 512], "{name} runs deeper than the search");
    image.extend(arena::take_image());
    image
}

/// What a boxed value leaves on the heap when it is dropped. It is made on freshly painted stack, as
/// a move copies padding too.
fn on_heap<T>(make: impl Fn() -> T) -> Vec<u64> {
    let (mut stack, mut work) = (vec![0; STACK_WORDS], || drop(black_box(Box::new(make()))));
    // SAFETY: this is the only thread, and has megabytes.
    unsafe { forgetfully(|| image_after(&mut work, &mut stack)) };
    arena::take_image()
}

/// Parsing branches on a file's structure, so only this check runs these.
const KEY_FILES: &[Operation] = &[
    #[cfg(feature = "keyfile")]
    ("write and read a key file", |c| {
        assert!(black_box(&PrivateKey::import(c.way, &c.key.to_pem())).is_ok());
    }),
    #[cfg(feature = "keyfile")]
    ("read a seed", |c| assert!(black_box(&PrivateKey::import(c.way, &c.seed)).is_ok())),
];

const CONTROLS: [&str; 2] = ["the control on the stack", "the control on the heap"];

/// The released memory after each operation, drop and control.
fn images(operations: &[Operation], case: &mut Case) -> Vec<(&'static str, Vec<u64>)> {
    let control: Operation = (CONTROLS[0], controls::unwiped);
    let operations = operations.iter().chain(KEY_FILES).copied().chain([control]);
    let mut images: Vec<_> = operations.map(|op| (op.0, on_stack(op, case))).collect();
    let key = PrivateKey::from_seed(case.way, &case.seed).unwrap();
    images.extend([
        ("drop a private key", on_heap(|| key.clone())),
        ("drop a prepared key", on_heap(|| key.prepare())),
        ("drop a shared secret", on_heap(|| key.decapsulate(&case.ct[0]).unwrap())),
        (CONTROLS[1], on_heap(|| *case.seed.first_chunk::<8>().expect("a seed is long"))),
    ]);
    images
}

/// Whether `word` differs from `other` by more than public data explains. Counts and pointers follow
/// the public rejection sampling, so up to three bytes may differ, and one run alone may spill an
/// address on the stack. A secret word looks like one with a chance of 2^-44.
fn is_secret(word: u64, other: u64, public: &HashSet<[u8; 4]>) -> bool {
    if word.abs_diff(&raw const word as u64) < 8 * STACK_WORDS as u64 {
        return false;
    }
    let differing = |shift: u32| match ((word >> shift) as u32, (other >> shift) as u32) {
        (half, _) if public.contains(&half.to_le_bytes()) => 0,
        (half, other) => (half ^ other).to_le_bytes().iter().filter(|&&byte| byte != 0).count(),
    };
    word != other
        && differing(0) + differing(32) > 3
        && !(is_heap_address(word) && is_heap_address(other))
}

/// This program's own pointers are saved in the library's frames, and two may differ in four bytes.
fn is_heap_address(word: u64) -> bool {
    // SAFETY: it only reads where the heap ends.
    word.abs_diff(unsafe { libc::sbrk(0) }.addr() as u64) < 1 << 30
}

pub fn check() -> Verdict {
    let (mut faults, mut count) = (Vec::new(), 0);
    for (way, operations) in
        all_ways().into_iter().chain(unit_types::ways()).chain([protocol::way()])
    {
        // The first secrets run again, to tell what follows them from what changes anyway.
        let (mut case, mut runs) = (Case::new(way, Secrets::Random(0)), Vec::new());
        for number in black_box(&[0, 1, 0][..]) {
            case.change(Secrets::Random(*number));
            runs.push(images(operations, &mut case));
        }
        let public = public_pieces(operations, &mut case);
        for (((name, first), (_, other)), (_, again)) in runs[0].iter().zip(&runs[1]).zip(&runs[2])
        {
            assert!(
                [other.len(), again.len()] == [first.len(); 2],
                "{name}: the heap follows the secrets"
            );
            let is_left =
                |&i: &usize| first[i] == again[i] && is_secret(first[i], other[i], &public);
            // The heap has depth 0.
            let stack_words = if first.starts_with(&[PAINT]) { STACK_WORDS } else { 0 };
            let depths: Vec<_> = (0..first.len())
                .filter(is_left)
                .map(|i| 8 * stack_words.saturating_sub(i))
                .collect();
            match (CONTROLS.contains(name), &depths[..]) {
                (true, []) => faults.push(format!("{name} was not caught")),
                (true, _) => {}
                (false, []) => count += 1,
                (false, [deepest, ..]) => faults.push(format!(
                    "{name}: {} secret words left, down to byte {deepest} of the stack, by {way:?}",
                    depths.len()
                )),
            }
        }
    }
    verdict(faults, format!("leftovers: none after {count} operations and drops"))
}
