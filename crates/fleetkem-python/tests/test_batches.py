"""Batches, for every algorithm."""

import fleetkem
import pytest
from fleetkem import PrivateKey


def test_many_keys(algorithm):
    count = 70 if algorithm.name == "ML-KEM-512" else 5
    keys = fleetkem.keygen_many(algorithm, count)
    assert len({key.public_key() for key in keys}) == count
    again = PrivateKey.from_seed_bytes(algorithm, keys[-1].seed_bytes())
    assert again.private_bytes_raw() == keys[-1].private_bytes_raw()

    secrets, ciphertexts = zip(*fleetkem.encapsulate_many(key.public_key() for key in keys))
    assert list(map(PrivateKey.decapsulate, keys, ciphertexts)) == list(secrets)
    assert fleetkem.decapsulate_many(iter(keys), map(bytearray, ciphertexts)) == list(secrets)
    wrong = ciphertexts[::-1]
    assert fleetkem.decapsulate_many(keys, wrong) == list(map(PrivateKey.decapsulate, keys, wrong))


def test_one_key(key, algorithm):
    count = 130 if algorithm.name == "ML-KEM-512" else 5
    secrets, ciphertexts = zip(*key.public_key().encapsulate_many(count))
    assert len(set(secrets)) == count
    assert key.decapsulate_many(ciphertexts) == list(map(key.decapsulate, ciphertexts))
    assert key.decapsulate_many(ciphertexts) == list(secrets)


def test_no_items():
    key = PrivateKey.generate()
    assert fleetkem.keygen_many("X-Wing", 0) == key.public_key().encapsulate_many(0) == []
    assert fleetkem.encapsulate_many([]) == fleetkem.decapsulate_many([], []) == []
    assert key.decapsulate_many([]) == []
    with pytest.raises(ValueError, match="negative"):
        key.public_key().encapsulate_many(-1)


def test_a_bad_item_is_identified():
    key, other = PrivateKey.generate("X-Wing"), PrivateKey.generate("ML-KEM-768")
    public = key.public_key()
    keys, good = [key] * 66, [public.encapsulate()[1]] * 66
    for error, call, *arguments in (
        (fleetkem.InvalidKeyError, fleetkem.encapsulate_many, [public] * 66 + [other.public_key()]),
        (fleetkem.InvalidKeyError, fleetkem.decapsulate_many, [*keys, other], [*good, good[0]]),
        (fleetkem.LengthError, fleetkem.decapsulate_many, [*keys, key], [*good, b"short"]),
        (fleetkem.InvalidCiphertextError, key.decapsulate_many, [*good, bytes(1120), good[0]]),
    ):
        with pytest.raises(error, match="item 66 of the batch") as refusal:
            call(*arguments)
        assert refusal.value.index == 66
    with pytest.raises(TypeError, match=r"item 1 .* PublicKey is needed, not PrivateKey"):
        fleetkem.encapsulate_many([public, key])
    with pytest.raises(fleetkem.LengthError, match="66 keys, but 65"):
        fleetkem.decapsulate_many(keys, good[1:])
