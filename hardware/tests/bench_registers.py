"""Key generation through kem_axi_lite, under cocotbext-axi's master and four-state logic."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster
from kem_library import exchange

STATUS, CONTROL, REQUEST, REQUEST_LAST, RESPONSE = range(0, 20, 4)


@cocotb.test(timeout_time=200, timeout_unit="us")
async def key_generation(dut):
    packet, response = exchange("ML-KEM-512").commands()[0]
    dut.rst.value, dut.zeroise.value = 1, 0
    Clock(dut.clk, 2, "ns").start(start_high=False)
    await RisingEdge(dut.clk)
    dut.rst.value = 0
    bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk)

    await bus.write_dword(CONTROL, 1)
    for at in range(0, len(packet), 4):
        while not await bus.read_dword(STATUS) & 1:
            pass
        await bus.write(REQUEST if at + 4 < len(packet) else REQUEST_LAST, packet[at : at + 4])
    await RisingEdge(dut.irq)
    for at in range(0, len(response), 4):
        while not await bus.read_dword(STATUS) & 2:
            pass
        assert (await bus.read(RESPONSE, 4)).data == response[at : at + 4]
