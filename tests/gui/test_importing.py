"""The window that imports a list says what it guessed."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.features.shelf.importing import ImportDialog
from terrain_editor.library.games import NO_GAME


def test_the_encoding_and_the_unit_are_named_even_while_a_row_is_in_doubt(qtbot, tmp_path: Path):
    path = tmp_path / "ours.csv"
    path.write_text(
        "Sizes in cm\nname,kind,size,qty\nGroße Mühle,ruin,20x15,n/a", encoding="cp1252"
    )
    qtbot.addWidget(parent := QWidget())
    dialog = ImportDialog(parent, path, NO_GAME)
    assert dialog.notes.isVisibleTo(dialog)
    assert "(Windows-1252), as in “Große Mühle”" in dialog.notes.text()
    assert "to be in cm" in dialog.notes.text()
    assert "“n/a” does not say how many" in dialog.remark.text()
