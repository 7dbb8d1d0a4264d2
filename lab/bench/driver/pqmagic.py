"""Builds PQMagic's Aigis-enc from its source package on PyPI."""

from __future__ import annotations

import shutil
from pathlib import Path

from .common import ROOT, TARGET, run, say

VERSION = "1.0.7"
SHA256 = "f4aa283048e674f3067d6305a663edf0f5914c6193aaee90c8a054ea1c7520a4"
FOLDER = TARGET / f"pqmagic-{VERSION}"
HASH_SOURCES = {
    "SHAKE": ["keccak/fips202.c"],
    "SM3": ["sm3/x86-64/sm3.c", "sm3/sm3_extended.c", "sm3/mgf_sm3.c"],
}
INCLUDES = [".", "include", "utils", "hash/keccak", "hash/sm3/x86-64/include"]
# Its own flags, but for the target; then LTO, which the export list lets see the whole program.
FLAGS = "-O3 -fomit-frame-pointer -finline-functions -flto -fno-semantic-interposition"
EXPORTS = "{ global: *_std_keypair_internal; *_std_enc_internal; *_std_dec; local: *; };\n"


def source() -> Path:
    unpacked = FOLDER / "source"
    if not (unpacked / ".complete").exists():
        say(f"downloading pqmagic {VERSION} from PyPI")
        unpacked.mkdir(parents=True, exist_ok=True)
        pin = FOLDER / "requirement.txt"
        pin.write_text(f"pqmagic=={VERSION} --hash=sha256:{SHA256}\n")
        script = 'set -e; . "$0"; python_env pip pip'
        pip = Path(run(["bash", "-c", script, ROOT / "scripts/lib.sh"]).strip()) / "bin/pip"
        run([pip, "download", "-q", "--no-deps", "--no-binary=pqmagic", "-r", pin, "-d", FOLDER])
        shutil.unpack_archive(FOLDER / f"pqmagic-{VERSION}.tar.gz", unpacked)
        (unpacked / ".complete").touch()
    return unpacked / f"pqmagic-{VERSION}/pqmagic/PQMagic"


def libraries(march: str) -> list[str]:
    """Builds a library for each set and hash mode, and returns the worker's arguments."""
    out = FOLDER / march
    if not (out / ".complete").exists():
        root = source()
        say(f"building pqmagic for {march}")
        out.mkdir(exist_ok=True)
        (out / "exports").write_text(EXPORTS)
        command = ["cc", "-shared", "-fPIC", "-w", f"-march={march}", *FLAGS.split()]
        command += [f"-I{root / folder}" for folder in INCLUDES]
        command += [f"-Wl,--version-script={out / 'exports'},-Bsymbolic,--no-undefined"]
        scheme = sorted(root.glob("kem/aigis-enc/std/*.c"))
        for mode, hash_sources in HASH_SOURCES.items():
            files = [file for file in scheme if mode == "SM3" or "sm3" not in file.name]
            files += [root / "hash" / name for name in hash_sources]
            files += [root / "utils/randombytes.c"]
            for number in range(1, 5):
                defines = [f"-DAIGIS_ENC_MODE={number}", f"-DUSE_{mode}"]
                run([*command, *defines, *files, "-o", out / f"Aigis-enc-{number}-{mode}.so"])
        (out / ".complete").touch()
    return [str(out)]
