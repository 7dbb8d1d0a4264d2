"""Encrypting files, in the age format."""

from __future__ import annotations

import contextlib
import io
import os
import stat
from typing import TYPE_CHECKING, NamedTuple, Protocol, Union

from . import _native
from ._keys import ClassicalIdentity, PrivateKey, PublicKey, as_password

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Buffer

    Path = Union[str, bytes, os.PathLike[str], os.PathLike[bytes]]
    Recipients = Union[PublicKey, Iterable[PublicKey]]
    Key = Union[PrivateKey, ClassicalIdentity]
    Keys = Union[Key, Iterable[Key]]

_PATHS = (str, bytes, os.PathLike)


class Readable(Protocol):
    """A binary stream to read from."""

    def read(self, size: int, /) -> bytes | None:
        """Return at most `size` bytes, and none only at the end."""


class Writable(Protocol):
    """A binary stream to write to. If it has a method `flush`, that is called at the end."""

    def write(self, data: bytes, /) -> int | None:
        """Take some of `data`, and return how many bytes that was."""


class FileInfo(NamedTuple):
    """What an encrypted file's header says. Without a key, nothing has authenticated it."""

    recipients: list[str]
    """Each one's kind of key, such as "X-Wing", or else the type of its stanza."""
    armored: bool
    """Whether it is written as text."""
    post_quantum: bool | None
    """Whether every recipient withstands a quantum computer, if that is known."""


def encrypt_file(
    source: Path | Readable,
    destination: Path | Writable,
    recipients: Recipients = (),
    *,
    password: Buffer | str | None = None,
    armor: bool = False,
    overwrite: bool = False,
) -> None:
    """Encrypt a file of any size, so that each recipient's private key opens it, or a password.

    `source` and `destination` are paths or binary streams. A destination path appears only once all
    has gone well, and raises `FileExistsError` unless `overwrite`. With `armor` the file is text.
    Nothing authenticates the sender.
    """
    how = sealing(recipients, password, armor)
    _refuse_same_file(source, destination)
    with reading(source) as reader:
        _native.encrypt_file(reader, writing(destination), overwrite, how)


def decrypt_file(
    source: Path | Readable,
    destination: Path | Writable,
    key: Keys = (),
    *,
    password: Buffer | str | None = None,
    overwrite: bool = False,
) -> None:
    """Decrypt an age file, armoured or not, with a key, one of several keys, or its password.

    A destination path is treated as by `encrypt_file`, and only its owner can read it. A stream
    gets each part as it is verified: discard it after an exception. Raises `WrongKeyError`,
    `TruncatedFileError` or `DamagedFileError`.
    """
    how = opening(key, password)
    _refuse_same_file(source, destination)
    with reading(source) as reader:
        _native.decrypt_file(reader, writing(destination), overwrite, how)


def inspect_file(source: Path | Readable) -> FileInfo:
    """Read an encrypted file's header. Raises `DamagedFileError` if it has none."""
    with reading(source) as reader:
        return FileInfo(*_native.inspect_file(reader))


def sealing(recipients: Recipients, password: Buffer | str | None, armor: bool) -> _native._Sealing:
    keys = [recipients] if isinstance(recipients, (PublicKey, PrivateKey)) else list(recipients)
    if not all(isinstance(key, PublicKey) for key in keys):
        raise TypeError("recipients must be PublicKey objects: see load_public_keys()")
    return [key._key for key in keys], as_password(password), bool(armor)


def opening(key: Keys, password: Buffer | str | None) -> _native._Opening:
    given = [key] if isinstance(key, (PrivateKey, ClassicalIdentity, PublicKey)) else list(key)
    keys = [key._key for key in given if isinstance(key, PrivateKey)]
    classical = [key._key for key in given if isinstance(key, ClassicalIdentity)]
    if len(keys) + len(classical) < len(given):
        raise TypeError("key must be a PrivateKey, or several: see load_private_keys()")
    return keys, classical, as_password(password)


def reading(source: Path | Readable) -> contextlib.AbstractContextManager[str | Readable]:
    """A regular file is left to the native half, which reads it on two threads."""
    if not isinstance(source, _PATHS):
        return contextlib.nullcontext(source)
    if os.path.isfile(source):
        return contextlib.nullcontext(os.fsdecode(source))
    return open(source, "rb", buffering=0)


def writing(destination: Path | Writable) -> str | Writable:
    return os.fsdecode(destination) if isinstance(destination, _PATHS) else destination


def _status(file: Path | Readable | Writable) -> os.stat_result | None:
    with contextlib.suppress(OSError):
        if isinstance(file, _PATHS):
            return os.stat(file)
        # Asking any other stream for its descriptor may move its contents to the disk.
        raw = getattr(file, "raw", file)
        if isinstance(raw, io.FileIO):
            return os.fstat(raw.fileno())
    return None


def _refuse_same_file(source: Path | Readable, destination: Path | Writable) -> None:
    read, old = _status(source), _status(destination)
    if read and old and stat.S_ISREG(old.st_mode) and os.path.samestat(old, read):
        raise ValueError("the destination is the same file as the source, which would be lost")
