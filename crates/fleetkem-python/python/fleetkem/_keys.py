"""The keys."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, Literal, NoReturn, final

from . import _native
from ._algorithms import BY_NAME, DEFAULT_NAME, Algorithm, name_of
from ._hpke import Decryptor, Encryptor

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Buffer


class Encoding(enum.Enum):
    """How a key is written."""

    PEM = "PEM"
    """DER in base64, between BEGIN and END lines."""
    DER = "DER"
    """PKCS#8 for a private key, SubjectPublicKeyInfo for a public one."""
    Raw = "Raw"
    """The scheme's own byte string, which does not name its algorithm."""
    Age = "Age"
    """An identity or a recipient: age's own for X-Wing, and age-plugin-fleetkem's otherwise."""


def _format_of(encoding: Encoding) -> str:
    if not isinstance(encoding, Encoding):
        raise TypeError("encoding must be a member of fleetkem.Encoding")
    return encoding._value_  # `value` is a slow descriptor.


def as_buffer(data: Buffer | str) -> Buffer:
    return data.encode() if isinstance(data, str) else data


def as_password(password: Buffer | str | None) -> Buffer | None:
    return None if password is None else as_buffer(password)


def checked_count(count: int) -> int:
    if count < 0:
        raise ValueError("the count is negative")
    return count


@final
class PublicKey:
    """A public key that has passed its checks. It is immutable, and threads can share it.

    Get one from `PrivateKey.public_key`, `from_public_bytes` or `load_pem_public_key`.
    """

    __slots__ = ("_key",)

    def __init__(self, _key: _native.PublicKey, /) -> None:
        if not isinstance(_key, _native.PublicKey):
            raise TypeError("use PublicKey.from_public_bytes() or load_pem_public_key()")
        self._key = _key

    @classmethod
    def from_public_bytes(cls, algorithm: str | Algorithm, data: Buffer) -> PublicKey:
        """Check and load the scheme's own byte string.

        Raises `LengthError` or `InvalidKeyError`.
        """
        return cls(_native.PublicKey.from_raw(name_of(algorithm), data))

    @property
    def algorithm(self) -> Algorithm:
        """The key's algorithm."""
        return BY_NAME[self._key.name()]

    def encapsulate(self) -> tuple[bytes, bytes]:
        """Return a new shared secret, and the ciphertext that carries it, in that order."""
        return self._key.encapsulate()

    def encapsulate_many(self, count: int) -> list[tuple[bytes, bytes]]:
        """Return what `count` calls of `encapsulate` would, and sooner."""
        return _native.encapsulate_prepared_many(self._key, checked_count(count))

    def encrypt(
        self,
        plaintext: Buffer,
        *,
        info: Buffer = b"",
        aad: Buffer = b"",
        kdf: str = "HKDF-SHA256",
        aead: str = "AES-256-GCM",
        psk: Buffer | None = None,
        psk_id: Buffer | None = None,
    ) -> bytes:
        """Return one message for `PrivateKey.decrypt`: the KEM's ciphertext, then the cipher's.

        This is HPKE (RFC 9180), for ML-KEM and the hybrids. `info` binds the keys to their purpose,
        and `aad` is authenticated but not sent. `kdf` may also be "HKDF-SHA384", "HKDF-SHA512",
        "SHAKE128", "SHAKE256", "TurboSHAKE128" or "TurboSHAKE256", and `aead` "AES-128-GCM" or
        "ChaCha20-Poly1305". Only a pre-shared key authenticates the sender: `psk`, of at least 32
        random bytes, with its name `psk_id`. The receiver must give the same for all of these.
        """
        return _native.encrypt(self._key, plaintext, info, aad, (kdf, aead, psk, psk_id))

    def encryptor(
        self,
        *,
        info: Buffer = b"",
        kdf: str = "HKDF-SHA256",
        aead: str = "AES-256-GCM",
        psk: Buffer | None = None,
        psk_id: Buffer | None = None,
    ) -> Encryptor:
        """Begin an HPKE context, for many messages under one encapsulation. See `encrypt`.

        With `aead="export-only"`, it exports secrets and has no messages.
        """
        return Encryptor(_native.Sender.begin(self._key, info, (kdf, aead, psk, psk_id)))

    def public_bytes(self, encoding: Encoding) -> bytes:
        """Return the key as SubjectPublicKeyInfo, in PEM or DER, raw, or as an age recipient."""
        return _native.export_public(self._key, _format_of(encoding))

    def public_bytes_raw(self) -> bytes:
        """Return the scheme's own byte string, which `from_public_bytes` reads."""
        return self._key.raw()

    def fingerprint(self) -> str:
        """Return the SHA-256 of the key's DER in hex, which `fleetkem inspect` shows too."""
        import hashlib  # It loads OpenSSL, which takes longer than importing this package.

        return hashlib.sha256(self._key.der()).hexdigest()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self._key.name() == other._key.name() and self._key.raw() == other._key.raw()

    def __hash__(self) -> int:
        return hash(self._key.raw())

    def __repr__(self) -> str:
        return f"<fleetkem.PublicKey {self._key.name()}>"

    def __reduce__(self) -> tuple[object, tuple[str | bytes, ...]]:
        if self._key.is_tagged:
            return _tagged, (self.public_bytes(Encoding.Age),)
        return PublicKey.from_public_bytes, (self._key.name(), self._key.raw())


def _tagged(recipient: bytes) -> PublicKey:
    return PublicKey(_native.load_public(recipient, "any", None)[0])


@final
class ClassicalIdentity:
    """An X25519 identity of age, from `load_private_keys`. It can only decrypt old files."""

    __slots__ = ("_key",)

    def __init__(self, _key: _native.ClassicalIdentity, /) -> None:
        if not isinstance(_key, _native.ClassicalIdentity):
            raise TypeError("use load_private_keys()")
        self._key = _key

    def __repr__(self) -> str:
        return "<fleetkem.ClassicalIdentity>"


@final
class PrivateKey:
    """A private key that has passed its checks. It is immutable, and threads can share it.

    Get one from `generate`, `from_seed_bytes`, `from_private_bytes` or `load_pem_private_key`.
    Its memory is wiped when it is collected; the `bytes` that its methods return cannot be.
    """

    __slots__ = ("_key",)

    def __init__(self, _key: _native.PrivateKey, /) -> None:
        if not isinstance(_key, _native.PrivateKey):
            raise TypeError("use PrivateKey.generate() or load_pem_private_key()")
        self._key = _key

    @classmethod
    def generate(cls, algorithm: str | Algorithm = DEFAULT_NAME) -> PrivateKey:
        """Make a new key, with the operating system's randomness."""
        return cls(_native.PrivateKey.generate(name_of(algorithm)))

    @classmethod
    def from_seed_bytes(cls, algorithm: str | Algorithm, data: Buffer) -> PrivateKey:
        """Make the key of a seed: d followed by z for the lattice schemes.

        A seed is as secret as its key, and belongs to one algorithm: under two, it can give the
        same secret vector. Raises `LengthError`.
        """
        return cls(_native.PrivateKey.from_seed(name_of(algorithm), data))

    @classmethod
    def derive(cls, algorithm: str | Algorithm, ikm: Buffer) -> PrivateKey:
        """Make the key that HPKE's DeriveKeyPair gives, for ML-KEM or a hybrid.

        `ikm` must be secret and random, and have at least 32 bytes. A password will not do.
        """
        return cls(_native.PrivateKey.derive(name_of(algorithm), ikm))

    @classmethod
    def from_private_bytes(cls, algorithm: str | Algorithm, data: Buffer) -> PrivateKey:
        """Check and load the scheme's own byte string, such as FIPS 203's expanded dk.

        The checks include a trial exchange. Raises `LengthError` or `InvalidKeyError`.
        """
        return cls(_native.PrivateKey.from_raw(name_of(algorithm), data))

    @property
    def algorithm(self) -> Algorithm:
        """The key's algorithm."""
        return BY_NAME[self._key.name()]

    def public_key(self) -> PublicKey:
        """Return the public key."""
        return PublicKey(self._key.public_key())

    def decapsulate(self, ciphertext: Buffer) -> bytes:
        """Return a ciphertext's shared secret.

        A wrong length raises `LengthError`, and a hybrid's bad point `InvalidCiphertextError`. Any
        other wrong ciphertext is not an error: it gives a secret that its sender cannot know.
        """
        return self._key.decapsulate(ciphertext)

    def decapsulate_many(self, ciphertexts: Iterable[Buffer]) -> list[bytes]:
        """Return what `decapsulate` would for each, and sooner.

        A bad ciphertext refuses the whole call, and is the exception's `index`.
        """
        return _native.decapsulate_prepared_many(self._key, list(ciphertexts))

    def decrypt(
        self,
        ciphertext: Buffer,
        *,
        info: Buffer = b"",
        aad: Buffer = b"",
        kdf: str = "HKDF-SHA256",
        aead: str = "AES-256-GCM",
        psk: Buffer | None = None,
        psk_id: Buffer | None = None,
    ) -> bytes:
        """Return the plaintext of a message from `PublicKey.encrypt`.

        A wrong key or argument, or a changed byte, is one and the same `DecryptionError`.
        """
        return _native.decrypt(self._key, ciphertext, info, aad, (kdf, aead, psk, psk_id))

    def decryptor(
        self,
        enc: Buffer,
        *,
        info: Buffer = b"",
        kdf: str = "HKDF-SHA256",
        aead: str = "AES-256-GCM",
        psk: Buffer | None = None,
        psk_id: Buffer | None = None,
    ) -> Decryptor:
        """Join the context whose `Encryptor.enc` this is.

        A wrong key or `info` shows only when a message does not open.
        """
        return Decryptor(_native.Receiver.join(self._key, enc, info, (kdf, aead, psk, psk_id)))

    def private_bytes(
        self,
        encoding: Encoding,
        *,
        password: Buffer | str | None = None,
        form: Literal["seed", "expanded", "both"] | None = None,
    ) -> bytes:
        """Return the key as PKCS#8, in PEM or DER, raw, or as an age identity.

        With `password`, any but a raw key is encrypted. Unless `form` says otherwise it holds the
        seed, or the expanded key if there is no seed. JDK 25 reads only "expanded".
        """
        return _native.export_private(self._key, _format_of(encoding), form, as_password(password))

    def private_bytes_raw(self) -> bytes:
        """Return the scheme's own byte string, which `from_private_bytes` reads.

        For the lattice schemes that is the expanded key. What `cryptography` gives under this
        name is `seed_bytes` here.
        """
        return self._key.raw()

    def seed_bytes(self) -> bytes:
        """Return the seed, which `from_seed_bytes` reads.

        Raises `NoSeedError` if the key was made from its expanded form.
        """
        return self._key.seed()

    def __repr__(self) -> str:
        return f"<fleetkem.PrivateKey {self._key.name()}>"

    def __copy__(self) -> PrivateKey:
        return self

    def __deepcopy__(self, memo: object) -> PrivateKey:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key is not pickled by accident: use private_bytes()")
