"""The hybrid groups' keys, against OpenSSL 3.5's and against their two halves."""

import os

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from evp import KEY_PAIR, Provider, refused
from setting import CURVE_FIRST, HYBRIDS, SMALL_ORDER, X25519_HYBRIDS
from test_keys import coins_len


def test_keys_move_to_and_from_openssl_3_5(provider):
    """It can neither export nor import its own private keys on NIST's curves."""
    name, own = "X25519MLKEM768", Provider("3.5", "default")
    for maker, taker in (own, provider), (provider, own):
        key = maker.generate(name)
        ciphertext, secret = key.encapsulate()
        assert taker.load(name, **key.export(KEY_PAIR)).decapsulate(ciphertext) == secret


@pytest.mark.parametrize("name", X25519_HYBRIDS)
def test_a_hybrid_is_the_kem_then_x25519(provider, name):
    kem, coins = provider.generate(HYBRIDS[name]), os.urandom(coins_len(HYBRIDS[name]))
    kem_ciphertext, kem_secret = kem.encapsulate(ikme=coins)
    client, server = (x25519.X25519PrivateKey.generate() for _ in range(2))

    key = provider.load(name, seed=kem["seed"] + client.private_bytes_raw())
    assert key["priv"] == kem["priv"] + client.private_bytes_raw()
    assert key["pub"] == kem["pub"] + client.public_key().public_bytes_raw()
    assert key.encapsulate(ikme=coins + server.private_bytes_raw()) == (
        kem_ciphertext + server.public_key().public_bytes_raw(),
        kem_secret + server.exchange(client.public_key()),
    )


@pytest.mark.parametrize("name", [*X25519_HYBRIDS, "X-Wing"])
def test_points_of_small_order_are_refused(provider, name):
    key = provider.generate(name)
    ciphertext, _ = key.encapsulate()
    for point in SMALL_ORDER:
        with refused("invalid public key"):
            provider.load(name, pub=key["pub"][:-32] + point)
        with refused("invalid ciphertext"):
            key.decapsulate(ciphertext[:-32] + point)


def test_a_scalar_is_the_first_candidate_in_range(provider):
    kem, scalar = provider.generate("ML-KEM-768"), os.urandom(31).rjust(32, b"\0")
    public = ec.derive_private_key(int.from_bytes(scalar, "big"), ec.SECP256R1()).public_key()
    point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    candidates = bytes(32) + b"\xff" * 32 + scalar + b"\1" * 32
    key = provider.generate("SecP256r1MLKEM768", seed=candidates + kem["seed"])
    assert (key["priv"], key["pub"]) == (scalar + kem["priv"], point + kem["pub"])


@pytest.mark.parametrize("name, size", CURVE_FIRST.items())
def test_a_scalar_out_of_range_is_refused(provider, name, size):
    key = provider.generate(name)
    for byte in b"\0", b"\xff":
        with refused("invalid private key"):
            provider.load(name, priv=byte * size + key["priv"][size:])
        with refused("invalid argument"):
            provider.generate(name, seed=byte * len(key["seed"]))
