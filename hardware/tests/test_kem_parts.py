"""The KEM core's program generator and codings, and other builds of its sources."""

from dataclasses import replace
from hashlib import sha3_512, shake_128

import pytest
from flow.designs import HARDWARE, KEM, KEM_AXI_LITE
from flow.kem_simulation import KEYGEN, build, started
from flow.simulation import simulate
from flow.synthesis import generic_netlist
from flow.tools import run
from kem_library import Error, exchange, request
from keygen import unpack
from programs import package
from programs.assembler import Assembler
from programs.constants import Ring
from programs.instructions import Span
from programs.sets import SETS, exact


def test_the_programs_are_current():
    assert package.PATH.read_text() == package.text(), "run `python -m programs` in hardware/"


def test_the_generator_refuses_what_the_hardware_cannot_do():
    def with_slots(*slots):
        assembler = Assembler(Ring(7681))
        for slot in slots:
            assembler.decode(Span("f", 0, 52), exact(13))
            assembler.load(slot)
        return assembler

    with pytest.raises(AssertionError, match="reads a bank twice"):
        with_slots(0, 2).product(0, 2)
    with pytest.raises(AssertionError, match="can overflow"):
        assembler = with_slots(0, 1)
        for _ in range(20):
            assembler.add(0, 1)
    with pytest.raises(AssertionError, match="the packer holds one"):
        assembler = with_slots(0)
        for _ in range(2):
            assembler.store(Span("f", 0, 52), 0, exact(13))


@pytest.mark.parametrize("design", KEM, ids=str)
def test_codings_on_every_input(design, tmp_path):
    used = ("_pkg", "kem_compressor", "kem_field")
    sources = [str(file) for file in design.sources if file.stem.endswith(used)]
    top = ["-s", "kem_codings", f"-Pkem_codings.Q={design.q}"]
    run(["iverilog", "-g2012", *top, *sources, f"{HARDWARE}/tests/kem_codings.sv"], tmp_path)
    assert "all codings passed" in run(["vvp", "a.out"], tmp_path)


def check_every_set(program, q):
    with started(program) as core:
        for name in (each.name for each in SETS.values() if each.q == q):
            for packet, response in exchange(name).commands():
                assert core.send(packet, 20).data == response


@pytest.mark.slow
@pytest.mark.parametrize("design", KEM, ids=str)
def test_yosys_agrees_with_the_library(design, tmp_path):
    netlist = generic_netlist(design, tmp_path)
    check_every_set(build(design, tmp_path, ["-Wno-fatal", netlist]), design.q)


@pytest.mark.slow
@pytest.mark.parametrize("design", KEM, ids=str)
def test_with_xc7_adders(design, tmp_path):
    check_every_set(build(replace(design, xc7_adders=True), tmp_path), design.q)


@pytest.mark.slow
def test_registers_under_icarus(tmp_path):
    simulate(KEM_AXI_LITE[0], "bench_registers", tmp_path)


@pytest.mark.slow
def test_the_limit_on_aigis_candidates(tmp_path):
    """No seed is known that needs over 310 candidates, so this core has the limit at 274."""
    design, name = KEM[1], "Aigis-enc-1-SHAKE"
    for source in design.sources:
        (tmp_path / source.name).write_text(source.read_text().replace("310 / 4", "274 / 4"))

    def needed(rho, i, j):
        candidates = unpack(shake_128(rho + bytes([i, j])).digest(504), 13)
        return [at for at, x in enumerate(candidates, 1) if x < design.q][255]

    seen = set()
    sources = ["-GQ=7681", *(source.name for source in design.sources)]
    with started(build(design, tmp_path, sources)) as core:
        for seed in (bytes([i]) * 64 for i in range(100)):
            rho = sha3_512(seed[:32]).digest()[:32]
            most = max(needed(rho, i, j) for i in range(2) for j in range(2))
            outcome = core.send(request(name, KEYGEN, seed))
            assert outcome.error == (Error.UNLUCKY_MATRIX if most > 274 else 0)
            assert bool(outcome.data) == (most <= 274)
            seen.add(most)
    assert {274, 275} <= seen
