//! AWS-LC's ML-KEM through the C functions under its EVP layer, which would add allocations. It
//! has no prepared keys.

#![allow(unsafe_code)]

use std::ffi::c_int;

use harness::{Cold, Sizes, Worker};

// Only the link needs the crate, so clippy can check this file without compiling AWS-LC.
#[cfg(feature = "aws-lc-sys")]
use aws_lc_sys as _;

/// The crate prefixes each symbol with its version.
macro_rules! symbol {
    ($($part:literal),*) => { concat!("aws_lc_0_48_0_", $($part),*) };
}

#[derive(Clone, Copy)]
struct AwsLc {
    sizes: Sizes,
    keygen: unsafe extern "C" fn(*mut u8, &mut usize, *mut u8, &mut usize, *const u8) -> c_int,
    encaps: unsafe extern "C" fn(
        *mut u8,
        &mut usize,
        *mut u8,
        &mut usize,
        *const u8,
        *const u8,
    ) -> c_int,
    decaps: unsafe extern "C" fn(*mut u8, &mut usize, *const u8, *const u8) -> c_int,
}

macro_rules! add {
    ($worker:ident, $set:expr, $prefix:literal) => {{
        unsafe extern "C" {
            #[link_name = symbol!($prefix, "_keypair_deterministic")]
            fn keygen(
                pk: *mut u8,
                _: &mut usize,
                sk: *mut u8,
                _: &mut usize,
                seed: *const u8,
            ) -> c_int;
            #[link_name = symbol!($prefix, "_encapsulate_deterministic")]
            fn encaps(
                ct: *mut u8,
                _: &mut usize,
                ss: *mut u8,
                _: &mut usize,
                pk: *const u8,
                m: *const u8,
            ) -> c_int;
            #[link_name = symbol!($prefix, "_decapsulate")]
            fn decaps(ss: *mut u8, _: &mut usize, ct: *const u8, sk: *const u8) -> c_int;
        }
        $worker.cold($set.0, "aws-lc-sys", AwsLc { sizes: $set.1, keygen, encaps, decaps });
    }};
}

/// What the three functions return when they work.
const SUCCESS: c_int = 0;

impl Cold for AwsLc {
    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        assert_eq!(seed.len(), self.sizes.seed);
        // SAFETY: the input has the set's length, and each output goes with its own.
        let status = unsafe {
            (self.keygen)(
                pk.as_mut_ptr(),
                &mut pk.len(),
                sk.as_mut_ptr(),
                &mut sk.len(),
                seed.as_ptr(),
            )
        };
        assert_eq!(status, SUCCESS);
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        assert_eq!([pk.len(), coins.len()], [self.sizes.public_key, self.sizes.coins]);
        let (pk, coins) = (pk.as_ptr(), coins.as_ptr());
        // SAFETY: the inputs have the set's lengths, and each output goes with its own.
        let status = unsafe {
            (self.encaps)(ct.as_mut_ptr(), &mut ct.len(), ss.as_mut_ptr(), &mut ss.len(), pk, coins)
        };
        assert_eq!(status, SUCCESS);
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        assert_eq!([sk.len(), ct.len()], [self.sizes.private_key, self.sizes.ciphertext]);
        // SAFETY: the inputs have the set's lengths, and the output goes with its own.
        let status =
            unsafe { (self.decaps)(ss.as_mut_ptr(), &mut ss.len(), ct.as_ptr(), sk.as_ptr()) };
        assert_eq!(status, SUCCESS);
    }
}

fn main() -> std::io::Result<()> {
    unsafe extern "C" {
        /// Detects the CPU's features, without which AWS-LC may not use them.
        #[link_name = symbol!("CRYPTO_library_init")]
        safe fn init();
    }
    init();
    let mut worker = Worker::default();
    add!(worker, peers::ML_KEM_512, "ml_kem_512");
    add!(worker, peers::ML_KEM_768, "ml_kem_768");
    add!(worker, peers::ML_KEM_1024, "ml_kem_1024");
    worker.serve()
}
