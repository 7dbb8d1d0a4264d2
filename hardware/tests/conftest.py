"""A simulated KEM core for a test. Each is compiled once, for all of pytest's processes."""

import fcntl
import os
from contextlib import ExitStack

import pytest
from flow.designs import Design
from flow.kem_simulation import build, started
from kem_library import NUMBERS
from programs.sets import SETS


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def program(design, **options):
        folder = shared / str(design)
        if not (folder / "program").exists():
            with (shared / "lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not (folder / "program").exists():
                    folder.mkdir(exist_ok=True)
                    runtime = list(shared.glob("kem*/obj_dir/verilated*.o"))
                    build(design, folder, runtime=runtime, **options).rename(folder / "program")
        return folder / "program"

    return program


@pytest.fixture
def core_for(built):
    """Starts the core that has the set of this name."""
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(
            started(built(Design("kem", SETS[NUMBERS[name]].q, 256)))
        )


@pytest.fixture
def core(core_for, name):
    return core_for(name)
