"""Whole handshakes on loopback, under the manual's configuration."""

import re

import pytest
from conftest import OpenSsl, serving
from setting import BUILD, GROUPS, OUR_GROUPS, STANDARD_GROUPS, on_release, output

ANSWER = "HTTP/1.0 200 ok"


def fetch(client, server, client_options=(), server_options=()):
    """Fetches a page, and gives the client's log with a dump of its handshake messages."""
    with server.server(*server_options) as port:
        result = client.client(port, "-msg", *client_options)
    assert result.returncode == 0 and ANSWER in result.stdout, result.stderr
    return result.stdout


def server_hellos(log):
    dumps = re.findall(r"ServerHello\n((?: {4}[0-9a-f ]+\n)+)", log)
    return [bytes.fromhex(dump) for dump in dumps]


def used(log, code_point, share_len):
    """Whether the last ServerHello has a key_share extension of this group and size."""
    header = b"".join(it.to_bytes(2, "big") for it in (51, share_len + 4, code_point, share_len))
    return header in server_hellos(log)[-1]


def used_group(log, name):
    return used(log, GROUPS[name].code_point, GROUPS[name].server_share)


def check_both_ways(one, other, group):
    only = ["-groups", group]
    for client, server in (one, other), (other, one):
        assert used_group(fetch(client, server, only, only), group)


def test_the_manual_has_the_promised_code_points():
    assert {name: group.code_point for name, group in GROUPS.items()} == {
        "X25519MLKEM768": 0x11EC,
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


@pytest.mark.parametrize("group", STANDARD_GROUPS)
def test_standard_groups_against_openssl_3_5(ours, stock, group):
    check_both_ways(ours, stock["3.5"], group)


@pytest.mark.parametrize("group", OUR_GROUPS)
def test_our_groups_between_releases(with_provider, group):
    check_both_ways(with_provider["3.0"], with_provider["3.5"], group)


def test_go_as_client(ours, folder):
    with ours.server() as port:
        assert ANSWER in output(BUILD / "go_peer", "client", folder / "certificate.pem", str(port))


def test_go_as_server(ours, folder):
    with serving(
        BUILD / "go_peer", "server", folder / "certificate.pem", folder / "key.pem"
    ) as port:
        log = ours.client(port, "-msg").stdout
    assert ANSWER in log and used_group(log, "X25519MLKEM768")


def test_the_configuration_alone_turns_it_on(ours):
    log = fetch(ours, ours)
    assert len(server_hellos(log)) == 1 and used_group(log, "X25519MLKEM768")


def test_openssl_3_5_can_keep_its_own_ml_kem_beside_our_groups(with_provider, folder):
    both = OpenSsl("3.5", folder / "3.0.cnf", folder)
    for group in "X25519MLKEM768", "MLKEM768", OUR_GROUPS[0]:
        check_both_ways(both, with_provider["3.0"], group)


def test_classical_peers_still_connect(ours, stock):
    for client, server in (ours, stock["3.0"]), (stock["3.0"], ours):
        assert used(fetch(client, server), 0x001D, 32)
    assert "TLSv1.2" in fetch(ours, ours, ["-tls1_2"])


def test_a_server_can_ask_for_another_share(ours):
    group = OUR_GROUPS[-1]
    log = fetch(ours, ours, ["-groups", f"MLKEM512:{group}"], ["-groups", group])
    assert len(server_hellos(log)) == 2 and used_group(log, group)


def test_a_session_resumes(ours, tmp_path):
    with ours.server(connections=2) as port:
        ours.client(port, "-sess_out", tmp_path / "session")
        log = ours.client(port, "-msg", "-sess_in", tmp_path / "session").stdout
    assert "Reused, TLSv1.3" in log and used_group(log, "X25519MLKEM768")


def test_variants_of_one_size_do_not_mix(ours):
    with ours.server("-groups", "X25519-Aigis-enc-2-SM3") as port:
        result = ours.client(port, "-groups", "X25519-Aigis-enc-2-SHAKE")
    assert "handshake failure" in result.stderr


def test_libssl_takes_its_keys_from_the_provider(release):
    """The benchmark fails if either side's key is another provider's."""
    cases = [f"fleetkem:{group}" for group in GROUPS]
    rows = output(BUILD / "handshakes", "2", *cases, env=on_release(release)).splitlines()
    assert len(rows) == len(GROUPS) and all(row.startswith(release) for row in rows)
