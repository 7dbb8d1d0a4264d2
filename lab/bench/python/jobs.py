"""A worker that times users' jobs in memory from Python, by fleetkem and by `cryptography`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from functools import partial

import cryptography
import fleetkem
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives import serialization as files
from cryptography.hazmat.primitives.asymmetric import mlkem, x25519
from protocol import Case, serve, timer_of

Call = Callable[[], object]
PEER = f"cryptography {cryptography.__version__}"
PASSPHRASE = b"correct horse"
BATCH = 10_000


def step(job: str, name: str, ours: Call, theirs: Call | None) -> Iterator[Case]:
    yield (job, "fleetkem", "from Python", name), timer_of(ours)
    if theirs:
        yield (job, PEER, "from Python", name), timer_of(theirs)


def messages(size: str, text: bytes) -> Iterator[Case]:
    """To one X-Wing key that both libraries hold. Each opens the other's message."""
    key = fleetkem.PrivateKey.generate("X-Wing")
    seed = hashlib.shake_256(key.seed_bytes()).digest(96)
    their_key = hpke.MLKEM768X25519PrivateKey(
        mlkem.MLKEM768PrivateKey.from_seed_bytes(seed[:64]),
        x25519.X25519PrivateKey.from_private_bytes(seed[64:]),
    )
    for aead in ("AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"):
        their_aead = getattr(hpke.AEAD, aead.upper().replace("-", "_"))
        suite = hpke.Suite(hpke.KEM.MLKEM768_X25519, hpke.KDF.HKDF_SHA256, their_aead)
        encrypt = partial(key.public_key().encrypt, text, aead=aead)
        they_encrypt = partial(suite.encrypt, text, their_key.public_key())
        decrypt = partial(key.decrypt, they_encrypt(), aead=aead)
        they_decrypt = partial(suite.decrypt, encrypt(), their_key)
        assert decrypt() == they_decrypt() == text
        yield from step(f"HPKE, {size}, {aead}", "encrypt", encrypt, they_encrypt)
        yield from step(f"HPKE, {size}, {aead}", "decrypt", decrypt, they_decrypt)


def keys() -> Iterator[Case]:
    make = partial(fleetkem.PrivateKey.generate, "ML-KEM-768")
    yield from step("A key, PEM", "make", make, mlkem.MLKEM768PrivateKey.generate)
    key, their_key = make(), mlkem.MLKEM768PrivateKey.generate()
    plain = files.Encoding.PEM, files.PrivateFormat.PKCS8, files.NoEncryption()
    for job, password in (("A key, PEM", None), ("A key, under a passphrase", PASSPHRASE)):
        save = partial(key.private_bytes, fleetkem.Encoding.PEM, password=password)
        # `cryptography` cannot be told to stretch a passphrase as much as we do.
        they_save = None if password else partial(their_key.private_bytes, *plain)
        yield from step(job, "save", save, they_save)
        load = partial(fleetkem.load_pem_private_key, save(), password)
        yield from step(job, "load", load, partial(files.load_pem_private_key, save(), password))


def exchange(name: str) -> None:
    key = fleetkem.PrivateKey.generate(name)
    public = fleetkem.PublicKey.from_public_bytes(name, key.public_key().public_bytes_raw())
    secret, ciphertext = public.encapsulate()
    assert key.decapsulate(ciphertext) == secret


def exchange_many(name: str) -> None:
    private = fleetkem.keygen_many(name, BATCH)
    public = (key.public_key().public_bytes_raw() for key in private)
    pairs = fleetkem.encapsulate_many(fleetkem.PublicKey.from_public_bytes(name, x) for x in public)
    secrets, ciphertexts = zip(*pairs)
    assert fleetkem.decapsulate_many(private, ciphertexts) == list(secrets)


def their_ml_kem() -> None:
    key = mlkem.MLKEM768PrivateKey.generate()
    public = mlkem.MLKEM768PublicKey.from_public_bytes(key.public_key().public_bytes_raw())
    secret, ciphertext = public.encapsulate()
    assert key.decapsulate(ciphertext) == secret


def their_x_wing() -> None:
    """`cryptography` has X-Wing only inside HPKE. These are its two halves, without its hashes."""
    their_ml_kem()
    sides = [x25519.X25519PrivateKey.generate() for _ in range(2)]
    one, other = (
        x25519.X25519PublicKey.from_public_bytes(side.public_key().public_bytes_raw())
        for side in sides
    )
    assert sides[0].exchange(other) == sides[1].exchange(one)


def cases() -> Iterator[Case]:
    yield from messages("100 bytes", b"a" * 100)
    yield from messages("16 MiB", b"a" * (16 << 20))
    yield from keys()
    for name, theirs in (("ML-KEM-768", their_ml_kem), ("X-Wing", their_x_wing)):
        yield from step(f"One exchange, {name}", "exchange", partial(exchange, name), theirs)
        many = partial(exchange_many, name), partial(timer_of(theirs), BATCH)
        yield from step(f"10,000 exchanges, {name}", "exchange", *many)


if __name__ == "__main__":
    serve(cases())
