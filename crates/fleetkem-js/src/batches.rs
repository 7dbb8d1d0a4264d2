//! Batches. JavaScript checks lengths and algorithms, and calls these on a part of a batch at a time.

use alloc::vec::Vec;
use core::iter::zip;
use core::ptr::with_exposed_provenance;

use fleetkem::{Algorithm, BatchError, Kem, PrivateKey};

use crate::failure::Failure;
use crate::host::{self, WebCrypto, answer, zeros};
use crate::keys::{Held, prepared_public};
use crate::recent::Owner;
use crate::table::ROWS;

/// Gives `count` new private keys.
#[unsafe(no_mangle)]
pub extern "C" fn generate_many(row: usize, count: usize) {
    answer(|| {
        let keys = PrivateKey::generate_many(ROWS[row], &mut WebCrypto, count)?;
        // All or none, as the host never sees the results of a call that fails.
        let held: Vec<_> = keys.iter().map(Held::new).collect::<Result<_, _>>()?;
        held.into_iter().zip(&keys).for_each(|(held, key)| held.hand_over(key));
        Ok(())
    });
}

/// Takes `count` public keys, and gives a ciphertext and its secret for each.
#[unsafe(no_mangle)]
pub extern "C" fn encapsulate_to_each(row: usize, count: usize) {
    let kem = ROWS[row];
    encapsulations(kem, count, |ciphertexts, secrets| {
        let keys = host::inputs(count, kem.public_key_len())?;
        kem.encapsulate_many(&mut WebCrypto, &keys, ciphertexts, secrets)
    });
}

/// Takes a public key, and gives `count` ciphertexts, each with its secret.
#[unsafe(no_mangle)]
pub extern "C" fn encapsulate_many(row: usize, serial: Owner, count: usize) {
    encapsulations(ROWS[row], count, |ciphertexts, secrets| {
        prepared_public(ROWS[row], serial, |key| {
            key.encapsulate_many(&mut WebCrypto, ciphertexts, secrets)
        })?
    });
}

/// Takes `count` ciphertexts and then an array of as many keys' addresses, and gives the secrets.
///
/// # Safety
/// The addresses are of living keys, of this row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decapsulate_with_each(row: usize, count: usize) {
    let kem = ROWS[row];
    decapsulations(kem, count, |ciphertexts, secrets| {
        let addresses = host::input()?;
        let keys = addresses.as_chunks().0.iter().map(|&address| -> &Held {
            // SAFETY: as the caller promises.
            unsafe { &*with_exposed_provenance(usize::from_le_bytes(address)) }
        });
        // One at a time on prepared keys is faster than a batch that must expand them again.
        if keys.clone().all(Held::is_prepared) {
            let each = zip(
                ciphertexts.chunks(kem.ciphertext_len()),
                secrets.chunks_mut(kem.shared_secret_len()),
            );
            for (index, (key, (ciphertext, secret))) in zip(keys, each).enumerate() {
                let opened = key.prepared(|key| key.decapsulate_into(ciphertext, secret))?;
                opened.map_err(|error| Failure { index: Some(index), ..error.into() })?;
            }
            return Ok(());
        }
        let mut bytes = zeros(count * kem.private_key_len())?;
        zip(bytes.chunks_mut(kem.private_key_len()), keys)
            .for_each(|(place, key)| place.copy_from_slice(&key.bytes));
        Ok(kem.decapsulate_many(&bytes, ciphertexts, secrets)?)
    });
}

/// Takes `count` ciphertexts, and gives their secrets.
#[unsafe(no_mangle)]
pub extern "C" fn decapsulate_many(key: &Held, count: usize) {
    decapsulations(key.kem, count, |ciphertexts, secrets| {
        Ok(key.prepared(|key| key.decapsulate_many(ciphertexts, secrets))??)
    });
}

fn encapsulations(
    kem: Algorithm,
    count: usize,
    run: impl FnOnce(&mut [u8], &mut [u8]) -> Result<(), BatchError>,
) {
    answer(|| {
        let (ciphertext_len, secret_len) = (kem.ciphertext_len(), kem.shared_secret_len());
        let (mut ciphertexts, mut secrets) =
            (zeros(count * ciphertext_len)?, zeros(count * secret_len)?);
        run(&mut ciphertexts, &mut secrets)?;
        for (ciphertext, secret) in
            ciphertexts.chunks(ciphertext_len).zip(secrets.chunks(secret_len))
        {
            host::bytes(ciphertext);
            host::bytes(secret);
        }
        Ok(())
    });
}

fn decapsulations(
    kem: Algorithm,
    count: usize,
    run: impl FnOnce(&[u8], &mut [u8]) -> Result<(), Failure>,
) {
    answer(|| {
        let mut secrets = zeros(count * kem.shared_secret_len())?;
        run(&host::inputs(count, kem.ciphertext_len())?, &mut secrets)?;
        secrets.chunks(kem.shared_secret_len()).for_each(host::bytes);
        Ok(())
    });
}
