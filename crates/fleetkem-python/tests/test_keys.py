"""The interface, used well and badly, for every algorithm."""

import array
import copy
import ctypes
import inspect
import mmap
import pickle
from importlib.metadata import version
from pathlib import Path

import fleetkem
import pytest
from fleetkem import Encoding, PrivateKey, PublicKey

LOADERS = {
    Encoding.PEM: (fleetkem.load_pem_private_key, fleetkem.load_pem_public_key),
    Encoding.DER: (fleetkem.load_der_private_key, fleetkem.load_der_public_key),
}
LATTICE = [each for each in fleetkem.algorithms() if each.family not in ("HQC", "Hybrid")]


@pytest.mark.installed
def test_version():
    assert fleetkem.__version__ == version("fleetkem")


def test_table():
    assert len(fleetkem.algorithms()) >= 20
    default = PrivateKey.generate().algorithm
    assert default is fleetkem.algorithm("ml_kem.768") is fleetkem.algorithm(default)
    assert (default.name, default.standing) == ("ML-KEM-768", "standard")
    assert eval(repr(default)) is default
    assert {pickle.loads(pickle.dumps(default)), copy.copy(default)} == {default}
    assert default != fleetkem.algorithm("X-Wing")
    with pytest.raises(AttributeError):
        default.name = "another"


def test_fastest_backend_is_used():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {"avx512": {"avx512_vbmi2", "gfni"}, "avx2": {"avx2", "bmi2"}, "neon": {"asimd"}}
    assert fleetkem.backend() == next((name for name in needs if needs[name] <= flags), "portable")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Aigis-enc-2", "Aigis-enc-2-SHAKE or Aigis-enc-2-SM3"),
        ("hqc-128", "HQC-1-v5.1"),
        ("X25519MLKEM768", "only inside TLS: use X-Wing"),
        ("Kyber768", "unknown"),
        ("", "unknown"),
        ("ML-KEM-768\0", "unknown"),
    ],
)
def test_wrong_names(name, message):
    for use in (fleetkem.algorithm, PrivateKey.generate):
        with pytest.raises(fleetkem.UnknownAlgorithmError, match=message):
            use(name)


def test_exchanges_before_and_after_keys_are_prepared(key):
    public, sizes = key.public_key(), key.algorithm
    assert len(public.public_bytes_raw()) == sizes.public_key_len
    assert len(key.private_bytes_raw()) == sizes.private_key_len
    assert len(key.seed_bytes()) == sizes.seed_len
    exchanges = [public.encapsulate() for _ in range(4)]
    assert len(dict(exchanges)) == 4
    for secret, ciphertext in exchanges:
        assert (len(secret), len(ciphertext)) == (sizes.shared_secret_len, sizes.ciphertext_len)
        assert key.decapsulate(ciphertext) == secret

    wrong = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
    unprepared = PrivateKey.from_seed_bytes(sizes, key.seed_bytes())
    assert key.decapsulate(wrong) == unprepared.decapsulate(wrong) != secret


def test_raw_keys(key, algorithm):
    again = PrivateKey.from_private_bytes(algorithm, key.private_bytes(Encoding.Raw))
    public = PublicKey.from_public_bytes(algorithm, again.public_key().public_bytes(Encoding.Raw))
    assert public == key.public_key()
    secret, ciphertext = public.encapsulate()
    assert again.decapsulate(ciphertext) == secret
    if algorithm in LATTICE:
        with pytest.raises(fleetkem.NoSeedError):
            again.seed_bytes()
        loaded = fleetkem.load_pem_private_key(again.private_bytes(Encoding.PEM))
        assert loaded.private_bytes_raw() == key.private_bytes_raw()
    else:
        assert again.seed_bytes() == key.seed_bytes()


@pytest.mark.parametrize("encoding", LOADERS)
def test_key_files(key, algorithm, encoding):
    load_private, load_public = LOADERS[encoding]
    private, public = key.private_bytes(encoding), key.public_key().public_bytes(encoding)
    assert load_private(private, None).seed_bytes() == key.seed_bytes()
    assert load_private(private, algorithm=algorithm.name).algorithm is algorithm
    assert load_public(public) == load_public(public, algorithm=algorithm) == key.public_key()

    other = Encoding.DER if encoding is Encoding.PEM else Encoding.PEM
    for load, data, others in (
        (load_private, private, [public, key.private_bytes(other), key.seed_bytes()]),
        (load_public, public, [private, key.public_key().public_bytes(Encoding.Raw)]),
    ):
        for wrong in (b"", b"junk", data[:-40], *others):
            for expected in (None, algorithm):
                with pytest.raises(fleetkem.KeyFileError):
                    load(wrong, algorithm=expected)
        for expected in set(fleetkem.algorithms()) - {algorithm}:
            with pytest.raises(fleetkem.KeyFileError, match="wrong algorithm"):
                load(data, algorithm=expected)


def test_wrong_lengths(key, algorithm):
    for use, length in (
        (key.decapsulate, algorithm.ciphertext_len),
        (lambda data: PrivateKey.from_seed_bytes(algorithm, data), algorithm.seed_len),
        (lambda data: PrivateKey.from_private_bytes(algorithm, data), algorithm.private_key_len),
        (lambda data: PublicKey.from_public_bytes(algorithm, data), algorithm.public_key_len),
    ):
        for wrong in (0, length - 1, length + 1):
            with pytest.raises(fleetkem.LengthError, match=f"{wrong}, expected {length}"):
                use(bytes(wrong))


@pytest.mark.parametrize("name", ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"])
def test_a_coefficient_of_q_at_any_position(name):
    public = PrivateKey.generate(name).public_key()
    raw, der = public.public_bytes_raw(), public.public_bytes(Encoding.DER)
    number = int.from_bytes(raw, "little")
    for shift in range(0, 8 * (len(raw) - 32), 12):
        wrong = (number & ~(0xFFF << shift) | 3329 << shift).to_bytes(len(raw), "little")
        with pytest.raises(fleetkem.InvalidKeyError):
            PublicKey.from_public_bytes(name, wrong)
        with pytest.raises(fleetkem.InvalidKeyError):
            fleetkem.load_der_public_key(der.replace(raw, wrong))


@pytest.mark.parametrize("algorithm", LATTICE, ids=str)
def test_damaged_private_keys(key, algorithm):
    raw = key.private_bytes_raw()
    der = PrivateKey.from_private_bytes(algorithm, raw).private_bytes(Encoding.DER)
    wrong_hash = raw[:-33] + bytes([raw[-33] ^ 1]) + raw[-32:]
    secret_len = len(raw) - algorithm.public_key_len - 64
    wrong_secret = (
        PrivateKey.generate(algorithm).private_bytes_raw()[:secret_len] + raw[secret_len:]
    )
    for wrong, message in ((wrong_hash, "stored hash"), (wrong_secret, "trial exchange")):
        with pytest.raises(fleetkem.InvalidKeyError, match=message):
            PrivateKey.from_private_bytes(algorithm, wrong)
        with pytest.raises(fleetkem.InvalidKeyError, match=message):
            fleetkem.load_der_private_key(der.replace(raw, wrong))


@pytest.mark.parametrize("name", ["X-Wing", "MLKEM768-P256", "MLKEM1024-P384"])
def test_bad_points(name):
    key = PrivateKey.generate(name)
    with pytest.raises(fleetkem.InvalidKeyError):
        PublicKey.from_public_bytes(name, bytes(key.algorithm.public_key_len))
    with pytest.raises(fleetkem.InvalidCiphertextError):
        key.decapsulate(bytes(key.algorithm.ciphertext_len))


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


@pytest.mark.parametrize(
    "convert",
    [
        bytearray,
        memoryview,
        mapped,
        type("Subclass", (bytes,), {}),
        lambda data: array.array("H", data),
        lambda data: (ctypes.c_char * len(data)).from_buffer_copy(data),
        lambda data: memoryview(data[::-1])[::-1],
    ],
)
def test_any_bytes_like_input(convert):
    seed = bytes(range(64))
    given = convert(seed)
    key = PrivateKey.from_seed_bytes("ML-KEM-768", given)
    assert key.seed_bytes() == bytes(given) == seed
    public = fleetkem.load_der_public_key(convert(key.public_key().public_bytes(Encoding.DER)))
    secret, ciphertext = public.encapsulate()
    assert key.decapsulate(convert(ciphertext)) == secret


def test_wrong_types():
    key = PrivateKey.generate()
    for wrong in (None, 1088, "0" * 1088, [0] * 1088):
        for use in (key.decapsulate, fleetkem.load_pem_public_key):
            with pytest.raises(TypeError, match="bytes-like"):
                use(wrong)
    for use in (key.private_bytes, key.public_key().public_bytes, PrivateKey, PublicKey):
        with pytest.raises(TypeError):
            use("PEM")
    with pytest.raises(TypeError, match="not bytes"):
        PrivateKey.from_seed_bytes(key.seed_bytes(), "ML-KEM-768")
    with pytest.raises(TypeError, match="password"):
        fleetkem.load_pem_private_key(key.private_bytes(Encoding.PEM), b"password")


def test_no_secret_is_shown_or_pickled(key, algorithm):
    assert repr(key) == str(key) == f"<fleetkem.PrivateKey {algorithm}>"
    assert copy.copy(key) is copy.deepcopy(key) is key
    with pytest.raises(TypeError, match="private_bytes"):
        pickle.dumps(key)


def test_public_keys_are_values():
    shake, sm3 = (f"Aigis-enc-2-{suite}" for suite in ("SHAKE", "SM3"))
    key = PrivateKey.generate(shake)
    public = key.public_key()
    assert len({public, key.public_key(), pickle.loads(pickle.dumps(public))}) == 1
    assert public != PrivateKey.generate(shake).public_key()
    assert public != PublicKey.from_public_bytes(sm3, public.public_bytes_raw())
    assert public != public.public_bytes_raw()


def test_everything_public_has_a_docstring():
    for name in fleetkem.__all__:
        item = getattr(fleetkem, name)
        assert item.__doc__, name
        if item in (PrivateKey, PublicKey, fleetkem.Encryptor, fleetkem.Decryptor):
            for member, value in inspect.getmembers(item):
                assert member.startswith("_") or value.__doc__, member
