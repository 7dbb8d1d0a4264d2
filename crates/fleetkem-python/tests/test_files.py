"""Key files of every kind, passwords, and encrypted files."""

import base64
import datetime
import io
import os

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


def test_text_as_a_seed_warns():
    with pytest.warns(UserWarning, match="text was taken as a raw seed") as caught:
        key = fleetkem.load_private_key(b"0f" * 32, algorithm="ML-KEM-768")
    assert key.seed_bytes() == b"0f" * 32 and caught[0].filename == __file__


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
    with pytest.raises(ValueError, match="only X-Wing"):
        key.private_bytes(Encoding.Age)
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


def test_streams_come_back_for_each_recipient(key):
    other, sealed = PrivateKey.generate("X-Wing"), io.BytesIO()
    fleetkem.encrypt_file(io.BytesIO(b"text"), sealed, [key.public_key(), other.public_key()])
    for keys in [key, other, [PrivateKey.generate(), key]]:
        opened = io.BytesIO()
        fleetkem.decrypt_file(io.BytesIO(sealed.getvalue()), opened, keys)
        assert opened.getvalue() == b"text"


def test_a_path_is_written_whole_or_not_at_all(tmp_path):
    key, text = PrivateKey.generate("X-Wing"), os.urandom(2_000_000)
    plain, sealed, out = tmp_path / "plain", tmp_path / "sealed", tmp_path / "out"
    plain.write_bytes(text)
    fleetkem.encrypt_file(plain, str(sealed), key.public_key())
    fleetkem.decrypt_file(sealed, out, key)
    assert out.read_bytes() == text and out.stat().st_mode & 0o777 == 0o600

    whole = sealed.read_bytes()
    for data, used, error in [
        (whole, PrivateKey.generate("X-Wing"), fleetkem.WrongKeyError),
        (whole[:-100], key, fleetkem.TruncatedFileError),
        (whole[:999_000] + whole[999_001:], key, fleetkem.DamagedFileError),
    ]:
        for destination in [out, tmp_path / "new"]:
            with pytest.raises(error) as caught:
                fleetkem.decrypt_file(io.BytesIO(data), destination, used)
            assert type(caught.value) is error
    with pytest.raises(ValueError, match="same file"):
        fleetkem.encrypt_file(out, out, key.public_key())
    with pytest.raises(ValueError, match="no recipient"):
        fleetkem.encrypt_file(plain, out, [])
    with pytest.raises(TypeError, match="PublicKey"):
        fleetkem.encrypt_file(plain, out, [key])
    assert out.read_bytes() == text and len(list(tmp_path.iterdir())) == 3


def test_a_streams_own_exception_comes_through():
    class Interrupted:
        def read(self, _):
            raise KeyboardInterrupt

    key = PrivateKey.generate()
    with pytest.raises(KeyboardInterrupt):
        fleetkem.decrypt_file(Interrupted(), io.BytesIO(), key)
    with pytest.raises(TypeError):
        fleetkem.encrypt_file(io.StringIO("text"), io.BytesIO(), key.public_key())
