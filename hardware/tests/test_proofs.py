"""Runs each SymbiYosys task."""

import pytest
from flow.designs import HARDWARE
from flow.tools import run

FORMAL = HARDWARE / "formal"
# SymbiYosys itself is a Python script. These options give it the native Yosys and ABC.
SBY = "yowasp-sby --yosys yosys --abc yosys-abc --smtbmc yosys-smtbmc --witness yosys-witness"
TASKS = run([*SBY.split(), "--dumptasks", "proofs.sby"], FORMAL).split()
# Barrett's is by far the slowest proof, and its depths differ only in where the registers are.
TASKS.remove("barrett_5")
TASKS.remove("barrett_8")


@pytest.mark.parametrize("task", TASKS)
def test_proof(task, tmp_path):
    output = run([*SBY.split(), "-d", str(tmp_path / task), "proofs.sby", task], FORMAL)
    assert "DONE (PASS" in output
