"""Calling an image's functions on byte strings, whichever emulator runs them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Union

from .image import CODE, Image

# Both of QEMU's boards have RAM here, above the code.
RAM = CODE + 0x10_0000
STACK_TOP = RAM + 0x4_0000
# Each of a call's arguments has a slot of its own, above the stack.
SLOT = 0x1_0000
RAM_END = STACK_TOP + 5 * SLOT
MARGIN = bytes([0xC3]) * 32

Argument = Union[int, bytes, bytearray]
"""A number, a buffer to read, or a buffer to read and write."""


class Fault(Exception):
    """The emulated code crashed, or wrote where it should not."""


class Machine(ABC):
    """A Cortex-M4 with one image loaded."""

    image: Image
    misalignment = 0
    """How far past a word's boundary each buffer starts."""

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...

    @abstractmethod
    def read(self, address: int, length: int) -> bytes: ...

    @abstractmethod
    def run(self, address: int, registers: Sequence[int]) -> int:
        """Calls the function at `address` with r0 to r3 on an empty stack, and returns r0."""

    def load(self, image: Image) -> None:
        self.image = image
        self.write(CODE, image.flash)

    def call(self, function: str, *arguments: Argument) -> int:
        """Calls a function, and updates each `bytearray`. Nothing else may have changed."""
        registers = [0, 0, 0, 0]
        for slot, argument in enumerate(arguments):
            if isinstance(argument, int):
                registers[slot] = argument & 0xFFFF_FFFF
            else:
                registers[slot] = STACK_TOP + (slot + 1) * SLOT + self.misalignment
                self.write(registers[slot] - len(MARGIN), MARGIN + argument + MARGIN)

        result = self.run(self.image.functions[function], registers)

        for address, argument in zip(registers, arguments):
            if not isinstance(argument, int):
                after = self.read(address - len(MARGIN), len(argument) + 2 * len(MARGIN))
                if isinstance(argument, bytearray):
                    argument[:] = after[len(MARGIN) : -len(MARGIN)]
                if after != MARGIN + argument + MARGIN:
                    raise Fault(f"{function} wrote outside its outputs")
        return result

    def paint_stack(self, paint: int) -> None:
        self.write(RAM, bytes([paint]) * (STACK_TOP - RAM))

    def used_stack(self, paint: int) -> bytes:
        """The stack, from the deepest word that has changed since it was painted."""
        stack = self.read(RAM, STACK_TOP - RAM)
        untouched = len(stack) - len(stack.lstrip(bytes([paint])))
        return stack[untouched & ~3 :]
