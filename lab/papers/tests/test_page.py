"""The verdicts follow the figures, and lab/papers.md is what the script writes."""

import re
import unittest
from string import Template

from driver.common import ROOT, BenchError, Label
from reproduce import aigis, errata, fpga, page
from reproduce.claims import about_level, amount, is_less, saving
from reproduce.measurements import CLOCK, EXCHANGE, Timings

PAGE = (ROOT / "lab/papers.md").read_text(encoding="utf-8")


def butterflies(luts):
    """Rows in which each reducer has these LUTs, and one clock, at every depth."""
    common = {"design": "butterfly", "ecp5_mhz": 180}
    return fpga.Designs(
        [
            {**common, "reducer": reducer, "depth": depth, "xc7_adders": adders, "lut": count}
            for reducer, count in zip(fpga.NAMES, luts)
            for depth in fpga.DEPTHS
            for adders in (False, True)
        ]
    )


class Verdicts(unittest.TestCase):
    def test_the_ranking_is_reported_as_it_falls(self):
        won, *_ = fpga.butterfly_claims(butterflies([90, 120, 130, 200, 300]))
        lost, *_ = fpga.butterfly_claims(butterflies([140, 150, 130, 200, 300]))
        self.assertEqual(won[2:], ("K-RED", "holds"))
        self.assertEqual(lost[2:], ("Montgomery", "**does not hold**"))

    def test_savings(self):
        verdicts = [saving("", 20, 100, after).verdict for after in (70, 80, 90, 110)]
        self.assertEqual(verdicts, ["holds", "holds", "smaller here", "**does not hold**"])

    def test_amounts(self):
        verdicts = [amount("", 200, here).verdict for here in (100, 200, 250)]
        self.assertEqual(verdicts, ["50% less here", "the same", "25% more here"])

    def test_close_times_tie(self):
        verdicts = [is_less(time, 100) for time in (90, 99, 101, 110)]
        self.assertEqual(verdicts, ["holds", "a tie", "a tie", "**does not hold**"])

    def test_about_level_can_fail_either_way(self):
        verdicts = [about_level("", time, 100).verdict for time in (80, 95, 109, 120)]
        self.assertEqual(verdicts, ["**does not hold**", "holds", "holds", "**does not hold**"])

    def test_what_keccak_saves_is_not_credited_to_the_arithmetic(self):
        rows = ({"cycles": x, "stack_bytes": 3000} for x in (100, 100, 80, 60))
        builds = {name: dict.fromkeys(EXCHANGE, row) for name, row in zip(aigis.BUILDS, rows)}
        savings = [claim[2:] for claim in aigis.cortex_m4_claims(builds)[1:3]]
        self.assertEqual(savings, [("20.0%", "smaller here"), ("25.0%", "smaller here")])


class Cycles(unittest.TestCase):
    def test_plain_avx2_is_taken_where_the_default_is_wider(self):
        default = Label("A", "fleetkem", "cold", "keygen")
        figures = {CLOCK: 250, default: 100}
        self.assertEqual(Timings(figures, "").avx2("A", "cold", "keygen"), 400)
        figures[default._replace(implementation="fleetkem/avx2")] = 150
        self.assertEqual(Timings(figures, "").avx2("A", "cold", "keygen"), 600)

    def test_a_missing_figure_is_named(self):
        with self.assertRaisesRegex(BenchError, "no figure for A fleetkem cold encaps"):
            Timings({CLOCK: 250}, "").avx2("A", "cold", "encaps")


class Page(unittest.TestCase):
    def test_it_has_the_scripts_text_and_errata(self):
        self.assertEqual(page.updated(PAGE, {}), PAGE)
        found = {"akcn": errata.akcn(), "aigis": errata.aigis(), "fpga": errata.fpga()}
        for name in page.PAPERS:
            text = Template(page.text(name)).safe_substitute(found.get(name, {}))
            for between_figures in re.split(r"\$\w+", text):
                self.assertTrue(between_figures in PAGE, f"rerun scripts/papers {name}")

    def test_one_paper_leaves_the_others_alone(self):
        title = page.heading(page.text("aigis"))
        start, end = PAGE.index(title), PAGE.index(page.heading(page.text("hqc")))
        new = f"{title}\n\nNew.\n"
        self.assertEqual(page.updated(PAGE, {"aigis": new}), f"{PAGE[:start]}{new}\n{PAGE[end:]}")

    def test_a_missing_section_says_what_writes_it(self):
        self.assertIn("`scripts/papers fpga` writes this section.", page.updated("", {}))
