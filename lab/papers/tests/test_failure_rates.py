"""The failure rates in docs/algorithms.md are those that the computation gives."""

import math
import re
import unittest
from dataclasses import replace
from pathlib import Path

import numpy as np
from reproduce.failure_rates import SCHEMES, Scheme, error, log2_rate, log2_rate_beyond

ROOT = Path(__file__).resolve().parents[3]
PAGES = ("docs/algorithms.md", "crates/fleetkem/src/lattice/schemes.md")
TEXT = "\n".join((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def table_with(column):
    """The rows of the table that has this column."""
    (table,) = (text for text in TEXT.split("\n\n") if f"| {column} |" in text)
    header, _, *rows = ([c.strip() for c in line.split("|")[1:-1]] for line in table.splitlines())
    return [dict(zip(header, row)) for row in rows]


def lattice_rows():
    rows = {row["Name"].split("`")[1]: row for row in table_with("Failure rate")}
    families = ("ML-KEM-", "AKCN", "Aigis")
    return {n.removesuffix("-SHAKE"): row for n, row in rows.items() if n.startswith(families)}


class Manual(unittest.TestCase):
    def test_each_rate_is_the_computed_one_rounded_up(self):
        rows = lattice_rows()
        self.assertEqual(set(rows), set(SCHEMES))
        for name, row in rows.items():
            if name.startswith("ML-KEM") and "FIPS 203" in row["Failure rate"]:
                continue
            with self.subTest(name):
                (stated,) = re.findall(r"2(-\d+)", row["Failure rate"].translate(DIGITS))
                self.assertEqual(int(stated), math.ceil(log2_rate(SCHEMES[name])))

    def test_the_parameters_give_the_stated_sizes(self):
        for name, row in lattice_rows().items():
            rank, (t, u, v) = SCHEMES[name].rank, SCHEMES[name].bits
            sizes = int(row["Public key"]), int(row["Ciphertext"])
            self.assertEqual(sizes, (32 * (rank * t + 1), 32 * (rank * u + v)), name)

    def test_the_noise_is_the_stated_one(self):
        rows = table_with("η of errors")
        self.assertTrue(rows)
        for row in rows:
            secret, errors = int(row["η of s and r"]), int(row["η of errors"])
            self.assertEqual(SCHEMES[row["Set"].split(",")[0]].eta, (secret, errors, errors))


class Computation(unittest.TestCase):
    def test_it_gives_the_akcn_papers_figure_under_that_papers_model(self):
        ideal = replace(SCHEMES["AKCN-MLWE-768-1"], lifted=False)
        self.assertAlmostEqual(log2_rate_beyond(1920, ideal), -166.4, delta=0.05)

    def test_without_rounding_the_error_has_the_variance_of_its_noise(self):
        errors = error(Scheme(3329, 2, (3, 1, 2), (12, 12, 12), 1665))
        centred = (np.arange(3329) + 1664) % 3329 - 1664
        self.assertAlmostEqual(errors.sum(), 1)
        self.assertAlmostEqual(errors @ centred**2, 512 * (3 / 2) * (1 / 2 + 2 / 2) + 2 / 2)
