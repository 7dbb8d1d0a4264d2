"""Key files of every kind, lists and passwords."""

import base64
import datetime
import hashlib

import fleetkem
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519, mlkem
from fleetkem import Encoding, PrivateKey


def test_the_loaders_take_what_the_command_takes(key):
    public, name = key.public_key(), key.algorithm.name
    pem, raw = key.private_bytes(Encoding.PEM), public.public_bytes_raw()
    for data in [pem, pem.decode(), pem.decode().encode("utf-16"), base64.b64encode(pem)]:
        assert fleetkem.load_private_key(data).public_key() == public
    assert fleetkem.load_private_key(key.seed_bytes().hex(), algorithm=name).public_key() == public
    for data in [raw, raw.hex(), public.public_bytes(Encoding.DER)]:
        assert fleetkem.load_public_key(data, algorithm=name) == public
    with pytest.raises(fleetkem.KeyFileError, match="needs its algorithm"):
        fleetkem.load_public_key(raw)


def test_text_is_never_a_seed():
    with pytest.raises(fleetkem.KeyFileError, match="never a seed"):
        fleetkem.load_private_key(b"0f" * 32, algorithm="ML-KEM-768")


def test_a_list_gives_every_key_but_those_in_comments():
    keys = [PrivateKey.generate(name) for name in ("X-Wing", "ML-KEM-768", "HQC-1-v5.1")]
    new, old, other = (key.public_key() for key in keys)
    commented = b"".join(b"# " + line for line in old.public_bytes(Encoding.PEM).splitlines(True))
    team = new.public_bytes(Encoding.Age) + commented + other.public_bytes(Encoding.PEM)
    assert fleetkem.load_public_keys(team) == [new, other]
    assert fleetkem.load_public_keys(new.public_bytes(Encoding.Age) * 1000) == [new] * 1000
    with pytest.raises(fleetkem.KeyFileError, match="line 2: .* OpenSSH"):
        fleetkem.load_public_keys(b"\nssh-ed25519 AAAA\n" + team)
    ring = keys[0].private_bytes(Encoding.Age) + keys[1].private_bytes(Encoding.PEM, password="pw")
    assert [key.public_key() for key in fleetkem.load_private_keys(ring, "pw")] == [new, old]


def test_the_fingerprint_is_that_of_the_der(key):
    public = key.public_key()
    assert public.fingerprint() == hashlib.sha256(public.public_bytes(Encoding.DER)).hexdigest()


def test_a_certificate_gives_its_key():
    theirs = mlkem.MLKEM768PrivateKey.generate().public_key()
    name, now = x509.Name.from_rfc4514_string("CN=alice"), datetime.datetime.now()
    builder = x509.CertificateBuilder(name, name, theirs, 1, now, now)
    pem = builder.sign(ed25519.Ed25519PrivateKey.generate(), None).public_bytes(
        serialization.Encoding.PEM
    )
    assert fleetkem.load_public_key(pem).public_bytes_raw() == theirs.public_bytes_raw()


def test_forms_and_age_keys():
    key, other = PrivateKey.generate(), PrivateKey.generate("X-Wing")
    sizes = [len(key.private_bytes(Encoding.DER, form=f)) for f in ("seed", "expanded", "both")]
    assert sizes == [86, 2428, 2498]
    with pytest.raises(ValueError, match="seed, expanded or both"):
        key.private_bytes(Encoding.DER, form="all")
    assert key.private_bytes(Encoding.Age).startswith(b"AGE-PLUGIN-FLEETKEM-1")
    identity = b"# mine\n" + other.private_bytes(Encoding.Age)
    assert fleetkem.load_private_key(identity).public_key() == other.public_key()
    team = [other.public_key(), PrivateKey.generate("X-Wing").public_key()]
    listed = b"".join(member.public_bytes(Encoding.Age) for member in team)
    assert fleetkem.load_public_keys(listed) == team
    with pytest.raises(fleetkem.KeyFileError, match="several keys"):
        fleetkem.load_public_key(listed)


@pytest.mark.parametrize("encoding", ["PEM", "DER"])
def test_passwords_both_ways_with_cryptography(encoding):
    load = f"load_{encoding.lower()}_private_key"
    key, password = PrivateKey.generate(), "pass wörd".encode()
    ours = key.private_bytes(Encoding[encoding], password=password)
    opened = getattr(serialization, load)(ours, password)
    assert opened.private_bytes_raw() == key.seed_bytes()
    theirs = opened.private_bytes(
        getattr(serialization.Encoding, encoding),
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    for loader in [getattr(fleetkem, load), fleetkem.load_private_key]:
        assert loader(theirs, "pass wörd").seed_bytes() == key.seed_bytes()
        with pytest.raises(fleetkem.WrongPasswordError, match="wrong passphrase"):
            loader(theirs, b"password")
        with pytest.raises(fleetkem.KeyFileError, match="is encrypted"):
            loader(theirs)
    with pytest.raises(ValueError, match="is empty"):
        key.private_bytes(Encoding[encoding], password=b"")
