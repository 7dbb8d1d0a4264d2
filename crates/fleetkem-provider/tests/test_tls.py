"""Whole handshakes on loopback, between the provider, fleetkem-rustls and others' programs."""

import pytest
from peers import ANSWER
from setting import BUILD, GROUPS, OUR_GROUPS, STANDARD_GROUPS, on_release, output
from wire import Handshake, watching

GO_GROUPS = ["X25519MLKEM768", "SecP256r1MLKEM768", "SecP384r1MLKEM1024"]
SM2 = "curveSM2MLKEM768"
PAIRS = [
    *((ours, "go", GO_GROUPS) for ours in ("provider-3.0", "provider-3.5", "rustls")),
    ("provider-3.0", "stock-3.5", [it for it in STANDARD_GROUPS if it != SM2]),
    ("provider-3.0", "stock-4.0", [SM2]),
    ("provider-3.5", "stock-4.0", STANDARD_GROUPS),
    ("rustls", "stock-4.0", STANDARD_GROUPS),
    ("provider-3.0", "rustls", OUR_GROUPS),
    ("provider-3.5", "rustls", OUR_GROUPS),
]
CONNECTIONS = [
    (*roles, group)
    for one, other, groups in PAIRS
    for roles in ((one, other), (other, one))
    for group in groups
]


def handshakes(client, port, *groups):
    """Those of a new session and of its resumption."""
    with watching(port) as (watched, seen):
        assert client.fetch_twice(watched, *groups).count(ANSWER) == 2
    return seen


def expected(name, retried=False, resumed=False):
    return Handshake(GROUPS[name].code_point, GROUPS[name].server_share, retried, resumed)


def test_the_manual_has_the_promised_code_points():
    assert {name: group.code_point for name, group in GROUPS.items()} == {
        "X25519MLKEM768": 0x11EC,
        "SecP256r1MLKEM768": 0x11EB,
        "SecP384r1MLKEM1024": 0x11ED,
        "curveSM2MLKEM768": 0x11EE,
        "MLKEM512": 0x0200,
        "MLKEM768": 0x0201,
        "MLKEM1024": 0x0202,
        "X25519-AKCN-MLWE-768-1": 0xFE80,
        "X25519-Aigis-enc-2-SHAKE": 0xFE81,
        "X25519-Aigis-enc-2-SM3": 0xFE82,
        "X25519-HQC-1-v5.1": 0xFE83,
        "X25519-HQC-3-v5.1": 0xFE84,
        "X25519-HQC-5-v5.1": 0xFE85,
    }


@pytest.mark.parametrize("client, server, group", CONNECTIONS)
def test_a_session_begins_resumes_and_is_asked_for_another_share(peers, client, server, group):
    # rustls sends a share for the first group that it knows as post-quantum, and the first other.
    is_other = client == "rustls" and group in (SM2, "SecP384r1MLKEM1024", *OUR_GROUPS)
    unwanted = next(it for it in (OUR_GROUPS if is_other else GO_GROUPS) if it != group)
    with peers[server].serve(group) as port:
        direct = handshakes(peers[client], port, group)
        new, resumed = handshakes(peers[client], port, unwanted, group)
    assert direct == [expected(group), expected(group, resumed=True)]
    # Go's share is for X25519MLKEM768 in whatever order it is listed, and rustls remembers a retry.
    retried = (client, group) != ("go", "X25519MLKEM768")
    assert new == expected(group, retried)
    assert resumed == expected(group, retried and client != "rustls", resumed=True)


@pytest.mark.parametrize("server", ["provider-3.0", "provider-3.5", "rustls"])
def test_a_server_takes_each_standard_hybrid_unasked(peers, server):
    with peers[server].serve() as port:
        for client, group in [*(("go", it) for it in GO_GROUPS), ("stock-4.0", SM2)]:
            assert handshakes(peers[client], port, group)[0] == expected(group)


def test_a_rustls_client_needs_no_retry_with_a_classical_server(peers):
    with peers["stock-3.0"].serve() as port:
        assert not handshakes(peers["rustls"], port)[0].retried
    with peers["stock-3.0"].server("-tls1_2") as port:
        assert peers["rustls"].fetch_twice(port).count(ANSWER) == 2


@pytest.mark.parametrize("group", ["X25519MLKEM768", "X25519-HQC-5-v5.1"])
def test_openssls_tools_in_async_mode(ours, group):
    """async.c measures the stack, for every group."""
    options = ["-async", "-groups", group]
    with ours.server(*options) as port:
        assert ANSWER in ours.client(port, *options).stdout


def test_the_manuals_way_to_fail_closed_and_to_see_the_group(ours, stock, release):
    closed = ["-tls1_3", "-groups", "X25519MLKEM768"]
    option, shown = {"3.0": ("-trace", "UNKNOWN (4588)"), "3.5": ("-brief", "X25519MLKEM768")}[
        release
    ]
    with ours.server() as port:
        result = ours.client(port, *closed, option)
        assert ANSWER in result.stdout and shown in result.stdout + result.stderr
    with stock["3.0"].server() as port:
        assert ANSWER in ours.client(port).stdout
        assert "handshake failure" in ours.client(port, *closed).stderr


def over_quic(provider, *groups):
    """The groups that quic.c negotiated, each with the Initial packets of the client's hello."""
    lines = output(BUILD / "quic", provider, *groups, env=on_release("3.5")).splitlines()
    return {name: int(packets) for name, packets in map(str.split, lines)}


def test_quic_on_openssl_3_5():
    packets = over_quic("fleetkem", *GROUPS)
    assert list(packets) == list(GROUPS)
    # OpenSSL has a group of this name too, and quic.c tells whose keys were used.
    assert over_quic("default", "X25519MLKEM768") == {"X25519MLKEM768": packets["X25519MLKEM768"]}
    assert (
        1 < packets["X25519MLKEM768"] < packets["X25519-HQC-1-v5.1"] < packets["X25519-HQC-5-v5.1"]
    )


def test_variants_of_one_size_do_not_mix(ours):
    with ours.serve("X25519-Aigis-enc-2-SM3") as port:
        result = ours.client(port, "-groups", "X25519-Aigis-enc-2-SHAKE")
    assert "handshake failure" in result.stderr
