"""Just enough of TLS's wire format to write a hello and to watch a server's, on loopback."""

import hashlib
import io
import select
import socket
import threading
from collections import namedtuple
from contextlib import contextmanager, suppress

from setting import TIMEOUT

ALERT, HANDSHAKE, APPLICATION_DATA = 21, 22, 23
CLIENT_HELLO, SERVER_HELLO = 1, 2
SUPPORTED_GROUPS, SIGNATURE_ALGORITHMS, SUPPORTED_VERSIONS, KEY_SHARE = 10, 13, 43, 51
PRE_SHARED_KEY = 41
TLS_1_2, TLS_1_3, AES_128_GCM, ECDSA_P256 = b"\3\3", b"\3\4", b"\x13\1", b"\4\3"
RETRY_RANDOM = hashlib.sha256(b"HelloRetryRequest").digest()


def number(value):
    return value.to_bytes(2, "big")


def vector(data, width=2):
    return len(data).to_bytes(width, "big") + data


def read_number(stream, width=2):
    return int.from_bytes(stream.read(width), "big")


def read_vector(stream, width=2):
    return stream.read(read_number(stream, width))


def record(kind, body):
    return bytes([kind]) + TLS_1_2 + vector(body)


def read_record(stream):
    """Gives its kind, which is 0 at the end of the stream, and its body."""
    return read_number(stream, 3) >> 16, read_vector(stream)


def hello(kind, choices, extensions):
    listed = b"".join(number(name) + vector(value) for name, value in extensions.items())
    body = TLS_1_2 + bytes(32) + vector(b"", 1) + choices + vector(listed)
    return record(HANDSHAKE, bytes([kind]) + vector(body, 3))


def client_hello(group, share):
    extensions = {
        SUPPORTED_VERSIONS: vector(TLS_1_3, 1),
        SIGNATURE_ALGORITHMS: vector(ECDSA_P256),
        SUPPORTED_GROUPS: vector(number(group.code_point)),
        KEY_SHARE: vector(number(group.code_point) + vector(share)),
    }
    return hello(CLIENT_HELLO, vector(AES_128_GCM) + vector(b"\0", 1), extensions)


def server_hello(group, share):
    extensions = {SUPPORTED_VERSIONS: TLS_1_3, KEY_SHARE: number(group.code_point) + vector(share)}
    return hello(SERVER_HELLO, AES_128_GCM + b"\0", extensions)


Handshake = namedtuple("Handshake", "code_point share_len retried resumed")


def read_extensions(message):
    listed = io.BytesIO(read_vector(message))
    return dict(iter(lambda: (read_number(listed), read_vector(listed)), (0, b"")))


def handshake_in(sent):
    """What a TLS 1.3 server's first bytes tell, or None if they hold no ServerHello."""
    stream, retried = io.BytesIO(sent), False
    for kind, body in iter(lambda: read_record(stream), (0, b"")):
        if kind == HANDSHAKE and body[0] == SERVER_HELLO:
            message = io.BytesIO(body[6:])
            if message.read(32) == RETRY_RANDOM:
                retried = True
                continue
            read_vector(message, 1), message.read(3)
            extensions = read_extensions(message)
            share = io.BytesIO(extensions.get(KEY_SHARE, b""))
            resumed = PRE_SHARED_KEY in extensions
            return Handshake(read_number(share), len(read_vector(share)), retried, resumed)
    return None


def relay(client, port):
    """Passes bytes both ways until the server has finished; gives those that it sent."""
    sent = bytearray()
    with client, socket.create_connection(("127.0.0.1", port), TIMEOUT) as server:
        open_ends = {client: server, server: client}
        for end in open_ends:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while server in open_ends:
                source = select.select(open_ends, [], [], TIMEOUT)[0][0]
                data = source.recv(1 << 16)
                sent += data if source is server else b""
                if data:
                    open_ends[source].sendall(data)
                else:
                    open_ends.pop(source).shutdown(socket.SHUT_WR)
    return bytes(sent)


@contextmanager
def watching(port):
    """Gives a port that leads to `port`, and a list that has its connections' handshakes."""
    handshakes = []
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def watch():
            with suppress(OSError):
                while True:
                    handshakes.append(handshake_in(relay(listener.accept()[0], port)))

        thread = threading.Thread(target=watch)
        thread.start()
        try:
            yield listener.getsockname()[1], handshakes
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            thread.join()
