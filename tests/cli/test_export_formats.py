"""A format is one row and one function, and its code loads only when it is used."""

import subprocess
import sys
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.sheets.export import formats
from tests.boards import block, board

SAMPLES = Path(__file__).parents[1] / "samples"


def encode_names(layouts, options):
    names = [piece.name for piece in layouts[0].pieces] + [plan.name for plan in layouts[0].plans]
    return f"{options.sheet}: {', '.join(names)}".encode()


NEW_FORMAT = formats.ExportFormat("txt", "Names as text", encode_names, ("sheet",), rb"^exact: ")


@pytest.fixture
def new_format(monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, NEW_FORMAT))


@pytest.mark.usefixtures("new_format")
def test_a_new_row_serves_the_api_and_the_commands(run):
    layout = board(block(20, 20).but(name="Inn"))
    api.export(layout, "a.txt")
    assert Path("a.txt").read_text() == "exact: Inn"
    api.save(layout, "a.json")
    note = "Note: --paper has no effect: it is for the setup sheet, not a .txt file.\n"
    assert run("export a.json -o b.txt --sheet quick --paper a4") == (0, "", note)
    assert Path("b.txt").read_text() == "quick: Inn"
    assert "or .txt." in run("export a.json -o b.doc")[2]


@pytest.mark.usefixtures("new_format")
def test_a_new_format_is_not_given_the_plans(run):
    assert run(f"export {SAMPLES}/secret-plan.json -o a.txt")[0] == 0
    assert "SECRET" not in Path("a.txt").read_text()


def modules_loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_table_of_formats_loads_no_format():
    loaded = modules_loaded_by("import terrain_editor.sheets.export.formats")
    assert not [name for name in loaded if name.startswith(("PySide6", "terrain_editor.files"))]
