"""Against `cryptography` and `pqmagic`, in one process with them."""

import datetime

import fleetkem
import pqmagic
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization as theirs
from cryptography.hazmat.primitives.asymmetric import ed25519, mlkem
from fleetkem import Encoding, PrivateKey, PublicKey

CRYPTOGRAPHY = {"ML-KEM-768": mlkem.MLKEM768PrivateKey, "ML-KEM-1024": mlkem.MLKEM1024PrivateKey}
# PQMagic's Python package is built with SHAKE.
PQMAGIC = {f"ML-KEM-{size}": f"ML_KEM_{size}" for size in (512, 768, 1024)} | {
    f"Aigis-enc-{number}-SHAKE": f"AIGIS_ENC_{number}" for number in (1, 2, 3, 4)
}
PKCS8, SPKI = theirs.PrivateFormat.PKCS8, theirs.PublicFormat.SubjectPublicKeyInfo


def damaged(ciphertext, index):
    return ciphertext[:index] + bytes([ciphertext[index] ^ 1]) + ciphertext[index + 1 :]


@pytest.mark.parametrize("name", CRYPTOGRAPHY)
@pytest.mark.parametrize("encoding", ["pem", "der"])
def test_cryptography(name, encoding):
    their_key = CRYPTOGRAPHY[name].generate()
    their_encoding = getattr(theirs.Encoding, encoding.upper())
    private = their_key.private_bytes(their_encoding, PKCS8, theirs.NoEncryption())
    public = their_key.public_key().public_bytes(their_encoding, SPKI)

    key = getattr(fleetkem, f"load_{encoding}_private_key")(private, password=None)
    public_key = getattr(fleetkem, f"load_{encoding}_public_key")(public)
    assert key.algorithm.name == name
    assert key.seed_bytes() == their_key.private_bytes_raw()
    assert key.private_bytes(Encoding[encoding.upper()]) == private
    assert key.public_key().public_bytes(Encoding[encoding.upper()]) == public

    for index in range(20):
        secret, ciphertext = public_key.encapsulate()
        assert their_key.decapsulate(ciphertext) == secret
        secret, ciphertext = their_key.public_key().encapsulate()
        assert key.decapsulate(ciphertext) == secret
        wrong = damaged(ciphertext, 53 * index)
        assert key.decapsulate(wrong) == their_key.decapsulate(wrong)


def test_other_files_of_cryptography_are_refused():
    key, signer = mlkem.MLKEM768PrivateKey.generate(), ed25519.Ed25519PrivateKey.generate()
    pem = theirs.Encoding.PEM
    with pytest.raises(fleetkem.KeyFileError, match="encrypted"):
        fleetkem.load_pem_private_key(
            key.private_bytes(pem, PKCS8, theirs.BestAvailableEncryption(b"password"))
        )
    with pytest.raises(fleetkem.KeyFileError, match="unsupported"):
        fleetkem.load_pem_private_key(signer.private_bytes(pem, PKCS8, theirs.NoEncryption()))

    nobody, day = x509.Name([]), datetime.datetime(2026, 1, 1)
    builder = x509.CertificateBuilder(nobody, nobody, key.public_key(), 1, day, day)
    with pytest.raises(fleetkem.KeyFileError, match="this is a certificate"):
        fleetkem.load_pem_public_key(builder.sign(signer, None).public_bytes(pem))


@pytest.mark.parametrize("name", PQMAGIC)
def test_pqmagic(name):
    kem = pqmagic.Kem(PQMAGIC[name])
    for index in range(10):
        ours = PrivateKey.generate(name)
        for pk, sk in (
            kem.keypair(),
            (ours.public_key().public_bytes_raw(), ours.private_bytes_raw()),
        ):
            key = PrivateKey.from_private_bytes(name, sk)
            secret, ciphertext = PublicKey.from_public_bytes(name, pk).encapsulate()
            assert kem.decaps(ciphertext, sk) == secret
            ciphertext, secret = kem.encaps(pk)
            assert key.decapsulate(ciphertext) == secret
            wrong = damaged(ciphertext, 71 * index)
            assert key.decapsulate(wrong) == kem.decaps(wrong, sk)
