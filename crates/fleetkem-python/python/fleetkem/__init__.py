"""Fast, constant-time post-quantum KEMs: ML-KEM, HQC, Aigis-enc, AKCN-MLWE and hybrids.

>>> import fleetkem
>>> key = fleetkem.PrivateKey.generate("ML-KEM-768")
>>> secret, ciphertext = key.public_key().encapsulate()
>>> key.decapsulate(ciphertext) == secret
True
>>> key.decrypt(key.public_key().encrypt(b"hello"))
b'hello'
"""

from . import _native
from ._age import FileInfo, Readable, Writable, decrypt_file, encrypt_file, inspect_file
from ._algorithms import Algorithm, algorithm, algorithms, backend
from ._batches import decapsulate_many, encapsulate_many, keygen_many
from ._errors import (
    DamagedFileError,
    DecryptionError,
    FleetkemError,
    InvalidCiphertextError,
    InvalidKeyError,
    KeyFileError,
    LengthError,
    NoSeedError,
    RandomError,
    TruncatedFileError,
    UnknownAlgorithmError,
    WrongKeyError,
    WrongPasswordError,
)
from ._hpke import Decryptor, Encryptor
from ._key_files import (
    load_der_private_key,
    load_der_public_key,
    load_pem_private_key,
    load_pem_public_key,
    load_private_key,
    load_private_keys,
    load_public_key,
    load_public_keys,
)
from ._keys import ClassicalIdentity, Encoding, PrivateKey, PublicKey
from ._open import open as open

__version__: str = _native.VERSION

# Without `open`, so that `from fleetkem import *` does not hide Python's own.
__all__ = [
    "Algorithm",
    "ClassicalIdentity",
    "DamagedFileError",
    "DecryptionError",
    "Decryptor",
    "Encoding",
    "Encryptor",
    "FileInfo",
    "FleetkemError",
    "InvalidCiphertextError",
    "InvalidKeyError",
    "KeyFileError",
    "LengthError",
    "NoSeedError",
    "PrivateKey",
    "PublicKey",
    "RandomError",
    "Readable",
    "TruncatedFileError",
    "UnknownAlgorithmError",
    "Writable",
    "WrongKeyError",
    "WrongPasswordError",
    "algorithm",
    "algorithms",
    "backend",
    "decapsulate_many",
    "decrypt_file",
    "encapsulate_many",
    "encrypt_file",
    "inspect_file",
    "keygen_many",
    "load_der_private_key",
    "load_der_public_key",
    "load_pem_private_key",
    "load_pem_public_key",
    "load_private_key",
    "load_private_keys",
    "load_public_key",
    "load_public_keys",
]

# Tracebacks and pickles then name the package, and not private modules that may move.
for _name in (*__all__, "open"):
    globals()[_name].__module__ = __name__
