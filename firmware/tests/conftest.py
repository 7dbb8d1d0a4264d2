import pytest
from model.image import SOFT_FLOAT, Build
from model.qemu import Qemu

FAST = Build()
SMALL = Build(target=SOFT_FLOAT, profile="small")
PORTABLE = Build(backend="portable")
BUILDS = {"hard-float-O3": FAST, "soft-float-Oz": SMALL, "portable": PORTABLE}


def pytest_generate_tests(metafunc):
    """An argument named after a kind of group takes every group of that kind in the probe."""
    for kind in ("ring", "coding", "message", "noise", "uniform"):
        if kind in metafunc.fixturenames:
            metafunc.parametrize(kind, FAST.groups(kind))
    if "algorithm" in metafunc.fixturenames:
        metafunc.parametrize("algorithm", FAST.groups("kem"))
    if "lattice" in metafunc.fixturenames:
        metafunc.parametrize("lattice", [name for name in FAST.groups("kem") if "HQC" not in name])


def pytest_collection_modifyitems(items):
    """The larger HQC sets run the same code as HQC-1, and take a minute to trace."""
    for item in items:
        larger_hqc = "HQC-3" in item.name or "HQC-5" in item.name
        if "portable" in item.name or (larger_hqc and item.path.name == "test_secrets.py"):
            item.add_marker("slow")


@pytest.fixture(scope="session", params=BUILDS)
def build(request):
    return BUILDS[request.param]


@pytest.fixture
def on_qemu(build):
    """Returns a function that loads a group of the probe on a fresh QEMU."""
    qemu = Qemu(build)

    def load(group):
        qemu.load(build.image(group))
        return qemu

    yield load
    qemu.close()
