"""The players' booklet and a map pack, by their printed words and pixels."""

import re
from itertools import islice, product
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QImage

from terrain_editor import api
from terrain_editor.drawing.images.photos import as_photo
from terrain_editor.files.reading import read_event
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.missions.objectives import new_objective
from terrain_editor.model import Board, Round, TerrainError
from terrain_editor.model.event import EventDetails
from terrain_editor.sheets.event.booklet import booklet_sections
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.pdfs import pack_as_pdf
from terrain_editor.sheets.pages.setup_sheet import setup_sheet
from terrain_editor.sheets.paper.printing import PAPERS, pdf_bytes
from tests.pages import margins, needs_poppler, rendered, share_used, texts_of
from tests.rooms import board_of, owned, room

SAMPLES = Path(__file__).parents[1] / "samples"
A4 = PAPERS["a4"]
WOOD, RUIN = owned("Oak wood", "wood", 9, 6), owned("Chapel", "ruin", 7, 5)
HILL, WALL = owned("Knoll", "hill", 8, 6), owned("Dyke", "obstacle", 6, 1)


def booklet(event, paper=A4):
    return pack_as_pdf(event, paper, PackContents(("booklet",)))


def pixels(pdf, folder):
    (folder / "a.pdf").write_bytes(pdf)
    return rendered(folder / "a.pdf")


def on_boards(*layouts, **others):
    """Two tables that play these boards, one in each round."""
    event = room([[HILL]] * 2, rounds=len(layouts), **others)
    boards = tuple(map(Board, layouts))
    return event.but(tables=tuple(table.but(boards=boards) for table in event.tables))


def logo(width, height):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill("#404040")
    return as_photo(image)


def test_the_schedule_leads_to_each_round_s_page_in_the_whole_pack_too():
    details = EventDetails(date="13 March", place="St Mary's Hall", words="Bring dice.")
    loot = deploy(board_of([HILL], "kings-of-war", theme="desert"), "loot")
    loot = loot.with_added_pieces(new_objective((36, 24), 1))
    loot = loot.but(progress=loot.progress.but(seed=4321))
    event = on_boards(loot, board_of([WOOD], title="Crossfire"), details=details)
    event = event.but(rounds=(Round(time="09:30", is_shared=True), event.rounds[1]))
    pages = texts_of(booklet(event))
    cover, schedule, first, second = pages
    assert all(words in cover for words in ("Cup", "13 March", "St Mary's Hall", "Bring dice."))
    assert re.search("Round 1 · 09:30 Loot.*Page 3 Round 2 Crossfire.*Page 4", schedule)
    assert re.match("Round 1 · 09:30 Loot .*Mission: Loot .*deploys.*O1.*Terrain.*Page 3$", first)
    assert re.match("Round 2 Crossfire .*Page 4$", second)
    whole = texts_of(pack_as_pdf(event, A4, PackContents()))
    assert whole[-5:-1] == pages
    assert not re.search(r"seed|4321|visible|Desert|Temperate", " ".join(whole), re.IGNORECASE)


def test_two_maps_never_have_one_title_and_one_map_keeps_its_own():
    first, second = (deploy(board_of(kit), "tipping-point") for kit in ([WOOD], [HILL]))
    stamped = second.but(title="Cup · All tables · Round 2")
    pages = texts_of(booklet(on_boards(first, stamped, first)))
    titles = [re.match(r"Round \d (Tipping Point \w+)", page)[1] for page in pages[2:]]
    assert titles == ["Tipping Point I", "Tipping Point II", "Tipping Point I"]


@pytest.mark.parametrize(("count", "expected"), [(2, 2), (5, 1), (7, 3)])
def test_with_a_map_for_each_table_every_table_finds_its_own(count, expected):
    kits = list(product([WOOD, HILL, WALL], repeat=2))[:count]
    event = room([list(kit) for kit in kits], is_shared=False)
    pages = texts_of(booklet(event))[2:]
    assert len(pages) == expected
    assert set(re.findall(r"Table (\d)", " ".join(pages))) == set(map(str, range(1, count + 1)))
    assert "Terrain" in pages[0]


def test_five_rounds_and_the_index_share_one_page():
    event = read_event(Path(__file__).parents[1] / "samples" / "40k-event.json")
    rounds = tuple(round_.but(letters=round_.letters and "A") for round_ in event.rounds)
    _, contents = islice(booklet_sections(event.but(rounds=rounds), range(5), A4), 2)
    [text] = texts_of(pdf_bytes([contents], A4, ""))
    assert re.search("Round 1.*Round 5.*Index of layouts", text)


def test_the_index_gives_a_layout_s_page_for_dispositions_in_either_order():
    event = room([[HILL]], game="40k-11").but(rounds=(Round(is_shared=True, letters="B"),))
    _, contents, *layouts = booklet_sections(event, [0], A4)
    titles = {section.first_page: section.title for section in layouts}
    assert list(titles) == list(range(3, 18))
    [text] = texts_of(pdf_bytes([contents], A4, ""))
    rows = re.findall(r"((?:[A-Z][a-z]+ (?:the |and )?)+?)((?:B: page \d+ ?){5})", text)
    names = ["Disruption", "Priority Assets", "Purge the Foe", "Reconnaissance", "Take and Hold"]
    assert " ".join(names) in text
    for mine, (heading, cells) in zip(names, rows, strict=True):
        assert heading.strip().endswith(mine)
        for theirs, page in zip(names, re.findall(r"\d+", cells), strict=True):
            assert titles[int(page)] in (
                f"{mine} vs {theirs}, layout B",
                f"{theirs} vs {mine}, layout B",
            )


@needs_poppler
@pytest.mark.parametrize(
    ("words", "paper"),
    [
        (" ".join(f"word{number}" for number in range(630)), "letter"),
        ("\n".join(f"word{number}" for number in range(200)), "a4"),
    ],
    ids=["prose", "a list"],
)
def test_none_of_the_organiser_s_words_is_lost(words, paper, tmp_path):
    event = room([[HILL]], details=EventDetails(words=words, logo=logo(40, 400)))
    pdf = booklet(event, PAPERS[paper])
    pages = texts_of(pdf)
    assert re.findall(r"word\d+", " ".join(pages)) == words.split()
    assert ("word0" in pages[0], "word199" in pages[0]) == (True, "\n" not in words)
    assert f"Page {len(pages)}" in pages[-2]
    assert all(min(margins(page)) >= 27 for page in pixels(pdf, tmp_path))


@needs_poppler
@pytest.mark.parametrize("size", [(900, 60), (60, 300)])
def test_a_logo_keeps_its_shape(size, tmp_path):
    cover = next(booklet_sections(room([[WALL]], details=EventDetails(logo=logo(*size))), [0], A4))
    [page] = pixels(pdf_bytes([cover], A4, ""), tmp_path)
    dark = abs(page[40:].astype(int) - 0x40) < 3
    rows = np.nonzero(dark.sum(axis=1) >= 18)[0]
    assert dark[rows[1]].sum() / len(rows) == pytest.approx(size[0] / size[1], rel=0.1)


@needs_poppler
def test_right_to_left_words_are_set_to_the_right(tmp_path):
    def last_line_ends(words):
        cover = next(booklet_sections(room([[HILL]], details=EventDetails(words=words)), [0], A4))
        [page] = pixels(pdf_bytes([cover], A4, ""), tmp_path)
        body = page[:-60] < 200
        last = np.nonzero(body.any(axis=1))[0][-1]
        return np.nonzero(body[last - 6 : last].any(axis=0))[0][[0, -1]]

    assert last_line_ends("שלום\n" * 4).min() > 450
    assert last_line_ends("Hello\n" * 4).max() < 150


def shared_room():
    return room([[WOOD, HILL, WALL]] * 2 + [[RUIN, HILL, WALL]], rounds=2)


EVENTS = [
    pytest.param(shared_room, "a4", id="one map"),
    pytest.param(
        lambda: room([[WOOD], [HILL], [WALL]], is_shared=False), "letter", id="a map each"
    ),
    *(
        pytest.param(
            lambda name=name: read_event(SAMPLES / f"{name}-event.json"),
            paper,
            id=f"{name}-{paper}",
            marks=pytest.mark.sweep(long=True),
        )
        for name, paper in product(("kow", "40k"), PAPERS)
    ),
]


@needs_poppler
@pytest.mark.parametrize(("make_event", "paper"), EVENTS)
def test_no_page_of_a_pack_is_three_quarters_empty(make_event, paper, tmp_path):
    pages = pixels(pack_as_pdf(make_event(), PAPERS[paper], PackContents()), tmp_path)
    assert [number for number, page in enumerate(pages, 1) if share_used(page) <= 0.25] == []
    assert all(min(margins(page)) >= 27 for page in pages)


@needs_poppler
def test_a_sheet_never_runs_over_by_a_few_lines(tmp_path):
    layout = board_of([HILL, WOOD, RUIN])

    def with_notes(words):
        return layout.but(pieces=tuple(one.but(notes="Hold it. " * words) for one in layout.pieces))

    sheets = [setup_sheet(with_notes(words), A4) for words in range(60, 550, 60)]
    pages = pixels(pdf_bytes(sheets, A4, ""), tmp_path)
    assert len(sheets) < len(pages) < 2 * len(sheets)
    assert min(map(share_used, pages)) > 0.25


def test_a_map_pack_has_a_page_for_each_board_and_nothing_of_an_event(tmp_path):
    plain = [deploy(board_of(kit), "tipping-point") for kit in ([WOOD], [HILL])]
    titled = board_of([RUIN], title="Crossfire")
    api.map_pack([plain[0], titled, plain[1]], tmp_path / "maps.pdf", name="Winter maps")
    cover, contents, *maps = pages = texts_of((tmp_path / "maps.pdf").read_bytes())
    titles = ["Tipping Point I", "Crossfire", "Tipping Point II"]
    assert re.search("Map pack Winter maps .*3 maps", cover)
    for number, (title, page) in enumerate(zip(titles, maps, strict=True), 3):
        assert re.search(rf"{title} (?:(?!Page).)*Page {number}", contents)
        assert re.fullmatch(rf"Winter maps {title} .*Fetch from the shelf.* Page {number}", page)
    assert not re.search(r"Table \d|Round|Packing|seed", " ".join(pages))
    with pytest.raises(TerrainError, match="is a PDF"):
        api.map_pack(plain, tmp_path / "maps.png")


def test_tables_that_cannot_follow_the_room_have_a_key_to_their_own_terrain():
    event = room([[HILL]] * 3 + [[WOOD], [WALL]])
    _, schedule, ours, theirs = texts_of(booklet(event))
    assert "Pages 3–4" in schedule
    assert "Tables 4–5 cannot follow this map" in ours
    assert re.search("Table 4 .*Table 5 .*Terrain .*Oak wood.*Dyke", theirs)
