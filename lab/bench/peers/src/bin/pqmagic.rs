//! PQMagic's Aigis-enc. Its two hash modes have the same symbols, so the driver builds a library
//! for each set and mode, in the folder that is this worker's argument.

#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::c_int;
use std::path::PathBuf;

use harness::{Cold, SHARED_SECRET_LEN, Sizes, Worker};
use libloading::Library;

const SETS: [Sizes; 4] = [
    Sizes::lattice(672, 1568, 736),
    Sizes::lattice(896, 2208, 992),
    Sizes::lattice(992, 2304, 1056),
    Sizes::lattice(1440, 3168, 1568),
];

#[derive(Clone, Copy)]
struct PqMagic {
    sizes: Sizes,
    keygen: unsafe extern "C" fn(*mut u8, *mut u8, *const u8) -> c_int,
    encaps: unsafe extern "C" fn(*mut u8, *mut u8, *const u8, *const u8) -> c_int,
    decaps: unsafe extern "C" fn(*mut u8, *const u8, *const u8) -> c_int,
}

impl Cold for PqMagic {
    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        let Sizes { public_key, private_key, .. } = self.sizes;
        assert_eq!([seed.len(), pk.len(), sk.len()], [self.sizes.seed, public_key, private_key]);
        // SAFETY: every buffer has the set's length.
        assert_eq!(unsafe { (self.keygen)(pk.as_mut_ptr(), sk.as_mut_ptr(), seed.as_ptr()) }, 0);
    }

    fn encaps(&self, pk: &[u8], x: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        let Sizes { public_key, coins, ciphertext, .. } = self.sizes;
        let lengths = [public_key, coins, ciphertext, SHARED_SECRET_LEN];
        assert_eq!([pk.len(), x.len(), ct.len(), ss.len()], lengths);
        // SAFETY: every buffer has the set's length.
        let status =
            unsafe { (self.encaps)(ct.as_mut_ptr(), ss.as_mut_ptr(), pk.as_ptr(), x.as_ptr()) };
        assert_eq!(status, 0);
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        let Sizes { private_key, ciphertext, .. } = self.sizes;
        assert_eq!([sk.len(), ct.len(), ss.len()], [private_key, ciphertext, SHARED_SECRET_LEN]);
        // SAFETY: every buffer has the set's length.
        assert_eq!(unsafe { (self.decaps)(ss.as_mut_ptr(), ct.as_ptr(), sk.as_ptr()) }, 0);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give the libraries' folder")?);
    let mut worker = Worker::default();
    for hash in ["SHAKE", "SM3"] {
        for (set, sizes) in (1..).zip(SETS) {
            let algorithm = format!("Aigis-enc-{set}-{hash}");
            let symbol = |name| format!("pqmagic_aigis_enc_{set}_std_{name}").into_bytes();
            // SAFETY: the library has no initialisers and is never unloaded, and the types are
            // those of its api.h.
            let kem = unsafe {
                let library =
                    Box::leak(Box::new(Library::new(folder.join(format!("{algorithm}.so")))?));
                PqMagic {
                    sizes,
                    keygen: *library.get(&symbol("keypair_internal"))?,
                    encaps: *library.get(&symbol("enc_internal"))?,
                    decaps: *library.get(&symbol("dec"))?,
                }
            };
            worker.cold(&algorithm, "pqmagic", kem);
        }
    }
    Ok(worker.serve()?)
}
