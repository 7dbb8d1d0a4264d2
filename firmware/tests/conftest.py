import pytest
from model.image import SOFT_FLOAT, Build
from model.qemu import Qemu

FAST = Build()
SMALL = Build(target=SOFT_FLOAT, profile="small")
PORTABLE = Build(backend="portable")
BUILDS = {"hard-float-O3": FAST, "soft-float-Oz": SMALL, "portable": PORTABLE}
LARGER_HQC = ("HQC-3-v5.1", "HQC-5-v5.1")
# Between them, these have every transform, hash suite and rule of coding.
TRACED_TWICE = ("ML-KEM-512", "AKCN-MLWE-768-1", "Aigis-enc-1-SM3", "Aigis-enc-768-2019-SHAKE")


def pytest_generate_tests(metafunc):
    """An argument named after a kind of group takes every group of that kind in the probe."""
    for kind in ("ring", "coding", "message", "noise", "uniform"):
        if kind in metafunc.fixturenames:
            metafunc.parametrize(kind, FAST.groups(kind))
    if "algorithm" in metafunc.fixturenames:
        metafunc.parametrize("algorithm", FAST.groups("kem"))
    if "lattice" in metafunc.fixturenames:
        metafunc.parametrize("lattice", [name for name in FAST.groups("kem") if "HQC" not in name])


def is_slow_trace(name):
    """Tracing takes most of the time, so the usual run traces most algorithms in one build."""
    if name.startswith("test_hqc["):
        return "hard-float" in name
    traced_twice = any(algorithm in name for algorithm in TRACED_TWICE)
    return name.startswith("test_lattice_") and "soft-float" in name and not traced_twice


def pytest_collection_modifyitems(items):
    """Of the larger HQC sets, only the known answers are quick."""
    for item in items:
        larger_hqc = any(name in item.name for name in LARGER_HQC)
        slow_hqc = larger_hqc and "known_answers" not in item.name
        if "portable" in item.name or slow_hqc or is_slow_trace(item.name):
            item.add_marker("slow")


@pytest.fixture(scope="session", params=BUILDS)
def build(request):
    return Build(profile="dev") if request.param == "debug" else BUILDS[request.param]


@pytest.fixture
def on_qemu(build):
    """Returns a function that loads a group of the probe on a fresh QEMU."""
    qemu = Qemu(build)

    def load(group):
        qemu.load(build.image(group))
        return qemu

    yield load
    qemu.close()
