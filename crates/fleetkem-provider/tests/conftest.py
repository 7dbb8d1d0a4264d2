import os
import subprocess
from contextlib import contextmanager

import pytest
from setting import CONFIGURATION, PREFER_FLEETKEM, PREFIXES, TIMEOUT, output, run


@contextmanager
def serving(*command, env=None):
    """Runs a server that prints its address and stops after its last connection; gives its port."""
    with subprocess.Popen(
        ["timeout", str(TIMEOUT), *command],
        env=env,
        text=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    ) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("ACCEPT"))
            yield int(address.rpartition(":")[2])
            server.communicate(timeout=TIMEOUT)
            assert server.returncode == 0
        finally:
            server.terminate()


class OpenSsl:
    """The `openssl` command of one release, under one configuration."""

    def __init__(self, release, configuration, folder):
        self.release, self.folder = release, folder
        self.program = PREFIXES[release] / "bin/openssl"
        self.env = {**os.environ, "OPENSSL_CONF": str(configuration)}

    def __call__(self, *arguments):
        return output(self.program, *arguments, env=self.env)

    def server(self, *options, connections=1):
        identity = ["-cert", self.folder / "certificate.pem", "-key", self.folder / "key.pem"]
        listen = ["-accept", "127.0.0.1:0", "-naccept", str(connections), "-www"]
        return serving(self.program, "s_server", *identity, *listen, *options, env=self.env)

    def client(self, port, *options):
        trust = ["-CAfile", self.folder / "certificate.pem", "-verify_return_error"]
        connect = ["-connect", f"127.0.0.1:{port}", "-ign_eof"]
        request = "GET / HTTP/1.0\r\n\r\n"
        return run(
            self.program, "s_client", *trust, *connect, *options, env=self.env, input=request
        )


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """A certificate for localhost and its key, and the manual's configurations."""
    folder = tmp_path_factory.mktemp("tls")
    (folder / "3.0.cnf").write_text(CONFIGURATION)
    (folder / "3.5.cnf").write_text(CONFIGURATION + PREFER_FLEETKEM)
    OpenSsl("3.0", os.devnull, folder)(
        *("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"),
        *("-keyout", folder / "key.pem", "-out", folder / "certificate.pem"),
        *("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"),
    )
    return folder


@pytest.fixture(scope="session")
def with_provider(folder):
    return {release: OpenSsl(release, folder / f"{release}.cnf", folder) for release in PREFIXES}


@pytest.fixture(scope="session")
def stock(folder):
    """Each release without the provider."""
    return {release: OpenSsl(release, os.devnull, folder) for release in PREFIXES}


@pytest.fixture(params=PREFIXES)
def release(request):
    return request.param


@pytest.fixture
def ours(with_provider, release):
    return with_provider[release]
