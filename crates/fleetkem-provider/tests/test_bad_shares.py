"""Malformed key shares, sent by a mock peer to our own server and client on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from setting import GROUPS, HYBRIDS, SMALL_ORDER, TIMEOUT

every_group = pytest.mark.parametrize("group", GROUPS.values(), ids=GROUPS)

ALERT, HANDSHAKE, APPLICATION_DATA = 21, 22, 23
CLIENT_HELLO, SERVER_HELLO = 1, 2
SUPPORTED_GROUPS, SIGNATURE_ALGORITHMS, SUPPORTED_VERSIONS, KEY_SHARE = 10, 13, 43, 51
TLS_1_2, TLS_1_3, AES_128_GCM, ECDSA_P256 = b"\3\3", b"\3\4", b"\x13\1", b"\4\3"
ILLEGAL_PARAMETER, DECODE_ERROR, INTERNAL_ERROR = 47, 50, 80


def number(value):
    return value.to_bytes(2, "big")


def vector(data, width=2):
    return len(data).to_bytes(width, "big") + data


def record(kind, body):
    return bytes([kind]) + TLS_1_2 + vector(body)


def hello(kind, session, choices, extensions):
    listed = b"".join(number(name) + vector(value) for name, value in extensions.items())
    body = TLS_1_2 + bytes(32) + vector(session, 1) + choices + vector(listed)
    return record(HANDSHAKE, bytes([kind]) + vector(body, 3))


def client_hello(group, share):
    extensions = {
        SUPPORTED_VERSIONS: vector(TLS_1_3, 1),
        SIGNATURE_ALGORITHMS: vector(ECDSA_P256),
        SUPPORTED_GROUPS: vector(number(group.code_point)),
        KEY_SHARE: vector(number(group.code_point) + vector(share)),
    }
    return hello(CLIENT_HELLO, b"", vector(AES_128_GCM) + vector(b"\0", 1), extensions)


def server_hello(group, share, session):
    extensions = {SUPPORTED_VERSIONS: TLS_1_3, KEY_SHARE: number(group.code_point) + vector(share)}
    return hello(SERVER_HELLO, session, AES_128_GCM + b"\0", extensions)


def read_record(stream):
    header = stream.read(5)
    return header[0], stream.read(int.from_bytes(header[3:], "big"))


def fatal(alert):
    return ALERT, bytes([2, alert])


def well_formed(group, size):
    """Zeros pass every KEM's checks, and 9 is X25519's base point."""
    return bytes(size - 32) + (b"\x09" if group.name in HYBRIDS else b"\0") + bytes(31)


def malformed(group, share):
    weak = [share[:-32] + SMALL_ORDER[-1]] if group.name in HYBRIDS else []
    return [share[:-1], share + b"\0", *weak]


@every_group
def test_a_server_refuses_a_bad_share_and_goes_on(ours, group):
    good = well_formed(group, group.client_share)
    bad = malformed(group, good)
    if "MLKEM" in group.name or "HQC" in group.name:
        # Coefficients out of range, or padding bits.
        bad.append(b"\xff" * (len(good) - 32) + good[-32:])

    with ours.server("-groups", group.name, connections=len(bad) + 3) as port:

        def reply(share):
            with socket.create_connection(("127.0.0.1", port), TIMEOUT) as connection:
                connection.sendall(client_hello(group, share))
                with connection.makefile("rb") as stream:
                    return read_record(stream)

        assert [reply(share) for share in bad] == [fatal(ILLEGAL_PARAMETER)] * len(bad)
        assert reply(b"") == fatal(DECODE_ERROR)
        kind, message = reply(good)
        assert (kind, message[0]) == (HANDSHAKE, SERVER_HELLO)
        assert "200 ok" in ours.client(port, "-groups", group.name).stdout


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
            unreadable = record(APPLICATION_DATA, bytes(64))
            connection.sendall(server_hello(group, share, session=b"") + unreadable)
            reply = read_record(stream)
        return client.result(), reply


@every_group
def test_a_client_refuses_a_bad_share(ours, group):
    good = well_formed(group, group.server_share)
    for share in malformed(group, good):
        client, reply = answer_client(ours, group, share)
        assert reply in (fatal(ILLEGAL_PARAMETER), fatal(INTERNAL_ERROR))
        assert client.returncode == 1
        assert ("small order" if len(share) == len(good) else "wrong length") in client.stderr

    # Implicit rejection: a wrong ciphertext is found out only when a record does not decrypt.
    client, _ = answer_client(ours, group, good)
    assert client.returncode == 1 and "bad record mac" in client.stderr
