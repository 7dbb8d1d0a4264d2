"""Runs each bench over the parameters."""

import pytest
from flow.designs import BUTTERFLY, COMPACT, HARDWARE, PAPER, STREAM, Design, with_xc7_adders
from flow.simulation import simulate
from flow.tools import run

# These take every depth and size through the whole product bench.
PAPER_IN_FULL = [
    Design("paper", 12289, 1024),
    Design("paper", 12289, 512, "adps", 5),
    Design("paper", 12289, 512, "montgomery", 3),
    Design("paper", 12289, 512, "barrett", 8),
]
# The butterfly's own bench has each reducer at each depth, so one product is enough for the rest.
ONE_PRODUCT = [
    Design("paper", 12289, 512, "kred", 3),
    Design("paper", 12289, 1024, "adps", 8),
    Design("paper", 12289, 1024, "montgomery", 5),
    Design("paper", 12289, 1024, "barrett", 3),
    Design("paper", 12289, 512, "division", 5),
    *with_xc7_adders([PAPER[-1], COMPACT[2], STREAM[3]]),
]


def first_is_usual(designs):
    """Leaves all but the first design to the slow run."""
    return [designs[0], *(pytest.param(design, marks=pytest.mark.slow) for design in designs[1:])]


@pytest.mark.slow
def test_stream_sweeps(tmp_path):
    sources = [*Design("stream", 3329, 256).sources, HARDWARE / "tests/stream_sweep.sv"]
    options = "--binary --top-module stream_sweep --x-initial unique -MAKEFLAGS OPT_FAST=-O1"
    run(["verilator", *options.split(), *map(str, sources)], tmp_path)
    # Every register and RAM word starts with a random value.
    output = run(["obj_dir/Vstream_sweep", "+verilator+rand+reset+2"], tmp_path)
    assert "all sweeps passed" in output


@pytest.mark.parametrize("design", STREAM, ids=str)
def test_commands(design, tmp_path):
    simulate(design, "bench_commands", tmp_path)


@pytest.mark.parametrize("design", first_is_usual(PAPER_IN_FULL) + COMPACT + STREAM, ids=str)
def test_products(design, tmp_path):
    simulate(design, "bench_product", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("design", ONE_PRODUCT, ids=str)
def test_one_product(design, tmp_path):
    simulate(design, "flow.bench_cycles", tmp_path)


@pytest.mark.parametrize(
    "design", BUTTERFLY + first_is_usual(with_xc7_adders(BUTTERFLY[2::3])), ids=str
)
def test_paper_butterfly(design, tmp_path):
    simulate(design, "flow.bench_butterfly", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("design", [PAPER[-1], COMPACT[2], STREAM[3]], ids=str)
def test_yosys_agrees_with_the_simulator(design, tmp_path):
    bench = "bench_commands" if design.name == "stream" else "flow.bench_cycles"
    simulate(design, bench, tmp_path, "netlist")
