"""The example, on each memory map and target."""

import subprocess

import pytest
from model import qemu
from model.image import CORTEX_M33, HARD_FLOAT, SOFT_FLOAT, Build


def check(target, board, *options):
    """Runs it, and says whether it holds the assembly."""
    program = Build(target=target).cargo("example", *options) / "example"
    result = subprocess.run(qemu.command(board, program), capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "ML-KEM-768: both sides agree\n")

    # With its start-up code, the assembly takes no more flash than the one algorithm may.
    has_assembly = b"9cortex_m4" in program.read_bytes()
    sizes = subprocess.run(["arm-none-eabi-size", program], capture_output=True, check=True)
    assert not has_assembly or int(sizes.stdout.split()[6]) <= 28 * 1024
    return has_assembly


def test_hard_float_on_both_boards():
    assert check(HARD_FLOAT, "netduinoplus2", "--features", "stm32f407")
    assert check(HARD_FLOAT, "mps2-an386")


@pytest.mark.slow
def test_soft_float():
    assert check(SOFT_FLOAT, "mps2-an386")


@pytest.mark.slow
def test_a_cortex_m33_gets_the_assembly_only_if_it_asks():
    assert not check(CORTEX_M33, "mps2-an505")
    assert check(CORTEX_M33, "mps2-an505", "--features", "fleetkem/cortex-m33-dsp")
