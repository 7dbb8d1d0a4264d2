"""Files beside the age command, and large HPKE messages beside `cryptography`.

scripts/age-speed runs this in an empty folder. The rivals take turns, and the first decile of their
times counts. The input is a cached file, for one X-Wing key.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import fleetkem
from cryptography.hazmat.primitives import hpke
from worker import key_in_cryptography


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float


Row = dict[str, Any]
Trial = Callable[[], Sample]


def compare(work: str, operation: str, rounds: int, rivals: dict[str, Trial]) -> list[Row]:
    print(f"== {work}, {operation}", file=sys.stderr)
    samples = [[trial() for trial in rivals.values()] for _ in range(rounds)]
    rows = []
    for name, its in zip(rivals, zip(*samples)):
        wall, cpu = (round(1e9 * sorted(times)[rounds // 10]) for times in zip(*its))
        label = {"work": work, "operation": operation, "implementation": name}
        rows.append(label | {"ns": wall, "cpu_ns": cpu})
    return rows


def run(command: list[str], source: str, output: str) -> Sample:
    """The CPU time is the program's own. What age leaves unflushed is flushed here."""
    start, pipe, cats = time.perf_counter(), subprocess.PIPE, []
    if output == "pipes":
        cats.append(subprocess.Popen(["cat", source], stdout=pipe))
        program = subprocess.Popen(command, stdin=cats[0].stdout, stdout=pipe)
        cats.append(subprocess.Popen(["cat"], stdin=program.stdout, stdout=subprocess.DEVNULL))
    else:
        program = subprocess.Popen(command)
    _, program.returncode, usage = os.wait4(program.pid, 0)
    if program.returncode or any(cat.wait() for cat in cats):
        raise SystemExit(f"failed: {shlex.join(command)}")
    flushing = time.process_time()
    for path in ("out", ".") if output == "out" and "--out" not in command else ():
        descriptor = os.open(path, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)
    cpu = usage.ru_utime + usage.ru_stime + time.process_time() - flushing
    sample = Sample(time.perf_counter() - start, cpu)
    Path("out").unlink(missing_ok=True)
    os.sync()
    return sample


def commands(ours: str, age: str, operation: str, source: str, output: str) -> dict[str, list[str]]:
    our_key, their_key = {
        "encrypt": (["--pub", "pub"], ["-R", "pub"]),
        "decrypt": (["--key", "key"], ["-d", "-i", "key"]),
    }[operation]
    if output != "pipes":
        our_key += ["--in", source, "--out", output]
        their_key += ["-o", output, source]
    return {"fleetkem": [ours, operation, *our_key], "age": [age, *their_key]}


def peak_kb(command: list[str]) -> int:
    """By GNU time, as a child of this process would count this one's memory too."""
    subprocess.run(["time", "-f", "%M", "-o", "peak", *command], check=True)
    return int(Path("peak").read_text())


def files(ours: str, age: str, length: int) -> Iterator[list[Row]]:
    subprocess.run([ours, "keygen", "--format", "age", "--key", "key", "--pub", "pub"], check=True)
    names = {"out": "a flushed file", os.devnull: os.devnull, "pipes": "between pipes"}
    for size, name, rounds in ((length, f"{length // 10**6} MB", 7), (1024, "1 KiB", 200)):
        script = f"head -c {size} /dev/urandom >plain && $1 -R pub -o sealed plain && sync"
        script += " && $0 decrypt --key key --in sealed | cmp - plain"
        script += " && $0 encrypt --pub pub --in plain | $1 -d -i key | cmp - plain"
        subprocess.run(["sh", "-c", script, ours, age], check=True)
        for output in names if size > 1024 else ["out"]:
            for operation, source in (("encrypt", "plain"), ("decrypt", "sealed")):
                rivals = commands(ours, age, operation, source, output)
                trials: dict[str, Trial] = {
                    rival: partial(run, command, source, output)
                    for rival, command in rivals.items()
                }
                rows = compare(f"{name}, {names[output]}", operation, rounds, trials)
                if output == os.devnull:
                    for row, command in zip(rows, rivals.values()):
                        row["peak_kb"] = peak_kb(command)
                yield rows


def call(function: Callable[[], bytes]) -> Sample:
    start, cpu_start = time.perf_counter(), time.process_time()
    function()
    return Sample(time.perf_counter() - start, time.process_time() - cpu_start)


def messages() -> Iterator[list[Row]]:
    key, text = fleetkem.PrivateKey.generate("X-Wing"), os.urandom(16 << 20)
    their_key = key_in_cryptography(key)
    for aead in ("AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"):
        their_aead = getattr(hpke.AEAD, aead.upper().replace("-", "_"))
        theirs = hpke.Suite(hpke.KEM.MLKEM768_X25519, hpke.KDF.HKDF_SHA256, their_aead)
        encrypt = (
            partial(key.public_key().encrypt, text, aead=aead),
            partial(theirs.encrypt, text, their_key.public_key()),
        )
        decrypt = (
            partial(key.decrypt, encrypt[1](), aead=aead),
            partial(theirs.decrypt, encrypt[0](), their_key),
        )
        assert decrypt[0]() == decrypt[1]() == text
        for operation, (our_call, their_call) in (("encrypt", encrypt), ("decrypt", decrypt)):
            rivals: dict[str, Trial] = {
                "fleetkem": partial(call, our_call),
                "cryptography": partial(call, their_call),
            }
            yield compare(f"HPKE on 16 MiB, {aead}", operation, 40, rivals)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("fleetkem")
    parser.add_argument("age")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("megabytes", type=int, nargs="?", default=1074)
    given = parser.parse_intermixed_args()
    pairs = [*files(given.fleetkem, given.age, given.megabytes * 10**6), *messages()]
    if given.json:
        print(json.dumps([row for pair in pairs for row in pair], indent=1))
        return
    cpu = dict(
        re.findall(r"^(model name|cpu family)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    )
    print(f"{cpu.get('model name')}, family {cpu.get('cpu family')}\n")
    print("| Work | | ms | Peer | Its ms | Times as fast | In CPU time |")
    print("|---|---|--:|---|--:|--:|--:|")
    for ours, theirs in pairs:
        cells = [ours["work"], ours["operation"], f"{ours['ns'] / 1e6:.1f}"]
        cells += [theirs["implementation"], f"{theirs['ns'] / 1e6:.1f}"]
        cells += [f"{theirs[field] / ours[field]:.2f}" for field in ("ns", "cpu_ns")]
        print(f"| {' | '.join(cells)} |")
    ours_kb, theirs_kb = (max(row.get("peak_kb", 0) for row in rows) for rows in zip(*pairs))
    print(f"\nPeak memory: {ours_kb / 1000:.1f} MB, and age's {theirs_kb / 1000:.1f} MB")


if __name__ == "__main__":
    main()
