"""The workers, and how each is built.

To add an implementation, write a file in ours/src/bin or peers/src/bin and give it a row in
`WORKERS`. A peer also needs an optional dependency of the same name, listed in the feature `lint`.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import machine, pqmagic
from .common import BENCH, ROOT, TARGET, letters, run, say


@dataclass(frozen=True)
class Build:
    """A way to compile, with a target folder of its own."""

    folder: str
    profile: str = "peer"
    rustflags: str = ""
    march: str = ""
    # What follows an implementation's name in this build.
    variant: str = ""
    # The CPU flag without which it is the same as another build, or cannot run.
    needs: str = ""
    # The benchmark folder whose workers it compiles.
    source: Path = BENCH


# The flag changes no code. It keeps in each kernel's name what the profiler tells them apart by.
AS_USERS = Build("default", profile="release", rustflags="-Csymbol-mangling-version=v0")
NATIVE = Build("native", rustflags="-Ctarget-cpu=native", march="native")
# ml-kem's Keccak would otherwise find AVX-512VL at run time.
PLAIN_AVX2 = Build(
    "avx2",
    rustflags='-Ctarget-cpu=x86-64-v3 --cfg keccak_backend="avx2"',
    march="x86-64-v3",
    variant="/avx2",
    needs="avx512vl",
)
NO_FEATURES = Build("no-features", variant="/no-features")
# Without target features ml-kem still finds AVX2 at run time, through the crate cpufeatures, whose
# only switch for finding nothing is this one.
NO_DETECTION = Build("no-detection", rustflags="--cfg miri", variant="/portable", needs="avx2")


@dataclass(frozen=True)
class Worker:
    package: str
    name: str
    build: Build
    section: str = "kems"
    # The algorithms it has, so that a run of others need not build it. Empty for any.
    algorithms: tuple[str, ...] = ()
    # Makes what else it needs, for a C compiler's -march, and returns its arguments.
    prepare: Callable[[str], list[str]] | None = None
    cargo_flags: tuple[str, ...] = ()

    def wanted(self, sections: list[str], names: list[str]) -> bool:
        offered = [letters(algorithm) for algorithm in self.algorithms]
        named = any(letters(name) in algorithm for name in names for algorithm in offered)
        runs_here = not self.build.needs or machine.has(self.build.needs)
        return self.section in sections and runs_here and (named or not names or not offered)

    def command(self) -> list[str]:
        """Brings the worker up to date, and returns the command that starts it."""
        build, folder = self.build, TARGET / self.build.folder
        say(f"building {self.name}{build.variant}")
        # Nothing in the caller's environment may change how either side is compiled.
        overrides = ("CARGO_PROFILE_", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET")
        env = {key: value for key, value in os.environ.items() if not key.startswith(overrides)}
        env["RUSTFLAGS"] = build.rustflags
        env["CFLAGS"] = f"-O3 -march={build.march}" if build.march else ""
        # AWS-LC's entropy source refuses to be optimised, and no case draws randomness.
        env["AWS_LC_SYS_NO_JITTER_ENTROPY"] = "1"
        cargo = ["cargo", "build", "--quiet", "--profile", build.profile, *self.cargo_flags]
        cargo += ["--manifest-path", str(build.source / self.package / "Cargo.toml")]
        cargo += ["--target-dir", str(folder), "--bin", self.name]
        run(cargo + (["--features", self.name] if self.package == "peers" else []), env)
        arguments = self.prepare(build.march) if self.prepare else []
        return [str(folder / build.profile / self.name), *arguments]


ML_KEM = ("ML-KEM-512", "ML-KEM-768", "ML-KEM-1024")
AIGIS = tuple(f"Aigis-enc-{n}-{mode}" for mode in ("SHAKE", "SM3") for n in range(1, 5))
HQC = ("HQC-1-v5.1", "HQC-3-v5.1", "HQC-5-v5.1")

WORKERS = [
    Worker("ours", "kems", AS_USERS),
    Worker("ours", "products", AS_USERS, algorithms=HQC),
    Worker("ours", "kernels", AS_USERS, section="kernels"),
    Worker("ours", "threads", AS_USERS, section="threads"),
    Worker("ours", "stack", AS_USERS, section="stack"),
    Worker("peers", "aws-lc-sys", NATIVE, algorithms=ML_KEM),
    Worker("peers", "aws-lc-sys", PLAIN_AVX2, algorithms=ML_KEM),
    Worker("peers", "graviola", NATIVE, algorithms=("ML-KEM-768",)),
    Worker("peers", "lib-q-hqc", NATIVE, algorithms=HQC, cargo_flags=("--ignore-rust-version",)),
    Worker("peers", "libcrux-ml-kem", NATIVE, algorithms=ML_KEM),
    Worker("peers", "libcrux-ml-kem", PLAIN_AVX2, algorithms=ML_KEM),
    Worker("peers", "ml-kem", NATIVE, algorithms=ML_KEM),
    Worker("peers", "ml-kem", PLAIN_AVX2, algorithms=ML_KEM),
    Worker("peers", "ml-kem", NO_FEATURES, algorithms=ML_KEM),
    Worker("peers", "ml-kem", NO_DETECTION, algorithms=ML_KEM),
    Worker("peers", "pqmagic", NATIVE, algorithms=AIGIS, prepare=pqmagic.libraries),
    Worker("peers", "pqmagic", PLAIN_AVX2, algorithms=AIGIS, prepare=pqmagic.libraries),
    Worker("peers", "x-wing", NATIVE, algorithms=("X-Wing",)),
]


def of_commit(commit: str) -> list[Worker]:
    """The workers that time whole operations, as another commit has them."""
    git = ["git", "-C", str(ROOT)]
    name = run([*git, "rev-parse", "--verify", "--short=7", f"{commit}^{{commit}}"]).strip()
    folder = TARGET / "commits" / name
    if not (folder / "source").exists():
        partial, archive = folder / "partial", folder / "source.tar"
        partial.mkdir(parents=True, exist_ok=True)
        run([*git, "archive", "--output", archive, name])
        run(["tar", "-xf", archive, "-C", partial])
        partial.rename(folder / "source")
    # The benchmark has not always been in the same place.
    [ours] = (folder / "source").glob("**/bench/ours")
    build = Build(f"commits/{name}", "release", variant=f"@{name}", source=ours.parent)
    return [replace(w, build=build) for w in WORKERS if w.name in ("kems", "products")]
