"""What install-provider makes of an empty configuration, against the stock one."""

import os

import pytest
from conftest import make_certificate
from peers import CLASSICAL, HYBRID, OpenSsl, listed_groups, outcome
from setting import OUR_GROUPS, PREFIXES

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


@pytest.fixture(params=PREFIXES)
def release(request):
    return request.param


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
    assert {29, 257} < set(listed_groups(stock[release], stock)) < set(listed_groups(ours, stock))


def test_tls_1_2_with_a_p_521_certificate(ours, release, tmp_path):
    folder = make_certificate(tmp_path, "P-521")
    ours, stock = (OpenSsl(release, it, folder) for it in (ours.configuration, os.devnull))
    for client, server in (ours, stock), (stock, ours):
        with server.server("-tls1_2") as port:
            assert outcome(client, port) == (CLASSICAL, False)


@pytest.mark.parametrize("other", ["provider-3.0", "provider-3.5", "stock-3.5", "stock-4.0"])
def test_the_configuration_alone_turns_it_on(ours, peers, other):
    for client, server in (ours, peers[other]), (peers[other], ours):
        with server.server() as port:
            assert outcome(client, port) == (HYBRID, False)


def test_openssl_3_5_can_keep_its_own_ml_kem_beside_our_groups(with_provider, folder, tmp_path):
    lines = with_provider["3.5"].configuration.read_text().splitlines(keepends=True)
    (tmp_path / "cnf").write_text("".join(it for it in lines if "_properties" not in it))
    one, other = OpenSsl("3.5", tmp_path / "cnf", folder), with_provider["3.0"]
    for group in "X25519MLKEM768", "SecP256r1MLKEM768", "MLKEM768", OUR_GROUPS[0]:
        for client, server in (one, other), (other, one):
            with server.serve(group) as port:
                assert outcome(client, port, "-groups", group) == (HYBRID, False)
