"""A club's day, by mouse: from its own spreadsheet to a printed pack, and then the late entries."""

from collections import Counter
from pathlib import Path

import pypdf
import pytest
from PySide6.QtWidgets import QApplication

from terrain_editor.rulesets.new_board import bare_board
from tests.events import items_on
from tests.gui.mouse import Mouse
from tests.gui.organiser import Organiser
from tests.pages import text_of

CLUB = Path(__file__).parents[1] / "samples" / "lists" / "club.xlsx"


def count_pieces(items):
    return sum((Counter({(item.name, item.box): item.quantity}) for item in items), Counter())


@pytest.mark.sweep(long=True)
def test_a_club_prints_its_pack_and_then_gains_two_tables_and_a_round(editor, tmp_path):
    user = editor(bare_board("kings-of-war", None))
    mouse, said = Mouse(user), []

    def import_the_list(dialog):
        user.push("Import…", dialog)
        user.push("Keep", dialog)

    def plan(dialog):
        mouse.step("Tables", -6)
        mouse.step("Rounds", -1)
        user.push("Import or type a list of my terrain…", dialog)
        user.push("Plan it", dialog)

    importing = (import_the_list, user.naming(CLUB), user.pushing("Import"))
    with user.answering(plan, *importing):
        user.menu("Club", "Plan an Event")
    organiser = Organiser(user, tmp_path / "club.json")
    planned = organiser.event
    assert [lines[-1] for lines in organiser.read_rounds()] == ["6 of 6 fair"] * 2
    assert "All 6 tables" in organiser.read()

    organiser.push("Edit map")
    piece = user.layout.terrain[0]
    x, y = piece.centre
    user.drag((x, y), (x + (1 if x < 36 else -1), y))
    QApplication.processEvents()
    moved = user.piece(piece.id).centre
    organiser.come_back()
    edited = organiser.event
    assert moved != piece.centre
    assert [table.boards[1] for table in edited.tables] == [t.boards[1] for t in planned.tables]

    def print_pack(name, *choices):
        def choose(dialog):
            for choice in choices:
                mouse.choose(*choice)
            user.push("Preview", dialog)

        organiser.push(
            "Print the pack", choose, user.pushing("Save as PDF…"), user.naming(tmp_path / name)
        )
        pages = pypdf.PdfReader(tmp_path / name).pages
        return " ".join(" ".join(text_of(page) for page in pages).split())

    organiser.push("Save", user.naming(organiser.path))
    text = print_pack("pack.pdf")
    assert all(words in text for words in ("Round 2", "Table 6", edited.tables[5].stock[0].name))

    def two_more(dialog):
        mouse.step("How many", 1)
        user.push("Add", dialog)

    def another_mission(dialog):
        assert user.find("Mission of round 3").text().strip() == "Plunder"
        user.push("Mission of round 3", dialog)
        user.push("Lay it out", dialog)

    with organiser.one_step():
        borrowing = user.reading(said, "Add, and borrow these")
        organiser.pick("Tables", "Add tables", two_more, borrowing)
    with organiser.one_step():
        organiser.push("Add a round", another_mission, user.picking("Raze"))

    grown = organiser.event
    assert [table.number for table in grown.tables] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert (grown.rounds[:2], len(grown.rounds)) == (edited.rounds, 3)
    assert tuple(table.but(boards=table.boards[:2]) for table in grown.tables[:6]) == edited.tables
    assert [lines[1] for lines in organiser.read_rounds()] == ["Pillage", "Loot", "Raze"]
    assert organiser.read_rounds()[2][2:] == ["8 of 8 fair"]
    for table in grown.tables:
        at = table.boards[0].layout.piece(piece.id).centre
        assert abs(at[0] - moved[0]) + abs(at[1] - moved[1]) < 0.3
        kit = Counter(name for name, _ in count_pieces(table.stock).elements())
        assert all(items_on(board.layout) == kit for board in table.boards)
    assert count_pieces(i for t in grown.tables for i in t.stock) <= count_pieces(grown.items)

    borrowed = [item for item in grown.items if item.box == "To borrow"]
    assert grown.items == (*edited.items, *borrowed)
    assert borrowed
    assert all(f"{item.quantity} × {item.name}" in said[0] for item in borrowed)
    text = print_pack("eighth.pdf", ("Tables", "Table 8"), ("Rounds", "All rounds"))
    assert all(words in text for words in ("To borrow", "Round 3"))
