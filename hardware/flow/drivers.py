"""cocotb drivers for the designs' ports. Both kinds offer `multiply`, `pause` and `cycles`."""

from __future__ import annotations

import logging
import random
from collections.abc import Iterator
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import RisingEdge, with_timeout
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

from .model import Polynomial
from .simulation import simulated_design

FORWARD, INVERSE, PRODUCT, ACCUMULATE, ACCUMULATE_INVERSE = 0x01, 0x02, 0x03, 0x10, 0x20
BAD_COMMAND, OUT_OF_RANGE, EARLY_LAST, LATE_LAST = 1, 2, 3, 4

PERIOD = 2  # simulator steps
PATIENCE = 200_000 * PERIOD


def pauses(share: float) -> Iterator[bool]:
    """True on about `share` of the cycles, in runs, a few of them longer than any pipeline."""
    while True:
        yield from [random.random() < share] * random.choices((1, 3, 50), (80, 18, 2))[0]


class Driver:
    def __init__(self, dut: Any) -> None:
        self.dut = dut
        self.design = simulated_design()
        self.q, self.n = self.design.q, self.design.n
        self.edge = RisingEdge(dut.clk)
        self.cycles = 0  # of the latest operation, from its last word in to its last word out
        Clock(dut.clk, PERIOD, impl="gpi").start(start_high=False)

    async def reset(self) -> None:
        self.dut.rst.value = 1
        await self.edge
        self.dut.rst.value = 0

    def random(self) -> Polynomial:
        return [random.randrange(self.q) for _ in range(self.n)]


class PlainDriver(Driver):
    """Drives polymul_paper and polymul_compact."""

    def __init__(self, dut: Any) -> None:
        super().__init__(dut)
        dut.in_valid.value = 0
        self.pause(0)

    def pause(self, share: float) -> None:
        self.pauses = pauses(share)

    async def send(self, words: list[int]) -> None:
        for word in words:
            while next(self.pauses):
                self.dut.in_valid.value = 0
                self.dut.in_data.value = random.randrange(self.q)
                await self.edge
            self.dut.in_valid.value = 1
            self.dut.in_data.value = word
            await self.edge
            while not self.dut.in_ready.value:
                await with_timeout(RisingEdge(self.dut.in_ready), PATIENCE)
                await self.edge
        self.dut.in_valid.value = 0

    async def receive(self) -> Polynomial:
        await with_timeout(RisingEdge(self.dut.out_valid), PATIENCE)
        words = []
        for i in range(self.n):
            await self.edge
            assert self.dut.out_valid.value == 1
            assert self.dut.out_last.value == (i == self.n - 1)
            words.append(int(self.dut.out_data.value))
        return words

    async def multiply(self, a: Polynomial, b: Polynomial) -> Polynomial:
        await self.send(a + b)
        started = get_sim_time()
        product = await self.receive()
        self.cycles = int(get_sim_time() - started) // PERIOD
        return product


class CoreError(Exception):
    """The core answered with the error code in `args[0]`."""


class StreamDriver(Driver):
    """Drives polymul_stream through cocotbext-axi."""

    def __init__(self, dut: Any) -> None:
        super().__init__(dut)
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.ERROR)
        dut.rst.value = 1
        ports = {"clock": dut.clk, "reset": dut.rst, "byte_lanes": 1}
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), **ports)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), **ports)

    def pause(self, share: float) -> None:
        for port in (self.source, self.sink):
            port.set_pause_generator(pauses(share) if share else None)
            port.pause = False

    async def request(self, command: int, *polynomials: Polynomial) -> Polynomial:
        words = [command, *(word for polynomial in polynomials for word in polynomial)]
        await self.source.send(AxiStreamFrame(words))
        await with_timeout(self.source.wait(), PATIENCE)
        started = get_sim_time()
        response = await with_timeout(self.sink.recv(compact=False), PATIENCE)
        self.cycles = int(get_sim_time() - started) // PERIOD
        if any(response.tuser):
            (code,) = response.tdata
            raise CoreError(code)
        return list(response.tdata)

    async def multiply(self, a: Polynomial, b: Polynomial) -> Polynomial:
        return await self.request(PRODUCT, a, b)


async def start(dut: cocotb.handle.HierarchyObject) -> PlainDriver | StreamDriver:
    """Starts the clock and resets the design for a single cycle."""
    driver = StreamDriver(dut) if simulated_design().name == "stream" else PlainDriver(dut)
    await driver.reset()
    return driver
