"""The commands and errors of polymul_stream. stream_sweep.sv tries faults at every position."""

import random

import cocotb
import extremes
import newhope
import pytest
from flow import drivers
from flow.drivers import ACCUMULATE, ACCUMULATE_INVERSE, FORWARD, INVERSE, PRODUCT, start
from flow.model import add, bit_reversed, ntt, residue_words, schoolbook
from flow.simulation import simulated_design


@cocotb.test()
async def transforms(dut):
    core = await start(dut)
    core.pause(0.3)
    for f in (core.random(), extremes.for_forward(core.q, core.n, 1)):
        assert await core.request(FORWARD, f) == ntt(f, core.q)
        assert await core.request(INVERSE, ntt(f, core.q)) == f


@cocotb.test(skip=simulated_design().q != 12289)
async def newhope_known_transforms(dut):
    core = await start(dut)
    for case in newhope.cases(core.n):
        transformed = await core.request(FORWARD, case["a"])
        assert newhope.digest([transformed[i] for i in bit_reversed(core.n)]) == case["a_ntt"]


@cocotb.test()
async def sums_of_products(dut):
    core = await start(dut)
    core.pause(0.1)
    operands, products = [], []
    for terms in range(1, 5):
        a, b = core.random(), core.random()
        operands += [ntt(a, core.q), ntt(b, core.q)]
        products.append(schoolbook(a, b, core.q))
        total = add(products, core.q)
        if terms % 2:
            assert await core.request(ACCUMULATE_INVERSE + terms, *operands) == total
        else:
            assert await core.request(ACCUMULATE + terms, *operands) == ntt(total, core.q)


@cocotb.test()
async def largest_sum(dut):
    core = await start(dut)
    q, n, d = core.q, core.n, residue_words(core.q, core.n)
    # A polynomial of degree below d is its own residue everywhere.
    a, b = ([word] * d + [0] * (n - d) for word in (q - 1, extremes.worst_cofactor(q)))
    total = add([schoolbook(a, b, q)] * 4, q)
    assert await core.request(ACCUMULATE_INVERSE + 4, *[ntt(a, q), ntt(b, q)] * 4) == total


@cocotb.test(skip=simulated_design().n != 256)
async def documented_cycles(dut):
    core = await start(dut)
    for command, polynomials, cycles in (
        (FORWARD, 1, {3329: 1171, 7681: 1299}),
        (INVERSE, 1, {3329: 1171, 7681: 1299}),
        (PRODUCT, 2, {3329: 3603, 7681: 3603}),
        (ACCUMULATE + 2, 4, {3329: 403 + 2 * 512, 7681: 275 + 2 * 256}),
        (ACCUMULATE_INVERSE + 2, 4, {3329: 1299 + 2 * 512, 7681: 1299 + 2 * 256}),
    ):
        await core.request(command, *(core.random() for _ in range(polynomials)))
        assert core.cycles == cycles[core.q]


@cocotb.test()
async def faults_are_named_and_leave_the_core_usable(dut):
    core = await start(dut)
    f = core.random()
    spoilt = list(f)
    spoilt[random.randrange(core.n)] = core.q
    for code, *request in (
        (drivers.BAD_COMMAND, 0),
        (drivers.BAD_COMMAND, ACCUMULATE + 5, spoilt),
        (drivers.OUT_OF_RANGE, FORWARD, spoilt),
        (drivers.OUT_OF_RANGE, FORWARD, spoilt, [0]),
        (drivers.EARLY_LAST, FORWARD),
        (drivers.EARLY_LAST, PRODUCT, f),
        (drivers.LATE_LAST, INVERSE, f, [0]),
    ):
        with pytest.raises(drivers.CoreError) as error:
            await core.request(*request)
        assert error.value.args == (code,)
    assert await core.request(FORWARD, f) == ntt(f, core.q)
