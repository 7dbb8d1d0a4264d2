"""Known answers on QEMU, for every algorithm and build."""

import hashlib
import json
import os
from pathlib import Path

import pytest
from conftest import FAST, LARGER_HQC
from model.image import ROOT
from model.kem import Kem, Refused, Status

ANSWER_FILES = [
    ROOT / "crates/fleetkem/tests/data/lattice_answers.txt",
    ROOT / "crates/fleetkem/tests/data/hqc_answers.txt",
]
ANSWERS = [
    line.split()
    for path in ANSWER_FILES
    for line in path.read_text().splitlines()
    if not line.startswith("#")
]
# The accumulated test of C2SP's CCTV over 100 cases. mlkem-native and the Kyber team's code both
# give these digests.
ACCUMULATED = {
    "ML-KEM-512": "449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1",
    "ML-KEM-768": "8d65b902f28edc683cebee2872962fd165a4d197c9e24ec74caa4470270df0b7",
    "ML-KEM-1024": "c3ffe9ebecfa479c142656cbfbc6417efa05b77e994fe538eef4daed166363df",
}


def accumulate(kem):
    step = 96 + kem.ct_len
    source, sink = hashlib.shake_128().digest(100 * step), hashlib.shake_128()
    for number in range(100):
        kem.machine.misalignment = number % 4
        case = source[number * step :][:step]
        pk, sk = kem.keygen(case[:64])
        ct, ss = kem.encaps(pk, case[64:96])
        assert kem.decaps(sk, ct, check=True) == ss
        sink.update(pk + sk + ct + ss + kem.decaps(sk, case[96:]))
    return sink.hexdigest(32)


def test_known_answers_at_every_alignment(on_qemu, algorithm):
    kem = Kem(on_qemu("kem:" + algorithm))
    if algorithm in ACCUMULATED:
        assert accumulate(kem) == ACCUMULATED[algorithm]
        return
    cases = [case[1:] for case in ANSWERS if case[0] == algorithm]
    # The larger HQC sets run the same code as HQC-1, and take seconds.
    for number in range(max(1 if algorithm in LARGER_HQC else 4, len(cases))):
        kem.machine.misalignment = (number + 1) % 4
        seed, coins, offset, mask, digest = cases[number % len(cases)]
        pk, sk = kem.keygen(bytes.fromhex(seed))
        ct, ss = kem.encaps(pk, bytes.fromhex(coins))
        assert kem.decaps(sk, ct, check=True) == ss
        changed = bytearray(ct)
        changed[int(offset)] ^= int(mask)
        rejected = kem.decaps(sk, bytes(changed))
        assert hashlib.sha3_256(pk + sk + ct + ss + rejected).hexdigest() == digest


@pytest.mark.slow
@pytest.mark.parametrize("build", ["debug"], indirect=True)
@pytest.mark.parametrize(
    "name", ["ML-KEM-512", "Aigis-enc-4-SM3", "Aigis-enc-768-2019-SHAKE", "HQC-1-v5.1"]
)
def test_unoptimised_with_range_assertions(on_qemu, name):
    test_known_answers_at_every_alignment(on_qemu, name)


@pytest.mark.parametrize("build", ["cortex-m33"], indirect=True)
def test_known_answers_from_the_assembly_on_a_cortex_m33(build, on_qemu, algorithm):
    assert any("9cortex_m4" in name for name in build.image("kem:" + algorithm).symbols.values())
    test_known_answers_at_every_alignment(on_qemu, algorithm)


def refusal(operation, *arguments, **options):
    with pytest.raises(Refused) as refused:
        operation(*arguments, **options)
    return refused.value.status


def test_a_failing_random_source_is_an_error(on_qemu):
    for algorithm in FAST.groups("kem"):
        kem = Kem(on_qemu("kem:" + algorithm))
        assert refusal(kem.keygen, None) == Status.RANDOM_FAILED
        assert refusal(kem.encaps, bytes(kem.pk_len), None) == Status.RANDOM_FAILED


def test_damaged_keys_are_refused(on_qemu):
    kem = Kem(on_qemu("kem:ML-KEM-768"))
    pk, sk = kem.keygen(kem.seed(0))
    ct, _ = kem.encaps(pk, kem.coins(0))
    kem.check(sk)
    assert refusal(kem.encaps, b"\xff\xff" + pk[2:], kem.coins(0)) == Status.KEY_REFUSED
    for damaged in (b"\xff\xff" + sk[2:], sk[:-64] + bytes(32) + sk[-32:]):
        assert refusal(kem.check, damaged) == Status.KEY_REFUSED
        assert refusal(kem.decaps, damaged, ct, check=True) == Status.KEY_REFUSED


def whole_file(algorithm):
    """The file's key generations, encapsulations and decapsulations, as tuples of hex."""

    def load(name):
        return json.loads((Path(os.environ["FLEETKEM_VECTORS"]) / name).read_text())

    if algorithm.startswith("HQC"):
        file = load(f"hqc/hqc-{algorithm[4]}.json")
        return (
            [(c["seed"], c["ek"], c["dk"]) for c in file["kat"]],
            [(c["ek"], c["m"] + c["salt"], c["ct"], c["ss"]) for c in file["kat"]],
            [(c["dk"], c["ct"], c["ss"]) for c in file["kat"] + file["rejected"]],
        )
    if algorithm.startswith("ML-KEM"):

        def acvp(name, function=None):
            wanted = (algorithm, function)
            groups = load(f"ml-kem/acvp-{name}.json")["testGroups"]
            return next(
                g["tests"] for g in groups if (g["parameterSet"], g.get("function")) == wanted
            )

        edges = load("ml-kem/edge-cases.json")
        rare = [c for c in edges["unlucky"] + edges["strcmp"] if c["parameterSet"] == algorithm]
        return (
            [(c["d"] + c["z"], c["ek"], c["dk"]) for c in acvp("keyGen")],
            [(c["ek"], c["m"], c["c"], c["k"]) for c in acvp("encapDecap", "encapsulation")],
            [(c["dk"], c["c"], c["k"]) for c in acvp("encapDecap", "decapsulation")]
            + [(c["dk"], c["c"], c["K"]) for c in rare],
        )
    name = algorithm.lower().replace("768-2019", "2019-768")
    file = load(f"{name[:9]}/{name}.json")
    cases = file["cases"]
    return (
        [(c["d"] + c["z"], c["pk"], c["sk"]) for c in cases],
        [(c["pk"], c["x"], c["ct"], c["ss"]) for c in cases + file["arbitrary_pk"]],
        [(c["sk"], d["ct"], d["ss"]) for c in cases for d in [c, *c["corrupted"]]]
        + [(cases[0]["sk"], c["ct"], c["ss"]) for c in file["arbitrary_ct"]],
    )


@pytest.mark.skipif(not os.environ.get("FLEETKEM_VECTORS"), reason="FLEETKEM_VECTORS is not set")
@pytest.mark.parametrize("build", ["hard-float-O3"], indirect=True)
def test_whole_vector_files(on_qemu, algorithm):
    kem = Kem(on_qemu("kem:" + algorithm))
    keygens, encapsulations, decapsulations = (
        [[bytes.fromhex(field) for field in case] for case in cases]
        for cases in whole_file(algorithm)
    )
    assert keygens and encapsulations and decapsulations
    for seed, pk, sk in keygens:
        assert kem.keygen(seed) == (pk, sk)
    for pk, coins, ct, ss in encapsulations:
        assert kem.encaps(pk, coins) == (ct, ss)
    for sk, ct, ss in decapsulations:
        assert kem.decaps(sk, ct, check=True) == ss
