//! Batches. Python holds each item apart, so they are gathered and scattered a part at a time.

use fleetkem::{Algorithm, BatchError, Error, Item, Kem, OsRandom};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use zeroize::Zeroizing;

use crate::error::{InvalidKeyError, algorithm_named, exception};
use crate::input::Input;
use crate::keys::{PrivateKey, PublicKey};

/// The items of one call to the library. Between two, Python can handle a signal.
const PART: usize = 64;

type List<'py> = PyResult<Bound<'py, PyList>>;

#[pyfunction]
pub fn generate_many<'py>(py: Python<'py>, name: &str, count: usize) -> List<'py> {
    let algorithm = algorithm_named(name)?;
    in_parts(py, count, |part, keys| {
        let made =
            py.detach(|| fleetkem::PrivateKey::generate_many(algorithm, &mut OsRandom, part.len()));
        made.map_err(exception)?.into_iter().try_for_each(|key| keys.append(PrivateKey::new(key)))
    })
}

#[pyfunction]
pub fn encapsulate_many<'py>(py: Python<'py>, keys: Vec<Bound<'py, PublicKey>>) -> List<'py> {
    let keys: Vec<_> = keys.iter().map(|key| &key.get().key).collect();
    let kem = one_algorithm(py, keys.iter().map(|key| key.kem()))?;
    encapsulations(py, kem, keys.len(), |part, cts, sss| {
        let pks = gather(keys[part].iter().map(|key| key.as_bytes()));
        kem.encapsulate_many(&mut OsRandom, &pks, cts, sss)
    })
}

#[pyfunction]
pub fn encapsulate_prepared_many<'py>(py: Python<'py>, key: &PublicKey, count: usize) -> List<'py> {
    let key = key.reuse.now(py, || key.key.try_prepare())?;
    encapsulations(py, key.kem(), count, |_, cts, sss| {
        key.encapsulate_many(&mut OsRandom, cts, sss)
    })
}

/// There are as many keys as ciphertexts.
#[pyfunction]
pub fn decapsulate_many<'py>(
    py: Python<'py>,
    keys: Vec<Bound<'py, PrivateKey>>,
    ciphertexts: Vec<Bound<'py, PyAny>>,
) -> List<'py> {
    let keys: Vec<_> = keys.iter().map(|key| &key.get().key).collect();
    let kem = one_algorithm(py, keys.iter().map(|key| key.kem()))?;
    decapsulations(py, kem, &ciphertexts, |part, cts, sss| {
        kem.decapsulate_many(&gather(keys[part].iter().map(|key| key.as_bytes())), cts, sss)
    })
}

#[pyfunction]
pub fn decapsulate_prepared_many<'py>(
    py: Python<'py>,
    key: &PrivateKey,
    ciphertexts: Vec<Bound<'py, PyAny>>,
) -> List<'py> {
    let key = key.reuse.now(py, || key.key.try_prepare())?;
    decapsulations(py, key.kem(), &ciphertexts, |_, cts, sss| key.decapsulate_many(cts, sss))
}

type Part = std::ops::Range<usize>;

/// The list that `extend` fills, one part of `count` items after another.
fn in_parts<'py>(
    py: Python<'py>,
    count: usize,
    mut extend: impl FnMut(Part, &Bound<'py, PyList>) -> PyResult<()>,
) -> List<'py> {
    let list = PyList::empty(py);
    for start in (0..count).step_by(PART) {
        py.check_signals()?;
        extend(start..count.min(start + PART), &list)?;
    }
    Ok(list)
}

fn encapsulations<'py>(
    py: Python<'py>,
    kem: Algorithm,
    count: usize,
    run: impl Fn(Part, &mut [u8], &mut [u8]) -> Result<(), BatchError> + Sync,
) -> List<'py> {
    let (ct_len, ss_len) = (kem.ciphertext_len(), kem.shared_secret_len());
    in_parts(py, count, |part, pairs| {
        let (mut cts, mut sss) =
            (vec![0; part.len() * ct_len], Zeroizing::new(vec![0; part.len() * ss_len]));
        py.detach(|| run(part, &mut cts, &mut sss)).map_err(Error::from).map_err(exception)?;
        let mut each = sss.chunks(ss_len).zip(cts.chunks(ct_len));
        each.try_for_each(|(ss, ct)| pairs.append((PyBytes::new(py, ss), PyBytes::new(py, ct))))
    })
}

fn decapsulations<'py>(
    py: Python<'py>,
    kem: Algorithm,
    ciphertexts: &[Bound<'py, PyAny>],
    run: impl Fn(Part, &[u8], &mut [u8]) -> Result<(), BatchError> + Sync,
) -> List<'py> {
    let (ct_len, ss_len) = (kem.ciphertext_len(), kem.shared_secret_len());
    in_parts(py, ciphertexts.len(), |part, secrets| {
        let (start, mut cts) = (part.start, Vec::with_capacity(part.len() * ct_len));
        for index in part.clone() {
            let ct = Input::exact(&ciphertexts[index], Item::Ciphertext, ct_len);
            cts.extend_from_slice(&ct.map_err(|error| at(py, index, error))?);
        }
        let mut sss = Zeroizing::new(vec![0; part.len() * ss_len]);
        py.detach(|| run(part, &cts, &mut sss)).map_err(|refusal| match refusal.index() {
            Some(index) => at(py, start + index, exception(refusal.error())),
            None => exception(refusal.error()),
        })?;
        sss.chunks(ss_len).try_for_each(|ss| secrets.append(PyBytes::new(py, ss)))
    })
}

/// The keys back to back, in a buffer that never grows, and is wiped.
fn gather<'a>(keys: impl Iterator<Item = &'a [u8]>) -> Wiped {
    Wiped(keys.collect::<Vec<_>>().concat())
}

/// `Zeroizing` takes a byte at a time, which would cost as much as the batch saves.
struct Wiped(Vec<u8>);

impl std::ops::Deref for Wiped {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Wiped {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(&self.0[..]);
    }
}

/// The algorithm that all the keys of a batch must have. Any will do for no keys.
fn one_algorithm(py: Python<'_>, mut each: impl Iterator<Item = Algorithm>) -> PyResult<Algorithm> {
    let first = each.next().unwrap_or_default();
    match (1..).zip(each).find(|&(_, other)| other != first) {
        Some((index, other)) => {
            let message = format!("a key of {other}, but the first is of {first}");
            Err(at(py, index, InvalidKeyError::new_err(message)))
        }
        None => Ok(first),
    }
}

/// The same kind of exception, saying which item it is about, in its message and as `index`.
fn at(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    let message = format!("item {index} of the batch: {}", error.value(py));
    let error = PyErr::from_type(error.get_type(py), message);
    error.value(py).setattr("index", index).err().unwrap_or(error)
}
