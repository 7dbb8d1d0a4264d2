"""QEMU's boards, driven through the `monitor` program."""

from __future__ import annotations

import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .image import Build
from .machine import STACK_TOP, Fault, Machine

WRITE, READ, CALL = 1, 2, 3


def command(board: str, program: Path) -> list[str]:
    """The command that runs a program, for at most ten minutes."""
    quiet = ["-display", "none", "-monitor", "none", "-serial", "none"]
    semihosting = ["-semihosting-config", "enable=on,target=native"]
    qemu = ["qemu-system-arm", "-M", board, *quiet, *semihosting, "-kernel", str(program)]
    return ["timeout", "600", *qemu]


class Qemu(Machine):
    """The monitor is built for the same target as the images, so the FPU is off for soft-float."""

    def __init__(self, build: Build) -> None:
        monitor = Build(target=build.target).cargo("monitor") / "monitor"
        self._process = subprocess.Popen(
            command(build.board, monitor), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def close(self) -> None:
        self._process.communicate()

    def write(self, address: int, data: bytes) -> None:
        self._ask([WRITE, address, len(data)], data, reply_length=0)

    def read(self, address: int, length: int) -> bytes:
        return self._ask([READ, address, length], b"", length)

    def run(self, address: int, registers: Sequence[int]) -> int:
        reply = self._ask([CALL, address | 1, *registers, STACK_TOP], b"", reply_length=4)
        return int.from_bytes(reply, "little")

    def _ask(self, words: list[int], data: bytes, reply_length: int) -> bytes:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        requests.write(struct.pack(f"<{len(words)}I", *words).ljust(28, b"\0") + data)
        requests.flush()
        reply = replies.read(reply_length)
        if len(reply) < reply_length:
            raise Fault("the emulated processor faulted")
        return reply
