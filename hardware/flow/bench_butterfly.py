"""The paper's butterfly, with any reducer and depth, fed on every cycle.

Like bench_cycles, it writes the cycle count that it has checked to the file `cycles`.
"""

import itertools
import random
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import RisingEdge

from .simulation import simulated_design

Q = 12289
# The bound on words in and out, the gain of a, and the gain of b * w.
REDUCERS = {
    "kred": (1 << 16, 3, 9),
    "adps": (1 << 14, 1, pow(2, -18, Q)),
    "montgomery": (Q, 1, pow(2, -14, Q)),
    "barrett": (Q, 1, 1),
    "division": (Q, 1, 1),
}


@cocotb.test()
async def results_arrive_after_depth_cycles(dut: Any) -> None:
    design = simulated_design()
    bound, gain_a, gain_product = REDUCERS[design.reducer]
    edges = {0, 1, 2047, 2048, 4095, 4096, Q - 1, bound - 1}
    inputs = list(itertools.product(edges, repeat=3))
    inputs += [tuple(random.choices(range(bound), k=3)) for _ in range(1000)]

    Clock(dut.clk, 2, impl="gpi").start(start_high=False)
    for cycle, operands in enumerate(inputs + [(0, 0, 0)] * design.depth):
        dut.a.value, dut.b.value, dut.w.value = operands
        await RisingEdge(dut.clk)
        if cycle >= design.depth:
            a, b, w = inputs[cycle - design.depth]
            for port, sign in ((dut.sum, 1), (dut.difference, -1)):
                assert int(port.value) < bound
                assert (int(port.value) - gain_a * a - sign * gain_product * b * w) % Q == 0
    Path("cycles").write_text(str(design.depth))
