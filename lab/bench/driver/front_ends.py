"""What the front ends cost: TLS handshakes, rustls's groups and calls from Python."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace

from .common import BENCH, TARGET, Figures, Label, run, say
from .table import Table, microseconds, number, quotient
from .workers import AS_USERS, Worker


@dataclass(frozen=True)
class Script(Worker):
    """A worker that is not written in Rust."""

    def command(self) -> list[str]:
        say(f"building {self.name}")
        return [str(BENCH / "front-end"), self.name]


def identity(_march: str) -> list[str]:
    """Makes the certificate and the key of rustls's handshakes."""
    os.environ["IDENTITY"] = str(TARGET / "identity.pem")
    run([BENCH / "identity", os.environ["IDENTITY"]])
    return []


# The name of OpenSSL's own provider.
OPENSSLS_OWN = "default"
SECTIONS = ["handshakes", "rustls", "python"]
WORKERS = [
    Script("ours", "openssl-3.5", AS_USERS, section="handshakes"),
    Script("ours", "openssl-3.0", AS_USERS, section="handshakes"),
    # Both sides' groups are in one program. Only AWS-LC's C gets the CPU's own flags.
    Worker(
        "peers", "rustls", replace(AS_USERS, march="native"), section="rustls", prepare=identity
    ),
    Script("ours", "python", AS_USERS, section="python"),
]


def handshake_times(figures: Figures) -> dict[Label, tuple[float, float]]:
    """The client's and the server's, under the client's label."""
    return {
        x: (ns, figures[x._replace(operation="server")])
        for x, ns in figures.items()
        if x.operation == "client" and x._replace(operation="server") in figures
    }


def json_rows(figures: Figures) -> list[dict[str, object]]:
    return [
        {
            "openssl": x.mode.removeprefix("OpenSSL "),
            "provider": x.implementation,
            "group": x.algorithm,
            "client_ns": round(client),
            "server_ns": round(server),
            "handshakes_per_second": round(1e9 / (client + server)),
        }
        for x, (client, server) in handshake_times(figures).items()
    ]


def handshakes(figures: Figures) -> Table:
    times, rows = handshake_times(figures), []
    for x, sides in times.items():
        classical = times.get(x._replace(algorithm="X25519", implementation=OPENSSLS_OWN))
        row = [x.mode.removeprefix("OpenSSL "), x.implementation, x.algorithm]
        row += [*(number(ns / 1000) for ns in sides), number(1e9 / sum(sides))]
        rows.append([*row, number(quotient(sum(sides), classical and sum(classical)), 2)])
    header = ["OpenSSL", "Provider", "Group", "Client µs", "Server µs", "Handshakes/s"]
    return Table("handshakes", "TLS 1.3 handshakes", [*header, "Time over X25519's"], rows, words=3)


def rustls(figures: Figures) -> Table:
    rows = []
    for x, ours in figures.items():
        if (x.implementation, x.mode) == ("fleetkem-rustls", "rustls"):
            rivals = {x.algorithm: x.algorithm}
            if x.algorithm == "X25519MLKEM768":
                rivals["X25519MLKEM768, against plain X25519"] = "X25519"
            for name, group in rivals.items():
                theirs = figures.get(x._replace(algorithm=group, implementation="aws-lc-rs"))
                gain = number(quotient(theirs, ours), 2)
                rows.append([name, microseconds(ours), microseconds(theirs), gain])
    header = ["Group", "`fleetkem-rustls`", "`aws-lc-rs`", "Times as fast"]
    return Table("rustls", "rustls's groups: both sides' key exchange, µs", header, rows)


def python(figures: Figures) -> Table:
    rows = []
    for x, ns in figures.items():
        if x.mode == "Python" and (in_c := figures.get(x._replace(mode="C"))):
            gain = number(quotient(ns, figures.get(x._replace(mode="Python, 2 threads"))), 2)
            rows.append([x.algorithm, x.operation, *map(microseconds, [ns, in_c, ns - in_c]), gain])
    header = ["Algorithm", "Call", "From Python", "In C", "Overhead", "Two threads' gain"]
    return Table("python", "Calls from Python, µs", header, rows, words=2)
