"""Each page of a pack tells its own reader what is true, and nothing that is another's business."""

import re

import pytest
from PySide6.QtGui import QImage

from terrain_editor.drawing.images.photos import as_photo
from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.files.exchange.warhammer_40k.published import published_layout
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.missions.objectives import make_placed_marker, with_fixed_markers
from terrain_editor.model import Board, EventDetails, Round
from terrain_editor.sheets import phone
from terrain_editor.sheets.content.entries import Chapter, paragraphs
from terrain_editor.sheets.content.moves.changeover import follow_changeovers, list_changeovers
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.event.advice import explain_pack, list_cautions
from terrain_editor.sheets.event.contents import SECTIONS, PackContents
from terrain_editor.sheets.event.room_sheet import room_sheet_content
from terrain_editor.sheets.export.pdfs import pack_as_pdf
from terrain_editor.sheets.export.round_pictures import list_round_pictures
from terrain_editor.sheets.map_pack import gather_map_pack
from terrain_editor.sheets.pages.chapters import typeset_chapter
from terrain_editor.sheets.pages.chat_picture import chat_picture
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.printing import PAPERS, png_bytes
from tests.pages import texts_of
from tests.rooms import board_of, owned, room

GAME = "kings-of-war-4"
KIT = [owned("Knoll", "hill", 8, 6), owned("Copse", "wood", 10, 7, shape="natural", box="Tub")]


def playing(mission, tokens=0, shift=0):
    """Has the mission's own markers, and as many more as the computer put down for the players."""
    layout = with_fixed_markers(deploy(board_of(KIT, GAME), mission))
    layout = layout.with_pieces(piece.moved(0, shift) for piece in layout.terrain)
    for index in range(tokens):
        layout = layout.with_added_pieces(make_placed_marker(layout, 1).at((6 + 12 * index, 24)))
    return layout


def event_of(*layouts):
    event, boards = room([KIT] * 2, GAME, rounds=len(layouts)), tuple(map(Board, layouts))
    return event.but(tables=tuple(table.but(boards=boards) for table in event.tables))


def words_of(content):
    texts = (entry.text for chapter in content.chapters for entry in chapter.entries)
    return " ".join(" ".join(texts).split())


def pages_of(event, *sections):
    return texts_of(pack_as_pdf(event, PAPERS["a4"], PackContents(sections)))


@pytest.mark.parametrize(
    ("mission", "rolled", "fixed", "count", "most"),
    [("pillage", 6, [], "5 to 7 × Objective", 7), ("loot", 2, ["O1"], "2 × Loot", 2)],
)
def test_tokens_that_players_place_are_in_the_words_and_not_on_the_map(
    mission, rolled, fixed, count, most
):
    layout = playing(mission, rolled)
    event = event_of(layout)
    [room_map] = list_room_maps(event, 0)
    sheet, players = (room_sheet_content(event, room_map, flag) for flag in (False, True))
    packed = gather_map_pack([layout]).maps[0].write_content()
    for content in (sheet, players, packed):
        assert [one.label for one in content.map.placements] == ["1", "2", *fixed]
        assert len(content.map.layout.pieces) == 2 + len(fixed)
        assert f"The players place {count}" in words_of(content)
        assert ("must be exact" in words_of(content)) == bool(fixed)
        assert (f"Leave {most} ×" in words_of(content)) == (content is not players)
        assert "O2" not in words_of(content)
    assert len(sheet_content(layout).map.placements) == 2 + len(fixed) + rolled


@pytest.mark.parametrize(
    ("mission", "told"),
    [("dominate", "put away: 3 × Loot."), ("plunder", "new this round: 2 × Loot.")],
)
def test_a_rebuild_counts_the_players_tokens(mission, told):
    [changeover] = list_changeovers(event_of(playing("loot", 2), playing(mission, shift=6)), 1)
    assert changeover.summary.endswith(told)


def test_the_overview_names_only_the_pages_that_the_pack_has():
    event = event_of(*(playing("dominate", shift=shift) for shift in (0, 6, 6, 6)))
    event = event.but(rounds=(*event.rounds[:3], Round(letters="A")))
    assert explain_pack(event, SECTIONS, list(follow_changeovers(event))) == (
        "Pack each table from the packing lists. Build rounds 1 and 2 from the setup sheets. "
        "No terrain moves for round 3. In round 4, the players build the layout that their "
        "dispositions choose, from the booklet. The booklet and the cards are for the players."
    )
    assert not re.search("sheet|booklet|lists", explain_pack(event, ("overview", "cards"), []))
    changed = event_of(playing("dominate"), playing("loot"))
    how = explain_pack(changed, ("moves",), list(follow_changeovers(changed)))
    assert how == "For round 2, use the change-over sheets."


def test_the_organiser_is_told_what_the_players_are_not():
    missions = ("pillage", "loot", "dominate", "plunder")
    event = event_of(*(playing(name, shift=6 * (name == "plunder")) for name in missions))
    overview, *sheets = pages_of(event, "overview", "sheets", "moves")
    assert "Tables 1–2 have less than the game's standard set: 2 of its 10 pieces." in overview
    assert "Only the heights" in overview
    assert "each player puts another" in overview
    assert ["After round 3, clear the table" in page[:200] for page in sheets].count(True) == 1
    [*_, page] = pages_of(event_of(playing("loot")), "booklet")
    assert not re.search("Only the heights|The outline of", page)
    assert "Only the heights" in words_of(sheet_content(playing("loot")))


def test_a_doubt_about_published_data_is_the_organiser_s():
    layout = published_layout("bm-purge-vs-recon-01")
    [doubt] = (line for line in list_cautions(event_of(layout)) if "official picture" in line)
    assert doubt.startswith(f"{layout.title}: the data puts")
    told = words_of(sheet_content(layout, for_players=True))
    assert "may be drawn out of place" in told
    assert not re.search("The data|official", told)


def test_an_owned_piece_s_agreed_size_is_not_put_to_the_players_again():
    layout = board_of([owned("Mesa", "hill", 19, 9)], rules="battle-book")
    event = event_of(layout)
    assert "measures" in words_of(sheet_content(layout))
    assert "measures" not in words_of(room_sheet_content(event, list_room_maps(event, 0)[0]))


def test_the_phone_gives_a_piece_s_listed_size_whatever_its_box():
    event = room([[KIT[1].but(box="")]] * 2, GAME)
    event = event.but(tables=tuple(table.but(stock=(KIT[1],)) for table in event.tables))
    assert re.search(r"10\s×\s7″? \(Tub\)", phone.event_page(event).decode())


def test_a_chat_picture_has_the_logo():
    logo = QImage(40, 40, QImage.Format.Format_RGB32)
    logo.fill("#0000ff")
    event = event_of(playing("loot")).but(details=EventDetails(logo=as_photo(logo)))
    [planned] = list_round_pictures(event, PackContents())
    image = QImage.fromData(png_bytes(chat_picture(planned.heading, planned.make_content())))
    corner = image.pixelColor(image.width() - 80, 80)
    assert corner.red() < 30 < 220 < corner.blue()


@pytest.mark.parametrize("words", range(10, 70, 6))
def test_no_column_begins_with_a_chapter_s_last_line(words):
    blocks = typeset_chapter(Chapter("Title", paragraphs("word " * words, "The end.")), 158)
    line, whole = blocks[-1].height, flow.stack(blocks).height
    for height in range(20, int(whole), 4):
        _, rest = flow.fill_columns(blocks, [height])
        assert flow.stack(rest).height > 2.5 * line
