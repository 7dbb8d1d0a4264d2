"""Runs each SymbiYosys task."""

import pytest
from flow.designs import HARDWARE
from flow.tools import run

FORMAL = HARDWARE / "formal"
# SymbiYosys itself is a Python script. These options give it the native Yosys and ABC.
SBY = "yowasp-sby --yosys yosys --abc yosys-abc --smtbmc yosys-smtbmc --witness yosys-witness"
TASKS = run([*SBY.split(), "--dumptasks", "proofs.sby"], FORMAL).split()
# These take by far the longest.
SLOW = ("barrett", "division", "xc7_add3_6_31")


def marked(task):
    return pytest.param(task, marks=[pytest.mark.slow] if task.startswith(SLOW) else [])


@pytest.mark.parametrize("task", [marked(task) for task in TASKS])
def test_proof(task, tmp_path):
    output = run([*SBY.split(), "-d", str(tmp_path / task), "proofs.sby", task], FORMAL)
    assert "DONE (PASS" in output
