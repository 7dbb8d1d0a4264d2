"""Whole products, on any of the three designs."""

import cocotb
import extremes
import newhope
from cocotb.triggers import ClockCycles
from flow.drivers import start
from flow.model import residue_words, schoolbook
from flow.simulation import simulated_design


def schedule(q, n):
    """Multiplications in a product: three transforms, the residues' products, and scaling."""
    d = residue_words(q, n)
    layers = (n // d).bit_length() - 1
    return 3 * layers * n // 2 + (n if d == 1 else 5 * n // 2) + n


@cocotb.test()
async def random_operands_with_gaps(dut):
    core = await start(dut)
    core.pause(0.3)
    a, b = core.random(), core.random()
    assert await core.multiply(a, b) == schoolbook(a, b, core.q)


@cocotb.test()
async def worst_operands_take_the_same_stall_free_time(dut):
    core = await start(dut)
    q, n = core.q, core.n
    high, low = (extremes.for_forward(q, n, sign) for sign in (1, -1))
    cycles = set()
    for a, b in ((high, high), (high, low), ([q - 1] * n, [q - 1, 0] * (n // 2))):
        assert await core.multiply(a, b) == schoolbook(a, b, q)
        cycles.add(core.cycles)
    assert len(cycles) == 1
    assert 0 < cycles.pop() - schedule(q, n) < 20


@cocotb.test(skip=simulated_design().q != 12289)
async def newhope_known_answers(dut):
    core = await start(dut)
    for case in newhope.cases(core.n):
        assert newhope.digest(await core.multiply(case["a"], case["b"])) == case["product"]


@cocotb.test()
async def reset_with_results_in_flight(dut):
    core = await start(dut)
    abandoned = cocotb.start_soon(core.multiply(core.random(), core.random()))
    await ClockCycles(dut.clk, 2 * core.n + schedule(core.q, core.n) - core.n // 2)
    abandoned.cancel()
    await core.reset()
    a, b = core.random(), core.random()
    assert await core.multiply(a, b) == schoolbook(a, b, core.q)
