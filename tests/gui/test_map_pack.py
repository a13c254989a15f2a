import pypdf
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QListWidget

from terrain_editor import api
from tests.boards import block, board


def test_saved_boards_become_a_map_pack(editor, tmp_path):
    for name in ("Ambush", "Bridge", "Crossfire"):
        api.save(board(block(20, 20)).but(title=name), tmp_path / f"{name}.json")
    (tmp_path / "notes.json").write_text("{}")
    user = editor(board())

    def choose_files(dialog):
        dialog.setDirectory(str(tmp_path))
        field = dialog.findChild(QLineEdit)
        QTest.keyClicks(field, '"Ambush.json" "notes.json" "Bridge.json" "Crossfire.json"')
        QTest.keyClick(field, Qt.Key.Key_Return)

    def fill_in(dialog):
        boards = dialog.findChild(QListWidget)

        def click(row):
            at = boards.visualItemRect(boards.item(row)).center()
            QTest.mouseClick(boards.viewport(), Qt.MouseButton.LeftButton, pos=at)

        user.push("Preview", dialog)
        assert dialog.problem.text() == "A map pack needs at least one board."
        user.push("Add boards…", dialog)
        assert "notes.json" in dialog.problem.text()
        click(0)
        user.push("Remove", dialog)
        click(1)
        user.push("Move up", dialog)
        user.choose("Measure from", "The north-east corner", dialog)
        user.type("Title", "Winter maps", dialog)

    saving = user.pushing("Save as PDF…"), user.naming(tmp_path / "maps.pdf")
    with user.answering(fill_in, choose_files, *saving):
        user.menu("File", "Print a Map Pack…")
    pages = [
        " ".join(page.extract_text().split())
        for page in pypdf.PdfReader(tmp_path / "maps.pdf").pages
    ]
    assert "Winter maps" in pages[0]
    assert "52″ E" in pages[2]
    assert [
        [name for name in ("Ambush", "Bridge", "Crossfire") if name in page] for page in pages[2:]
    ] == [["Crossfire"], ["Bridge"]]
