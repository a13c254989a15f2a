"""An event's maps in the editor, and maps that come from elsewhere."""

from collections import Counter

import pytest
from PySide6.QtWidgets import QLabel

from terrain_editor.files.exchange.warhammer_40k.published import (
    published_layout,
    published_layouts,
)
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.gui.features.event.overview import scoring
from terrain_editor.model import Board, Event, EventTable, Kind, Round, Score
from terrain_editor.model.collection import merge_items
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets.new_board import bare_board
from tests.events import club_day, items_on, owned
from tests.gui.clipping import cut_off
from tests.gui.mouse import Mouse
from tests.gui.organiser import Organiser, boards_of, choosing, without


def read_editor(user):
    labels = user.window.centralWidget().findChildren(QLabel)
    return [label.text() for label in labels if label.isVisible()]


def drag_a_piece(user):
    x, y = user.layout.terrain[0].centre
    user.drag((x, y), (x + 1, y))


def test_a_locked_map_does_not_change_in_the_editor_until_it_is_unlocked(organise):
    organiser, said = organise(), []
    user = organiser.user
    organiser.show_round(2)
    organiser.push("Lock")
    locked, own = organiser.event, user.layout
    organiser.push("Edit map", user.reading(said, "Cancel"))
    assert (said, user.layout) == (["The map of round 2 (tables 1–3) is locked."], own)
    organiser.push("Edit map", user.pushing("Only look"))
    shown = user.layout
    for change in (lambda: user.push("Generate"), lambda: drag_a_piece(user)):
        user.canvas.notice.hide()
        with user.answering():
            change()
        assert (user.layout, organiser.event, "locked" in user.notice) == (shown, locked, True)
    user.show("Board")
    user.push("How many of each")
    user.choose("Hills", "1")
    assert (user.find("Hills").currentText(), user.layout) == ("Any", shown)
    assert said[0] in read_editor(user)
    assert not cut_off(user.window)

    user.push("Unlock")
    assert organiser.event == club_day()
    assert "Editing the map of round 2 (tables 1–3)." in read_editor(user)
    drag_a_piece(user)
    user.push("Back to the event")
    user.qtbot.waitUntil(organiser.window.isActiveWindow)
    organiser.push("Lock")
    edited, shown = organiser.event, user.layout
    assert shown.pieces == edited.tables[0].boards[1].layout.pieces
    user.keys("Ctrl+Z")
    assert (organiser.event, user.layout) == (edited, shown)

    organiser.push("Edit map", user.pushing("Unlock and edit"))
    drag_a_piece(user)
    assert user.layout != shown
    assert not any(board.locked for board in boards_of(organiser.event, 1))


def test_no_change_in_the_editor_makes_the_event_untrue(organise):
    event = club_day()
    event = event.but(rounds=(event.rounds[0].but(mission="The opener"), event.rounds[1]))
    organiser = organise(event)
    user = organiser.user
    organiser.push("Edit map")
    shown = user.layout
    user.show("Board")

    def resize(dialog):
        Mouse(user).fill("Size", "8x4")
        user.push("OK", dialog)

    for name, label, *answers in (
        ("Game", user.find("Game").itemText(0)),
        ("Table size", "Other size…", resize),
        ("Shelf", "Standard set"),
    ):
        user.canvas.notice.hide()
        with user.answering(*answers):
            user.choose(name, label)
        assert (user.layout, organiser.event) == (shown, event)
        assert "Work on a copy" in user.notice

    user.pick_mission("Dominate", "Mission")
    assert organiser.event.rounds[0] == event.rounds[0].but(mission="", deployment="dominate")
    assert {board.layout.deployment for board in boards_of(organiser.event, 0)} == {"dominate"}
    user.keys("Ctrl+Z")
    assert organiser.event.rounds == event.rounds

    with user.answering(user.pushing("Cancel")):
        user.push("Generate")
    assert user.layout == shown
    user.choose("Rules", "Take turns")  # These need no search.
    with user.answering(user.pushing("Replace it")):
        user.push("Generate")
    rolled = organiser.event
    assert (without(rolled, 0), rolled.rounds) == (without(event, 0), event.rounds)
    assert user.layout.pieces != shown.pieces
    for table in rolled.tables:
        layout = table.boards[0].layout
        assert items_on(layout) <= Counter({item.name: item.quantity for item in table.stock})
        for piece, lead in zip(layout.terrain, user.layout.terrain, strict=True):
            assert piece.centre == pytest.approx(lead.centre, abs=0.2)

    user.push("Work on a copy")
    drag_a_piece(user)
    assert organiser.event == rolled
    assert not [text for text in read_editor(user) if "Editing" in text]


def test_one_table_s_map_cannot_take_another_mission_than_the_room(organise):
    event = club_day()
    event = event.but(rounds=tuple(played.but(is_shared=False) for played in event.rounds))
    organiser = organise(event)
    organiser.push("Edit map")
    organiser.user.pick_mission("Dominate", "Mission")
    assert "Mission and time" in organiser.user.notice
    assert organiser.event == event


def test_edit_map_asks_about_the_open_board_only_if_it_holds_work(editor, tmp_path):
    user, said = editor(), []
    user.window.editor.panels.open("Welcome")
    user.push("Kings of War, 3rd edition")
    assert (user.layout.game, user.window.isWindowModified()) == ("kings-of-war", False)
    drag_a_piece(user)
    organiser = Organiser(user, tmp_path / "cup.json", club_day())
    organiser.push("Edit map", user.reading(said, "Cancel"))
    assert "not saved" in said[0]
    user.keys("Ctrl+Z", "F5")
    organiser.push("Edit map")
    assert user.layout.title == "Cup · Tables 1–3 · Round 1"


def test_an_unfair_map_says_so_beside_make_fair(organise):
    event = club_day()
    unfair = event.tables[1].boards[0].but(score=Score(10, 50, 30, False))
    organiser = organise(event.with_table(event.tables[1].with_board(0, unfair)))
    organiser.read_rounds()
    assert "not fair for the round's mission. Press Make fair." in organiser.read()
    organiser.push("Lock")
    assert "Unlock it, and press Make fair." in organiser.read()
    organiser.show_round(2)
    assert "Make fair" not in organiser.read()


def test_boards_that_wait_for_their_scores_have_them_before_a_save(organise, monkeypatch):
    organiser = organise()
    organiser.push("Edit map")
    drag_a_piece(organiser.user)
    monkeypatch.setattr(scoring, "_SLICE", -1)
    organiser.come_back()
    assert "Checking…" in organiser.read()
    organiser.push("Save")
    assert all(board.score for *_, board in read_event(organiser.path).boards())


@pytest.mark.parametrize("has_collection", [True, False])
def test_a_file_becomes_a_round_s_map_and_a_new_table_follows_it(
    organise, tmp_path, has_collection
):
    event, said = club_day(), []
    chosen = event.tables[0].boards[1].layout.but(title="Ford")
    if not has_collection:
        tables = (
            table.but(
                stock=(),
                boards=tuple(b.but(layout=b.layout.but(stock=None)) for b in table.boards),
            )
            for table in event.tables
        )
        event = event.but(items=(), tables=tuple(tables))
    event = event.but(tables=event.tables[:2])
    (tmp_path / "ford.json").write_bytes(layout_to_bytes(chosen))
    (tmp_path / "wide.json").write_bytes(layout_to_bytes(chosen.but(table=parse_table("8x4"))))
    (tmp_path / "other.json").write_bytes(layout_to_bytes(chosen.but(game="40k-11")))
    organiser = organise(event)
    user = organiser.user

    def try_each(dialog):
        for _ in range(3):
            choosing(user, "Map of round 1", "A file…", "Lay it out")(dialog)
            said.append(dialog.problem.text())

    files = (user.naming(tmp_path / name) for name in ("wide.json", "other.json", "ford.json"))
    with organiser.one_step():
        organiser.push("Change the map", try_each, *files)
    assert said[0] == "That map is for a 8×4 ft table, and table 1 is 6×4 ft."
    assert "the event is for Kings of War" in said[1]
    assert without(organiser.event, 0) == without(event, 0)
    organiser.pick("Tables", "Add tables", user.pushing("Add"))
    assert "All 3 tables" in organiser.read()
    for board in boards_of(organiser.event, 0):
        assert board.layout.deployment == "loot"
        for piece, drawn in zip(board.layout.terrain, chosen.terrain, strict=True):
            assert piece.centre == pytest.approx(drawn.centre, abs=0.2)


@pytest.mark.parametrize("has_collection", [True, False])
def test_so_does_a_published_layout(organise, has_collection):
    title = "Take and Hold vs Reconnaissance, layout B"
    [chosen] = (published_layout(entry.id) for entry in published_layouts() if entry.name == title)
    items = merge_items(
        owned("Base", Kind.RUIN, *piece.parts[0].nominal, 2) for piece in chosen.terrain
    )
    table = EventTable(1, chosen.table, boards=(Board(bare_board("40k-11", None)),))
    event = Event(name="Cup", seed=1, rounds=(Round(is_shared=True),), tables=(table,))
    organiser = organise(event.but(items=items) if has_collection else event)
    user = organiser.user

    def browse(dialog):
        user.choose("Your disposition", "Reconnaissance")
        user.choose("Opponent's disposition", "Take and Hold")
        user.click_row(dialog.gallery, 1, double=True)

    def choose(dialog):
        choosing(user, "Map of round 1", "A published layout…", "Lay it out")(dialog)
        assert not dialog.isVisible(), dialog.problem.text()

    with organiser.one_step():
        organiser.push("Change the map", choose, browse)
    organiser.pick("Tables", "Add tables", user.pushing("Add"))
    assert "All 2 tables" in organiser.read()
    for table in organiser.event.tables:
        layout = table.boards[0].layout
        assert (layout.title, layout.zones, bool(table.stock)) == (
            title,
            chosen.zones,
            has_collection,
        )
        for piece, drawn in zip(layout.terrain, chosen.terrain, strict=True):
            assert piece.centre == pytest.approx(drawn.centre, abs=0.2)
