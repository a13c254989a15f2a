"""The Export dialog is made from the table of formats."""

from terrain_editor.sheets.export import formats
from tests.boards import block, board
from tests.cli.test_export_formats import NEW_FORMAT


def test_a_new_row_is_offered_with_only_its_own_fields(editor, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, NEW_FORMAT))
    user = editor(board(block(20, 20).but(name="Inn")))
    shown = []

    def export(dialog):
        user.choose("What to export", "Names as text")
        labels = (dialog.form.itemAt(index).widget() for index in range(dialog.form.count()))
        shown.extend(
            label.text() for label in labels if label.isVisible() and hasattr(label, "text")
        )
        user.choose("Sheet", "Exact, for a tournament")
        user.push("Export…")

    with user.answering(export, user.naming(tmp_path / "a")):
        user.keys("Ctrl+E")
    assert shown == ["Export", "Sheet"]
    assert (tmp_path / "a.txt").read_text() == "exact: Inn"
