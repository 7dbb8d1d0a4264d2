"""The shipped configurations against the stock ones, and what a missing module does."""

import os
import re

import pytest
from conftest import make_certificate
from peers import ANSWER, OpenSsl
from setting import CONFIGURATIONS, GROUPS, OUR_GROUPS, PREFIXES
from wire import watching

POST_QUANTUM = {group.code_point for group in GROUPS.values()}
# Each is a stock release with its options.
OTHERS = [
    *([release] for release in PREFIXES),
    *(["3.0", "-groups", it] for it in ("X25519", "P-256", "P-384", "P-521", "X448", "ffdhe2048")),
    ["3.0", "-tls1_2"],
    ["3.5", "-tls1_2"],
    ["3.5", "-groups", "X25519MLKEM768"],
    ["3.5", "-groups", "X25519:X25519MLKEM768"],
    ["3.5", "-groups", "*X25519:*X25519MLKEM768"],
    ["3.5", "-groups", "P-256:X25519MLKEM768"],
]
FAILED, CLASSICAL, HYBRID = range(3)


def outcome(client, port, *options):
    """How well a connection went, and whether it took a second round trip."""
    with watching(port) as (watched, seen):
        if ANSWER not in client.client(watched, *options).stdout:
            return FAILED, False
    return HYBRID if seen[0].code_point in POST_QUANTUM else CLASSICAL, seen[0].retried


@pytest.mark.parametrize("other", OTHERS, ids=" ".join)
def test_no_connection_is_lost_or_weakened(ours, stock, release, other):
    peer, options = stock[other[0]], other[1:]

    def as_server(openssl):
        with openssl.server() as port:
            return outcome(peer, port, *options)

    with peer.server(*options) as port:
        clients = [outcome(openssl, port) for openssl in (stock[release], ours)]
    servers = [as_server(stock[release]), as_server(ours)]
    for before, after in clients, servers:
        assert after[0] >= before[0]
        # OpenSSL 3.0 sends only one share, so there a classical server does have to ask again.
        assert release == "3.0" or after == before


def test_every_stock_group_is_still_listed(ours, stock, release):
    """The larger FFDHE groups are too slow to connect with each."""

    def listed(openssl):
        with stock["3.0"].server() as port:
            trace = openssl.client(port, "-trace").stdout
        lines = trace.split("supported_groups")[1].split("extension_type")[0]
        return set(re.findall(r" \((\d+)\)\n", lines))

    assert {"29", "257"} < listed(stock[release]) < listed(ours)


def test_tls_1_2_with_a_p_521_certificate(release, tmp_path):
    folder = make_certificate(tmp_path, "P-521")
    ours, stock = (OpenSsl(release, it, folder) for it in (CONFIGURATIONS[release], os.devnull))
    for client, server in (ours, stock), (stock, ours):
        with server.server("-tls1_2") as port:
            assert outcome(client, port) == (CLASSICAL, False)


@pytest.mark.parametrize("other", ["provider-3.0", "provider-3.5", "stock-3.5", "stock-4.0"])
def test_the_configuration_alone_turns_it_on(ours, peers, other):
    for client, server in (ours, peers[other]), (peers[other], ours):
        with server.server() as port:
            assert outcome(client, port) == (HYBRID, False)


def test_an_include_adds_to_the_systems_settings(stock, release, folder, tmp_path):
    system = tmp_path / "openssl.cnf"
    system.write_text(
        "openssl_conf = openssl_init\n[openssl_init]\nssl_conf = ssl_sect\n"
        "[ssl_sect]\nsystem_default = system_default_sect\n"
        "[system_default_sect]\nMinProtocol = TLSv1.3\n"
        f"[last]\n.include {CONFIGURATIONS[release]}\n"
    )
    with OpenSsl(release, system, folder).server() as port:
        assert outcome(stock["4.0"], port, "-groups", "curveSM2MLKEM768")[0] == HYBRID
        assert outcome(stock["3.0"], port, "-tls1_2")[0] == FAILED


def test_openssl_3_5_can_keep_its_own_ml_kem_beside_our_groups(with_provider, folder, tmp_path):
    lines = CONFIGURATIONS["3.5"].read_text().splitlines(keepends=True)
    (tmp_path / "cnf").write_text("".join(it for it in lines if "default_properties" not in it))
    one, other = OpenSsl("3.5", tmp_path / "cnf", folder), with_provider["3.0"]
    for group in "X25519MLKEM768", "SecP256r1MLKEM768", "MLKEM768", OUR_GROUPS[0]:
        for client, server in (one, other), (other, one):
            with server.serve(group) as port:
                assert outcome(client, port, "-groups", group) == (HYBRID, False)


def test_without_the_module_only_a_programs_own_list_fails_closed(stock, folder, tmp_path):
    def lacking(release):
        return OpenSsl(release, CONFIGURATIONS[release], folder, OPENSSL_MODULES=str(tmp_path))

    with stock["3.5"].server() as port:
        assert outcome(lacking("3.0"), port)[0] == CLASSICAL
        assert outcome(lacking("3.0"), port, "-groups", "X25519MLKEM768")[0] == FAILED
        assert outcome(lacking("3.5"), port)[0] == HYBRID
