import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from terrain_editor.files import reading
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.gui.base.storage.stores import data_folder
from terrain_editor.gui.base.widgets.palette_cells import is_heading
from terrain_editor.gui.window.application import OpenWindows
from tests.boards import block, board, broken
from tests.events import club_day
from tests.files.test_collections import CLEAN, SAMPLE
from tests.gui.organiser import Organiser
from tests.gui.shelves import store_items, stored_items, type_in_cell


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


def test_a_plan_that_the_collection_cannot_fill_is_refused(editor):
    store_items(CLEAN)
    user = editor()

    def set_up(dialog):
        user.push("Plan it")
        assert "too little terrain" in dialog.problem.text()
        user.push("Cancel")

    with user.answering(set_up):
        user.menu("Club", "Plan an Event")
    assert user.event_window.document.planned is None


def test_the_editor_and_the_event_keep_the_same_board(editor, tmp_path):
    event, user = club_day(), editor()
    rounds = tuple(played.but(is_shared=False) for played in event.rounds)
    event = event.but(rounds=rounds, tables=event.tables[::2])
    organiser = Organiser(user, tmp_path / "cup.json", event)

    def lent():
        return organiser.event.tables[1].boards[0].layout.but(title="Cup · Table 3 · Round 1")

    user.click_row(organiser.window.pane.strip, 1, double=True)
    before = lent()
    user.keys("]", "Right")
    organiser.push("Undo")
    assert (user.layout, organiser.event) == (before, event)
    user.keys("]", "Left")
    assert user.layout == lent() != before
    user.show("Board")
    user.choose("Rules", "Take turns")
    with user.answering(user.pushing("Replace it")):
        user.keys("F5")
    assert (lent(), lent().rules) == (user.layout, "alternate")
    assert organiser.event.tables[0] == event.tables[0]
    organiser.pick("Tables", "Remove a table", user.pushing("Take it out"))
    assert "Table 3" not in user.window.windowTitle()
    organiser.pick("Event", "Save As", user.naming(tmp_path / "copy.json"))
    assert read_event(tmp_path / "copy.json") == event.but(tables=event.tables[:1])
    assert read_event(tmp_path / "cup.json") == event


def test_an_unsaved_event_is_recovered(editor):
    user, copy = editor(), data_folder("recovery") / "dead.json"
    copy.parent.mkdir()
    copy.write_bytes(event_to_bytes(club_day()))
    with user.answering(user.pushing("Recover")):
        OpenWindows(user.window).offer_recovery(user.window)
    window = user.event_window
    assert (window.document.planned, window.isWindowModified()) == (club_day(), True)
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
    path, event, reads = tmp_path / "cup.json", club_day(), []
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
