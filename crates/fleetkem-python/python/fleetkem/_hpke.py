"""HPKE contexts: many messages under one encapsulation."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn, final

from . import _native

if TYPE_CHECKING:
    from typing_extensions import Buffer


@final
class Encryptor:
    """Encrypts messages, which a `Decryptor` must open in the same order.

    Get one from `PublicKey.encryptor`. It counts its messages, so it cannot be copied, nor be used
    after a fork.

    >>> import fleetkem
    >>> key = fleetkem.PrivateKey.generate("X-Wing")
    >>> sender = key.public_key().encryptor(info=b"my app")
    >>> receiver = key.decryptor(sender.enc, info=b"my app")
    >>> [receiver.decrypt(sender.encrypt(text)) for text in (b"one", b"two")]
    [b'one', b'two']
    >>> sender.export(b"reply key", 32) == receiver.export(b"reply key", 32)
    True
    """

    __slots__ = ("_context",)

    def __init__(self, _context: _native.Sender, /) -> None:
        if not isinstance(_context, _native.Sender):
            raise TypeError("use PublicKey.encryptor()")
        self._context = _context

    @property
    def enc(self) -> bytes:
        """The KEM's ciphertext, which `PrivateKey.decryptor` needs."""
        return self._context.enc

    def encrypt(self, plaintext: Buffer, *, aad: Buffer = b"") -> bytes:
        """Return the next message, which is 16 bytes longer than its plaintext."""
        return self._context.encrypt(plaintext, aad)

    def export(self, context: Buffer, length: int) -> bytes:
        """Return a secret that only the two sides can derive, for this context and length.

        More than 255 of HKDF's hashes, or 65,535 bytes of a SHAKE, raises `LengthError`.
        """
        return self._context.export(context, length)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an Encryptor cannot be copied or pickled: its nonces would repeat")


@final
class Decryptor:
    """Decrypts an `Encryptor`'s messages, in order. Get one from `PrivateKey.decryptor`."""

    __slots__ = ("_context",)

    def __init__(self, _context: _native.Receiver, /) -> None:
        if not isinstance(_context, _native.Receiver):
            raise TypeError("use PrivateKey.decryptor()")
        self._context = _context

    def decrypt(self, ciphertext: Buffer, *, aad: Buffer = b"") -> bytes:
        """Return the next plaintext, or raise `DecryptionError` and go on expecting it."""
        return self._context.decrypt(ciphertext, aad)

    def export(self, context: Buffer, length: int) -> bytes:
        """Return what `Encryptor.export` returns."""
        return self._context.export(context, length)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Decryptor cannot be copied or pickled")
