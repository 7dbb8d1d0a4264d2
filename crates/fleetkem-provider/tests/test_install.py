"""scripts/install-provider on the configurations that systems have."""

import stat
from pathlib import Path

import pytest
from installation import Site, unpack_archive
from peers import CLASSICAL, FAILED, HYBRID, listed_groups, outcome
from setting import PREFIXES

every_release = pytest.mark.parametrize("release", PREFIXES)
HYBRIDS, P_256, P_384, X25519 = [0x11EC, 0x11EB, 0x11ED, 0x11EE], 23, 24, 29
SM2 = ["-groups", "curveSM2MLKEM768"]
AES_128 = ["-ciphersuites", "TLS_AES_128_GCM_SHA256"]

# Debian's file names a section for OpenSSL's modules, and leaves it empty.
DEBIAN = """\
HOME = .
openssl_conf = openssl_init
config_diagnostics = 1

[openssl_init]
# providers = provider_sect

[ req ]
default_bits = 2048
"""
OWN_NAMES = """\
openssl_conf = shop

[shop]
ssl_conf = shop_tls
providers = shop_providers

[shop_providers]
default = on
base = on

[on]
activate = 1

[shop_tls]
system_default = shop_rules

[shop_rules]
Ciphersuites = TLS_AES_256_GCM_SHA384
MinProtocol = TLSv1.3
"""
# The policy's lines come from a file that another program writes.
ENTERPRISE = """\
openssl_conf = openssl_init
config_diagnostics = 1

[openssl_init]
providers = provider_sect
ssl_conf = ssl_module
alg_section = evp_properties

[evp_properties]

[provider_sect]
default = default_sect

[default_sect]
activate = 1

[ ssl_module ]
system_default = crypto_policy

[ crypto_policy ]
.include = {policy}

[ req ]
default_bits = 2048
"""
INCLUDED_POLICY = """\
CipherString = @SECLEVEL=2:kEECDH:-aDSS:-3DES
Ciphersuites = TLS_AES_256_GCM_SHA384
TLS.MinProtocol = TLSv1.3
SignatureAlgorithms = ECDSA+SHA256:rsa_pss_rsae_sha256
Groups = {groups}

[fips_sect]
activate = 1
"""


@pytest.fixture
def site(installer, folder, tmp_path):
    return lambda release, text: Site(release, text, installer, tmp_path, folder)


def assert_strict(openssl, stock):
    with openssl.server() as port:
        assert outcome(stock["3.0"], port)[0] == CLASSICAL
        assert outcome(stock["3.0"], port, "-tls1_2")[0] == FAILED
        assert outcome(stock["3.0"], port, *AES_128)[0] == FAILED


def assert_hybrid(openssl, stock):
    """Of these releases, only 4.0 has this group without us."""
    with openssl.server() as port:
        assert outcome(stock["4.0"], port, *SM2)[0] == HYBRID
    assert "name: fleetkem" in openssl("list", "-providers")


@every_release
def test_debians_layout_twice_and_removed(site, stock, release):
    site = site(release, DEBIAN)
    openssl = site.install()
    assert_hybrid(openssl, stock)
    assert "OpenSSL Default Provider" in openssl("list", "-providers")
    installed = site.files()
    site.install()
    assert site.files() == installed
    for _ in range(2):
        site.install("--remove")
        assert list(site.files()) == [site.config] and site.config.read_text() == DEBIAN


@every_release
def test_a_policy_stays_whole_even_if_the_module_is_lost(site, stock, release):
    site = site(release, OWN_NAMES + "Groups = P-384:P-256\n")
    openssl = site.install()
    assert_hybrid(openssl, stock)
    assert_strict(openssl, stock)
    assert listed_groups(openssl, stock) == [*HYBRIDS, P_384, P_256]
    assert "OpenSSL Base Provider" in openssl("list", "-providers")

    (site.modules / "fleetkem.so").unlink()
    assert_strict(openssl, stock)
    assert [it for it in listed_groups(openssl, stock) if it not in HYBRIDS] == [P_384, P_256]
    with stock["3.5"].server() as port:
        assert outcome(openssl, port)[0] == (CLASSICAL if release == "3.0" else HYBRID)
        if release == "3.0":
            assert outcome(openssl, port, "-groups", "X25519MLKEM768")[0] == FAILED


@every_release
def test_an_included_policy_is_kept_and_followed_when_it_changes(site, stock, release, tmp_path):
    policy = tmp_path / "policy"
    policy.write_text(text := INCLUDED_POLICY.format(groups="X25519:secp256r1"))
    openssl = site(release, ENTERPRISE.format(policy=policy)).install()
    assert policy.read_text() == text
    assert_hybrid(openssl, stock)
    assert_strict(openssl, stock)
    assert listed_groups(openssl, stock) == [*HYBRIDS, X25519, P_256]

    policy.write_text(INCLUDED_POLICY.format(groups="secp384r1"))
    assert listed_groups(openssl, stock) == [*HYBRIDS, P_384]
    policy.write_text(text.replace("Groups", "# Groups"))
    assert set(listed_groups(openssl, stock)) == {*HYBRIDS, *listed_groups(stock[release], stock)}
    assert_strict(openssl, stock)


@pytest.mark.parametrize(
    "release, lines",
    [
        ("3.0", "Groups = X25519\nCurves = P-384:\\\nP-256  # the last one counts"),
        ("3.0", "first = P-384\nGroups = X25519\n2.groups = $first:'P-256'\n3.Groups = *bad"),
        ("3.5", "Groups = *SecP384r1MLKEM1024 / *P-384 / P-256"),
        ("4.0", "Curves = P-384:P-256"),
    ],
)
def test_the_hybrids_go_in_front_of_any_list_of_groups(site, stock, release, lines):
    openssl = site(release, OWN_NAMES + lines).install()
    assert listed_groups(openssl, stock) == [*HYBRIDS, P_384, P_256]


def test_a_list_that_waited_for_the_provider_comes_into_force(site, stock):
    openssl = site("3.0", OWN_NAMES + "Groups = MLKEM1024:X25519MLKEM768:P-384").install()
    assert listed_groups(openssl, stock) == [*HYBRIDS, 0x0202, P_384]


def test_a_policy_that_is_added_later_holds(site, stock):
    site = site("3.0", DEBIAN)
    openssl = site.install()
    later = OWN_NAMES.replace("openssl_conf = shop", "").replace("[shop]", "[openssl_init]")
    site.config.write_text(site.config.read_text() + later)
    assert_strict(openssl, stock)
    site.install()
    assert_strict(openssl, stock)
    assert_hybrid(openssl, stock)
    site.install("--remove")
    assert site.config.read_text() == DEBIAN + later


def test_sections_that_were_unused_stay_so(site, stock):
    """Without `openssl_conf`, OpenSSL reads none of them."""
    unused = "[openssl_init]\nssl_conf = s\n[s]\nsystem_default = system_default_sect\n"
    openssl = site("3.0", unused + "[system_default_sect]\nMinProtocol = TLSv1.3\n").install()
    assert_hybrid(openssl, stock)
    with openssl.server() as port:
        assert outcome(stock["3.0"], port, "-tls1_2")[0] == CLASSICAL


def test_default_properties_stay(site):
    properties = "[shop]\nalg_section = a\n[a]\ndefault_properties = provider!=fleetkem\n"
    openssl = site("3.5", OWN_NAMES + properties).install()
    openssl("genpkey", "-algorithm", "X-Wing", "-propquery", "provider=fleetkem")
    openssl.refusal("genpkey", "-algorithm", "X-Wing")


def test_a_link_to_a_file_as_windows_saves_it(site, stock, tmp_path):
    text = "\ufeff" + DEBIAN.replace("\n", "\r\n").rstrip()
    site = site("3.5", text)
    target = site.config.rename(tmp_path / "target")
    target.chmod(0o640)
    site.config.symlink_to("target")
    assert_hybrid(site.install(), stock)
    site.install("--remove")
    assert site.config.is_symlink() and target.read_bytes() == text.encode()
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


@pytest.mark.parametrize(
    "release, lines",
    [
        *((it, "[shop]\nalg_section = a\n[a]\ndefault_properties = fips=yes") for it in PREFIXES),
        ("3.5", '[shop]\nalg_section = a\n[a]\ndefault_properties = "x!=1, ?fips = yes"'),
        ("3.0", "[shop]\nalg_section = a\n[a]\nfips_mode = yes"),
        ("3.0", "[shop_providers]\nfips = on"),
    ],
)
def test_it_refuses_under_fips(site, release, lines):
    assert "not a validated FIPS module" in site(release, OWN_NAMES + lines).refusal()


def test_it_refuses_on_a_system_in_fips_mode(site):
    assert "in FIPS mode" in site("3.5", "").refusal(OPENSSL_FORCE_FIPS_MODE="1")


@pytest.mark.parametrize(
    "text, cause",
    [
        (OWN_NAMES.replace("MinProtocol = TLSv1.3", "MaxProtocol = TLSv1.2"), "needs TLS 1.3"),
        (OWN_NAMES + "[shop_providers]\nfleetkem = on\n", "already loads fleetkem"),
        ("[unclosed\n", "OpenSSL cannot read"),
        ("a\0=\0b\0", "not text"),
    ],
    ids=["TLS 1.2", "by hand", "syntax", "UTF-16"],
)
def test_other_refusals(site, text, cause):
    assert cause in site("3.0", text).refusal()


def test_a_failure_leaves_the_earlier_installation(site, stock, tmp_path_factory):
    site = site("3.0", DEBIAN)
    openssl = site.install()
    site.installer = unpack_archive(tmp_path_factory.mktemp("damaged"))
    Path(site.installer).with_name("fleetkem.so").write_text("not a module")
    assert "cannot load" in site.refusal()
    assert_hybrid(openssl, stock)

    text = site.config.read_text()
    site.config.write_text(text.replace("# END", "MinProtocol = TLSv1.3\n# END"))
    assert "a setting of its own" in site.refusal("--remove")
    site.config.write_text(text.replace("# END fleetkem\n", "", 1))
    assert "has lost a line" in site.refusal("--remove")
