"""A worker's side of the protocol that harness/src/lib.rs describes."""

from __future__ import annotations

import sys
import timeit
from collections.abc import Callable, Iterable

# What gives the seconds for a number of calls.
Timer = Callable[[int], float]
# A label's four fields, and its timer.
Case = tuple[tuple[str, str, str, str], Timer]


def timer_of(call: Callable[[], object]) -> Timer:
    return timeit.Timer(call).timeit


def serve(cases: Iterable[Case]) -> None:
    labels, timers = zip(*cases)
    for label in labels:
        print("case", *label, sep="\t")
    print(flush=True)
    for request in sys.stdin:
        verb, number, *rest = request.split()
        reply = "-"
        if verb == "time":
            seconds, calls = timers[int(number)], int(rest[0])
            # Other workers have had the caches since the last sample.
            seconds(calls // 4)
            reply = str(round(1e9 * seconds(calls)))
        print(reply, flush=True)
