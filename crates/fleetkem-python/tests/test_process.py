"""Threads, fork, a failing generator, and what a key leaves in memory."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fleetkem
import pytest
from fleetkem import Encoding, PrivateKey


def lets_another_thread_run(operation, seconds):
    """With no forced switches, a second thread runs only if `operation` releases the GIL."""
    gate, ran = threading.Lock(), []
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    gate.acquire()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        deadline = time.monotonic() + seconds
        while not ran and time.monotonic() < deadline:
            operation()
        return bool(ran)
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_the_gil_is_released():
    key = PrivateKey.generate()
    public, pem = key.public_key(), key.private_bytes(Encoding.PEM)
    for _ in range(2):  # Preparing releases it too, so get that over with.
        _, ciphertext = public.encapsulate()
        key.decapsulate(ciphertext)
    assert not lets_another_thread_run(key.seed_bytes, 0.2)
    for operation in (
        PrivateKey.generate,
        public.encapsulate,
        lambda: key.decapsulate(ciphertext),
        lambda: fleetkem.load_pem_private_key(pem),
        lambda: public.encrypt(b"text"),
        lambda: public.encapsulate_many(2),
    ):
        assert lets_another_thread_run(operation, 30)


@pytest.mark.installed
def test_threads_with_small_stacks_share_keys(algorithm):
    def exchanges(_):
        PrivateKey.from_private_bytes(algorithm, key.private_bytes_raw())
        fleetkem.load_pem_private_key(key.private_bytes(Encoding.PEM))
        start.wait()
        return all(
            key.decapsulate(ct) == ss for ss, ct in (public.encapsulate() for _ in range(20))
        )

    key, start = PrivateKey.generate(algorithm), threading.Barrier(4, timeout=60)
    public = key.public_key()
    default = threading.stack_size(128 * 1024)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(exchanges, range(4)))
    finally:
        threading.stack_size(default)


def test_parent_and_child_differ_after_a_fork():
    public = PrivateKey.generate().public_key()
    public.encapsulate()
    reader, writer = os.pipe()
    child = os.fork()
    drawn = public.encapsulate()[0] + PrivateKey.generate().seed_bytes()
    if child == 0:
        os.write(writer, drawn)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    theirs = os.read(reader, 96)
    assert len(theirs) == 96 and theirs[:32] != drawn[:32] and theirs[32:] != drawn[32:]


def test_a_large_buffer_is_refused_before_it_is_copied():
    program = """if True:
        import mmap, resource, fleetkem, pytest
        key, buffer = fleetkem.PrivateKey.generate(), mmap.mmap(-1, 1 << 30)
        resource.setrlimit(resource.RLIMIT_AS, (3 << 29, 3 << 29))
        pytest.raises(fleetkem.LengthError, key.decapsulate, buffer)
        pytest.raises(fleetkem.KeyFileError, fleetkem.load_pem_private_key, buffer)
        pytest.raises(MemoryError, key.public_key().encrypt, buffer)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_failing_generator(tmp_path):
    library = tmp_path / "failing.so"
    source = Path(__file__).with_name("failing_getrandom.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library], check=True)
    program = """if True:
        import os, fleetkem, pytest
        public = fleetkem.PrivateKey.generate().public_key()
        os.environ["FAIL_GETRANDOM"] = "1"
        for operation in (fleetkem.PrivateKey.generate, public.encapsulate, public.encapsulate):
            pytest.raises(fleetkem.RandomError, operation)
        pytest.raises(fleetkem.RandomError, public.encrypt, b"text")
        pytest.raises(fleetkem.RandomError, public.encapsulate_many, 20)
        del os.environ["FAIL_GETRANDOM"]
        public.encapsulate()
    """
    environment = os.environ | {"LD_PRELOAD": str(library)}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)


@pytest.mark.installed
@pytest.mark.parametrize("name", ["ML-KEM-1024", "Aigis-enc-2-SM3", "HQC-5-v5.1", "X-Wing"])
def test_a_collected_key_leaves_nothing(name):
    key = PrivateKey.generate(name)
    seed, raw = key.seed_bytes(), key.private_bytes_raw()
    expanded = PrivateKey.from_private_bytes(name, raw).private_bytes(Encoding.DER)
    forms = [seed, raw, key.private_bytes(Encoding.DER), expanded]
    pieces = [seed[:16], seed[-16:], raw[8:24]]
    script = Path(__file__).with_name("leftovers.py")
    arguments = [name, *(secret.hex() for secret in forms + pieces)]
    found = subprocess.check_output([sys.executable, script, *arguments], text=True)
    assert found.splitlines() == [f"{form}: 0 0" for form in ("seed", "raw", "der", "expanded")] + [
        "alive: 3"
    ]


def test_the_environment_chooses_the_back_end():
    def run(name):
        program = [sys.executable, "-c", "import fleetkem; print(fleetkem.backend())"]
        environment = {**os.environ, "FLEETKEM_BACKEND": name}
        return subprocess.run(program, env=environment, capture_output=True, text=True, check=False)

    assert run("portable").stdout == "portable\n"
    assert "ImportError: FLEETKEM_BACKEND must be" in run("avx-2").stderr
