"""Loading keys from files."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, TypeVar

from . import _native
from ._algorithms import Algorithm, name_of
from ._errors import KeyFileError
from ._keys import PrivateKey, PublicKey, as_buffer

if TYPE_CHECKING:
    from typing_extensions import Buffer

_Key = TypeVar("_Key", PrivateKey, PublicKey)


def _private(
    data: Buffer,
    only: str | None,
    password: Buffer | str | None,
    algorithm: str | Algorithm | None,
) -> list[PrivateKey]:
    name = None if algorithm is None else name_of(algorithm)
    words = None if password is None else as_buffer(password)
    found = _native.load_private(data, only, name, words)
    for _, warning in found:
        if warning is not None:
            warnings.warn(warning, stacklevel=3)
    return [PrivateKey(key) for key, _ in found]


def _public(data: Buffer, only: str | None, algorithm: str | Algorithm | None) -> list[PublicKey]:
    name = None if algorithm is None else name_of(algorithm)
    return [PublicKey(key) for key in _native.load_public(data, only, name)]


def _one(keys: list[_Key]) -> _Key:
    if len(keys) > 1:
        raise KeyFileError(
            "it holds several keys: load_private_keys() or load_public_keys() gives all"
        )
    return keys[0]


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
    return _one(_private(as_buffer(data), None, password, algorithm))


def load_private_keys(
    data: Buffer | str,
    password: Buffer | str | None = None,
    *,
    algorithm: str | Algorithm | None = None,
) -> list[PrivateKey]:
    """Do as `load_private_key` does, but return every key of an age identity file."""
    return _private(as_buffer(data), None, password, algorithm)


def load_public_key(data: Buffer | str, *, algorithm: str | Algorithm | None = None) -> PublicKey:
    """Do as `load_private_key` does, for a public key, an age recipient or a certificate.

    A certificate is not verified: not its signature, its dates or its names.
    """
    return _one(_public(as_buffer(data), None, algorithm))


def load_public_keys(
    data: Buffer | str, *, algorithm: str | Algorithm | None = None
) -> list[PublicKey]:
    """Do as `load_public_key` does, but return every key of an age recipients file."""
    return _public(as_buffer(data), None, algorithm)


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
    return _one(_private(data, "PEM", password, algorithm))


def load_der_private_key(
    data: Buffer,
    password: Buffer | str | None = None,
    *,
    algorithm: str | Algorithm | None = None,
) -> PrivateKey:
    """Do as `load_pem_private_key` does, for DER."""
    return _one(_private(data, "DER", password, algorithm))


def load_pem_public_key(data: Buffer, *, algorithm: str | Algorithm | None = None) -> PublicKey:
    """Check and load a SubjectPublicKeyInfo in PEM.

    With `algorithm`, a key of any other is refused. Raises `KeyFileError` or `InvalidKeyError`.
    """
    return _one(_public(data, "PEM", algorithm))


def load_der_public_key(data: Buffer, *, algorithm: str | Algorithm | None = None) -> PublicKey:
    """Do as `load_pem_public_key` does, for DER."""
    return _one(_public(data, "DER", algorithm))
