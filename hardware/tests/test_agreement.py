"""The simulated core, the library and an outside implementation give the same public keys."""

import hashlib

import pytest
from flow.designs import Design
from flow.simulation import simulate
from flow.tools import run
from keygen import SCHEMES, N


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: scheme.name)
def test_core_computes_the_librarys_public_key(scheme, tmp_path):
    (tmp_path / "scheme").write_text(scheme.name)
    simulate(Design("stream", scheme.q, N), "bench_keygen", tmp_path)
    from_core = (tmp_path / "core.pub").read_bytes()
    assert hashlib.sha256(from_core).hexdigest() == scheme.digest

    keygen = f"fleetkem keygen -a {scheme.name} --seed {scheme.d}{scheme.z} --format raw"
    files = ["--key", str(tmp_path / "library.key"), "--pub", str(tmp_path / "library.pub")]
    run([*keygen.split(), *files], tmp_path)
    assert from_core == (tmp_path / "library.pub").read_bytes()
