"""The driver, on made-up workers and figures."""

import re
import sys
import unittest
from collections import Counter

from driver import (
    chart,
    comparisons,
    docs,
    floor,
    front_ends,
    jobs,
    kem_tables,
    measure,
    profile,
    report,
)
from driver.__main__ import SECTIONS, arguments
from driver.common import BenchError, Label

# Its operations take 100 ns, but for an interruption in every fifth sample.
WORKER = r"""
import sys
print(f"case\tML-KEM-768\t{sys.argv[1]}\tcold\tkeygen\n", flush=True)
for n, request in enumerate(sys.stdin):
    verb, _, *count = request.split()
    print(sys.argv[2] if verb == "answer" else int(count[0]) * (100 if n % 5 else 9000), flush=True)
"""


def worker(name, answer):
    return measure.started([sys.executable, "-c", WORKER, name, answer])


def cold(times, algorithm="ML-KEM-768"):
    return {
        Label(algorithm, name, "cold", operation): 1000 * microseconds
        for name, each in times.items()
        for operation, microseconds in zip(comparisons.EXCHANGE, each)
    }


TIMES = {
    "fleetkem": (10, 10, 10),
    "fleetkem/avx2": (12, 12, 12),
    "aws-lc-sys": (14, 20, 20),
    "aws-lc-sys/avx2": (18, 18, 18),
    "libcrux-ml-kem": (20, 15, 20),
    "libcrux-ml-kem/avx2": (20, 20, 20),
    "ml-kem": (20, 20, 20),
    "ml-kem/avx2": (20, 20, 16),
}


class Measuring(unittest.TestCase):
    def test_a_peer_with_other_bytes_is_refused(self):
        with worker("fleetkem", "aa") as ours, worker("same", "aa") as same:
            measure.check_answers(ours.cases + same.cases)
            with (
                worker("other", "ab") as other,
                self.assertRaisesRegex(BenchError, "other.*differs"),
            ):
                measure.check_answers(ours.cases + other.cases)

    def test_the_median_ignores_interruptions(self):
        with worker("fleetkem", "-") as ours:
            self.assertEqual(list(measure.times(ours.cases, 21, 60).values()), [100])

    def test_a_worker_that_dies_is_an_error(self):
        dying = measure.started([sys.executable, "-c", "exit(3)"])
        with self.assertRaisesRegex(BenchError, "status 3"), dying:
            pass


class Report(unittest.TestCase):
    def test_a_comparison_takes_the_fastest_peer_and_build_at_each_operation(self):
        [row] = comparisons.table(cold(TIMES)).rows
        self.assertEqual(row[2:], ["30.00", "45.00", "1.50", "1.44"])

    def test_a_lead_is_not_rounded_up(self):
        [row] = comparisons.table(cold({**TIMES, "fleetkem": (10, 10, 12.15)})).rows
        self.assertEqual(row[4], "1.39")

    def test_no_row_without_every_peer(self):
        some = {name: each for name, each in TIMES.items() if not name.startswith("ml-kem")}
        self.assertEqual(comparisons.table(cold(some)).rows, [])

    def test_the_product_is_judged_against_the_papers(self):
        times = {"fleetkem": 1000, "fleetkem-paper": 1800, "fleetkem-paper/other": 900}
        figures = {Label("HQC-1-v5.1", name, "cold", "multiply"): ns for name, ns in times.items()}
        self.assertEqual(comparisons.table(figures).rows[0][4], "1.80")

    def test_a_products_share_of_hashing_is_not_a_time(self):
        product = Label("HQC-1-v5.1", "fleetkem", "cold", "multiply")
        figures = {product: 4000, **profile.shares({product: Counter(leaf=10)})}
        self.assertEqual([row[2] for row in kem_tables.products(figures).rows], ["4.00"])

    def test_json_has_only_the_main_rows(self):
        figures = {**cold(TIMES), Label("Keccak", "fleetkem", "kernel", "1 at once"): 300}
        rows = kem_tables.json_rows(figures)
        self.assertEqual(
            {row["implementation"] for row in rows}, {"fleetkem", *comparisons.ML_KEM_PEERS}
        )
        self.assertEqual(len(rows), 12)
        self.assertEqual(list(rows[0]), ["algorithm", "implementation", "mode", "operation", "ns"])

    def test_the_pages_have_a_place_for_each_table(self):
        blocks = report.blocks(report.tables(cold(TIMES)), "A made-up machine.")
        pages = docs.filled(docs.read_pages(), blocks)
        self.assertIn(blocks["comparisons"], pages[0])
        self.assertIn(blocks["operations"], pages[1])
        self.assertEqual(docs.filled(pages, blocks), pages)
        with self.assertRaisesRegex(BenchError, "unplaced"):
            docs.filled(pages, {**blocks, "unplaced": ""})

    def test_the_manuals_commands_are_understood(self):
        commands = re.findall(r"^scripts/bench([^#]*)", docs.read_pages()[0], re.MULTILINE)
        sections = [arguments(command.split()).section for command in commands]
        self.assertEqual(sections[:4], [SECTIONS, ["kems"], ["kems"], ["jobs"]])

    def test_the_charts_bars_are_in_proportion(self):
        [axes] = chart.figure(cold(TIMES)).axes
        self.assertEqual([bar.get_width() for bar in axes.patches], [30 / 45, 36 / 45, 1])
        self.assertIn("30.0 µs, 1.50 times as fast", chart.svg(cold(TIMES)))


class FrontEnds(unittest.TestCase):
    def test_a_handshake_is_set_against_x25519_in_its_own_release(self):
        times = {
            ("X25519", "default", "OpenSSL 3.5.9"): (300_000, 200_000),
            ("X25519", "default", "OpenSSL 3.0.19"): (600_000, 400_000),
            ("MLKEM768", "fleetkem", "OpenSSL 3.5.9"): (250_000, 150_000),
        }
        figures = {
            Label(*case, side): ns
            for case, sides in times.items()
            for side, ns in zip(("client", "server"), sides)
        }
        row = ["3.5.9", "fleetkem", "MLKEM768", "250", "150", "2,500", "0.80"]
        self.assertEqual(front_ends.handshakes(figures).rows[-1], row)
        names = ["openssl", "provider", "group", "client_ns", "server_ns", "handshakes_per_second"]
        row = dict(zip(names, [*row[:3], 250_000, 150_000, 2500]))
        self.assertEqual(front_ends.json_rows(figures)[-1], row)


class Jobs(unittest.TestCase):
    TIMES = {
        ("fleetkem", "from Rust"): (1000, 1000),
        ("fleetkem", "from Python"): (2000, 4000),
        ("fleetkem", "from JavaScript"): (8000, 8000),
        ("Go", "from Go"): (1500, 9000),
        ("cryptography", "from Python"): (3000, 3000),
        ("npm", "from JavaScript"): (500, 16000),
    }
    FIGURES = {
        Label("HPKE", *who, step): ns
        for who, steps in TIMES.items()
        for step, ns in zip(("encrypt", "decrypt"), steps)
    }

    def test_each_interface_meets_the_best_peer_that_its_users_could_take(self):
        [row] = jobs.summary(self.FIGURES).rows
        cells = ["-", "1.50, 3.00", "-", "1.50, **0.75**", "**0.06**, 2.00"]
        self.assertEqual(row, ["HPKE: encrypt, decrypt", *cells])

    def test_the_worst_comes_first(self):
        row = ["HPKE", "encrypt", "JavaScript", "npm", "8.00 µs", "0.50 µs", "0.06", "8.00"]
        self.assertEqual(jobs.details(self.FIGURES).rows[0], row)

    def test_a_handshake_is_compared_within_its_library(self):
        job = "A TLS handshake, MLKEM768"
        figures = {
            Label(job, "fleetkem", "from Rust", "handshake"): 100,
            Label(job, "aws-lc-rs", "from Rust", "handshake"): 120,
        }
        for provider, ns in (("fleetkem", 200), ("default", 300)):
            for side in ("client", "server"):
                figures[Label("MLKEM768", provider, "OpenSSL 3.5.9", side)] = ns
        self.assertEqual(jobs.summary(figures).rows, [[job, "-", "1.20", "1.50", "-", "-"]])


class Hashing(unittest.TestCase):
    def test_calls_match_counts_made_apart_from_the_formula(self):
        # Decapsulation's last term is the check of H(pk).
        for name, expected in {
            "ML-KEM-768": [(43, 13), (44, 11), (44 + 9, 9)],
            "AKCN-MLWE-768-1": [(51, 13), (62, 19), (53 + 8, 9)],
            "AKCN-MLWE-768-2": [(53, 15), (54, 12), (52 + 10, 10)],
            "Aigis-enc-1-SHAKE": [(30, 10), (42, 17), (36 + 5, 7)],
            "Aigis-enc-4-SHAKE": [(84, 16), (102, 29), (90 + 11, 13)],
            "Aigis-enc-768-2019-SHAKE": [(53, 12), (65, 19), (57 + 7, 9)],
        }.items():
            self.assertEqual(list(floor.SETS[name].calls()), expected, name)

    def test_the_floor_respects_both_lanes_and_chain(self):
        cost = {1: 7, 2: 10, 3: 10, 4: 10}
        self.assertEqual(floor.least_time(floor.Calls(9, 1), cost), 10 + 10 + 7)
        self.assertEqual(floor.least_time(floor.Calls(9, 6), cost), 10 + 5 * 7)
        self.assertEqual(floor.least_time(floor.Calls(9, 9), cost), 9 * 7)

    def test_samples_count_for_their_shares(self):
        names = ["fleetkem::backend::avx2::keccak::four", "fleetkem::hash::keccak::hash", "main"]
        counts = Counter(dict(zip(names, (2, 1, 2))))
        shares = profile.shares({Label("A", "fleetkem", "cold", "keygen"): counts})
        self.assertEqual(list(shares.values()), [2 / 5, 3 / 5])
