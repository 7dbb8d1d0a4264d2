"""Batches over many keys. Those over one key are its methods."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from . import _native
from ._algorithms import Algorithm, name_of
from ._errors import LengthError
from ._keys import PrivateKey, PublicKey, checked_count

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from typing_extensions import Buffer

Key = TypeVar("Key", PrivateKey, PublicKey)


def _each(kind: type[Key], keys: Iterable[Key]) -> Iterator[Key]:
    for index, key in enumerate(keys):
        if not isinstance(key, kind):
            found = type(key).__name__
            raise TypeError(f"item {index} of the batch: a {kind.__name__} is needed, not {found}")
        yield key


def keygen_many(algorithm: str | Algorithm, count: int) -> list[PrivateKey]:
    """Make `count` new keys, sooner than `PrivateKey.generate` would.

    >>> keys = keygen_many("ML-KEM-768", 100)
    >>> secrets, ciphertexts = zip(*encapsulate_many(key.public_key() for key in keys))
    >>> decapsulate_many(keys, ciphertexts) == list(secrets)
    True
    """
    made = _native.generate_many(name_of(algorithm), checked_count(count))
    return [PrivateKey(key) for key in made]


def encapsulate_many(keys: Iterable[PublicKey]) -> list[tuple[bytes, bytes]]:
    """Return a shared secret and its ciphertext for each key.

    The keys must have one algorithm, or `InvalidKeyError` says which does not, as its `index`.
    """
    return _native.encapsulate_many([key._key for key in _each(PublicKey, keys)])


def decapsulate_many(keys: Iterable[PrivateKey], ciphertexts: Iterable[Buffer]) -> list[bytes]:
    """Return the shared secret of each ciphertext, under the key in the same place.

    The keys must have one algorithm. A bad item refuses the whole call, and is the exception's
    `index`.
    """
    natives, ciphertexts = [key._key for key in _each(PrivateKey, keys)], list(ciphertexts)
    if len(natives) != len(ciphertexts):
        raise LengthError(f"{len(natives)} keys, but {len(ciphertexts)} ciphertexts")
    return _native.decapsulate_many(natives, ciphertexts)
