"""The provider as a shared object in someone else's process."""

import re

import pytest
from setting import BUILD, GROUPS, KEY_TYPES, ML_KEM, on_release, output

MODULE = BUILD / "fleetkem.so"


def test_only_the_entry_point_is_exported():
    assert output("nm", "-Dj", "--defined-only", MODULE).split() == ["OSSL_provider_init"]


def test_nothing_of_openssl_is_linked():
    assert not re.search("libcrypto|libssl", output("readelf", "-d", MODULE))


def test_it_loads_with_the_fast_back_end(ours):
    with open("/proc/cpuinfo") as cpu:
        flags = set(cpu.read().split())
    needs = {"avx512": {"avx512_vbmi2", "gfni"}, "avx2": {"avx2", "bmi2"}, "neon": {"asimd"}}
    backend = next((name for name in needs if needs[name] <= flags), "portable")
    assert ours("version").startswith(f"OpenSSL {ours.release}.")
    assert f"build info: {backend} back end" in ours("list", "-providers", "-verbose")


def test_the_environment_chooses_the_back_end(ours):
    def listing(name):
        environment = {**ours.env, "FLEETKEM_BACKEND": name}
        return output(ours.program, "list", "-providers", "-verbose", env=environment)

    assert "build info: portable back end\n" in listing("portable")
    assert "build info: portable back end, since FLEETKEM_BACKEND must be" in listing("avx-2")


def test_it_offers_exactly_the_known_types(ours):
    lines = [it for it in ours("list", "-kem-algorithms").splitlines() if it.endswith("@ fleetkem")]
    names = [name for line in lines for name in re.findall(r"[\w.-]+", line) if name in KEY_TYPES]
    assert sorted(names) == sorted(KEY_TYPES) and len(lines) == len(KEY_TYPES)


@pytest.mark.parametrize("name", ML_KEM)
def test_openssl_3_5_keeps_its_key_files_when_we_are_preferred(
    with_provider, stock, tmp_path, name
):
    key, public, ciphertext, sent, received = (tmp_path / it for it in "kpcsr")
    for one, other in (with_provider["3.5"], stock["3.5"]), (stock["3.5"], with_provider["3.5"]):
        one("genpkey", "-algorithm", name, "-out", key)
        other("pkey", "-in", key, "-pubout", "-out", public)
        one("pkeyutl", "-encap", "-pubin", "-inkey", public, "-out", ciphertext, "-secret", sent)
        other("pkeyutl", "-decap", "-inkey", key, "-in", ciphertext, "-secret", received)
        assert sent.read_bytes() == received.read_bytes() != b""


@pytest.mark.parametrize("check", ["threads", "fork", "random-failure", "leftovers", "unload"])
def test_process(release, check):
    """See process.c."""
    passed = output(BUILD / "process", check, *KEY_TYPES, env=on_release(release))
    assert passed.split() == KEY_TYPES


@pytest.mark.parametrize("work, names", [("handshake", list(GROUPS)), ("keys", KEY_TYPES)])
def test_16_kib_of_an_async_jobs_stack_are_enough(release, work, names):
    """See async.c."""
    rows = [
        it.split()
        for it in output(BUILD / "async", work, *names, env=on_release(release)).splitlines()
    ]
    assert [name for name, *_ in rows] == names
    assert [row for row in rows if max(map(int, row[1:])) > 16 << 10] == []


def test_the_paint_shows_an_overrun(release):
    assert (
        40000
        < int(output(BUILD / "async", "control", "40000", env=on_release(release)).split()[1])
        < 42000
    )


def test_no_leak_or_stray_access():
    valgrind = ["valgrind", "-q", "--error-exitcode=1", "--leak-check=full"]
    leaks = ["--show-leak-kinds=all", "--errors-for-leak-kinds=all"]
    names = ["X25519MLKEM768", "Aigis-enc-2-SM3", "X25519-HQC-1-v5.1", "curveSM2MLKEM768"]
    assert output(*valgrind, *leaks, BUILD / "process", "exchange", *names).split() == names
