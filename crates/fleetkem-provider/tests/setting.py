"""What the tests run on: the built provider, three OpenSSL releases, and the manual's groups."""

import os
import re
import subprocess
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ["OPENSSL_MODULES"])
PREFIXES = {
    "3.0": Path("/usr"),
    "3.5": Path(os.environ["OPENSSL_3_5"]),
    "4.0": Path(os.environ["OPENSSL_4_0"]),
}
# Those whose libraries the tests' own programs can load.
RELEASES = ["3.0", "3.5"]
TIMEOUT = 60

MANUAL = (ROOT / "docs/tls.md").read_text()

Group = namedtuple("Group", "name code_point client_share server_share")
GROUPS = {
    name: Group(name, int(code_point, 16), int(client), int(server))
    for name, code_point, client, server in re.findall(
        r"\| `(\S+)` \| (0x\w+) \| [\w ]+ \| (\d+) \| (\d+) \|", MANUAL
    )
}
STANDARD_GROUPS = [name for name, group in GROUPS.items() if group.code_point < 0xFE00]
OUR_GROUPS = [name for name in GROUPS if name not in STANDARD_GROUPS]

ML_KEM = ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"]
HQC = ["HQC-1-v5.1", "HQC-3-v5.1", "HQC-5-v5.1"]
DRAFTS = ["X-Wing", "MLKEM768-P256", "MLKEM1024-P384"]
ALGORITHMS = [
    *ML_KEM,
    *HQC,
    *DRAFTS,
    "AKCN-MLWE-768-1",
    "AKCN-MLWE-768-2",
    *(f"Aigis-enc-{level}-{suite}" for level in range(1, 5) for suite in ("SHAKE", "SM3")),
    "Aigis-enc-768-2019-SHAKE",
]

# The hybrid groups with their KEMs, and those whose curve comes first with their scalars' lengths.
HYBRIDS = {
    **dict.fromkeys(["X25519MLKEM768", "SecP256r1MLKEM768", "curveSM2MLKEM768"], "ML-KEM-768"),
    "SecP384r1MLKEM1024": "ML-KEM-1024",
    **{name: name.removeprefix("X25519-") for name in OUR_GROUPS},
}
CURVE_FIRST = {"SecP256r1MLKEM768": 32, "curveSM2MLKEM768": 32, "SecP384r1MLKEM1024": 48}
X25519_HYBRIDS = [name for name in HYBRIDS if name not in CURVE_FIRST]
KEY_TYPES = [*ALGORITHMS, *HYBRIDS]

# The little-endian X25519 points of small order, some in a second encoding.
P = 2**255 - 19
ORDER_8 = [
    0x00B8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0,
    0x57119FD0DD4E22D8868E1C58C45C44045BEF839C55B1D0B1248C50A3BC959C5F,
]
SMALL_ORDER = [
    (u + top).to_bytes(32, "little")
    for u in (0, 1, P - 1, P, P + 1, *ORDER_8)
    for top in (0, 2**255)
]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, **options)


def output(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def on_release(release):
    """The environment in which a program built for the system's OpenSSL runs on this release."""
    return {**os.environ, "LD_LIBRARY_PATH": str(PREFIXES[release] / "lib")}
