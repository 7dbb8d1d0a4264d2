import fleetkem
import pytest


@pytest.fixture(params=fleetkem.algorithms(), ids=str)
def algorithm(request):
    return request.param


@pytest.fixture
def key(algorithm):
    return fleetkem.PrivateKey.generate(algorithm)


def pytest_configure(config):
    config.addinivalue_line("markers", "installed: needs the optimised build that pip installs")
