//! `fleetkem._native`, which is private. The public classes, with their types and docstrings, are
//! in `python/fleetkem`.

mod age;
mod batch;
mod error;
mod hpke;
mod input;
mod key_files;
mod keys;
mod reuse;
mod streams;

use pyo3::prelude::*;

#[pymodule(name = "_native", module = "fleetkem")]
mod native {
    use fleetkem::{Algorithm, Backend};
    use pyo3::exceptions::PyImportError;
    use pyo3::prelude::*;
    use pyo3::types::PyDict;

    #[pymodule_export]
    use crate::age::{Reader, Writer, decrypt_file, encrypt_file, inspect_file};
    #[pymodule_export]
    use crate::batch::{
        decapsulate_many, decapsulate_prepared_many, encapsulate_many, encapsulate_prepared_many,
        generate_many,
    };
    #[pymodule_export]
    use crate::hpke::{Receiver, Sender, decrypt, encrypt};
    #[pymodule_export]
    use crate::key_files::{export_private, export_public, load_private, load_public};
    #[pymodule_export]
    use crate::keys::{ClassicalIdentity, PrivateKey, PublicKey};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn refuse_a_misspelt_backend(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        let refusal = |error: fleetkem::Error| PyImportError::new_err(error.to_string());
        Backend::from_environment().map(drop).map_err(refusal)
    }

    #[pyfunction]
    fn backend() -> &'static str {
        Backend::fastest().name()
    }

    #[pyfunction]
    fn default_name() -> &'static str {
        Algorithm::default().name()
    }

    #[pyfunction]
    fn full_name(name: &str) -> PyResult<&'static str> {
        crate::error::algorithm_named(name).map(Algorithm::name)
    }

    /// The library's table: for each algorithm, the fields of `fleetkem.Algorithm`.
    #[pyfunction]
    fn table(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyDict>>> {
        let row = |&algorithm: &Algorithm| {
            let row = PyDict::new(py);
            row.set_item("name", algorithm.name())?;
            row.set_item("family", algorithm.family())?;
            row.set_item("revision", algorithm.revision())?;
            row.set_item("standing", algorithm.standing().to_string())?;
            row.set_item("claimed_security", algorithm.claimed_security())?;
            row.set_item("caveat", algorithm.caveat())?;
            row.set_item("oid", algorithm.oid())?;
            row.set_item("public_key_len", algorithm.public_key_len())?;
            row.set_item("private_key_len", algorithm.private_key_len())?;
            row.set_item("ciphertext_len", algorithm.ciphertext_len())?;
            row.set_item("shared_secret_len", algorithm.shared_secret_len())?;
            row.set_item("seed_len", algorithm.seed_len())?;
            Ok(row)
        };
        Algorithm::ALL.iter().map(row).collect()
    }
}
