"""Unicorn's Cortex-M4, recording the basic blocks and memory accesses of each call."""

from __future__ import annotations

import ctypes
import struct
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import unicorn
from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import uclib

from . import timing
from .image import CODE, TARGET_DIR, Image, written_whole
from .machine import RAM, RAM_END, STACK_TOP, Fault, Machine

# Calls return to here, where the emulation stops.
RETURN = CODE - 0x1000
# `struct recording` of hooks.c.
EDGE_SLOTS = 16384
TRIPLE = struct.Struct("=3Q")


@cache
def _hooks() -> ctypes.CDLL:
    source = Path(__file__).with_name("hooks.c")
    flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    with written_whole(TARGET_DIR / "hooks.so") as output:
        subprocess.run(["cc", *flags, "-o", output, source], check=True)
        hooks = ctypes.CDLL(str(output))
    for name, function in (
        ("read_memory", uclib.uc_mem_read),
        ("read_register", uclib.uc_reg_read),
        ("write_register", uclib.uc_reg_write),
    ):
        address = ctypes.cast(function, ctypes.c_void_p).value
        ctypes.c_void_p.in_dll(hooks, name).value = address
    ctypes.c_int.in_dll(hooks, "status_register").value = arm.UC_ARM_REG_CPSR
    return hooks


class Tracer(Machine):
    """Its properties describe the last call."""

    def __init__(self, image: Image, *, accesses: bool = False) -> None:
        self.cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self.cpu.mem_map(RETURN, 0x10_0000, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self.cpu.mem_map(RAM, RAM_END - RAM, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        self.load(image)
        self._blocks: dict[int, timing.Block] = {}
        self._recording = ctypes.create_string_buffer(TRIPLE.size * (1 + EDGE_SLOTS))
        self._hook(unicorn.UC_HOOK_BLOCK, _hooks().on_block)
        if accesses:
            self._hook(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, _hooks().on_access)
            for each in image.listing:
                if each.name.startswith("it"):
                    self._hook(unicorn.UC_HOOK_CODE, _hooks().on_it, each.address, each.address)

    def _hook(self, events: int, function: object, first: int = 1, last: int = 0) -> None:
        """Hooks the addresses from `first` to `last`, which by default is all of them."""
        # The binding would wrap the function in Python, so go to the library itself.
        span = (ctypes.c_uint64(first), ctypes.c_uint64(last))
        handle = ctypes.byref(ctypes.c_size_t())
        if uclib.uc_hook_add(self.cpu._uch, handle, events, function, self._recording, *span):
            raise RuntimeError("Unicorn refused a hook")

    def write(self, address: int, data: bytes) -> None:
        self.cpu.mem_write(address, data)

    def read(self, address: int, length: int) -> bytes:
        return bytes(self.cpu.mem_read(address, length))

    def run(self, address: int, registers: Sequence[int]) -> int:
        ctypes.memset(self._recording, 0, len(self._recording))
        for number, value in enumerate(registers):
            self.cpu.reg_write(arm.UC_ARM_REG_R0 + number, value)
        self.cpu.reg_write(arm.UC_ARM_REG_SP, STACK_TOP)
        self.cpu.reg_write(arm.UC_ARM_REG_LR, RETURN | 1)
        self.resume(address)
        return int(self.cpu.reg_read(arm.UC_ARM_REG_R0))

    def resume(self, address: int) -> None:
        """Runs from `address` until the code goes to `RETURN`."""
        try:
            self.cpu.emu_start(address | 1, RETURN)
        except unicorn.UcError as error:
            raise Fault(f"{error} at {self.cpu.reg_read(arm.UC_ARM_REG_PC):#x}") from error

    @property
    def digest(self) -> int:
        """A hash of the blocks in order and, with `accesses`, of those and of each `it`'s way."""
        return int(TRIPLE.unpack_from(self._recording)[0])

    @property
    def cycles(self) -> int:
        return sum(self.cycles_by_function.values())

    @property
    def cycles_by_function(self) -> Counter[str]:
        cycles: Counter[str] = Counter()
        for before, block, count in self._edges():
            function = self.image.function_at(block.address)
            cycles[function] += count * timing.cycles_after(before, block)
        return cycles

    @property
    def dividing_functions(self) -> set[str]:
        """The functions in which a divide instruction ran. Its time depends on its operands."""
        return {
            self.image.function_at(block.address)
            for _, block, _ in self._edges()
            if any(each.name in timing.DIVIDES for each in block.instructions)
        }

    def _edges(self) -> Iterator[tuple[timing.Block | None, timing.Block, int]]:
        (_, _, edge_count), *edges = TRIPLE.iter_unpack(self._recording)
        if edge_count == EDGE_SLOTS:
            raise OverflowError("hooks.c needs more slots")
        for before, block, count in edges:
            if count:
                yield self._block(before) if before else None, self._block(block), count

    def _block(self, key: int) -> timing.Block:
        if key not in self._blocks:
            size, address = divmod(key, 1 << 32)
            self._blocks[key] = timing.decode(address, self.read(address, size))
        return self._blocks[key]
