"""One algorithm's operations, on a machine that holds its image."""

from __future__ import annotations

import hashlib
import struct
from enum import IntEnum

from .machine import Argument, Machine

# What outputs hold before a call. It must not matter, and must survive an error.
BLANK = b"\xa5"


class Status(IntEnum):
    OK = 0
    RANDOM_FAILED = 1
    KEY_REFUSED = 2


class Refused(Exception):
    def __init__(self, status: Status) -> None:
        super().__init__(status.name)
        self.status = status


def fixed_bytes(label: str, length: int) -> bytes:
    return hashlib.shake_128(label.encode()).digest(length)


class Kem:
    """A seed or coins of `None` make the random source fail."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        lengths = bytearray(20)
        machine.call("lengths", lengths)
        self.seed_len, self.coins_len, self.pk_len, self.sk_len, self.ct_len = struct.unpack(
            "<5I", lengths
        )

    def seed(self, number: int) -> bytes:
        return fixed_bytes(f"seed {number}", self.seed_len)

    def coins(self, number: int) -> bytes:
        return fixed_bytes(f"coins {number}", self.coins_len)

    def keygen(self, seed: bytes | None) -> tuple[bytes, bytes]:
        pk, sk = self._call("keygen", [seed or 0], [self.pk_len, self.sk_len])
        return pk, sk

    def encaps(self, pk: bytes, coins: bytes | None) -> tuple[bytes, bytes]:
        ct, ss = self._call("encaps", [coins or 0, pk], [self.ct_len, 32])
        return ct, ss

    def check(self, sk: bytes) -> None:
        self._call("check", [sk], [])

    def decaps(self, sk: bytes, ct: bytes, *, check: bool = False) -> bytes:
        return self._call("check+decaps" if check else "decaps", [sk, ct], [32])[0]

    def _call(self, function: str, inputs: list[Argument], lengths: list[int]) -> list[bytes]:
        outputs = [bytearray(BLANK * length) for length in lengths]
        status = Status(self.machine.call(function, *inputs, *outputs))
        if status is not Status.OK:
            if any(output.strip(BLANK) for output in outputs):
                raise AssertionError(f"{function} wrote an output, then failed")
            raise Refused(status)
        return [bytes(output) for output in outputs]
