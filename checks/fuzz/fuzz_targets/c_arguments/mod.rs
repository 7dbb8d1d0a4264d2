//! The arguments of a call to the C interface, which start honest and are then spoilt: null pointers,
//! wrong lengths, overlapping buffers, damaged bytes and a failing generator.

extern crate fleetkem_c;

use std::array::from_fn;
use std::ffi::{CString, c_char, c_int, c_void};
use std::ops::Range;
use std::ptr;

use fleetkem::Algorithm;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

pub type Handle = *mut c_void;
pub type Bytes = *mut u8;
pub type Random = Option<unsafe extern "C" fn(*mut c_void, Bytes, usize) -> c_int>;

pub const OK: c_int = 0;
const INTERNAL: c_int = -14;

/// What the generator gives, over and over.
pub const DRAWN: u8 = 7;

#[rustfmt::skip]
unsafe extern "C" {
    pub fn fleetkem_algorithm_find(name: *const c_char, algorithm: *mut Handle) -> c_int;
    fn fleetkem_prepare_public_key(_: Handle, _: Bytes, _: usize, _: *mut Handle) -> c_int;
    fn fleetkem_prepare_private_key(_: Handle, _: Bytes, _: usize, _: *mut Handle) -> c_int;
    fn fleetkem_prepared_public_key_free(_: Handle);
    fn fleetkem_prepared_private_key_free(_: Handle);
}

/// It fills the bytes, and then fails if it has a context.
unsafe extern "C" fn generator(context: *mut c_void, bytes: Bytes, len: usize) -> c_int {
    // SAFETY: the library gives `len` writable bytes.
    unsafe { bytes.write_bytes(DRAWN, len) };
    c_int::from(!context.is_null())
}

/// An algorithm, a generator, and `N` strings that all lie in one arena.
pub struct Arguments<const N: usize> {
    /// Null, or the library's.
    pub algorithm: Handle,
    pub random: Random,
    pub context: Handle,
    pub arena: Vec<u8>,
    pub places: [Range<usize>; N],
    /// A null pointer keeps its length.
    is_null: [bool; N],
}

impl<const N: usize> Arguments<N> {
    pub fn spoilt(kem: Algorithm, honest: &[Vec<u8>; N], input: &mut Unstructured) -> Result<Self> {
        let mut end = 0;
        let places = honest.each_ref().map(|string| {
            end += string.len();
            end - string.len()..end
        });
        let (mut arena, mut algorithm) = (honest.concat(), ptr::null_mut());
        // As much again, for buffers that move or grow.
        arena.resize(2 * end, 0x5a);
        let name = CString::new(kem.name()).unwrap();
        // SAFETY: the name ends with a zero.
        assert_eq!(unsafe { fleetkem_algorithm_find(name.as_ptr(), &mut algorithm) }, OK);

        let (random, context): (Random, _) = (Some(generator), ptr::null_mut());
        let mut it = Self { algorithm, random, context, arena, places, is_null: [false; N] };
        for _ in 0..input.int_in_range(0..=6)? {
            let (string, at) = (input.choose_index(N)?, input.choose_index(end)?);
            let place = &mut it.places[string];
            match input.int_in_range(0..=9)? {
                0 => it.is_null[string] = true,
                1 => place.end = place.start + at,
                2 => place.end = place.end.max(place.start + 1) - 1,
                3 | 4 => *place = at..at + place.len(),
                5 => it.algorithm = ptr::null_mut(),
                6 => it.random = None,
                7 => it.context = ptr::dangling_mut(),
                _ => it.arena[at] = input.arbitrary()?,
            }
        }
        Ok(it)
    }

    /// Whether the algorithm and these strings are there. Only an empty string may be null.
    pub fn has(&self, strings: &[usize]) -> bool {
        let is_there = |&string: &usize| !self.is_null[string] || self.places[string].is_empty();
        !self.algorithm.is_null() && strings.iter().all(is_there)
    }

    pub fn can_draw(&self) -> bool {
        self.random.is_some() && self.context.is_null()
    }

    /// Whether `string` shares no byte with any of the others.
    pub fn is_apart(&self, string: usize, others: &[usize]) -> bool {
        let own = &self.places[string];
        let mut others = others.iter().filter(|&&other| other != string);
        others.all(|&other| {
            own.start.max(self.places[other].start) >= own.end.min(self.places[other].end)
        })
    }

    pub fn copies(&self) -> [Vec<u8>; N] {
        self.places.clone().map(|place| self.arena[place].to_vec())
    }

    /// Gives `call` the buffers, each null or valid for its length. It must succeed just if it `should`.
    pub fn call(
        &mut self,
        should: bool,
        call: impl FnOnce(&Self, [(Bytes, usize); N]) -> c_int,
    ) -> c_int {
        assert!(self.places.iter().all(|place| place.end <= self.arena.len()));
        let base = self.arena.as_mut_ptr();
        let buffers = from_fn(|string| match (self.is_null[string], &self.places[string]) {
            (true, place) => (ptr::null_mut(), place.len()),
            (false, place) => (base.wrapping_add(place.start), place.len()),
        });
        let status = call(self, buffers);
        assert!(status != INTERNAL && (status == OK) == should, "status {status}");
        status
    }

    /// Runs `call` on a prepared key, or on null if the library refuses to prepare it.
    ///
    /// # Safety
    /// `bytes` is null or valid for `len`.
    pub unsafe fn prepared(
        &self,
        is_public: bool,
        (bytes, len): (Bytes, usize),
        call: impl FnOnce(Handle) -> c_int,
    ) -> c_int {
        let prepare =
            if is_public { fleetkem_prepare_public_key } else { fleetkem_prepare_private_key };
        let free = match is_public {
            true => fleetkem_prepared_public_key_free,
            false => fleetkem_prepared_private_key_free,
        };
        let mut key = ptr::dangling_mut();
        // SAFETY: as the caller promises. The key is null or live, and is freed once.
        unsafe {
            let prepared = prepare(self.algorithm, bytes, len, &mut key);
            assert!(prepared != INTERNAL && key.is_null() == (prepared != OK));
            let status = call(key);
            free(key);
            status
        }
    }
}
