"""The library's answers, from the `fleetkem` command, and requests to the core that match them."""

import hashlib
import json
import subprocess
import tempfile
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flow.kem_simulation import DECAPS, ENCAPS, KEYGEN, command
from programs.sets import SETS

Error = IntEnum("Error", "BAD_COMMAND BAD_KEY EARLY_LAST LATE_LAST NO_KEY UNLUCKY_MATRIX ZEROISED")
NUMBERS = {each.name: number for number, each in SETS.items()}


def fixed_bytes(label, length):
    return hashlib.shake_128(label.encode()).digest(length)


def fleetkem(arguments, inputs, outputs):
    """Runs the command on these files. Returns those that it wrote, or None if it refused a key."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in inputs.items():
            Path(folder, name).write_bytes(data)
        files = [part for name in (*inputs, *outputs) for part in (f"--{name}", name)]
        result = subprocess.run(["fleetkem", *arguments, *files], cwd=folder, capture_output=True)
        if result.returncode:
            assert b"key" in result.stderr and b"Usage" not in result.stderr, result.stderr
            return None
        return [Path(folder, name).read_bytes() for name in outputs]


def library_encaps(name, pk, coins):
    return fleetkem(["encaps", "-a", name, "--coins", coins.hex()], {"pub": pk}, ["ct", "secret"])


def library_decaps(name, sk, ct):
    answer = fleetkem(["decaps", "-a", name], {"key": sk, "ct": ct}, ["secret"])
    return answer and answer[0]


@cache
def library_lengths():
    rows = json.loads(subprocess.check_output(["fleetkem", "list", "--json"]))
    parts = ("public_key_bytes", "private_key_bytes", "ciphertext_bytes")
    return {row["name"]: tuple(row[part] for part in parts) for row in rows}


def request(name, operation, *operands):
    return command(operation, NUMBERS[name]) + b"".join(operands)


class Exchange(NamedTuple):
    name: str
    seed: bytes
    coins: bytes
    sk: bytes
    pk: bytes
    ct: bytes
    secret: bytes

    def commands(self):
        """Each operation's request and response."""
        return [
            (request(self.name, KEYGEN, self.seed), self.sk + self.pk),
            (request(self.name, ENCAPS, self.pk, self.coins), self.ct + self.secret),
            (request(self.name, DECAPS, self.sk, self.ct), self.secret),
        ]


@cache
def exchange(name, index=0):
    seed, coins = fixed_bytes(f"seed {index}", 64), fixed_bytes(f"coins {index}", 32)
    keygen = ["keygen", "-a", name, "--format", "raw", "--seed", seed.hex()]
    sk, pk = fleetkem(keygen, {}, ["key", "pub"])
    return Exchange(name, seed, coins, sk, pk, *library_encaps(name, pk, coins))


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def with_field(data, bits, index, value):
    number = int.from_bytes(data, "little") & ~((1 << bits) - 1 << bits * index)
    return (number | value << bits * index).to_bytes(len(data), "little")


def with_public_key(sk, pk):
    """The private key with another public key inside it, and that one's hash."""
    return sk[: -len(pk) - 64] + pk + hashlib.sha3_256(pk).digest() + sk[-32:]
