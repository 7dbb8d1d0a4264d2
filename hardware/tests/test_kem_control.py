"""Faulty requests, the kept key's life, resets, the zeroise pin, and wiping.

An outcome's `state` is a digest of every register and RAM word. Each core starts with random ones.
"""

import struct

import pytest
from flow.kem_simulation import DECAPS, ENCAPS, KEEP, KEYGEN, Pulse, command
from kem_library import NUMBERS, Error, exchange, request
from programs.sets import SETS

every_set = pytest.mark.parametrize("name", NUMBERS)
each_modulus = pytest.mark.parametrize("name", ["ML-KEM-512", "Aigis-enc-1-SHAKE"])


def blank(core):
    """The state of a core that has had no request."""
    return core.send(b"").state


def keep(core, x):
    outcome = core.send(request(x.name, KEYGEN | KEEP, x.seed))
    assert outcome.data == x.pk
    return outcome.state


def use_kept(core, x):
    outcome = core.send(request(x.name, DECAPS | KEEP, x.ct))
    assert outcome.data == (b"" if outcome.error else x.secret)
    return outcome.error


@every_set
def test_a_command_leaves_nothing_behind(core, name):
    nothing = blank(core)
    for packet, response in exchange(name).commands():
        assert core.send(packet, 10)[-2:] == (nothing, response)


@every_set
def test_a_kept_key_is_all_that_stays(core, name):
    x, nothing = exchange(name), blank(core)
    other_key = keep(core, exchange(name, 1))
    key = keep(core, x)
    assert len({nothing, other_key, key}) == 3
    for packet in (x.commands()[1][0], request(name, DECAPS | KEEP, x.ct)):
        assert core.send(packet).state == key


@every_set
def test_wrong_lengths(core, name):
    nothing = blank(core)
    for packet, _ in exchange(name).commands():
        short = [packet[:length] for length in (4, 8, 36, len(packet) - 32, len(packet) - 4)]
        long = [packet + b"\xff" * length for length in (4, 4000)]
        for wrong in short + long:
            outcome = core.send(wrong, 20)
            assert outcome.error == (Error.EARLY_LAST if wrong in short else Error.LATE_LAST)
            assert (outcome.data, outcome.state) == (b"", nothing)


@each_modulus
def test_command_words(core, name):
    q, nothing = SETS[NUMBERS[name]].q, blank(core)
    operations = (KEYGEN, ENCAPS, DECAPS, KEYGEN | KEEP, DECAPS | KEEP)
    known = {command(x, n) for x in operations for n, each in SETS.items() if each.q == q}
    words = {command(x | flag, n) for x in range(4) for flag in (0, KEEP) for n in range(16)}
    words |= {struct.pack("<I", (KEYGEN | NUMBERS[name] << 8) ^ 1 << bit) for bit in range(32)}
    for word in words:
        expected = Error.EARLY_LAST if word in known else Error.BAD_COMMAND
        if word in known and word[0] == DECAPS and word[2]:
            expected = Error.NO_KEY
        outcome = core.send(word + bytes(4), 20)
        assert (outcome.error, outcome.data, outcome.state) == (expected, b"", nothing)


def test_what_drops_a_kept_key(core_for):
    x, other = exchange("ML-KEM-768"), exchange("ML-KEM-1024")
    core = core_for(x.name)
    nothing = blank(core)
    key = keep(core, x)
    harmless = [
        command(0, 0),
        command(KEYGEN, 1),
        other.commands()[1][0],
        request(other.name, ENCAPS, b"\xff" * len(other.pk), other.coins),
        request(other.name, DECAPS | KEEP, other.ct),
        request(x.name, DECAPS | KEEP, x.ct[:-4]),
        request(x.name, DECAPS | KEEP, x.ct, x.sk),
    ]
    assert {core.send(packet).state for packet in harmless} == {key}
    assert (use_kept(core, x), use_kept(core, other)) == (0, Error.NO_KEY)

    keygen, _, decaps = (packet for packet, _ in other.commands())
    for packet in (keygen, decaps, decaps[:8], request(x.name, KEYGEN | KEEP, x.seed[:-4])):
        keep(core, x)
        assert core.send(packet).state == nothing
        assert use_kept(core, x) == Error.NO_KEY


@each_modulus
@pytest.mark.parametrize("pulse", [Pulse("rst", 0), Pulse("zeroise", 0), Pulse("zeroise", 0, 600)])
def test_a_pin_wipes_an_idle_core(core, name, pulse):
    x, nothing = exchange(name), blank(core)
    keep(core, x)
    outcome = core.send(b"", pulse=pulse)
    assert outcome.state == nothing
    # While zeroise is held, the wiping goes on.
    assert outcome.wiping_cycles < 5 or pulse.cycles == 1
    assert use_kept(core, x) == Error.NO_KEY


@each_modulus
@pytest.mark.parametrize("pin", ["rst", "zeroise"])
@pytest.mark.parametrize("stride", [797, pytest.param(7, marks=pytest.mark.slow)])
def test_a_pin_during_a_command(core, name, pin, stride):
    x, nothing = exchange(name), blank(core)
    for packet, response in [*x.commands(), (request(name, KEYGEN | KEEP, x.seed), x.pk)]:
        end = core.send(packet).total_cycles
        edges = [*range(6), *range(end - 6, end + 3), end + 300]
        for cycle in (*edges, *range(6, end, stride)):
            outcome = core.send(packet, pulse=Pulse(pin, cycle))
            assert outcome.state == nothing, cycle
            assert response.startswith(outcome.data)
            if pin == "zeroise":
                whole = outcome.data == response
                assert outcome.error == (0 if whole else Error.ZEROISED)
                assert not whole or cycle >= end - 6
        assert core.send(packet).data == response


@each_modulus
def test_zeroise_while_both_sides_stall(core, name):
    nothing = blank(core)
    packet, response = exchange(name).commands()[0]
    lengths = set()
    for cycle in range(10, 5000, 331):
        outcome = core.send(packet, 85, Pulse("zeroise", cycle))
        assert (outcome.error, outcome.state) == (Error.ZEROISED, nothing)
        assert response.startswith(outcome.data)
        lengths.add(len(outcome.data))
    assert 0 in lengths and len(lengths) > 3
