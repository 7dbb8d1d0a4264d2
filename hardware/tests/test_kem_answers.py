"""The KEM core gives the library's bytes, and refuses the keys that the library refuses."""

import json
import os
from hashlib import shake_128
from pathlib import Path

import pytest
from flow.kem_simulation import DECAPS, ENCAPS, KEEP, KEYGEN
from kem_library import (
    NUMBERS,
    Error,
    Exchange,
    exchange,
    fixed_bytes,
    flipped,
    library_decaps,
    library_encaps,
    request,
    with_field,
    with_public_key,
)
from programs.sets import SETS, Kind

every_set = pytest.mark.parametrize("name", NUMBERS)
# The usual run takes one place in this many, and the slow run takes them all.
sampled = pytest.mark.parametrize("stride", [61, pytest.param(1, marks=pytest.mark.slow)])
VECTORS = os.environ.get("FLEETKEM_VECTORS")
needs_vectors = pytest.mark.skipif(not VECTORS, reason="FLEETKEM_VECTORS is not set")


def places(count, stride):
    return sorted({*range(0, count, stride), count - 1})


def answer(core, packet, stalls=0):
    outcome = core.send(packet, stalls)
    assert not (outcome.error and outcome.data)
    return Error(outcome.error) if outcome.error else outcome.data


@every_set
def test_exchanges_with_stalls(core, name):
    for index, stalls in enumerate((0, 30, 85)):
        for packet, response in exchange(name, index).commands():
            assert answer(core, packet, stalls) == response


@every_set
def test_a_kept_key_is_used_and_never_sent(core, name):
    x, other = exchange(name), exchange(name, 1)
    assert answer(core, request(name, KEYGEN | KEEP, x.seed), 20) == x.pk
    assert answer(core, other.commands()[1][0]) == other.ct + other.secret
    for ct in (x.ct, other.ct, x.ct):
        assert answer(core, request(name, DECAPS | KEEP, ct), 20) == library_decaps(name, x.sk, ct)


@sampled
@every_set
def test_a_changed_ciphertext_gets_the_rejection_secret_in_the_same_time(core, name, stride):
    x, p = exchange(name), SETS[NUMBERS[name]]
    honest = core.send(request(name, DECAPS, x.sk, x.ct))
    # A field's lowest bit leaves the message as it was, so only that word's comparison can notice.
    v_at = 256 * p.rank * p.u.bits
    lowest = [*range(0, v_at, p.u.bits), *range(v_at, 8 * len(x.ct), p.v.bits)]
    in_word = {bit // 32: bit for bit in lowest}
    changed = [flipped(x.ct, in_word[word]) for word in places(len(x.ct) // 4, stride)]
    for ct in (*changed, bytes(len(x.ct)), b"\xff" * len(x.ct)):
        outcome = core.send(request(name, DECAPS, x.sk, ct))
        assert outcome.data == library_decaps(name, x.sk, ct) != x.secret
        assert outcome._replace(data=x.secret) == honest


@every_set
def test_only_the_matrix_changes_the_time(core, name):
    x, other = exchange(name), exchange(name, 1)
    pk = other.pk[:-32] + x.pk[-32:]
    pairs = [
        (request(name, KEYGEN, x.seed), request(name, KEYGEN, x.seed[:32] + other.seed[32:])),
        (request(name, ENCAPS, x.pk, x.coins), request(name, ENCAPS, pk, other.coins)),
        (x.commands()[2][0], request(name, DECAPS, with_public_key(other.sk, pk), other.ct)),
    ]
    for first, second in (map(core.send, pair) for pair in pairs):
        assert first.data and second.data != first.data
        assert second._replace(data=first.data) == first


@every_set
def test_public_keys_of_extreme_bytes(core, name):
    x = exchange(name)
    for pk in (bytes(len(x.pk)), b"\xff" * len(x.pk), fixed_bytes("pk", len(x.pk))):
        expected = library_encaps(name, pk, x.coins)
        expected = b"".join(expected) if expected else Error.BAD_KEY
        assert answer(core, request(name, ENCAPS, pk, x.coins)) == expected


@sampled
@pytest.mark.parametrize("name", [x.name for x in SETS.values() if x.t.kind == Kind.EXACT])
def test_a_public_field_of_q_is_refused(core, name, stride):
    x, p = exchange(name), SETS[NUMBERS[name]]
    for index in places(256 * p.rank, stride):
        pk = with_field(x.pk, p.t.bits, index, p.q)
        assert answer(core, request(name, ENCAPS, pk, x.coins)) == Error.BAD_KEY
    # From here on, the field is the last.
    sk = with_public_key(x.sk, pk)
    assert library_encaps(name, pk, x.coins) is library_decaps(name, sk, x.ct) is None
    assert answer(core, request(name, DECAPS, sk, x.ct)) == Error.BAD_KEY
    pk = with_field(pk, p.t.bits, index, p.q - 1)
    expected = b"".join(library_encaps(name, pk, x.coins))
    assert answer(core, request(name, ENCAPS, pk, x.coins)) == expected


@sampled
@every_set
def test_a_damaged_private_key_is_refused_in_the_same_time(core, name, stride):
    x, p = exchange(name), SETS[NUMBERS[name]]
    honest = core.send(request(name, DECAPS, x.sk, x.ct))
    hash_at, t_at = 8 * (len(x.sk) - 64), 8 * (len(x.sk) - 64 - len(x.pk))
    fields = [with_field(x.sk, p.s.bits, i, p.q) for i in places(256 * p.rank, 2 * stride - 1)]
    hashes = [flipped(x.sk, hash_at + bit) for bit in places(256, stride)]
    outcomes = {core.send(request(name, DECAPS, sk, x.ct)) for sk in (*fields, *hashes)}
    outcomes.add(core.send(request(name, DECAPS, flipped(x.sk, t_at), x.ct)))
    assert [(each.error, each.data, each.state) for each in outcomes] == [
        (Error.BAD_KEY, b"", honest.state)
    ]
    assert library_decaps(name, fields[-1], x.ct) is library_decaps(name, hashes[0], x.ct) is None


def test_an_entry_that_needs_a_fourth_block(core_for):
    def accepted(rho):
        number = int.from_bytes(shake_128(rho + bytes(2)).digest(504), "little")
        return sum(number >> 12 * i & 0xFFF < 3329 for i in range(336))

    x = exchange("ML-KEM-512")
    seeds = (fixed_bytes(f"rho {i}", 32) for i in range(10_000))
    pk = x.pk[:-32] + next(rho for rho in seeds if accepted(rho) < 256)
    expected = b"".join(library_encaps(x.name, pk, x.coins))
    assert answer(core_for(x.name), request(x.name, ENCAPS, pk, x.coins)) == expected


def vectors(path):
    return json.loads(Path(VECTORS, path).read_text())


def strings(case, *keys):
    return [bytes.fromhex(case[key]) for key in keys]


@needs_vectors
def test_ml_kem_vectors(core_for):
    core, count = core_for("ML-KEM-768"), 0
    files = (vectors(f"ml-kem/acvp-{mode}.json") for mode in ("keyGen", "encapDecap"))
    forms = {
        None: (KEYGEN, ["d", "z"], ["dk", "ek"]),
        "encapsulation": (ENCAPS, ["ek", "m"], ["c", "k"]),
        "decapsulation": (DECAPS, ["dk", "c"], ["k"]),
    }
    for group in (group for file in files for group in file["testGroups"]):
        name, function = group["parameterSet"], group.get("function")
        for case in group["tests"]:
            count += 1
            if function in forms:
                operation, inputs, outputs = forms[function]
                packet = request(name, operation, *strings(case, *inputs))
                assert answer(core, packet) == b"".join(strings(case, *outputs))
                continue
            packet = request(name, DECAPS, *strings(case, "dk"), exchange(name).ct)
            if function == "encapsulationKeyCheck":
                packet = request(name, ENCAPS, *strings(case, "ek"), bytes(32))
            assert isinstance(answer(core, packet), bytes) == case["testPassed"]
    assert count == 240

    for cases in vectors("ml-kem/edge-cases.json").values():
        for case in cases:
            packet = request(case["parameterSet"], DECAPS, *strings(case, "dk", "c"))
            assert [answer(core, packet)] == strings(case, "K")


@needs_vectors
@pytest.mark.parametrize("name", [x.name for x in SETS.values() if x.q == 7681])
def test_other_vectors(core, name):
    family = "aigis-enc" if name.startswith("Aigis") else "akcn-mlwe"
    cases = vectors(f"{family}/{name.lower()}.json")["cases"]
    assert cases
    for case in cases:
        d, z, *rest = strings(case, "d", "z", "x", "sk", "pk", "ct", "ss")
        x = Exchange(name, d + z, *rest)
        for packet, response in x.commands():
            assert answer(core, packet) == response
        ct, secret = strings(case["corrupted"][0], "ct", "ss")
        assert answer(core, request(name, DECAPS, x.sk, ct)) == secret
