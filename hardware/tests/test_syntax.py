"""The sources under slang, and free of forms that Quartus Lite is reported to refuse."""

import pytest
from flow.designs import COMPACT, HARDWARE, KEM_AXI_LITE, PAPER, STREAM
from pyslang import DiagnosticEngine
from pyslang.driver import Driver
from pyslang.syntax import SyntaxKind, SyntaxNode, SyntaxTree

GENERATE = (SyntaxKind.IfGenerate, SyntaxKind.LoopGenerate, SyntaxKind.CaseGenerate)


def refused_forms(node, around=()):
    if node.kind in GENERATE and SyntaxKind.GenerateRegion not in around:
        yield "no generate"
    if node.kind == SyntaxKind.LoopGenerate and node.genvar:
        yield "inline genvar"
    in_list = SyntaxKind.ParameterPortList in around
    if in_list and node.kind == SyntaxKind.ParameterDeclaration:
        yield from {node.keyword.valueText} & {"localparam"}
    for child in node:
        if isinstance(child, SyntaxNode):
            yield from refused_forms(child, (*around, node.kind))


def test_no_source_has_a_refused_form():
    trees = {file.name: SyntaxTree.fromFile(str(file)) for file in HARDWARE.glob("rtl/*/*.sv")}
    assert "polymul_stream.sv" in trees
    for name, tree in trees.items():
        assert not DiagnosticEngine.reportAll(tree.sourceManager, tree.diagnostics)
        assert not list(refused_forms(tree.root)), name


def test_each_refused_form_is_noticed():
    tree = SyntaxTree.fromText(
        "module m #(parameter A = 1, localparam B = A); for (genvar i = 0; i < B; i++); endmodule"
    )
    assert sorted(refused_forms(tree.root)) == ["inline genvar", "localparam", "no generate"]


@pytest.mark.parametrize("design", [PAPER[-1], COMPACT[2], STREAM[3], KEM_AXI_LITE[0]], ids=str)
def test_slang_elaborates(design):
    settings = [f"-G '{name}={value}'" for name, value in design.parameters.items()]
    sources = [f"'{source}'" for source in design.sources]
    driver = Driver()
    driver.addStandardArgs()
    assert driver.parseCommandLine(" ".join(["slang --top", design.top, *settings, *sources]))
    assert driver.processOptions() and driver.parseAllSources()
    assert driver.runFullCompilation(quiet=True)
