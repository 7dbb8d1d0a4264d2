"""Debian's curl and nginx, given nothing but what install-provider sets up."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from setting import GROUPS, TIMEOUT, output

NGINX_CONF = """
daemon off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_protocols TLSv1.3;
        ssl_ecdh_curve {groups};
        ssl_certificate {folder}/certificate.pem;
        ssl_certificate_key {folder}/key.pem;
        return 200 "group $ssl_curve";
    }}
}}
"""


@contextmanager
def nginx(openssl, prefix, groups="auto"):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    configuration = prefix / "nginx.conf"
    configuration.write_text(NGINX_CONF.format(port=port, groups=groups, folder=openssl.folder))
    command = [os.environ["NGINX"], "-p", prefix, "-c", configuration, "-e", "stderr"]
    with subprocess.Popen(["timeout", str(TIMEOUT), *command], env=openssl.env) as server:
        try:
            # It writes its process number once it listens.
            while not (prefix / "nginx.pid").exists():
                assert server.poll() is None
                time.sleep(0.05)
            yield port
        finally:
            server.terminate()


def curl(openssl, port, *options):
    trust = ["--cacert", openssl.folder / "certificate.pem"]
    direct = ["--noproxy", "*", "--resolve", f"localhost:{port}:127.0.0.1"]
    url = f"https://localhost:{port}/"
    return output("/usr/bin/curl", "-qsS", *trust, *direct, *options, url, env=openssl.env)


def test_the_configuration_alone_turns_it_on(with_provider, stock, tmp_path):
    with nginx(with_provider["3.0"], tmp_path) as port:
        assert curl(with_provider["3.0"], port) == "group 0x11ec"
        assert curl(stock["3.0"], port) == "group X25519"
        assert "group 0x11ec" in stock["3.5"].client(port).stdout


@pytest.mark.parametrize("group", GROUPS.values(), ids=GROUPS)
def test_every_group(with_provider, tmp_path, group):
    with nginx(with_provider["3.0"], tmp_path, group.name) as port:
        answer = curl(with_provider["3.0"], port, "--tlsv1.3", "--curves", group.name)
    assert answer == f"group {group.code_point:#06x}"
