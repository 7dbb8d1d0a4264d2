"""Lint through the FuseSoC core, and the refusal of unsupported parameters."""

import pytest
import yaml
from flow.designs import ALL, HARDWARE, Design
from flow.synthesis import yosys
from flow.tools import ToolError, run, xc7_models

UNSUPPORTED = [
    (Design("compact", 12289, 256), "unsupported ring"),
    (Design("compact", 3329, 512), "unsupported ring"),
    (Design("compact", 8380417, 256), "unsupported ring"),
    (Design("stream", 7681, 512), "unsupported ring"),
    (Design("stream", 3328, 256), "unsupported ring"),
    (Design("stream", 3329, 200), "unsupported ring"),
    (Design("paper", 12289, 256), "unsupported N"),
    (Design("paper", 12289, 512, "kred", 4), "unsupported DEPTH"),
    (Design("paper", 12289, 512, "plantard"), "unsupported REDUCER"),
    (Design("kem", 12289, 256), "unsupported Q"),
]


def lint(design, folder):
    settings = [f"-G{name}={value}" for name, value in design.parameters.items()]
    command = ["verilator", "--lint-only", "-Wall", "--top-module", design.top, *settings]
    if design.xc7_adders:
        (folder / "models.vlt").write_text('`verilator_config\nlint_off -file "*/cells_sim.v"\n')
        command += ["-Wno-SPECIFYIGN", "models.vlt", "-v", str(xc7_models())]
    return run([*command, *map(str, design.sources)], folder)


# A whole `paper` design holds its butterfly, and its depth changes nothing else.
LINTED = [d for d in ALL if d.name != ("butterfly" if d.depth == 8 else "paper")]
# The KEM core is linted as it is compiled for its own tests.
LINTED = [design for design in LINTED if not design.is_kem]


@pytest.mark.parametrize("design", LINTED, ids=str)
def test_lint_is_clean(design, tmp_path):
    assert "%Warning" not in lint(design, tmp_path)


@pytest.mark.parametrize(("design", "message"), UNSUPPORTED, ids=str)
def test_verilator_refuses(design, message, tmp_path):
    with pytest.raises(ToolError, match=message):
        lint(design, tmp_path)


@pytest.mark.parametrize(("design", "message"), UNSUPPORTED[3::4], ids=str)
def test_yosys_refuses(design, message, tmp_path):
    with pytest.raises(ToolError, match=message):
        yosys(design, "", tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        "lint_compact fleetkem:ip:polymul --N 512",
        "lint_paper fleetkem:ip:polymul --REDUCER barrett --DEPTH 5",
    ],
)
def test_fusesoc_target(arguments, tmp_path):
    command = ["fusesoc", "--cores-root", str(HARDWARE), "run", "--target", *arguments.split()]
    assert "Verilator" in run(command, tmp_path)


def test_cores_list_every_source():
    cores = [yaml.safe_load(file.read_text()) for file in HARDWARE.glob("*.core")]
    filesets = [fileset for core in cores for fileset in core["filesets"].values()]
    listed = {HARDWARE / file for fileset in filesets for file in fileset["files"]}
    assert listed == set(HARDWARE.glob("rtl/*/*"))
