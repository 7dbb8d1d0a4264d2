"""Runs cocotb benches on a design under Icarus Verilog."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from .designs import Design
from .synthesis import generic_netlist
from .tools import ToolError, xc7_models

# The design as written, or as Yosys understands it.
Subject = Literal["design", "netlist"]


def simulated_design() -> Design:
    """Inside a bench: the design that `simulate` built."""
    return Design(**json.loads(os.environ["POLYMUL_DESIGN"]))


def simulate(design: Design, bench: str, folder: Path, subject: Subject = "design") -> None:
    """Runs every test of the module `bench`, in `folder`."""
    top, parameters, sources = design.top, design.parameters, design.sources
    if subject == "netlist":
        parameters, sources = {}, [generic_netlist(design, folder)]
    if design.xc7_adders:
        sources.append(xc7_models())
    log, results = folder / "simulation.log", folder / "results.xml"
    runner = get_runner("icarus")
    try:
        runner.build(
            sources=sources,
            hdl_toplevel=top,
            parameters=parameters,
            build_dir=folder,
            always=True,
            timescale=("1ns", "1ns"),
            log_file=log,
        )
        runner.test(
            test_module=bench,
            hdl_toplevel=top,
            extra_env={"POLYMUL_DESIGN": json.dumps(asdict(design))},
            seed=os.environ.get("COCOTB_RANDOM_SEED", "1"),
            results_xml=str(results),
            log_file=log,
        )
        tests, failures = get_results(results)
    except (RuntimeError, SystemExit):
        tests = failures = 0
    if failures or not tests:
        raise ToolError(f"{bench} failed on {design}:\n{log.read_text()[-6000:]}")
