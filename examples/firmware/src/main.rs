//! One ML-KEM-768 exchange, in the caller's buffers and with the caller's random source.

#![no_std]
#![no_main]

use cortex_m_rt::entry;
use cortex_m_semihosting::{debug, hio, nr, syscall};
use fleetkem::{Error, Kem, MlKem768, RandomError, RandomSource};

/// The debugger's or emulator's `/dev/urandom`. A product reads its chip's generator here, and
/// fails when that reports a seed or clock error.
struct HostRandom;

impl RandomSource for HostRandom {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        let path = c"/dev/urandom";
        // SAFETY: the host reads the path, and writes only to `bytes`.
        let missing = unsafe {
            let file = syscall!(OPEN, path.as_ptr(), nr::open::R_BINARY, path.count_bytes());
            if file == usize::MAX {
                return Err(RandomError);
            }
            let missing = syscall!(READ, file, bytes.as_mut_ptr(), bytes.len());
            syscall!(CLOSE, file);
            missing
        };
        if missing == 0 { Ok(()) } else { Err(RandomError) }
    }
}

/// Returns whether both sides have the same secret.
fn exchange(random: &mut impl RandomSource) -> Result<bool, Error> {
    let mut public_key = [0; MlKem768::PUBLIC_KEY_LEN];
    let mut private_key = [0; MlKem768::PRIVATE_KEY_LEN];
    MlKem768.keygen(random, &mut public_key, &mut private_key)?;

    let mut ciphertext = [0; MlKem768::CIPHERTEXT_LEN];
    let mut sent = [0; MlKem768::SHARED_SECRET_LEN];
    MlKem768.encapsulate(random, &public_key, &mut ciphertext, &mut sent)?;

    // Check a key once, when it is loaded from flash. Each decapsulation can then skip the check.
    MlKem768.check_private_key(&private_key)?;
    let mut received = [0; MlKem768::SHARED_SECRET_LEN];
    MlKem768.decapsulate_prechecked(&private_key, &ciphertext, &mut received)?;
    Ok(sent == received)
}

#[entry]
fn main() -> ! {
    match exchange(&mut HostRandom) {
        Ok(true) => exit("ML-KEM-768: both sides agree\n", debug::EXIT_SUCCESS),
        Ok(false) => exit("the secrets differ\n", debug::EXIT_FAILURE),
        Err(Error::Random) => exit("the random source failed\n", debug::EXIT_FAILURE),
        Err(_) => exit("a key was refused\n", debug::EXIT_FAILURE),
    }
}

fn exit(message: &str, status: debug::ExitStatus) -> ! {
    let printed = hio::hstdout().and_then(|mut out| out.write_all(message.as_bytes()));
    loop {
        debug::exit(status.and(printed));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit("panic\n", debug::EXIT_FAILURE)
}
