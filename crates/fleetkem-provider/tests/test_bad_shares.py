"""Malformed key shares, sent by a mock peer to our own server and client on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import wire
from evp import Provider
from setting import CURVE_FIRST, GROUPS, SMALL_ORDER, TIMEOUT, X25519_HYBRIDS
from wire import number, read_record

every_group = pytest.mark.parametrize("group", GROUPS.values(), ids=GROUPS)

ILLEGAL_PARAMETER, DECODE_ERROR, INTERNAL_ERROR = 47, 50, 80


def fatal(alert):
    return wire.ALERT, bytes([2, alert])


def good_shares(group):
    key = Provider("3.0").generate(group.name)
    return key["pub"], key.encapsulate()[0]


def malformed(group, share):
    bad = [share[:-1], share + b"\0"]
    if group.name in X25519_HYBRIDS:
        bad.append(share[:-32] + SMALL_ORDER[-1])
    if size := CURVE_FIRST.get(group.name):
        point, rest = share[: 1 + 2 * size], share[1 + 2 * size :]
        off_the_curve = point[:-1] + bytes([point[-1] ^ 1])
        out_of_range = b"\4" + b"\xff" * size + point[-size:]
        other_encodings = [bytes([tag]) + point[1:] for tag in (2, 6, 7)]
        bad += [it + rest for it in (off_the_curve, out_of_range, bytes(len(point)))]
        bad += [it + rest for it in other_encodings]
    return bad


@every_group
@pytest.mark.parametrize("server", ["provider-3.0", "provider-3.5", "rustls"])
def test_a_server_refuses_a_bad_share_and_goes_on(peers, server, group):
    good, _ = good_shares(group)
    bad = malformed(group, good)
    if "MLKEM" in group.name or "HQC" in group.name:
        # Coefficients out of range, or padding bits.
        end = -32 if group.name in X25519_HYBRIDS else len(good)
        bad.append(good[: end - 64] + b"\xff" * 64 + good[end:])

    with peers[server].serve(group.name) as port:

        def reply(share):
            with socket.create_connection(("127.0.0.1", port), TIMEOUT) as connection:
                connection.sendall(wire.client_hello(group, share))
                with connection.makefile("rb") as stream:
                    return read_record(stream)

        assert [reply(share) for share in bad] == [fatal(ILLEGAL_PARAMETER)] * len(bad)
        assert reply(b"") == fatal(DECODE_ERROR)
        kind, message = reply(good)
        assert (kind, message[0]) == (wire.HANDSHAKE, wire.SERVER_HELLO)
        assert "200 ok" in peers["provider-3.0"].client(port, "-groups", group.name).stdout


def answer_client(ours, group, share):
    """Gives what the client did, and its last record, after a ServerHello with this share."""
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(TIMEOUT)
        port = listener.getsockname()[1]
        client = pool.submit(ours.client, port, "-groups", group.name, "-no_middlebox")
        connection, _ = listener.accept()
        connection.settimeout(TIMEOUT)
        with connection, connection.makefile("rb") as stream:
            _, message = read_record(stream)
            assert number(group.code_point) + number(group.client_share) in message
            unreadable = wire.record(wire.APPLICATION_DATA, bytes(64))
            connection.sendall(wire.server_hello(group, share) + unreadable)
            reply = read_record(stream)
        return client.result(), reply


@every_group
def test_a_client_refuses_a_bad_share(ours, group):
    _, good = good_shares(group)
    for share in malformed(group, good):
        client, reply = answer_client(ours, group, share)
        assert reply in (fatal(ILLEGAL_PARAMETER), fatal(INTERNAL_ERROR))
        assert client.returncode == 1
        assert (
            "invalid ciphertext" if len(share) == len(good) else "wrong length"
        ) in client.stderr

    # Implicit rejection: a wrong ciphertext is found out only when a record does not decrypt.
    client, _ = answer_client(ours, group, good)
    assert client.returncode == 1 and "bad record mac" in client.stderr
