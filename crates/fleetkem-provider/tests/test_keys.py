"""Key management and KEM operations through EVP, for every key type in both releases."""

import ctypes
import hashlib
import os
from ctypes import byref, c_size_t

import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem
from evp import KEY_PAIR, PUBLIC, Key, Provider, refused
from setting import ALGORITHMS, CURVE_FIRST, DRAFTS, HQC, HYBRIDS, KEY_TYPES, ML_KEM, ROOT

every_type = pytest.mark.parametrize("name", KEY_TYPES)
LATTICE_TYPES = [name for name in KEY_TYPES if "HQC" not in name and name not in DRAFTS]
CURVE_SEEDS = {
    "X-Wing": 32,
    **dict.fromkeys(["MLKEM768-P256", "SecP256r1MLKEM768", "curveSM2MLKEM768"], 128),
    **dict.fromkeys(["MLKEM1024-P384", "SecP384r1MLKEM1024"], 48),
}


def flip(data, offset, mask=1):
    changed = bytearray(data)
    changed[offset] ^= mask
    return bytes(changed)


def wrong_lengths(data):
    return b"", data[:-1], data + b"\0"


def coins_len(name):
    if name in DRAFTS:
        return 32 + CURVE_SEEDS[name]
    kem = {"HQC-3-v5.1": 40, "HQC-5-v5.1": 48}.get(HYBRIDS.get(name, name), 32)
    return kem + (CURVE_SEEDS.get(name, 32) if name in HYBRIDS else 0)


@every_type
def test_every_way_in_gives_the_same_key(provider, name):
    key = provider.generate(name)
    ciphertext, secret = provider.load(name, PUBLIC, pub=key["pub"]).encapsulate()
    assert len(ciphertext) == provider.call("EVP_PKEY_get_size", key.pointer)
    assert len(secret) == 32 + (CURVE_FIRST.get(name, 32) if name in HYBRIDS else 0)
    for same in (
        key,
        provider.generate(name, seed=key["seed"]),
        provider.load(name, seed=key["seed"]),
        provider.load(name, priv=key["priv"]),
        provider.load(name, **key.export(KEY_PAIR)),
        Key(provider, provider.call("EVP_PKEY_dup", key.pointer)),
    ):
        assert same == key and same["encoded-pub-key"] == key["pub"]
        assert same.decapsulate(ciphertext) == secret
        provider.call("EVP_PKEY_check", same.context())
    assert key != provider.generate(name)
    assert key.decapsulate(flip(ciphertext, 100)) != secret


@pytest.mark.parametrize("name", [it for it in ALGORITHMS if it not in ML_KEM + DRAFTS])
def test_known_answers(provider, name):
    """The files say whose answers they are."""
    file = "fleetkem-provider/tests/hqc" if name in HQC else "fleetkem/tests/data/lattice"
    lines = map(str.split, (ROOT / f"crates/{file}_answers.txt").read_text().splitlines())
    cases = [line[1:] for line in lines if line[:1] == [name]]
    assert cases
    for seed, coins, offset, mask, digest in cases:
        key = provider.generate(name, seed=bytes.fromhex(seed))
        ciphertext, secret = key.encapsulate(ikme=bytes.fromhex(coins))
        rejection = key.decapsulate(flip(ciphertext, int(offset), int(mask)))
        answers = key["pub"] + key["priv"] + ciphertext + secret + rejection
        assert hashlib.sha3_256(answers).hexdigest() == digest


@pytest.mark.parametrize("name", ML_KEM)
def test_ml_kem_is_openssl_3_5s(provider, name):
    seed, coins = os.urandom(64), os.urandom(32)

    def facts(provider):
        key = provider.generate(name, seed=seed)
        ciphertext, secret = key.encapsulate(ikme=coins)
        sizes = [
            provider.call(f"EVP_PKEY_get_{it}", key.pointer) for it in ("bits", "security_bits")
        ]
        return key.export(KEY_PAIR), sizes, ciphertext, secret, key.decapsulate(flip(ciphertext, 9))

    assert facts(provider) == facts(Provider("3.5", "default"))


def test_openssl_4_0_is_told_the_security_category():
    def category(provider, name):
        return provider.call("EVP_PKEY_get_security_category", provider.generate(name).pointer)

    ours, theirs = Provider("4.0"), Provider("4.0", "default")
    shared = [*ML_KEM, "X25519MLKEM768", "SecP256r1MLKEM768", "SecP384r1MLKEM1024"]
    assert [category(ours, it) for it in shared] == [category(theirs, it) for it in shared]
    assert [category(ours, it) for it in (*HQC, *DRAFTS)] == [1, 3, 5, 3, 3, 5]


@pytest.mark.parametrize("name", ["ML-KEM-768", "HQC-1-v5.1", "SecP256r1MLKEM768"])
def test_no_error_shows_a_secret(provider, name):
    """Two keys that are refused for one reason get the same words, which so reveal neither."""

    def errors():
        key, other = provider.generate(name), provider.generate(name)
        seed, private = key["seed"], key["priv"]
        for attempt in (
            lambda: provider.generate(name, seed=seed[1:]),
            lambda: provider.generate(name, seed=seed.hex()),
            lambda: provider.generate(name, group=seed.hex()),
            lambda: provider.load(name, priv=private[1:]),
            lambda: provider.load(name, seed=seed, priv=other["priv"]),
            lambda: provider.load(name, priv=private, pub=other["pub"]),
            lambda: provider.load(name, pub=private),
            lambda: key.encapsulate(ikme=seed + b"?"),
            lambda: key.decapsulate(private),
        ):
            with refused() as error:
                attempt()
            yield str(error.value)

    assert list(errors()) == list(errors())


def test_another_ml_kem_library_shares_the_process(provider):
    theirs = mlkem.MLKEM768PrivateKey.generate()
    key = provider.load("ML-KEM-768", pub=theirs.public_key().public_bytes_raw())
    ciphertext, secret = key.encapsulate()
    assert theirs.decapsulate(ciphertext) == secret


@every_type
def test_wrong_lengths_are_refused(provider, name):
    key = provider.generate(name)
    uses = [
        (key["pub"], lambda it: provider.load(name, pub=it)),
        (key["pub"], lambda it: provider.empty_key(name).set_share(it)),
        (key["priv"], lambda it: provider.load(name, priv=it)),
        (key["priv"], lambda it: provider.load(name, seed=key["seed"], priv=it)),
        (key["seed"], lambda it: provider.load(name, seed=it)),
        (key["seed"], lambda it: provider.generate(name, seed=it)),
        (b"\1" * coins_len(name), lambda it: key.encapsulate(ikme=it)),
        (key.encapsulate()[0], key.decapsulate),
    ]
    for right, use in uses:
        use(right)
        for wrong in wrong_lengths(right):
            # OpenSSL itself refuses an empty ciphertext, and gives no reason.
            reason = f"wrong length: .* has {len(wrong)} bytes, expected {len(right)}"
            with refused(reason if wrong or use != key.decapsulate else None):
                use(wrong)


@every_type
def test_a_short_or_null_output_is_refused_and_nothing_written(provider, name):
    key = provider.generate(name)
    ciphertext, secret = key.encapsulate()
    first, second = (ctypes.create_string_buffer(len(ciphertext)) for _ in range(2))

    def encapsulate(ciphertext_room, secret_room, secret_buffer=second):
        outputs = (
            first,
            byref(c_size_t(ciphertext_room)),
            secret_buffer,
            byref(c_size_t(secret_room)),
        )
        provider.call("EVP_PKEY_encapsulate", key.context("encapsulate"), *outputs)

    def decapsulate(room):
        size = c_size_t(room)
        arguments = second, byref(size), ciphertext, c_size_t(len(ciphertext))
        provider.call("EVP_PKEY_decapsulate", key.context("decapsulate"), *arguments)
        return second.raw[: size.value]

    with refused("ciphertext needs"):
        encapsulate(len(ciphertext) - 1, len(secret))
    with refused("shared secret needs"):
        encapsulate(len(ciphertext), len(secret) - 1)
    with refused():
        encapsulate(len(ciphertext), len(secret), None)
    with refused("shared secret needs"):
        decapsulate(len(secret) - 1)
    assert not any(first.raw + second.raw)
    assert decapsulate(len(ciphertext)) == secret


@pytest.mark.parametrize("name", [*ML_KEM, "X25519MLKEM768"])
def test_a_coefficient_of_q_is_refused_at_every_position(provider, name):
    public = provider.generate(name)["pub"]
    packed_len = len(public) // 384 * 384
    packed, rest = int.from_bytes(public[:packed_len], "little"), public[packed_len:]

    def with_coefficient(shift, value):
        return (packed & ~(0xFFF << shift) | value << shift).to_bytes(packed_len, "little") + rest

    provider.load(name, pub=with_coefficient(0, 3328))
    for shift in range(0, 8 * packed_len, 12):
        with refused("invalid public key"):
            provider.load(name, pub=with_coefficient(shift, 3329))
        with refused("invalid public key"):
            provider.empty_key(name).set_share(with_coefficient(shift, 3329))


@pytest.mark.parametrize("name", HQC)
def test_an_hqc_padding_bit_is_refused(provider, name):
    with refused("invalid public key"):
        provider.load(name, pub=flip(provider.generate(name)["pub"], -1, 0x80))


@pytest.mark.parametrize("name", LATTICE_TYPES)
def test_a_damaged_private_key_is_refused(provider, name):
    private, other = (provider.generate(name)["priv"] for _ in range(2))
    start = CURVE_FIRST.get(name, 0)
    in_hash = -33 - 32 * (name in HYBRIDS and not start)
    with refused("invalid private key: .*stored hash"):
        provider.load(name, priv=flip(private, in_hash))
    # 156 bytes hold a whole number of 12-bit and of 13-bit coefficients.
    with refused("invalid private key: .*trial exchange"):
        provider.load(name, priv=other[: start + 156] + private[start + 156 :])
    with refused():
        provider.load(name, priv=private)["seed"]


@every_type
def test_parts_must_agree(provider, name):
    parts, other = (provider.generate(name).export(KEY_PAIR) for _ in range(2))
    for part, reason in ("priv", "not the key of the seed"), ("pub", "does not belong"):
        with refused(reason):
            provider.load(name, **{**parts, part: other[part]})


@every_type
def test_a_public_selection_holds_no_secret(provider, name):
    key = provider.generate(name)
    assert key.export(PUBLIC) == {"pub": key["pub"]}
    public = provider.load(name, PUBLIC, **key.export(KEY_PAIR))
    assert public.export(KEY_PAIR) == {"pub": key["pub"]}
    provider.call("EVP_PKEY_public_check", public.context())
    with refused():
        provider.call("EVP_PKEY_private_check", public.context())
    with refused("missing key: no private key"):
        public.context("decapsulate")


def test_an_empty_key_is_filled_once(provider):
    name = "X25519MLKEM768"
    key, empty = provider.generate(name), provider.empty_key(name)
    with refused("missing key"):
        empty.encapsulate()
    empty.set_share(key["pub"])
    for full in empty, key:
        with refused("cannot be changed"):
            full.set_share(provider.generate(name)["pub"])
    assert empty == key


def test_given_randomness_is_used_once(provider):
    generate = provider.generator("ML-KEM-768", seed=bytes(64))
    key = generate()
    assert key["seed"] == bytes(64) != generate()["seed"]
    context = key.context("encapsulate", ikme=bytes(32))
    assert key.encapsulate(context) == key.encapsulate(ikme=bytes(32)) != key.encapsulate(context)


def test_a_context_can_be_copied(provider):
    key = provider.generate("ML-KEM-768")
    ciphertext, secret = key.encapsulate(
        provider.call("EVP_PKEY_CTX_dup", key.context("encapsulate"))
    )
    assert key.decapsulate(ciphertext) == secret


def test_bad_parameters_are_refused(provider):
    with refused("the group is not ML-KEM-768"):
        provider.generate("ML-KEM-768", group="MLKEM512")
    with refused('"pub" has the wrong type'):
        provider.load("ML-KEM-768", pub="text")
    with refused("missing key"):
        provider.load("ML-KEM-768")
    key, room = provider.generate("ML-KEM-768"), ctypes.create_string_buffer(1183)
    with refused("needs room for 1184 bytes"):
        get = "EVP_PKEY_get_octet_string_param"
        provider.call(get, key.pointer, b"pub", room, c_size_t(len(room)), None)


def test_names(provider):
    seed = bytes(64)
    key = provider.generate("ML-KEM-768", seed=seed)
    for alias in "mlkem768", "id-alg-ml-kem-768", "2.16.840.1.101.3.4.4.2":
        assert provider.generate(alias, seed=seed) == key
    assert provider.generate("1.3.6.1.4.1.22554.5.9.1", seed=seed[:32]) == provider.generate(
        "HQC-1-v5.1", seed=seed[:32]
    )
    for unfinished in "Aigis-enc-2", "HQC-1":
        with refused("unsupported"):
            provider.generate(unfinished)
