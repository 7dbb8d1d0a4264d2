//! The stanzas of many X-Wing recipients, whose encapsulations are faster in batches.

use fleetkem::{Algorithm, Backend, Kem, OsRandom, PreparedPrivateKey, PublicKey};
use fleetkem_hpke::Agreed;

use crate::header::{FileKey, Secret, blank};
use crate::{Error, wrapping};

const X_WING: Algorithm = Algorithm::XWing;
/// The items of a batch, which fill the widest back end's lanes.
const BATCH: usize = 8;

/// X-Wing keys that wait for their batch. The stanzas keep the order of the keys.
#[derive(Default)]
pub struct Waiting {
    keys: Vec<u8>,
    /// That of the keys, if there are any.
    backend: Option<Backend>,
}

impl Waiting {
    /// Writes the key's stanza to `header`, now or with a later call. After an error, the key has
    /// not been added.
    pub fn add<K: Kem>(
        &mut self,
        key: &PublicKey<K>,
        is_tagged: bool,
        file_key: &FileKey,
        header: &mut String,
    ) -> Result<(), Error> {
        let can_wait = key.kem().algorithm() == X_WING && !is_tagged;
        let backend = can_wait.then(|| key.kem().backend());
        if backend != self.backend || self.keys.len() == BATCH * X_WING.public_key_len() {
            self.flush(file_key, header)?;
        }
        if can_wait {
            self.keys.extend(key.as_bytes());
            self.backend = backend;
        } else {
            wrapping::to_key(key, is_tagged, file_key)?.write(header);
        }
        Ok(())
    }

    /// Writes the stanzas of the keys that wait.
    pub fn flush(&mut self, file_key: &FileKey, header: &mut String) -> Result<(), Error> {
        let Some(backend) = self.backend else { return Ok(()) };
        let (count, len) = (self.keys.len() / X_WING.public_key_len(), X_WING.ciphertext_len());
        let (mut encs, mut secrets) = (vec![0; count * len], blank::<{ 32 * BATCH }>());
        let (kem, secrets) = (X_WING.with_backend(backend)?, &mut secrets[..32 * count]);
        kem.encapsulate_many(&mut OsRandom, &self.keys, &mut encs, secrets)
            .map_err(fleetkem::Error::from)?;
        for (enc, secret) in encs.chunks(len).zip(secrets.chunks(32)) {
            wrapping::to_x_wing(&Agreed { algorithm: X_WING, enc, secret }, file_key)?
                .write(header);
        }
        *self = Self::default();
        Ok(())
    }
}

/// The file key, if `key` opens one of these X-Wing messages, whose points have been checked.
pub fn open<K: Kem>(key: &PreparedPrivateKey<K>, messages: &[&[u8]]) -> Option<FileKey> {
    // A batch wastes what follows the right message, so the first ones are tried singly. AVX-512
    // takes half the time for a message in a batch, and the other back ends only a little less.
    let singly = if key.kem().backend() == Backend::Avx512 { BATCH } else { 16 * BATCH };
    let (first, rest) = messages.split_at(singly.min(messages.len()));
    let (len, mut secrets): (_, Secret<{ 32 * BATCH }>) = (X_WING.ciphertext_len(), blank());
    first.chunks(1).chain(rest.chunks(BATCH)).find_map(|batch| {
        let encs = Vec::from_iter(batch.iter().map(|message| &message[..len])).concat();
        key.decapsulate_many(&encs, &mut secrets[..32 * batch.len()]).ok()?;
        batch.iter().zip(secrets.chunks(32)).find_map(|(message, secret)| {
            wrapping::from_x_wing(
                &Agreed { algorithm: X_WING, enc: &message[..len], secret },
                message,
            )
        })
    })
}
