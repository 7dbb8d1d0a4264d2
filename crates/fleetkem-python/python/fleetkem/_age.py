"""Encrypting files, in the age format."""

from __future__ import annotations

import contextlib
import functools
import os
import stat
from typing import IO, TYPE_CHECKING, Union

from . import _native
from ._keys import PrivateKey, PublicKey

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    File = Union[str, bytes, os.PathLike[str], os.PathLike[bytes], IO[bytes]]

_PATHS = (str, bytes, os.PathLike)


def encrypt_file(
    source: File, destination: File, recipients: PublicKey | Iterable[PublicKey]
) -> None:
    """Encrypt a file of any size, so that each recipient's private key opens it.

    `source` and `destination` are paths or binary streams. A destination path is created or
    replaced only once all has gone well. The `age` command opens files for X-Wing keys. Nothing
    authenticates the sender.
    """
    keys = [recipients] if isinstance(recipients, PublicKey) else list(recipients)
    if not all(isinstance(key, PublicKey) for key in keys):
        raise TypeError("recipients must be PublicKey objects: see load_public_keys()")
    with _reading(source) as reader, _writing(destination, reader, 0o666) as writer:
        _native.encrypt_stream(reader, writer, [key._key for key in keys])


def decrypt_file(source: File, destination: File, key: PrivateKey | Iterable[PrivateKey]) -> None:
    """Decrypt an age file, armoured or not, with a key or the one of several that opens it.

    A destination path gets mode 0600, and is created or replaced only if the whole file is sound.
    A stream gets each part as it is verified: discard it after an exception. Raises
    `WrongKeyError`, `TruncatedFileError` or `DamagedFileError`.
    """
    keys = [key] if isinstance(key, (PrivateKey, PublicKey)) else list(key)
    if not all(isinstance(key, PrivateKey) for key in keys):
        raise TypeError("key must be a PrivateKey, or several: see load_private_keys()")
    with _reading(source) as reader, _writing(destination, reader, 0o600) as writer:
        _native.decrypt_stream(reader, writer, [key._key for key in keys])


def _reading(source: File) -> contextlib.AbstractContextManager[IO[bytes]]:
    return open(source, "rb") if isinstance(source, _PATHS) else contextlib.nullcontext(source)


def _status(file: File) -> os.stat_result | None:
    try:
        return os.stat(file if isinstance(file, _PATHS) else file.fileno())
    except (OSError, AttributeError):
        return None


@contextlib.contextmanager
def _writing(destination: File, source: IO[bytes], mode: int) -> Iterator[IO[bytes]]:
    """Yield a stream; for a regular file, one that takes its name when the block ends well."""
    old, read = _status(destination), _status(source)
    if old and read and stat.S_ISREG(old.st_mode) and os.path.samestat(old, read):
        raise ValueError("the destination is the same file as the source, which would be lost")
    if not isinstance(destination, _PATHS):
        yield destination
    elif old and not stat.S_ISREG(old.st_mode):
        with open(destination, "wb") as stream:
            yield stream
    else:
        path = os.path.realpath(os.fsdecode(destination))
        temporary = os.path.join(os.path.dirname(path), f".fleetkem-{os.urandom(8).hex()}")
        try:
            with open(temporary, "xb", opener=functools.partial(os.open, mode=mode)) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            os.replace(temporary, path)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.remove(temporary)
