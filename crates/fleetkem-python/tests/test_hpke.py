"""HPKE: against `cryptography` and Go, and what must not open."""

import copy
import hashlib
import itertools
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import fleetkem
import pytest
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric import ec, mlkem, x25519
from fleetkem import DecryptionError, PrivateKey

KDFS = {"HKDF-SHA256": 1, "HKDF-SHA384": 2, "HKDF-SHA512": 3, "SHAKE128": 16, "SHAKE256": 17}
AEADS = {"AES-128-GCM": 1, "AES-256-GCM": 2, "ChaCha20-Poly1305": 3}
SUITES = list(itertools.product(KDFS, AEADS))
TEXTS = [b"", b"some text"]


def in_cryptography(key):
    """The same key there, and its KEM. A hybrid is made from the halves of its stretched seed."""
    name, seed = key.algorithm.name, key.seed_bytes()
    if name == "ML-KEM-768":
        return mlkem.MLKEM768PrivateKey.from_seed_bytes(seed), hpke.KEM.MLKEM768
    if name == "ML-KEM-1024":
        return mlkem.MLKEM1024PrivateKey.from_seed_bytes(seed), hpke.KEM.MLKEM1024
    seed = hashlib.shake_256(seed).digest(112)
    if name == "X-Wing":
        kem = mlkem.MLKEM768PrivateKey.from_seed_bytes(seed[:64])
        curve = x25519.X25519PrivateKey.from_private_bytes(seed[64:96])
        return hpke.MLKEM768X25519PrivateKey(kem, curve), hpke.KEM.MLKEM768_X25519
    kem = mlkem.MLKEM1024PrivateKey.from_seed_bytes(seed[:64])
    curve = ec.derive_private_key(int.from_bytes(seed[64:], "big"), ec.SECP384R1())
    return hpke.MLKEM1024P384PrivateKey(kem, curve), hpke.KEM.MLKEM1024_P384


@pytest.mark.parametrize("name", ["ML-KEM-768", "ML-KEM-1024", "X-Wing", "MLKEM1024-P384"])
def test_cryptography(name):
    key = PrivateKey.generate(name)
    public, (their_key, kem) = key.public_key(), in_cryptography(key)
    for (kdf, aead), text in itertools.product(SUITES, TEXTS):
        their_kdf, their_aead = (name.upper().replace("-", "_") for name in (kdf, aead))
        theirs = hpke.Suite(kem, getattr(hpke.KDF, their_kdf), getattr(hpke.AEAD, their_aead))
        ours = {"info": b"info", "kdf": kdf, "aead": aead}
        assert theirs.decrypt(public.encrypt(text, **ours), their_key, info=b"info") == text
        message = theirs.encrypt(text, their_key.public_key(), info=b"info")
        assert key.decrypt(message, **ours) == text
    default = hpke.Suite(kem, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
    assert default.decrypt(public.encrypt(b"text"), their_key) == b"text"


@pytest.mark.parametrize(
    ("name", "kem"),
    [
        ("ML-KEM-768", 0x41),
        ("ML-KEM-1024", 0x42),
        ("MLKEM768-P256", 0x50),
        ("MLKEM1024-P384", 0x51),
        ("X-Wing", 0x647A),
    ],
)
def test_go(name, kem):
    ikm, aeads = os.urandom(64), AEADS | {"export-only": 0xFFFF}
    key = PrivateKey.derive(name, ikm)
    for kdf, aead in itertools.product(KDFS, aeads):
        suite, texts = {"info": b"info", "kdf": kdf, "aead": aead}, TEXTS if aead in AEADS else []
        sender = key.public_key().encryptor(**suite)
        given = [ikm, sender.enc, *(sender.encrypt(t, aad=b"aad") for t in texts)]
        command = [os.environ["HPKE_GO_PEER"], *map(str, (kem, KDFS[kdf], aeads[aead]))]
        printed = subprocess.check_output(command + [part.hex() for part in given], text=True)
        exported, enc, *messages = map(bytes.fromhex, printed.split())
        assert exported == sender.export(b"context", 50)
        receiver = key.decryptor(enc, **suite)
        assert [receiver.decrypt(message, aad=b"aad") for message in messages] == texts


def test_whatever_is_wrong_is_one_error():
    key = PrivateKey.generate("X-Wing")
    good = key.public_key().encrypt(bytearray(b"text"), info=memoryview(b"info"), aad=b"aad")
    assert key.decrypt(bytearray(good), info=b"info", aad=b"aad") == b"text"
    changed = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in (0, 1119, 1120, 1139)]
    wrong = [(key, message, {}) for message in (*changed, good[:-1], b"", bytes(len(good)))]
    wrong += [(PrivateKey.generate(name), good, {}) for name in ("X-Wing", "ML-KEM-768")]
    changes = {"info": b"", "aad": b"", "kdf": "HKDF-SHA384", "aead": "AES-128-GCM"}
    wrong += [(key, good, {name: value}) for name, value in changes.items()]
    messages = set()
    for opener, message, change in wrong:
        with pytest.raises(DecryptionError) as refusal:
            opener.decrypt(message, **{"info": b"info", "aad": b"aad"} | change)
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_a_psk_needs_its_id_on_both_sides():
    key, psk = PrivateKey.generate(), {"psk": bytes(range(32)), "psk_id": b"id"}
    message = key.public_key().encrypt(b"text", **psk)
    assert key.decrypt(message, **psk) == b"text"
    assert key.decryptor(message[:1088], **psk).decrypt(message[1088:]) == b"text"
    for wrong in ({}, psk | {"psk": bytes(32)}, psk | {"psk_id": b"ID"}):
        with pytest.raises(DecryptionError):
            key.decrypt(message, **wrong)
    for partial in ({"psk": psk["psk"]}, {"psk_id": b"id"}, {"psk": b"", "psk_id": b""}):
        with pytest.raises(fleetkem.LengthError, match="psk"):
            key.public_key().encryptor(**partial)


def test_what_hpke_lacks():
    public = PrivateKey.generate().public_key()
    for message, call in (
        ("not defined for HQC", lambda: PrivateKey.generate("HQC-1-v5.1").decrypt(b"")),
        ("HKDF-SHA256 or", lambda: public.encrypt(b"", kdf="SHA-1")),
        ("no cipher", lambda: public.encrypt(b"", aead="export-only")),
        ("ChaCha20-Poly1305", lambda: public.encryptor(aead="AES")),
    ):
        with pytest.raises(fleetkem.UnknownAlgorithmError, match=message):
            call()
    with pytest.raises(TypeError, match="bytes-like"):
        public.encrypt("text")
    for length in (8161, 1 << 60):
        with pytest.raises(fleetkem.LengthError, match="at most 8160"):
            public.encryptor().export(b"", length)


def test_a_context_never_repeats_a_nonce():
    key = PrivateKey.generate()
    sender = key.public_key().encryptor()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(sender.encrypt, [b"same"] * 200))) == 200
    with pytest.raises(DecryptionError):
        key.decryptor(sender.enc).decrypt(sender.encrypt(b"out of order"))
    with pytest.raises(TypeError, match="nonces"):
        copy.copy(sender)
    child = os.fork()
    if child == 0:
        try:
            sender.encrypt(b"text")
        except fleetkem.FleetkemError:
            os._exit(0)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
