"""Secrets change no block, address or condition in the trace, and they leave the stack."""

import pytest
import unicorn
from conftest import LARGER_HQC
from model.kem import Kem, fixed_bytes
from model.machine import RAM, RAM_END
from model.tracer import Tracer

# z ends a lattice private key, and ρ its public key.
Z_LEN = RHO_LEN = 32


def traces(tracer, calls):
    """The distinct traces of the calls, and the functions that divided in any of them."""
    digests, divides = set(), set()
    for call in calls:
        call()
        digests.add(tracer.digest)
        divides |= tracer.dividing_functions
    return len(digests), divides


def calls(operation, argument_lists):
    return [lambda arguments=arguments: operation(*arguments) for arguments in argument_lists]


def flipped(data, offset):
    changed = bytearray(data)
    changed[offset] ^= 1
    return bytes(changed)


def traced(build, algorithm):
    tracer = Tracer(build.image("kem:" + algorithm), accesses=True)
    return tracer, Kem(tracer)


def test_lattice_encapsulation_and_decapsulation(build, lattice):
    tracer, kem = traced(build, lattice)
    pk, sk = kem.keygen(kem.seed(0))
    coins = [kem.coins(0), b"\xff" * kem.coins_len, bytes(kem.coins_len)]
    assert traces(tracer, calls(kem.encaps, [(pk, each) for each in coins])) == (1, set())

    # Another key's secrets around this key's public part.
    secret_len = kem.sk_len - kem.pk_len - 64
    _, other = kem.keygen(kem.seed(1))
    mixed = other[:secret_len] + sk[secret_len:-Z_LEN] + other[-Z_LEN:]
    assert traces(tracer, calls(kem.check, [(sk,), (mixed,)])) == (1, set())

    ct, _ = kem.encaps(pk, kem.coins(0))
    invalid = [flipped(ct, 0), flipped(ct, -1), bytes(len(ct)), fixed_bytes("junk", len(ct))]
    cases = [(sk, ct), (mixed, ct), *((sk, each) for each in invalid)]
    assert traces(tracer, calls(kem.decaps, cases)) == (1, set())


def test_lattice_key_generation(build, lattice):
    """The seed gives both the public ρ and the secrets, so ρ is replaced once it is hashed."""
    tracer, kem = traced(build, lattice)
    rhos = [kem.keygen(kem.seed(number))[0][-RHO_LEN:] for number in range(4)]
    # Code that Unicorn has already translated would miss the hooks.
    tracer, kem = traced(build, lattice)
    pending = []

    def replace_rho(*_):
        if pending:
            rho = pending.pop()
            memory = tracer.read(RAM, RAM_END - RAM)
            tracer.write(RAM, memory.replace(rho, rhos[0]))

    for address, name in tracer.image.symbols.items():
        if "add_noise" in name:
            tracer.cpu.hook_add(unicorn.UC_HOOK_CODE, replace_rho, begin=address, end=address)

    keys = set()

    def keygen(number):
        pending.append(rhos[number])
        pk, _ = kem.keygen(kem.seed(number))
        assert pk.endswith(rhos[0])
        keys.add(pk)

    assert traces(tracer, calls(keygen, [(number,) for number in range(4)])) == (1, set())
    assert len(keys) == 4


@pytest.mark.parametrize("hqc", ["HQC-1-v5.1", *LARGER_HQC])
def test_hqc(build, hqc):
    """Expanding a key shows, by design, which draws were dropped. These two seeds drop none."""
    tracer, kem = traced(build, hqc)
    keys, exchanges = [], []

    def keygen(number):
        keys.append(kem.keygen(kem.seed(number)))

    def encaps(pk, coins):
        exchanges.append(kem.encaps(pk, coins))

    assert traces(tracer, calls(keygen, [(1,), (4,)])) == (1, set())
    (pk, sk), (other_pk, other_sk) = keys
    cases = [(pk, kem.coins(0)), (other_pk, bytes(kem.coins_len))]
    assert traces(tracer, calls(encaps, cases)) == (1, set())

    # Valid, rejected though it decodes, and beyond decoding.
    ct, _ = exchanges[0]
    cases = [(sk, ct), (sk, flipped(ct, -17)), (other_sk, ct)]
    assert traces(tracer, calls(kem.decaps, cases)) == (1, set())


@pytest.mark.parametrize(
    ("control", "caught"),
    [
        ("secret_index", lambda count, divides: count > 1),
        ("early_exit", lambda count, divides: count > 1),
        ("secret_it", lambda count, divides: count > 1),
        ("division", lambda count, divides: divides == {"control/division"}),
    ],
    ids=["secret_index", "early_exit", "secret_it", "division"],
)
def test_leaky_controls_are_caught(build, control, caught):
    tracer = Tracer(build.image("control"), accesses=True)
    secrets = [(control, bytes(32)), (control, b"\xff" * 32)]
    assert caught(*traces(tracer, calls(tracer.call, secrets)))


def test_no_secret_is_left_on_the_stack(build, lattice):
    kem = Kem(tracer := Tracer(build.image("kem:" + lattice)))

    def assert_gone(*secrets):
        stack = tracer.used_stack(0)
        words = {secret[i : i + 8] for secret in secrets for i in range(0, len(secret), 8)}
        assert not [word for word in words if word in stack]
        tracer.paint_stack(0)

    pk, sk = kem.keygen(kem.seed(0))
    assert_gone(kem.seed(0), sk[:64])
    ct, ss = kem.encaps(pk, kem.coins(0))
    assert_gone(kem.coins(0), ss)
    kem.decaps(sk, ct)
    assert_gone(kem.coins(0), ss, sk[:64], sk[-Z_LEN:])
