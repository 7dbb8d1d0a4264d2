"""Measures what a call from Python costs over the same operation in C, and how threads scale.

    scripts/install-c --prefix build/c
    python crates/fleetkem-python/overhead.py build/c [ALGORITHM...]

Batches of the two alternate in one process, and each time is that of the fastest batch.
"""

from __future__ import annotations

import argparse
import ctypes
import subprocess
import tempfile
import threading
import time
import timeit
from pathlib import Path

import fleetkem

BATCH, BATCHES = 20, 500
STATEMENTS = ["generate(name)", "public.encapsulate()", "key.decapsulate(ciphertext)"]


def load_baseline(prefix: Path) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/overhead.so"
        inputs = [Path(__file__).with_suffix(".c"), prefix / "lib/libfleetkem.a"]
        flags = ["-O2", "-shared", "-fPIC", f"-I{prefix}/include"]
        subprocess.run(["cc", *flags, *map(str, inputs), "-o", library], check=True)
        baseline = ctypes.CDLL(library)
    baseline.batch_seconds.restype = ctypes.c_double
    return baseline


def calls_per_second(timer: timeit.Timer, threads: int, calls: int) -> float:
    workers = [threading.Thread(target=timer.timeit, args=(calls,)) for _ in range(threads)]
    start = time.perf_counter()
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    return threads * calls / (time.perf_counter() - start)


def measure(baseline: ctypes.CDLL, name: str) -> None:
    key = fleetkem.PrivateKey.generate(name)
    public = key.public_key()
    names = {"name": name, "key": key, "public": public, "ciphertext": public.encapsulate()[1]}
    names["generate"] = fleetkem.PrivateKey.generate
    for operation, statement in enumerate(STATEMENTS):
        timer = timeit.Timer(statement, globals=names)
        batches = [
            (timer.timeit(BATCH), baseline.batch_seconds(name.encode(), operation, BATCH))
            for _ in range(BATCHES)
        ]
        python, c = (1e6 * min(times) / BATCH for times in zip(*batches))
        calls = int(20_000 / python) + 1
        one, two = (max(calls_per_second(timer, n, calls) for _ in range(10)) for n in (1, 2))
        print(f"{name:26}{statement:29}{python:9.2f}{c:9.2f}{python - c:9.2f}{two / one:10.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("prefix", type=Path, help="where the C library is installed")
    parser.add_argument("algorithms", nargs="*", default=["ML-KEM-768", "HQC-1-v5.1"])
    arguments = parser.parse_args()
    baseline = load_baseline(arguments.prefix)
    print(f"{f'µs a call, {fleetkem.backend()}':55}   Python        C overhead  2 threads")
    for name in arguments.algorithms:
        measure(baseline, fleetkem.algorithm(name).name)


if __name__ == "__main__":
    main()
