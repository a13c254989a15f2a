"""A table needs the most of each thing that any one of its layouts does, and no more."""

import io
import re
from pathlib import Path

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.files.reading import read_event
from terrain_editor.library.missions.objectives import new_objective
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Board, Event, EventTable, Item, Kind, Round
from terrain_editor.rulesets import playing
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.pdfs import pack_as_pdf
from terrain_editor.sheets.paper.printing import PAPERS
from tests.boards import block, board
from tests.events import asked, planned
from tests.pages import text_of
from tests.rooms import owned, room

SAMPLE = Path(__file__).parents[1] / "samples" / "40k-event.json"
FOOTPRINTS = {"Large area": 4, "Wedge": 2, "Small area": 4, "Long strip": 2, "Short strip": 4}


def read_list(event):
    """Return the lines to tick off as counts by name, and all of the first page's text."""
    pdf = pack_as_pdf(event, PAPERS["a4"], PackContents(("packing",), table=1))
    text = " ".join(text_of(pypdf.PdfReader(io.BytesIO(pdf)).pages[0]).split())
    text = re.sub("[\u2066-\u2069]", "", text)
    lines = re.findall(r"(\d+) × ([A-Z][\w ()]+?) ?, \d", text.partition("In its kit too")[0])
    assert len(lines) == len({name for _, name in lines}), "A thing is listed twice."
    return {name: int(count) for count, name in lines}, text


def event_of(*layouts, stock=()):
    table = EventTable(1, layouts[0].table, stock, tuple(map(Board, layouts)))
    return Event(name="Cup", seed=1, rounds=(Round(),) * len(layouts), tables=(table,))


def ruins_in(counts):
    return [counts.get(f"Ruin {name}", 0) for name in ("AB", "CD", "EF", "GH", "part")]


def test_a_table_for_every_published_layout_has_16_footprints_and_enough_ruins():
    counts, text = read_list(read_event(SAMPLE))
    assert counts == FOOTPRINTS | {
        "Ruin AB": 2,
        "Ruin CD": 4,
        "Ruin EF": 4,
        "Ruin GH": 4,
        "Ruin part": 2,
        "Small L": 6,
        "Corner": 2,
        "Generator": 2,
        "Pipes": 2,
        "Tower": 2,
        "Long barrier": 2,
        "Short barrier": 4,
    }
    assert "7 layouts of this event depart from two each of the ruins AB, CD, EF and GH" in text
    assert "Reconnaissance vs Reconnaissance, layout C: no Ruin EF and 4 × Ruin GH." in text


@pytest.mark.parametrize(
    ("letter", "ruins", "said"),
    [("A", [2, 2, 4, 2, 0], "1 layout of"), ("C", [2, 4, 2, 4, 0], "2 layouts of")],
)
def test_only_the_letters_that_are_played_count(letter, ruins, said):
    event = event_of(api.load("40kdc:bm-take-vs-take-01"))
    counts, text = read_list(event.but(rounds=(Round(is_shared=True, letters=letter),)))
    assert ruins_in(counts) == ruins
    assert said in text


def test_a_generated_board_uses_the_footprints_of_a_published_one():
    generated = playing.start(bare_board(None, None, game="40k-11"), 1)
    counts, text = read_list(event_of(api.load("40kdc:bm-take-vs-take-01"), generated))
    assert {name: counts[name] for name in FOOTPRINTS} == FOOTPRINTS
    assert ruins_in(counts) == [2, 2, 2, 2, 0]
    assert sum(count for name, count in counts.items() if "arrier" in name) == 6
    assert "depart" not in text


def test_an_owned_piece_is_packed_once_however_the_rounds_draw_it():
    shell = Item(name="Shell", kind=Kind.RUIN, width=8, depth=6, quantity=2, box="Tub")
    chosen = [
        board(block(20, 20, width, 6, "ruin"), block(50, 20, width, 6, "ruin"), rules="")
        for width in (8, 8.5)
    ]
    [table] = planned(asked(chosen[0], [chosen[0].table], chosen, [shell])).tables
    own = board(piece_of(shell).at((20, 20)), piece_of(shell).at((50, 20)))
    counts, text = read_list(
        event_of(*(each.layout for each in table.boards), own, stock=table.stock)
    )
    assert counts == {"Shell": 2}
    assert "From the box Tub" in text


def read_room(event):
    pdf = pack_as_pdf(event, PAPERS["a4"], PackContents(("packing",)))
    [page] = pypdf.PdfReader(io.BytesIO(pdf)).pages
    return " ".join(re.sub("[\u2066-\u2069]", "", text_of(page)).split())


def test_markers_are_packed_for_the_highest_roll_of_any_round():
    def playing(mission):
        return bare_board(None, None, deployment=mission, game="kings-of-war")

    low_roll = playing("pillage").with_added_pieces(new_objective((20, 20), 1))
    text = read_room(event_of(low_roll, playing("fools-gold"), playing("loot")))
    assert re.findall(r"\d+ (?:objectives|× Bluff|× Loot)", text) == [
        "10 × Bluff",
        "3 × Loot",
        "7 objectives",
    ]


def test_the_lists_have_crates_and_what_is_spare_and_what_to_borrow():
    hill = owned("Knoll", "hill", 8, 6, box="Tub")
    wood = owned("Copse", "wood", 6, 6, box="To borrow")
    barrels = owned("Barrel", "crate", 1, 1, box="Tub", quantity=4)
    event = room([[hill, wood]] * 2)
    tables = tuple(table.but(stock=(*table.stock, barrels)) for table in event.tables)
    items = (hill.but(quantity=5), wood.but(quantity=2), barrels.but(quantity=9))
    text = read_room(event.but(tables=tables, items=items))
    borrowed, kit, spare = re.split("Tables 1–2, each|Spare", text)
    assert "2 × Copse" in borrowed
    assert "From the box Tub 1 × Knoll, 8 × 6 4 × Barrel" in kit
    assert "To borrow 1 × Copse" in kit
    assert re.findall(r"\d+ × [A-Z]\w+", spare) == ["1 × Barrel", "3 × Knoll"]
