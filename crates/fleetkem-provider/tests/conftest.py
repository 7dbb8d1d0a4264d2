import os

import pytest
from evp import Provider
from installation import Site, unpack_archive
from peers import OpenSsl, Program
from setting import PREFIXES, RELEASES


def make_certificate(folder, curve="P-256"):
    """For localhost."""
    OpenSsl("3.0", os.devnull, folder)(
        *("req", "-x509", "-newkey", "ec", "-pkeyopt", f"ec_paramgen_curve:{curve}", "-nodes"),
        *("-keyout", folder / "key.pem", "-out", folder / "certificate.pem"),
        *("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"),
        *("-addext", "basicConstraints=critical,CA:FALSE"),
    )
    return folder


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="session")
def installer(tmp_path_factory):
    return unpack_archive(tmp_path_factory.mktemp("archive"))


@pytest.fixture(scope="session")
def with_provider(installer, folder, tmp_path_factory):
    """Each release, with the provider installed in a configuration that was empty."""
    sites = [Site(it, "", installer, tmp_path_factory.mktemp(it), folder) for it in PREFIXES]
    return {site.release: site.install() for site in sites}


@pytest.fixture(scope="session")
def stock(folder):
    """Each release without the provider."""
    return {release: OpenSsl(release, os.devnull, folder) for release in PREFIXES}


@pytest.fixture(scope="session")
def peers(with_provider, stock, folder):
    return {
        **{f"provider-{release}": openssl for release, openssl in with_provider.items()},
        **{f"stock-{release}": openssl for release, openssl in stock.items()},
        "go": Program.go(folder),
        "rustls": Program.rustls(folder),
    }


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def ours(with_provider, release):
    return with_provider[release]


@pytest.fixture
def provider(release):
    return Provider(release)
