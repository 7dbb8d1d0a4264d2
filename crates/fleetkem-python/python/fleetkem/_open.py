"""Encrypted files as file objects."""

from __future__ import annotations

import contextlib
import io
import warnings
from typing import TYPE_CHECKING, Literal, cast, overload

from . import _native
from ._age import opening, reading, sealing, writing

if TYPE_CHECKING:
    from typing import Any

    from typing_extensions import Buffer

    from ._age import Keys, Path, Readable, Recipients, Writable


class _Reader(io.RawIOBase):
    def __init__(self, source: Path | Readable, how: _native._Opening) -> None:
        self._position, self._cleanup = 0, contextlib.ExitStack()
        with contextlib.ExitStack() as cleanup:
            self._file = _native.Reader.begin(cleanup.enter_context(reading(source)), how)
            cleanup.callback(self._file.close)
            self._cleanup = cleanup.pop_all()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        room = memoryview(buffer).cast("B")
        part = self._file.read(len(room))
        room[: len(part)] = part
        self._position += len(part)
        return len(part)

    def readall(self) -> bytes:
        rest = b"".join(iter(lambda: self._file.read(1 << 20), b""))
        self._position += len(rest)
        return rest

    def tell(self) -> int:
        return self._position

    def close(self) -> None:
        self._cleanup.close()
        super().close()


class _AllOrNothing(io.IOBase):
    """Only `close` finishes the file, and not an exception or the garbage collector."""

    def _discard(self) -> None:
        raise NotImplementedError

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error is not None:
            self._discard()
        self.close()

    def __del__(self) -> None:
        if not self.closed:
            self._discard()
            message = "an encrypted file was never closed, and is discarded"
            warnings.warn(message, RuntimeWarning, stacklevel=2)


class _Writer(_AllOrNothing, io.BufferedIOBase):
    def __init__(self, file: _native.Writer) -> None:
        self._file, self._position = file, 0

    def writable(self) -> bool:
        return True

    def write(self, data: Buffer) -> int:
        length = self._file.write(data)
        self._position += length
        return length

    def flush(self) -> None:
        self._file.flush()

    def tell(self) -> int:
        return self._position

    def close(self) -> None:
        try:
            self._file.finish()
        finally:
            super().close()

    def _discard(self) -> None:
        self._file.discard()
        self.close()


class _TextWriter(_AllOrNothing, io.TextIOWrapper):
    def _discard(self) -> None:
        cast("_Writer", self.buffer)._discard()


@overload
def open(
    file: Path | Readable,
    mode: Literal["r", "rb"] = "rb",
    *,
    key: Keys = (),
    password: Buffer | str | None = None,
) -> io.BufferedReader: ...
@overload
def open(
    file: Path | Writable,
    mode: Literal["w", "wb", "x", "xb"],
    *,
    recipients: Recipients = (),
    password: Buffer | str | None = None,
    armor: bool = False,
) -> io.BufferedIOBase: ...
@overload
def open(
    file: Path | Readable | Writable,
    mode: Literal["rt", "wt", "xt"],
    *,
    key: Keys = (),
    recipients: Recipients = (),
    password: Buffer | str | None = None,
    armor: bool = False,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> io.TextIOWrapper: ...
def open(
    file: Any,
    mode: str = "rb",
    *,
    key: Keys = (),
    recipients: Recipients = (),
    password: Buffer | str | None = None,
    armor: bool = False,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> io.IOBase:
    """Open an encrypted file, by its path or on a binary stream, as `gzip.open` does.

    Mode "r" decrypts as `decrypt_file` does: each part is verified before it is given, and only the
    end shows that the file was whole. Modes "w" and "x" encrypt as `encrypt_file` does, and "w"
    replaces a file that exists. The new file appears when it is closed, and never if an exception
    ends its `with` block. With "t" in the mode it is text, by default in UTF-8.

    >>> import io, fleetkem
    >>> key, sealed = fleetkem.PrivateKey.generate("X-Wing"), io.BytesIO()
    >>> with fleetkem.open(sealed, "wt", recipients=key.public_key()) as file:
    ...     print("a line", file=file)
    >>> fleetkem.open(io.BytesIO(sealed.getvalue()), "rt", key=key).read()
    'a line\\n'
    """
    if mode[:1] not in ("r", "w", "x") or mode[1:] not in ("", "b", "t"):
        raise ValueError("the mode is r, w or x, and may go on with b or t")
    is_text = mode.endswith("t")
    if not is_text and (encoding, errors, newline) != (None, None, None):
        raise ValueError("a binary mode takes no encoding, errors or newline")
    text = (encoding or "utf-8", errors, newline)
    if mode.startswith("r"):
        reader = io.BufferedReader(_Reader(file, opening(key, password)), 1 << 16)
        return io.TextIOWrapper(reader, *text) if is_text else reader
    # A wrong encoding is refused before there is a file to finish.
    io.TextIOWrapper(io.BytesIO(), *text)
    how = sealing(recipients, password, armor)
    writer = _Writer(_native.Writer.begin(writing(file), mode.startswith("w"), how))
    return _TextWriter(cast("Any", writer), *text) if is_text else writer
