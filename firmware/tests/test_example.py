"""The example, on both memory maps and both targets."""

import subprocess

from model import qemu
from model.image import HARD_FLOAT, SOFT_FLOAT, Build


def check(target, board, *options):
    program = Build(target=target).cargo("example", *options) / "example"
    result = subprocess.run(qemu.command(board, program), capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "ML-KEM-768: both sides agree\n")

    # With its start-up code, it takes no more flash than the one algorithm may.
    sizes = subprocess.run(["arm-none-eabi-size", program], capture_output=True, check=True)
    assert int(sizes.stdout.split()[6]) <= 28 * 1024


def test_hard_float_on_both_boards():
    check(HARD_FLOAT, "netduinoplus2", "--features", "stm32f407")
    check(HARD_FLOAT, "mps2-an386")


def test_soft_float():
    check(SOFT_FLOAT, "mps2-an386")
