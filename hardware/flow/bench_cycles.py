"""A cocotb bench that checks one product and writes its cycle count to the file `cycles`."""

from pathlib import Path

import cocotb

from .drivers import start
from .model import schoolbook


@cocotb.test()
async def count_cycles(dut: cocotb.handle.HierarchyObject) -> None:
    core = await start(dut)
    a, b = core.random(), core.random()
    assert await core.multiply(a, b) == schoolbook(a, b, core.q)
    Path("cycles").write_text(str(core.cycles))
