"""The programs that make TLS connections in the tests, all on loopback."""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager

from setting import BUILD, GROUPS, PREFIXES, TIMEOUT, output, run
from wire import watching

ANSWER = "HTTP/1.0 200 ok"
POST_QUANTUM = {group.code_point for group in GROUPS.values()}
FAILED, CLASSICAL, HYBRID = range(3)


def outcome(client, port, *options):
    """How well a connection went, and whether it took a second round trip."""
    with watching(port) as (watched, seen):
        if ANSWER not in client.client(watched, *options).stdout:
            return FAILED, False
    return HYBRID if seen[0].code_point in POST_QUANTUM else CLASSICAL, seen[0].retried


def listed_groups(openssl, stock):
    """The code points that a client offers, in order."""
    with stock["3.0"].server() as port:
        trace = openssl.client(port, "-trace").stdout
    lines = trace.split("supported_groups")[1].split("extension_type")[0]
    return [int(it) for it in re.findall(r" \((\d+)\)\n", lines)]


@contextmanager
def serving(*command, env=None):
    """Runs a server that prints its address, and gives its port. It must live to the end."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        ["timeout", str(TIMEOUT), *command], env=env, text=True, **pipes
    ) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("ACCEPT"))
            yield int(address.rpartition(":")[2])
            assert server.poll() is None
        finally:
            server.terminate()


class OpenSsl:
    """The `openssl` command of one release, under one configuration."""

    def __init__(self, release, configuration, folder, **env):
        self.release, self.configuration, self.folder = release, configuration, folder
        self.program = PREFIXES[release] / "bin/openssl"
        self.env = {**os.environ, "OPENSSL_CONF": str(configuration), **env}

    def __call__(self, *arguments):
        return output(self.program, *arguments, env=self.env)

    def refusal(self, *arguments):
        result = run(self.program, *arguments, env=self.env)
        assert result.returncode == 1, result.stdout
        return result.stderr

    def server(self, *options):
        identity = ["-cert", self.folder / "certificate.pem", "-key", self.folder / "key.pem"]
        listen = ["-accept", "127.0.0.1:0", "-www"]
        return serving(self.program, "s_server", *identity, *listen, *options, env=self.env)

    def client(self, port, *options):
        trust = ["-CAfile", self.folder / "certificate.pem", "-verify_return_error"]
        command = [self.program, "s_client", *trust, "-connect", f"127.0.0.1:{port}", "-ign_eof"]
        return run(*command, *options, env=self.env, input="GET / HTTP/1.0\r\n\r\n")

    def serve(self, *groups):
        return self.server(*self.listing(groups))

    def fetch_twice(self, port, *groups):
        with tempfile.NamedTemporaryFile() as session:
            return "".join(
                self.client(port, option, session.name, *self.listing(groups)).stdout
                for option in ("-sess_out", "-sess_in")
            )

    @staticmethod
    def listing(groups):
        return ["-groups", ":".join(groups)] if groups else []


class Program:
    """A client and a server that take the arguments of the rustls examples."""

    def __init__(self, client, server, folder):
        self.commands, self.folder = (client, server), folder

    @classmethod
    def go(cls, folder):
        return cls([BUILD / "go_peer", "client"], [BUILD / "go_peer", "server"], folder)

    @classmethod
    def rustls(cls, folder):
        examples = BUILD.parent / "debug/examples"
        return cls([examples / "client"], [examples / "server"], folder)

    def serve(self, *groups):
        identity = self.folder / "certificate.pem", self.folder / "key.pem"
        return serving(*self.commands[1], *identity, "0", *groups)

    def fetch_twice(self, port, *groups):
        return output(*self.commands[0], self.folder / "certificate.pem", str(port), *groups)
