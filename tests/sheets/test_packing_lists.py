"""A table needs the most of each thing that any one of its layouts does, and no more."""

import io
import re
from itertools import pairwise
from pathlib import Path

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.files.exchange.warhammer_40k.published import published_layouts
from terrain_editor.files.reading import read_event
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Board, Event, EventTable, Item, Kind, Round
from terrain_editor.rulesets import playing
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.event.move_sheet import changes_between
from terrain_editor.sheets.export.pdfs import pack_as_pdf
from terrain_editor.sheets.paper.printing import PAPERS
from tests.boards import block, board
from tests.events import asked, planned

SAMPLE = Path(__file__).parents[1] / "samples" / "40k-event.json"
FOOTPRINTS = {"Large area": 4, "Wedge": 2, "Small area": 4, "Long strip": 2, "Short strip": 4}


def read_list(event):
    """Return the lines to tick off as counts by name, and all of the first page's text."""
    pdf = pack_as_pdf(event, PAPERS["a4"], PackContents(("packing",), table=1))
    text = " ".join(pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())
    text = re.sub("[\u2066-\u2069]", "", text)
    lines = re.findall(r"(\d+) × ([A-Z][\w ()]+?) ?, \d", text)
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


def test_between_published_layouts_the_same_footprints_move_and_one_page_says_how():
    layouts = [api.load(f"40kdc:{listed.id}") for listed in published_layouts()[18:28:9]]
    assert len({piece.name for layout in layouts for piece in layout.terrain}) > 8
    pdf = pack_as_pdf(event_of(*layouts), PAPERS["a4"], PackContents(("moves",)))
    [page] = pypdf.PdfReader(io.BytesIO(pdf)).pages
    text = " ".join(page.extract_text().split())
    assert "Move 16 pieces" in text
    assert "Take off" not in text


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("together", "apart", []),
        ("apart", "together", []),
        ("together", "no wall", ["Take off: 1 × Wall."]),
        ("no wall", "together", ["Put on: 1 × Wall."]),
    ],
)
def test_an_item_that_is_only_grouped_anew_stays_on_the_table(before, after, said):
    fen = block(20, 20, 12, 9, "rough", part={"item": "Fen"}).but(name="Fen")
    wall = block(50, 30, 6, 1, "obstacle", part={"item": "Wall"}).but(name="Wall")
    boards = {
        "together": board(fen.but(parts=fen.parts + wall.parts).moved(8, 0)),
        "apart": board(fen, wall),
        "no wall": board(fen),
    }
    event = event_of(boards[before], boards[after])
    [page] = pypdf.PdfReader(
        io.BytesIO(pack_as_pdf(event, PAPERS["a4"], PackContents(("moves",))))
    ).pages
    text = " ".join(page.extract_text().split())
    assert re.findall(r"(?:Take off|Put on):[^.]*\.", text) == said


def test_no_published_layout_has_a_footprint_taken_off_for_the_next():
    layouts = [
        api.load(f"40kdc:{listed.id}") for listed in published_layouts() if listed.dispositions
    ]
    assert [len(changes_between(*pair).gone) for pair in pairwise(layouts)] == [0] * 44
