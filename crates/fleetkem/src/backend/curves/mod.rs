//! Curve arithmetic that needs a particular CPU: `graviola`'s assembly, and our own X25519.

#[cfg_attr(
    not(all(
        any(all(x86_vectors, any(unix, windows)), all(neon, unix)),
        any(panic = "unwind", feature = "std")
    )),
    path = "no_assembly.rs"
)]
pub mod assembly;
#[cfg(all(x86_vectors, feature = "alloc"))]
mod key_table;
#[cfg(x86_vectors)]
pub mod x25519;

#[cfg(all(x86_vectors, feature = "alloc"))]
pub use key_table::KeyTable;

/// Only X25519 on IFMA has a table for a public key, and that needs a heap.
#[cfg(not(all(x86_vectors, feature = "alloc")))]
#[derive(Default)]
pub struct KeyTable(());

/// Scalar multiplication, on encoded scalars and points that have passed their checks.
#[derive(Clone, Copy)]
pub struct Multiplier {
    /// Writes the scalar's public point.
    pub public: fn(scalar: &[u8], point: &mut [u8]),
    /// Writes the x coordinate of the scalar times the point.
    pub agree: fn(scalar: &[u8], point: &[u8], secret: &mut [u8]),
}

/// The multiplications of up to eight items, whose scalars and points have passed their checks.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub scalars: &'a [&'a [u8]],
    /// Whether each scalar's public point is wanted.
    pub wants_public: bool,
    /// The point with which each scalar agrees on a secret, if secrets are wanted.
    pub peers: Option<&'a [&'a [u8]]>,
    /// The table of a prepared key, whose point is then every one of the peers.
    #[cfg_attr(not(all(x86_vectors, feature = "alloc")), allow(dead_code))]
    pub table: Option<&'a KeyTable>,
}

/// Takes an item's number, its public point and its secret.
#[cfg(x86_vectors)]
type Done<'a> = dyn FnMut(usize, &[u8], &[u8]) + 'a;

/// Does a job of X25519 on IFMA. Returns `false` instead if the CPU lacks that, or if another back
/// end than AVX-512 was chosen.
#[cfg(x86_vectors)]
#[inline(never)]
pub fn x25519_in_lanes(cpu: super::Cpu, job: Job, done: &mut Done) -> bool {
    use x25519::{BASE, Bytes, Ifma, LANES, Points};

    fn packed(strings: &[&[u8]]) -> [Bytes; LANES] {
        let mut packed = [[0; 32]; LANES];
        packed.iter_mut().zip(strings).for_each(|(place, string)| place.copy_from_slice(string));
        packed
    }

    let super::Cpu::Avx512(_) = cpu else { return false };
    let Some(ifma) = Ifma::detect() else { return false };
    let count = job.scalars.len();
    let (scalars, peers) = (packed(job.scalars), packed(job.peers.unwrap_or_default()));
    let (scalars, peers) = (&scalars[..count], &peers[..count]);
    let (publics, secrets) = (&mut [[0; 32]; LANES][..count], &mut [[0; 32]; LANES][..count]);
    #[cfg(feature = "alloc")]
    let table = job.table.and_then(|table| table.for_use(ifma, &peers[0], count));
    #[cfg(not(feature = "alloc"))]
    let table = None;
    let points = table.map_or(Points::Each(peers), Points::Table);
    match (job.wants_public, job.peers) {
        (true, Some(_)) => ifma.pair(scalars, points, publics, secrets),
        (true, None) => ifma.multiply(scalars, Points::Table(&BASE), publics),
        (false, _) => ifma.multiply(scalars, points, secrets),
    }
    (0..count).for_each(|item| done(item, &publics[item], &secrets[item]));
    true
}
