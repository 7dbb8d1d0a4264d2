"""A worker that times users' jobs on files, from the shell and from Python.

It needs fleetkem, age and openssl on the path, and 6 GiB in TMPDIR. The peers do not flush their
outputs as fleetkem does, so that is done for them here, and counts as their time.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import fleetkem
import pyrage  # type: ignore[import-not-found]
from protocol import Case, Timer, serve

Call = Callable[[], object]
SIZES = {"1 KiB": 1 << 10, "1 GiB": 1 << 30}
# pyrage has no post-quantum key that it can decrypt with, so it does less work than we do.
PYRAGE = f"pyrage {version('pyrage')}, classical"


def shell(script: str) -> str:
    return subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True)


AGE = f"age {shell('age --version').strip().removeprefix('v')}"
OPENSSL = " ".join(shell("openssl version").split()[:2])


def command(line: str) -> Call:
    """Runs a command without a shell, unless it is a pipeline, and drops what it prints."""
    words = ["bash", "-o", "pipefail", "-c", line] if "|" in line else line.split()
    return partial(subprocess.run, words, check=True, stdout=subprocess.DEVNULL)


def flush_file(name: str) -> None:
    descriptor = os.open(name, os.O_RDONLY)
    os.fsync(descriptor)
    os.close(descriptor)


def timer(call: Call, *, flush: bool, set_up: Call) -> Timer:
    """Times a call that may write the files `out` and `out.pub`."""

    def once() -> float:
        set_up()
        start = time.perf_counter()
        call()
        outputs = [name for name in ("out", "out.pub") if os.path.exists(name)]
        for name in [*outputs, "."] if flush and outputs else []:
            flush_file(name)
        seconds = time.perf_counter() - start
        for name in outputs:
            os.unlink(name)
        # The next call should not wait for this deletion.
        flush_file(".")
        return seconds

    return lambda calls: sum(once() for _ in range(calls))


def step(
    job: str, interface: str, name: str, peer: str, calls: tuple[Call, Call], set_up: Call = tuple
) -> Iterator[Case]:
    for implementation, call in zip(("fleetkem", peer), calls):
        label = (job, implementation, f"from {interface}", name)
        yield label, timer(call, flush=implementation == peer, set_up=set_up)


def starting() -> Iterator[Case]:
    commands = command("fleetkem --version"), command("age --version")
    yield from step("Starting", "the shell", "start", AGE, commands)
    ours, theirs = (
        partial(subprocess.run, [sys.executable, "-c", f"import {name}"], check=True)
        for name in ("fleetkem", "pyrage")
    )
    yield from step("Starting", "Python", "start", PYRAGE, (ours, theirs))


def files(size: str, count: int) -> Iterator[Case]:
    """The key that decrypts is the last recipient's."""
    job = f"A file of {size}, {count:,} recipient{'s' * (count > 1)}"
    keys, age = fleetkem.keygen_many("X-Wing", count), fleetkem.Encoding.Age
    recipients = [key.public_key() for key in keys]
    their_keys = [pyrage.x25519.Identity.generate() for _ in keys]
    their_recipients = [key.to_public() for key in their_keys]
    plain = f"plain-{SIZES[size]}"
    key, pub, sealed, classical = (f"{plain}-{count}.{x}" for x in ("key", "pub", "age", "x25519"))
    Path(key).write_bytes(keys[-1].private_bytes(age))
    Path(pub).write_bytes(b"".join(it.public_bytes(age) for it in recipients))

    @cache
    def set_up() -> None:
        """Makes the inputs, and checks that each command opens the other's file."""
        shell(f"[ -e {plain} ] || head -c {SIZES[size]} /dev/urandom >{plain}")
        pyrage.encrypt_file(plain, classical, their_recipients)
        shell(f"""
            age -R {pub} -o {sealed} {plain}
            fleetkem decrypt --key {key} --in {sealed} | cmp - {plain}
            fleetkem encrypt --pub {pub} --in {plain} | age -d -i {key} | cmp - {plain}
            sync""")

    for name, source, ours, theirs in (
        ("encrypt", plain, f"fleetkem encrypt --pub {pub}", f"age -R {pub}"),
        ("decrypt", sealed, f"fleetkem decrypt --key {key}", f"age -d -i {key}"),
    ):
        calls = command(f"{ours} --in {source} --out out"), command(f"{theirs} -o out {source}")
        yield from step(job, "the shell", name, AGE, calls, set_up)
        if (size, count) == ("1 GiB", 1):
            calls = (
                command(f"cat {source} | {ours} | cat"),
                command(f"cat {source} | {theirs} | cat"),
            )
            yield from step(f"{size} between pipes", "the shell", name, AGE, calls, set_up)

    encrypt = (
        partial(fleetkem.encrypt_file, plain, "out", recipients),
        partial(pyrage.encrypt_file, plain, "out", their_recipients),
    )
    decrypt = (
        partial(fleetkem.decrypt_file, sealed, "out", keys[-1]),
        partial(pyrage.decrypt_file, classical, "out", their_keys[-1:]),
    )
    yield from step(job, "Python", "encrypt", PYRAGE, encrypt, set_up)
    yield from step(job, "Python", "decrypt", PYRAGE, decrypt, set_up)


def key_files() -> Iterator[Case]:
    """A key is loaded to print its public key, and saved from a plain file."""
    shell("""
        echo 'correct horse' >words
        fleetkem keygen -a ML-KEM-768 --key key --pub pub
        fleetkem convert key --out locked --new-passphrase-file words""")
    plain, locked = "A key, PEM", "A key, under a passphrase"
    for job, name, ours, theirs in (
        (
            plain,
            "make",
            "keygen -a ML-KEM-768 --key out --pub out.pub",
            "genpkey -algorithm ML-KEM-768 -out out -outpubkey out.pub",
        ),
        (plain, "save", "convert key --out out", "pkey -in key -out out"),
        (plain, "load", "pubkey --key key", "pkey -in key -pubout"),
        (
            locked,
            "save",
            "convert key --out out --new-passphrase-file words",
            "pkcs8 -topk8 -in key -out out -passout file:words -iter 600000",
        ),
        (
            locked,
            "load",
            "pubkey --key locked --passphrase-file words",
            "pkey -in locked -passin file:words -pubout",
        ),
    ):
        calls = command(f"fleetkem {ours}"), command(f"openssl {theirs}")
        yield from step(job, "the shell", name, OPENSSL, calls)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        each_file = [case for size in SIZES for count in (1, 1000) for case in files(size, count)]
        serve([*starting(), *each_file, *key_files()])
