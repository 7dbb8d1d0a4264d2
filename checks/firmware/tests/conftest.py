import pytest
from model.image import CORTEX_M33, SOFT_FLOAT, Build
from model.qemu import Qemu

FAST = Build()
SMALL = Build(target=SOFT_FLOAT, profile="small")
PORTABLE = Build(backend="portable")
M33 = Build(target=CORTEX_M33)
BUILDS = {"hard-float-O3": FAST, "soft-float-Oz": SMALL, "portable": PORTABLE}
LARGER_HQC = ("HQC-3-v5.1", "HQC-5-v5.1")
LARGER_RINGS = ("35851", "57637")
# Between them, these have every transform, hash suite and rule of coding.
SAMPLE = ("ML-KEM-512", "AKCN-MLWE-768-1", "Aigis-enc-1-SM3", "Aigis-enc-768-2019-SHAKE")


def pytest_generate_tests(metafunc):
    """An argument named after a kind of group takes every group of that kind in the probe."""
    for kind in ("cyclic", "ring", "coding", "message", "noise", "uniform"):
        if kind in metafunc.fixturenames:
            metafunc.parametrize(kind, FAST.groups(kind))
    if "algorithm" in metafunc.fixturenames:
        metafunc.parametrize("algorithm", FAST.groups("kem"))
    if "lattice" in metafunc.fixturenames:
        metafunc.parametrize("lattice", [name for name in FAST.groups("kem") if "HQC" not in name])


def is_slow(name):
    """Tracing takes most of the time, so the usual run traces a sample of the algorithms."""

    def has(*parts):
        return any(part in name for part in parts)

    if has("portable"):
        return True
    if has("cortex-m33"):
        return not has(*SAMPLE, "HQC-1")
    if has(*LARGER_HQC, *LARGER_RINGS):
        return not has("known_answers", "budgets", "every_gap")
    return name.startswith("test_lattice_") and not has(*SAMPLE)


def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow(item.name):
            item.add_marker("slow")


@pytest.fixture(scope="session", params=BUILDS)
def build(request):
    return {**BUILDS, "debug": Build(profile="dev"), "cortex-m33": M33}[request.param]


@pytest.fixture
def on_qemu(build):
    """Returns a function that loads a group of the probe on a fresh QEMU."""
    qemu = Qemu(build)

    def load(group):
        qemu.load(build.image(group))
        return qemu

    yield load
    qemu.close()
