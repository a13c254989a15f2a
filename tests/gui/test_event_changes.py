"""Each change to a planned event is one undo step, is saved, and leaves all else as it was."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from terrain_editor.files.collections.collection_file import FIELDS
from terrain_editor.model import Board, Event, EventTable, Kind, Round, Score
from terrain_editor.model.base import limits
from terrain_editor.model.table import parse_table
from tests.boards import block, board, broken
from tests.events import SMALL_CLUB, club_day, items_on, owned
from tests.gui.clipping import cut_off
from tests.gui.mouse import Mouse
from tests.gui.organiser import boards_of, choosing, without
from tests.gui.shelves import store_items, type_in_cell


def test_the_window_names_own_maps_and_unfair_tables(organise):
    event = club_day()
    first, second, third = event.tables
    unfair = second.boards[0].but(score=Score(10, 50, 30, False))
    layout = third.boards[1].layout
    apart = third.boards[1].but(layout=layout.without_pieces([layout.terrain[0].id]))
    organiser = organise(
        event.but(
            rounds=(event.rounds[0].but(time="10:00"), event.rounds[1].but(mission="<b>Final</b>")),
            tables=(first, second.with_board(0, unfair), third.with_board(1, apart)),
        )
    )
    one, two = organiser.read_rounds()
    assert one == ["Round 1 · 10:00", "Pillage", "2 of 3 fair"]
    assert two[:3] == ["Round 2", "<b>Final</b> · Loot", "2 maps"]
    for words in ("All 3 tables", "Not fair: Table 2."):
        assert words in organiser.read()
    organiser.show_round(2)
    assert "Table 3 has its own map." in organiser.read()
    assert "All 3 tables" not in organiser.read()
    organiser.user.click_row(organiser.window.pane.strip, 1)
    assert organiser.window.pane.chosen.layout == apart.layout
    organiser.window.resize(1100, 650)
    QApplication.processEvents()
    assert not cut_off(organiser.window)


def test_the_window_says_which_tables_have_which_class_in_a_place(organise):
    wood = block(20, 20, kind="wood")
    ruin = wood.but(parts=(wood.parts[0].but(kind=Kind.RUIN),))
    tables = (
        EventTable(number, board().table, boards=(Board(board(block(50, 30), piece)),))
        for number, piece in enumerate((wood, wood, ruin, wood), 1)
    )
    event = Event(name="Cup", seed=1, rounds=(Round(is_shared=True),), tables=tuple(tables))
    text = organise(event).read()
    assert "Wood: tables 1–2, 4\nRuin: table 3" in text
    assert (text.count("Place "), "All 4 tables" in text) == (1, True)


def test_any_table_leaves_and_a_new_one_takes_its_number_and_its_terrain(organise):
    organiser, event = organise(), club_day()
    user = organiser.user
    with organiser.one_step():
        organiser.pick(
            "Tables", "Remove a table", choosing(user, "Table", "Table 2", "Take it out")
        )
    assert organiser.event == event.but(tables=event.tables[::2])
    with organiser.one_step():
        organiser.pick("Tables", "Add tables", user.pushing("Add"))
    assert organiser.event.but(tables=organiser.event.tables[::2]) == event.but(
        tables=event.tables[::2]
    )
    back = organiser.event.tables[1]
    assert (back.number, set(back.stock)) == (2, set(event.tables[1].stock))
    assert "All 3 tables" in organiser.read()


def test_a_table_of_another_size_borrows_what_the_collection_still_lacks(organise):
    organiser, event, said = organise(), club_day(), []
    user = organiser.user

    def a_small_one(dialog):
        Mouse(user).fill("Size", "4x4")
        user.push("Add", dialog)

    def more_hills(dialog):
        dialog.table.setCurrentCell(2, FIELDS.index("quantity"))
        type_in_cell(user, dialog, "8")
        user.push("Keep", dialog)

    organiser.pick("Tables", "Add tables", a_small_one, user.pushing("Cancel"))
    assert organiser.event == event
    answers = (user.reading(said, "Edit the collection…"), more_hills)
    organiser.pick(
        "Tables", "Add tables", a_small_one, *answers, user.reading(said, "Add, and borrow these")
    )
    assert ["× Hill, 10 × 7 in" in text for text in said] == [True, False]
    *old, new = organiser.event.tables
    assert (tuple(old), new.size) == (event.tables, parse_table("4x4"))
    assert [board.layout.table for board in new.boards] == [new.size] * 2
    assert {(item.name == "Hill", item.box) for item in new.stock} == {
        (True, ""),
        (False, "To borrow"),
    }
    organiser.pick("Tables", "Remove a table", choosing(user, "Table", "Table 4", "Take it out"))
    assert organiser.event == event.but(
        items=(*SMALL_CLUB[:2], SMALL_CLUB[2].but(quantity=8), *SMALL_CLUB[3:])
    )


def test_the_editor_keeps_its_board_while_rounds_come_and_go(organise):
    organiser, event, said = organise(), club_day(), []
    user = organiser.user
    organiser.show_round(2)
    organiser.push("Edit map")
    assert user.layout.title == "Cup · Tables 1–3 · Round 2"
    organiser.show_round(1)
    with organiser.one_step():
        organiser.push("Remove the round", user.pushing("Remove it"))
    assert organiser.event == without(event, 0)
    assert user.layout.title == "Cup · Tables 1–3 · Round 1"
    organiser.push("Remove the round", user.reading(said))
    assert said == ["That is the only round."]

    organiser.push("Undo")
    user.keys("]", "Right")
    assert without(organiser.event, 1) == without(event, 1)
    assert user.layout.but(title="") in [board.layout for board in boards_of(organiser.event, 1)]
    assert boards_of(organiser.event, 1) != boards_of(event, 1)

    organiser.show_round(2)
    organiser.push("Remove the round", user.pushing("Remove it"))
    user.keys("]", "Right")
    assert (organiser.event, user.layout.title) == (without(event, 1), "")


def test_a_round_gets_another_mission_a_name_and_a_time(organise):
    organiser, event = organise(), club_day()
    user, mouse = organiser.user, Mouse(organiser.user)

    def rename(dialog):
        mouse.fill("Printed name", "The opener")
        mouse.fill("Time", "9:30")
        user.push("OK", dialog)

    def pick(dialog):
        user.push("Mission", dialog)
        user.push("OK", dialog)

    with organiser.one_step():
        organiser.push("Mission and time", rename)
    named = event.rounds[0].but(mission="The opener", time="9:30")
    assert organiser.event == event.but(rounds=(named, event.rounds[1]))
    with organiser.one_step():
        organiser.push("Mission and time", pick, user.picking("Dominate"))
    assert organiser.event.rounds[0] == named.but(mission="", deployment="dominate")
    assert {board.layout.deployment for board in boards_of(organiser.event, 0)} == {"dominate"}
    assert without(organiser.event, 0) == without(event, 0)


def test_a_round_gets_another_map_but_a_locked_board_stays(organise):
    event = club_day()
    event = event.but(rounds=(event.rounds[0].but(time="9:30"), event.rounds[1]))
    organiser, said = organise(event), []
    user = organiser.user
    with organiser.one_step():
        organiser.push(
            "Change the map",
            choosing(user, "Map of round 1", "A new map for each table", "Lay it out"),
        )
    apart = organiser.event
    assert apart.rounds[0] == event.rounds[0].but(is_shared=False)
    assert len({board.layout.pieces for board in boards_of(apart, 0)}) == 3
    assert without(apart, 0) == without(event, 0)

    user.click_row(organiser.window.pane.strip, 1)
    organiser.push("Lock")
    organiser.show_round(2)
    organiser.push("Edit map")

    def take_the_open_board(dialog):
        said.append(Mouse(user).read())
        choosing(user, "Map of round 1", "The open board", "Lay it out")(dialog)

    organiser.show_round(1)
    with organiser.one_step():
        organiser.push("Change the map", take_the_open_board)
    assert "Locked boards keep their terrain: Table 2." in said[0]
    first, second, third = boards_of(organiser.event, 0)
    assert (second.locked, second.layout.terrain) == (
        True,
        apart.tables[1].boards[0].layout.terrain,
    )
    for layout in (first.layout, third.layout):
        assert (layout.deployment, layout.title) == ("loot", "")
        pairs = zip(layout.terrain, user.layout.terrain, strict=True)
        assert all(new.centre == pytest.approx(old.centre, abs=0.2) for new, old in pairs)
    assert without(organiser.event, 0) == without(event, 0)


def test_a_map_is_locked_and_rolled_again_on_all_its_tables(organise):
    organiser, event, said = organise(), club_day(), []
    with organiser.one_step():
        organiser.push("Lock")
    assert boards_of(organiser.event, 0) == [
        board.but(locked=True) for board in boards_of(event, 0)
    ]
    for command in ("Roll again", "Make fair", "Change the map"):
        organiser.push(command, organiser.user.reading(said))
    assert all("locked" in text for text in said)
    organiser.push("Unlock")
    assert organiser.event == event
    with organiser.one_step():
        organiser.push("Roll again")
    for old, new in zip(boards_of(event, 0), boards_of(organiser.event, 0), strict=True):
        assert (new != old, items_on(new.layout)) == (True, items_on(old.layout))
    assert without(organiser.event, 0) == without(event, 0)
    assert organiser.read_rounds()[0] == ["Round 1", "Pillage", "3 of 3 fair"]


def test_a_map_that_an_edit_has_spoilt_is_named_and_made_fair_again(organise):
    organiser = organise()
    user = organiser.user
    organiser.show_round(2)
    organiser.push("Edit map")
    first, second, *_ = user.layout.terrain
    piled = user.layout.with_pieces([first.at(second.centre)])
    user.document.edit("pile up", piled)
    organiser.come_back()
    assert organiser.read_rounds()[1][2:] == ["0 of 3 fair"]
    assert "Against the rules: Tables 1–3." in organiser.read()
    said = []
    organiser.push("Make fair", user.reading(said))
    assert "Edit map" in said[0]

    organiser.push("Undo")
    west = [
        piece.at((8 + 12 * (at % 3), 7 + 11 * (at // 3)))
        for at, piece in enumerate(user.layout.terrain)
    ]
    user.document.edit("bunch up", user.layout.with_pieces(west))
    organiser.come_back()
    assert organiser.read_rounds()[1][2:] == ["0 of 3 fair"]
    with organiser.one_step():
        organiser.push("Make fair")
    assert organiser.read_rounds()[1][2:] == ["3 of 3 fair"]
    assert without(organiser.event, 1) == without(club_day(), 1)


def test_an_event_does_not_grow_past_its_limits(organise, monkeypatch):
    organiser, said = organise(), []
    user = organiser.user

    def too_many(dialog):
        Mouse(user).step("How many", 1)
        user.push("Add", dialog)
        said.append(dialog.problem.text())
        user.push("Cancel", dialog)

    monkeypatch.setattr(limits, "EVENT_BOARDS", 8)
    organiser.push("Add a round", user.reading(said))
    organiser.pick("Tables", "Add tables", too_many)
    monkeypatch.setattr(limits, "EVENT_ROUNDS", 2)
    organiser.push("Add a round", user.reading(said))
    monkeypatch.setattr(limits, "EVENT_TABLES", 3)
    organiser.pick("Tables", "Add tables", user.reading(said))
    assert [text.partition(" at most")[0][13:] for text in said] == [
        "8 boards",
        "8 boards",
        "2 rounds",
        "3 tables",
    ]
    assert organiser.event == club_day()


def test_an_event_s_collection_is_its_own_and_stays_true_to_its_tables(organise):
    store_items(SMALL_CLUB)
    event = club_day().but(items=(*SMALL_CLUB, owned("Knoll", Kind.HILL, 8.123456789, 6, 1)))
    organiser, said = organise(event), []
    user, quantity = organiser.user, FIELDS.index("quantity")
    store_items(SMALL_CLUB[:1])

    def fewer_hills(dialog):
        spares = [dialog.table.item(row, len(FIELDS)).text() for row in range(7)]
        assert spares == [""] * 6 + ["1"]
        for typed in ("4", "5"):
            dialog.table.setCurrentCell(2, quantity)
            type_in_cell(user, dialog, typed)
            said.append(dialog.table.item(2, len(FIELDS)).text())
            user.push("Keep", dialog)
            said.append(dialog.problem.text())

    with organiser.one_step():
        organiser.pick("Event", "Collection", fewer_hills, user.reading(said))
    assert (said[0], said[2]) == ("2 short", "1 short")
    assert "Piece missing" in said[1]
    assert said[4] == "Table 3: “Knoll” takes the place of “Hill”."
    after = organiser.event
    assert after.items == (*SMALL_CLUB[:2], SMALL_CLUB[2].but(quantity=5), *event.items[3:])
    assert after.tables[:2] == event.tables[:2]
    assert [items_on(board.layout)["Knoll"] for board in after.tables[2].boards] == [1, 1]


def test_a_missing_piece_gets_a_spare_of_its_family_or_is_done_without(organise):
    event = club_day().but(items=(*SMALL_CLUB, owned("Knoll", Kind.HILL, 8, 6, 1)))
    organiser = organise(event)
    user = organiser.user

    def a_hill_of_table_2(dialog):
        Mouse(user).choose("Table", "Table 2")
        pieces = user.find("Piece")
        labels = map(pieces.itemText, range(pieces.count()))
        Mouse(user).choose("Piece", next(label for label in labels if "Hill" in label))
        user.push("OK", dialog)

    with organiser.one_step():
        organiser.pick("Tables", "Piece missing", a_hill_of_table_2, user.pushing("Use the spare"))
    assert [len(lines) for lines in organiser.read_rounds()] == [3, 3]  # One map a round still.
    with organiser.one_step():
        organiser.pick("Tables", "Piece missing", a_hill_of_table_2, user.pushing("Do without"))
    after = organiser.event
    for old, new in zip(event.tables[1].boards, after.tables[1].boards, strict=True):
        assert items_on(old.layout) - items_on(new.layout) == {"Hill": 2}
        assert items_on(new.layout) - items_on(old.layout) == {"Knoll": 1}
    assert (after.tables[::2], after.items[2].quantity) == (event.tables[::2], 4)


def test_the_details_and_a_logo_are_given_and_taken_away(organise, tmp_path):
    organiser, event = organise(), club_day()
    user, mouse = organiser.user, Mouse(organiser.user)
    picture = QImage(90, 30, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "logo.png"))
    (tmp_path / "broken.png").write_text("No picture")
    organiser.push("Edit map")

    def fill(dialog):
        for name, text in (("Name", "Shield"), ("Date", "3 May"), ("Place", "The <Hall>")):
            mouse.fill(name, text)
        QTest.keyClicks(user.find("Your words"), "Welcome!")
        user.push("Choose a picture…", dialog)
        assert dialog.problem.isVisible()
        user.push("Choose a picture…", dialog)
        for address in ("nowhere", "club.example/day"):
            assert dialog.isVisible()
            mouse.fill("Web address", address)
            user.push("OK", dialog)

    def remove_the_logo(dialog):
        assert not cut_off(dialog)
        user.push("Remove the logo", dialog)
        user.push("OK", dialog)

    with organiser.one_step():
        files = (user.naming(tmp_path / name) for name in ("broken.png", "logo.png"))
        organiser.pick("Event", "Details", fill, *files)
    details = event.details.but(date="3 May", place="The <Hall>", words="Welcome!")
    assert organiser.event.details.logo
    assert user.layout.title == "Shield · Tables 1–3 · Round 1"
    with organiser.one_step():
        organiser.pick("Event", "Details", remove_the_logo)
    assert organiser.event == event.but(
        name="Shield", link="https://club.example/day", details=details
    )


def test_terrain_that_becomes_spare_takes_the_place_of_what_was_to_be_borrowed(organise):
    organiser = organise()
    user, status = organiser.user, organiser.window.statusBar()

    def count_loans(items):
        return sum(item.quantity for item in items if item.box == "To borrow")

    def more_hills(dialog):
        dialog.table.setCurrentCell(2, FIELDS.index("quantity"))
        type_in_cell(user, dialog, "7")
        user.push("Keep", dialog)

    organiser.pick(
        "Tables", "Add tables", user.pushing("Add"), user.pushing("Add, and borrow these")
    )
    grown = organiser.event
    assert count_loans(grown.items) == 10
    with organiser.one_step():
        organiser.pick("Event", "Collection", more_hills)
        assert status.currentMessage() == (
            "1 spare piece went to table 4, in place of borrowed terrain. Still to borrow: 9 pieces."
        )
    assert count_loans(organiser.event.items) == count_loans(organiser.event.tables[3].stock) == 9

    [odd] = (t.number for t in grown.tables if any(item.name == "Copse" for item in t.stock))
    with organiser.one_step():
        leaving = choosing(user, "Table", f"Table {odd}", "Take it out")
        organiser.pick("Tables", "Remove a table", leaving)
        assert status.currentMessage().endswith("Still to borrow: nothing.")
    *others, last = organiser.event.tables
    assert organiser.event.items == (
        *SMALL_CLUB[:2],
        SMALL_CLUB[2].but(quantity=7),
        *SMALL_CLUB[3:],
    )
    assert others == [table for table in grown.tables[:3] if table.number != odd]
    for old, new in zip(grown.tables[3].boards, last.boards, strict=True):
        assert items_on(new.layout) == {item.name: item.quantity for item in last.stock}
        assert (items_on(new.layout)["Copse"], broken(new.layout)) == (1, [])
        for piece, before in zip(new.layout.terrain, old.layout.terrain, strict=True):
            assert piece.centre == pytest.approx(before.centre, abs=0.01)
