"""Loading keys from files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._algorithms import Algorithm, name_of
from ._keys import ClassicalIdentity, PrivateKey, PublicKey, as_buffer, as_password

if TYPE_CHECKING:
    from typing_extensions import Buffer


def _name(algorithm: str | Algorithm | None) -> str | None:
    return None if algorithm is None else name_of(algorithm)


def _private(
    data: Buffer, wanted: str, password: Buffer | str | None, algorithm: str | Algorithm | None
) -> PrivateKey:
    [key], _ = _native.load_private(data, wanted, _name(algorithm), as_password(password))
    return PrivateKey(key)


def _public(data: Buffer, wanted: str, algorithm: str | Algorithm | None) -> list[PublicKey]:
    return [PublicKey(key) for key in _native.load_public(data, wanted, _name(algorithm))]


def load_private_key(
    data: Buffer | str,
    password: Buffer | str | None = None,
    *,
    algorithm: str | Algorithm | None = None,
) -> PrivateKey:
    """Check and load whatever the command takes: PEM, DER, an age identity, raw, hex or base64.

    A raw key needs `algorithm`; with it, a key of any other is refused. A key that is not encrypted
    ignores `password`. Raises `KeyFileError`, `WrongPasswordError` or `InvalidKeyError`.
    """
    return _private(as_buffer(data), "any", password, algorithm)


def load_private_keys(
    data: Buffer | str,
    password: Buffer | str | None = None,
    *,
    algorithm: str | Algorithm | None = None,
) -> list[PrivateKey | ClassicalIdentity]:
    """Do as `load_private_key` does, but return every key of a list, for `decrypt_file`.

    A list has PEM blocks and age identities in any order, and `#` comments. Whatever looks like a
    key and cannot be used raises an error that names its line. Classical identities come last.
    """
    words = as_password(password)
    keys, classical = _native.load_private(as_buffer(data), "all", _name(algorithm), words)
    return [*map(PrivateKey, keys), *map(ClassicalIdentity, classical)]


def load_public_key(data: Buffer | str, *, algorithm: str | Algorithm | None = None) -> PublicKey:
    """Do as `load_private_key` does, for a public key, an age recipient or a certificate.

    A certificate is not verified: not its signature, its dates or its names.
    """
    return _public(as_buffer(data), "any", algorithm)[0]


def load_public_keys(
    data: Buffer | str, *, algorithm: str | Algorithm | None = None
) -> list[PublicKey]:
    """Do as `load_private_keys` does, for public keys, age recipients and certificates."""
    return _public(as_buffer(data), "all", algorithm)


def load_pem_private_key(
    data: Buffer,
    password: Buffer | str | None = None,
    *,
    algorithm: str | Algorithm | None = None,
) -> PrivateKey:
    """Check and load a PKCS#8 key in PEM: a seed, an expanded key, or both.

    With `algorithm`, a key of any other is refused. As in `cryptography`, a `password` for a key
    that is not encrypted is a `TypeError`. Raises `KeyFileError`, `WrongPasswordError` or
    `InvalidKeyError`.
    """
    return _private(data, "PEM", password, algorithm)


def load_der_private_key(
    data: Buffer,
    password: Buffer | str | None = None,
    *,
    algorithm: str | Algorithm | None = None,
) -> PrivateKey:
    """Do as `load_pem_private_key` does, for DER."""
    return _private(data, "DER", password, algorithm)


def load_pem_public_key(data: Buffer, *, algorithm: str | Algorithm | None = None) -> PublicKey:
    """Check and load a SubjectPublicKeyInfo in PEM.

    With `algorithm`, a key of any other is refused. Raises `KeyFileError` or `InvalidKeyError`.
    """
    return _public(data, "PEM", algorithm)[0]


def load_der_public_key(data: Buffer, *, algorithm: str | Algorithm | None = None) -> PublicKey:
    """Do as `load_pem_public_key` does, for DER."""
    return _public(data, "DER", algorithm)[0]
