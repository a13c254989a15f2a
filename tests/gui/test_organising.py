import pypdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from terrain_editor.files import reading
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.gui.base.storage.stores import data_folder
from terrain_editor.gui.base.widgets.palette_cells import is_heading
from terrain_editor.gui.window.application import OpenWindows
from terrain_editor.model.collection import merge_items
from tests.boards import block, board, broken
from tests.events import items_on, small_event
from tests.files.test_collections import CLEAN, SAMPLE
from tests.gui.shelves import store_items, stored_items, type_in_cell
from tests.gui.test_balance import waiting


def palette(user):
    user.show("Palette")
    model = user.panel("Palette").list.model()
    user.qtbot.waitUntil(lambda: model.rowCount() > 0)
    rows = map(model.index, range(model.rowCount()))
    return [row.data(Qt.ItemDataRole.AccessibleTextRole) for row in rows if not is_heading(row)]


def test_a_collection_is_imported_edited_remembered_and_used(editor, tmp_path):
    user = editor(board(block(60, 40)))

    def edit(dialog):
        user.push("Import…", dialog)
        dialog.table.setCurrentCell(2, 5)
        for text in ("x", "1"):
            QTest.keyClicks(dialog.table, text)
            dialog.table.setCurrentCell(0, 0)
            dialog.table.setCurrentCell(2, 5)
            user.push("Keep", dialog)
            assert text == "1" or "Row 3, column “quantity”" in dialog.problem.text()

    with user.answering(edit, user.naming(SAMPLE), user.pushing("Import")):
        user.menu("Club", "My Collection")
    assert stored_items() == (*CLEAN[:2], CLEAN[2].but(quantity=1), *CLEAN[3:])
    assert user.find("Shelf").currentText() == "My shelf"
    for spot in ((20, 10), (20, 30)):
        user.take("granary")
        user.click(spot)
    assert "Granary 1 over" in palette(user)
    assert broken(user.layout) == ["collection", "not-owned"]
    user.click((60, 40))
    user.menu("Club", "Add to My")
    assert broken(user.layout) == ["collection"]
    assert "Building 1 left" in palette(editor())
    user.document.history.setClean()
    user.show("Board")
    user.type("Seed", "2")
    assert all(piece.is_owned for piece in user.layout.terrain)


def test_published_layouts_are_filtered_and_opened(editor):
    user = editor()

    def browse(dialog):
        user.choose("Your disposition", "Another way to play")
        assert dialog.gallery.item(0).text().startswith("KOTC Colosseum")
        user.choose("Your disposition", "Reconnaissance")
        user.choose("Opponent's disposition", "Take and Hold")
        captions = [dialog.gallery.item(row).text() for row in range(dialog.gallery.count())]
        assert [each.split("\n")[0] for each in captions] == ["Layout A", "Layout B", "Layout C"]
        user.click_row(dialog.gallery, 1)
        user.push("Open")

    with user.answering(browse):
        user.menu("File", "Open a Published")
    assert user.layout.title == "Take and Hold vs Reconnaissance, layout B"
    assert (len(user.layout.terrain), user.layout.credit[:10], broken(user.layout)) == (
        16,
        "Powered by",
        [],
    )


def test_an_event_is_planned_saved_and_printed(editor, tmp_path):
    store_items(CLEAN)
    user = editor()

    def set_up(dialog):
        user.type("Rounds", "1", enter=False)
        user.find("Name").setFocus()
        user.push("Plan it")
        assert "too little terrain" in dialog.problem.text()
        user.type("Tables", "2", enter=False)
        user.choose("Map of round 1", "A new map for each table")
        user.find("Name").setFocus()
        user.push("Plan it")

    with user.answering(set_up, waiting):
        user.menu("Club", "Plan an Event")
    window = user.event_window
    assert (window.gallery.count(), len(window.chart.scores)) == (2, 2)
    with user.answering(user.naming(tmp_path / "cup.json")):
        user.push("Save", window)
    assert read_event(tmp_path / "cup.json") == window.document.planned

    def part(dialog):
        user.choose("Tables", "Table 2")
        user.push("Preview")

    with user.answering(part, user.pushing("Save as PDF…"), user.naming(tmp_path / "two.pdf")):
        user.push("Print the pack", window)
    assert all(
        "Table 2" in " ".join(page.extract_text().split())
        for page in pypdf.PdfReader(tmp_path / "two.pdf").pages
    )


def test_late_changes_touch_only_their_own_table(editor, tmp_path):
    event, user, said = small_event(), editor(), []
    (tmp_path / "cup.json").write_bytes(event_to_bytes(event))
    user.window.open_source(str(tmp_path / "cup.json"))
    window = user.event_window
    user.click_row(window.gallery, 3, double=True)
    user.keys("]", "Right")
    QApplication.processEvents()
    assert (
        window.document.planned.tables[1].boards[1].layout
        == user.layout
        != event.tables[1].boards[1].layout
    )

    user.push("Lock", window)
    with user.answering(user.reading(said)):
        user.push("Roll again", window)
    user.click_row(window.gallery, 2)
    with user.answering(waiting):
        user.push("Roll again", window)
    old, new = (each.tables[1].boards[0].layout for each in (event, window.document.planned))
    assert (new != old, items_on(new)) == (True, items_on(old))
    with user.answering(user.pushing("OK"), waiting):
        user.push("Piece missing", window)
    assert [len(each.layout.terrain) for each in window.document.planned.tables[1].boards] == [
        len(old.terrain) - 1
    ] * 2
    assert window.document.planned.tables[0] == event.tables[0]
    with user.answering(user.pushing("Take it out")):
        user.push("Table drops out", window)
    assert window.document.planned.tables == event.tables[:1]
    for _ in range(5):
        user.push("Undo", window)
    assert window.document.planned == event


def test_a_table_that_drops_out_leaves_spares_for_a_missing_piece(editor, tmp_path):
    event, user = small_event(), editor()
    event = event.but(tables=(event.tables[0], event.tables[0].but(number=2)))
    event = event.but(items=merge_items(item for table in event.tables for item in table.stock))
    (tmp_path / "cup.json").write_bytes(event_to_bytes(event))
    user.window.open_source(str(tmp_path / "cup.json"))
    window = user.event_window

    def second_table(_):
        user.choose("Table", "Table 2")
        user.push("OK")

    with user.answering(second_table, user.pushing("Take it out")):
        user.push("Table drops out", window)
    with user.answering(user.pushing("OK"), user.pushing("Use the spare")):
        user.push("Piece missing", window)
    [table] = window.document.planned.tables
    assert [each.layout.pieces for each in table.boards] == [
        each.layout.pieces for each in event.tables[0].boards
    ]
    with user.answering(user.naming(tmp_path / "copy.json")):
        user.push("Save As", window)
    assert sum(item.quantity for item in read_event(tmp_path / "copy.json").items) == (
        sum(item.quantity for item in event.items) - 1
    )
    assert read_event(tmp_path / "cup.json") == event


def test_the_editor_and_the_event_keep_the_same_board(editor, tmp_path):
    event, user = small_event(), editor()
    (tmp_path / "cup.json").write_bytes(event_to_bytes(event))
    user.window.open_source(str(tmp_path / "cup.json"))
    window = user.event_window

    def lent():
        QApplication.processEvents()
        return window.document.planned.tables[1].boards[0].layout

    user.click_row(window.gallery, 2, double=True)
    user.keys("]", "Right")
    user.push("Undo", window)
    assert user.layout == lent() == event.tables[1].boards[0].layout
    user.keys("]", "Left")
    edited = lent()
    assert user.layout == edited != event.tables[1].boards[0].layout
    user.show("Board")
    user.choose("Rules", "Scatter")
    user.keys("F5")
    assert (lent(), lent().rules) == (user.layout, "scatter")
    with user.answering(user.pushing("Take it out")):
        user.push("Table drops out", window)
    assert "Table 2" not in user.window.windowTitle()


def test_an_unsaved_event_is_recovered(editor):
    user, copy = editor(), data_folder("recovery") / "dead.json"
    copy.parent.mkdir()
    copy.write_bytes(event_to_bytes(small_event()))
    with user.answering(user.pushing("Recover")):
        OpenWindows(user.window).offer_recovery(user.window)
    window = user.event_window
    assert (window.document.planned, window.isWindowModified()) == (small_event(), True)
    assert list(copy.parent.glob("*.json")) == [window.recovery.copy]


def import_sample(user):
    def edit(dialog):
        user.push("Import…", dialog)
        user.push("Keep", dialog)

    with user.answering(edit, user.naming(SAMPLE), user.pushing("Import")):
        user.menu("Club", "My Collection")


def test_two_editors_keep_each_other_s_items(editor):
    first, second = editor(), editor(board(block(60, 40)))
    import_sample(first)
    second.click((60, 40))
    second.menu("Club", "Add to My")
    assert stored_items()[:-1] == CLEAN
    first.focus()
    assert "Building 1 left" in palette(first)


@pytest.mark.parametrize("button", ["Add a row", "Remove rows"])
def test_a_collection_dialog_keeps_what_another_editor_stores_meanwhile(editor, button):
    store_items(CLEAN[:2])
    user = editor()

    def edit(dialog):
        store_items([CLEAN[0], CLEAN[1].but(quantity=1), *CLEAN[2:]])
        user.click_row(dialog.table, 0)
        user.push(button, dialog)
        if button == "Add a row":
            type_in_cell(user, dialog, "Pond")
        user.push("Keep", dialog)

    with user.answering(edit):
        user.menu("Club", "My Collection")
    theirs, stored = (CLEAN[1].but(quantity=1), *CLEAN[2:]), stored_items()
    if button == "Add a row":
        assert (stored[:-1], stored[-1].name) == ((CLEAN[0], *theirs), "Pond")
    else:
        assert stored == theirs


def test_a_utf_16_event_is_read_once_and_saved_in_place(editor, tmp_path, monkeypatch):
    path, event, reads = tmp_path / "cup.json", small_event(), []
    path.write_text(event_to_bytes(event).decode(), encoding="utf-16")
    read = reading.read_bytes
    monkeypatch.setattr(reading, "read_bytes", lambda *given: reads.append(given) or read(*given))
    user = editor()
    with user.answering(user.naming(path)):
        user.keys("Ctrl+O")
    window = user.event_window
    assert (window.document.planned, len(reads)) == (event, 1)
    with user.answering():
        user.push("Save", window)
    assert path.read_bytes() == event_to_bytes(event)
