"""Imports point only down the list of layers."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "clew"
LAYERS = [
    {"__main__"},
    {"cli"},
    {"play"},
    {"__init__"},
    {"drawing"},
    {"formats"},
    {"search"},
    {"generate", "inflate"},
    {"results"},
    {"maze"},
    {"movement"},
    {"frame", "layers"},
    {"cells", "extras", "files"},
    {"scalars"},
    {"errors", "numerals"},
    {"_kernels"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}


def upward(part, source):
    """The parts of the package that a source imports from above, or from beside, its own."""
    modules = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            modules.append(node.module.removeprefix("cython.cimports."))
    ours = [module.split(".") for module in modules if module.split(".")[0] == "clew"]
    parts = {[*module, "__init__"][1] for module in ours}
    return {other for other in parts - {part} if DEPTH[other] <= DEPTH[part]}


@pytest.mark.parametrize("part", DEPTH)
def test_imports_point_down(part):
    files = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    assert files
    for file in files:
        assert not upward(part, file.read_text(encoding="utf-8")), file


def test_every_part_has_its_layer():
    parts = {file.relative_to(PACKAGE).with_suffix("").parts[0] for file in PACKAGE.rglob("*.py")}
    assert parts == set(DEPTH)


def test_an_upward_import_is_caught():
    assert upward("search", "import clew\nfrom clew.drawing.text import text") == {
        "__init__",
        "drawing",
    }


def test_every_public_name_is_there_in_a_fresh_process_and_most_are_loaded_late():
    program = """
import sys, clew
assert "clew.formats" not in sys.modules and "clew.drawing" not in sys.modules
assert set(clew.__all__) <= set(dir(clew)) and not hasattr(clew, "nothing")
assert "costs" in clew.formats.FORMATS and clew.drawing.KINDS
from clew import *
assert not any(isinstance(getattr(clew, name), type(sys)) for name in clew.__all__)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
