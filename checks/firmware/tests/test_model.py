"""The cycle model and the stack paint on code of known cost, and the documented budgets.

Modelled figures are exact for a given compiler, so the budgets do not depend on the machine.
"""

import pytest
from conftest import FAST
from model import measure
from model.tracer import Tracer

STACK_BUDGET = 2960
FLASH_BUDGET = 28 * 1024
CYCLE_BUDGETS = {
    "Aigis-enc-768-2019-SHAKE": {"keygen": 780_000, "encaps": 935_000, "decaps": 910_000},
    "ML-KEM-768": {"keygen": 660_000, "encaps": 680_000, "decaps": 730_000},
    "AKCN-MLWE-768-1": {"keygen": 755_000, "encaps": 905_000, "decaps": 850_000},
}
# Cycles and bytes of stack. Decapsulation is from a seed.
HQC_BUDGETS = {
    "HQC-1-v5.1": {"keygen": (1.15e6, 9e3), "encaps": (2.4e6, 12e3), "decaps": (5e6, 16e3)},
    "HQC-3-v5.1": {"keygen": (3.1e6, 14e3), "encaps": (6.5e6, 18e3), "decaps": (13e6, 24e3)},
    "HQC-5-v5.1": {"keygen": (6.2e6, 21e3), "encaps": (13.5e6, 24e3), "decaps": (26.5e6, 33e3)},
}
HQC_FLASH_BUDGET = 40_000


def test_known_cost():
    tracer = Tracer(FAST.image("control"))
    tracer.paint_stack(0x55)
    tracer.call("known_cost", bytearray(12))
    lines = [
        2,  # the call
        4,  # push of three
        2 + 1 + 1,  # a load, a load behind it, and a store
        1 + 3,  # an addition, and a load that waits for it
        2,  # a load whose address the one before it loads
        3 + 1,  # ldrd, and the counter
        3 * (1 + 0 + 1 + 1) + 2 * 2,  # three turns with a folded `it`; two taken branches
        4,  # pop of three
    ]
    assert tracer.cycles == sum(lines)
    assert len(tracer.used_stack(0x55)) == 12


def test_cost_of_misalignment():
    tracer = Tracer(FAST.image("control"))
    tracer.call("misaligned", bytearray(12))
    lines = [
        2,  # the call
        2 + 2,  # a load, and a wide one behind it that is off a word's boundary
        1 + 1,  # a narrow load, and a wide one on a boundary
        1 + 2 + 1,  # a branch to a wide instruction off a boundary
        1 + 1,  # that instruction, and the return
    ]
    assert tracer.cycles == sum(lines)


@pytest.mark.parametrize("name", CYCLE_BUDGETS)
def test_cycles_and_stack(name):
    costs = measure.operations(FAST, name)
    for operation, budget in CYCLE_BUDGETS[name].items():
        assert costs[operation].cycles <= budget
        assert costs[operation].stack_bytes <= STACK_BUDGET


def test_flash(lattice):
    assert measure.flash_bytes(FAST, lattice) <= FLASH_BUDGET


@pytest.mark.parametrize("name", HQC_BUDGETS)
def test_hqc_budgets(name):
    """HQC's cycles hardly depend on the seed, so one for each paint is enough."""
    costs = measure.operations(FAST, name, seeds=2)
    for operation, (cycles, stack_bytes) in HQC_BUDGETS[name].items():
        assert costs[operation].cycles <= cycles
        assert costs[operation].stack_bytes <= stack_bytes
    assert measure.flash_bytes(FAST, name) <= HQC_FLASH_BUDGET
