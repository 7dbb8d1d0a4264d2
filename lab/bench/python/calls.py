"""A worker that times calls from Python, and the same operations in a loop in C.

Its argument is baseline.c as a shared library.
"""

from __future__ import annotations

import ctypes
import sys
import threading
import time
import timeit
from collections.abc import Iterator
from functools import partial

import fleetkem
from protocol import Case, serve

STATEMENTS = {
    "`PrivateKey.generate`": "generate(name)",
    "`encapsulate`, reused key": "public.encapsulate()",
    "`decapsulate`, reused key": "key.decapsulate(ciphertext)",
}


def on_two_threads(timer: timeit.Timer, calls: int) -> float:
    shares = calls // 2, calls - calls // 2
    threads = [threading.Thread(target=timer.timeit, args=(share,)) for share in shares]
    start = time.perf_counter()
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return time.perf_counter() - start


def kem_calls(baseline: ctypes.CDLL, name: str) -> Iterator[Case]:
    key = fleetkem.PrivateKey.generate(name)
    public = key.public_key()
    names = {"name": name, "key": key, "public": public, "ciphertext": public.encapsulate()[1]}
    names["generate"] = fleetkem.PrivateKey.generate
    for number, (call, statement) in enumerate(STATEMENTS.items()):
        timer = timeit.Timer(statement, globals=names)
        in_c = partial(baseline.batch_seconds, name.encode(), number)
        yield (name, "fleetkem", "Python", call), timer.timeit
        yield (name, "fleetkem", "Python, 2 threads", call), partial(on_two_threads, timer)
        yield (name, "fleetkem", "C", call), in_c


if __name__ == "__main__":
    baseline = ctypes.CDLL(sys.argv[1])
    baseline.batch_seconds.restype = ctypes.c_double
    serve(case for name in ("ML-KEM-768", "HQC-1-v5.1") for case in kem_calls(baseline, name))
