"""A worker that times calls from Python, and the same operations in a loop in C.

Its argument is baseline.c as a shared library. harness/src/lib.rs describes the protocol.
"""

from __future__ import annotations

import ctypes
import hashlib
import sys
import threading
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import fleetkem
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric import mlkem, x25519

# A label's four fields, and what gives the seconds for a number of calls.
Case = tuple[tuple[str, str, str, str], Callable[[int], float]]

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


def key_in_cryptography(key: fleetkem.PrivateKey) -> hpke.MLKEM768X25519PrivateKey:
    seed = hashlib.shake_256(key.seed_bytes()).digest(96)
    return hpke.MLKEM768X25519PrivateKey(
        mlkem.MLKEM768PrivateKey.from_seed_bytes(seed[:64]),
        x25519.X25519PrivateKey.from_private_bytes(seed[64:]),
    )


def hpke_calls() -> Iterator[Case]:
    """1,000 bytes to one X-Wing key, which both libraries hold, under one suite."""
    key, text = fleetkem.PrivateKey.generate("X-Wing"), bytes(1000)
    their_key = key_in_cryptography(key)
    theirs = hpke.Suite(hpke.KEM.MLKEM768_X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
    our_encrypt = partial(key.public_key().encrypt, text)
    their_encrypt = partial(theirs.encrypt, text, their_key.public_key())
    our_decrypt = partial(key.decrypt, their_encrypt())
    their_decrypt = partial(theirs.decrypt, our_encrypt(), their_key)
    assert our_decrypt() == their_decrypt() == text
    for name, operation, call in (
        ("fleetkem", "encrypt", our_encrypt),
        ("fleetkem", "decrypt", our_decrypt),
        ("cryptography", "encrypt", their_encrypt),
        ("cryptography", "decrypt", their_decrypt),
    ):
        yield ("X-Wing", name, "HPKE from Python", operation), timeit.Timer(call).timeit


def serve(cases: list[Case]) -> None:
    for label, _ in cases:
        print("case", *label, sep="\t")
    print(flush=True)
    for request in sys.stdin:
        verb, number, *rest = request.split()
        reply = "-"
        if verb == "time":
            seconds, calls = cases[int(number)][1], int(rest[0])
            # Other workers have had the caches since the last sample.
            seconds(calls // 4 + 1)
            reply = str(round(1e9 * seconds(calls)))
        print(reply, flush=True)


if __name__ == "__main__":
    baseline = ctypes.CDLL(sys.argv[1])
    baseline.batch_seconds.restype = ctypes.c_double
    kems = [case for name in ("ML-KEM-768", "HQC-1-v5.1") for case in kem_calls(baseline, name)]
    serve([*kems, *hpke_calls()])
