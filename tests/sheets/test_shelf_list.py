"""The list of what to fetch is short, round, and in the owner's words."""

import re

import pytest

from terrain_editor import api
from terrain_editor.editing.courses import wall_along, with_crossing
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.stock import with_item
from terrain_editor.model import Item, Kind
from terrain_editor.sheets.content.fetching.nouns import count_terrain
from terrain_editor.sheets.content.sheet import sheet_content
from tests.boards import block, board, course
from tests.sheets.test_packing_lists import event_of, read_list
from tests.sheets.test_setup_sheet import printed

RIVER = course((20, 0), (36, 48))  # It is 50.6 in long.
CROSSED = with_crossing(with_crossing(RIVER, (24, 12), "Bridge"), (32, 36), "Ford")


def chapter(layout, title, sheet="quick"):
    [found] = [each for each in sheet_content(layout, sheet).chapters if title in each.title]
    return found.entries


def fetched(layout, sheet="quick"):
    """Each line's numbers on the map, by its text."""
    lines = chapter(layout, "Fetch", sheet)
    return {" ".join(line.text.split()): ", ".join(line.numbers) for line in lines}


def hills(*sizes):
    return board(*(block(8 + 14 * i, 20, size, 5.25, "hill") for i, size in enumerate(sizes)))


@pytest.mark.parametrize(
    ("sizes", "unit", "line"),
    [
        ((9.25, 9.75, 10.5, 11.25), "in", "4 hills, about 10 in"),
        ((7.75, 12.25, 8.25, 11.75), "in", "4 hills: 2 about 8 in, 2 about 12 in"),
        ((6.25, 8.5, 10.25, 13.75), "in", "4 hills, 6 to 14 in"),
        ((9.25, 9.75, 10.5), "cm", "3 hills, about 25 cm"),
        ((8, 12), "cm", "2 hills: 1 about 20 cm, 1 about 30 cm"),
        ((9.5,), "H", "1 hill, about 4H"),
    ],
)
def test_pieces_of_one_kind_share_a_line_with_round_sizes(sizes, unit, line):
    assert list(fetched(hills(*sizes).but(unit=unit))) == [line]


def test_any_hill_will_do_but_a_tower_is_no_house_and_a_users_name_is_left_alone():
    names = {"Hill": "hill", "Steep hill": "hill", "Tower": "building", "Building": "building"}
    names |= {"Alte MÜHLE <b>": "building", "Weathertop": "hill"}
    pieces = (
        block(6 + 12 * i, 20, 8, 6, kind).but(name=name)
        for i, (name, kind) in enumerate(names.items())
    )
    assert fetched(board(*pieces)) == {
        "2 hills, about 8 in": "1, 2",
        "1 × Weathertop, about 8 in": "6",
        "1 × Alte MÜHLE <b>, about 8 in": "5",
        "1 building, about 8 in": "4",
        "1 tower, about 8 in": "3",
    }


@pytest.mark.parametrize(
    ("noun", "kind", "two"),
    [
        ("marsh", "rough", "2 marshes"),
        ("pillbox", "bunker", "2 pillboxes"),
        ("oasis", "lake", "2 oases"),
        ("rice paddy", "rough", "2 rice paddies"),
        ("scrub", "rough", "2 patches of scrub"),
        ("craters", "crater", "2 patches of craters"),
        ("storage tanks", "building", "2 sets of storage tanks"),
    ],
)
def test_built_in_names_are_counted_in_english(noun, kind, two):
    assert count_terrain(2, noun, Kind(kind)) == two


def test_rivers_come_in_sections_walls_in_lengths_and_crossings_are_counted():
    wall = block(50, 10, kind="obstacle")
    wall = wall.with_parts([wall_along(wall.parts[0], [(0, 0), (12, 0), (12, 11.5)])])
    layout = board(CROSSED, wall, course((0, 40), (23, 40), kind="road"))
    for sheet in ("quick", "exact"):
        lines = fetched(layout, sheet)
        assert lines["5 river sections, 12 in each"] == "1a"
        assert lines["2 road sections, 12 in each"] == "3"
        assert lines["4 lengths of wall, about 6 in"] == "2"
    assert fetched(layout)["1 bridge, about 5 in"] == "1b"
    assert fetched(layout)["1 ford, about 5 in"] == "1c"
    assert "5 river sections, 30 cm each" in fetched(layout.but(unit="cm"))


def test_roads_that_are_scenery_are_given_in_sections_too():
    road = course((0, 40), (72, 40), kind="road")
    road = road.but(parts=(road.parts[0].but(kind=Kind.DECORATION),))
    said = " ".join(each.text for each in chapter(board(block(9, 9), road), "Setting up"))
    assert "1 road (6 sections of 12 in)" in " ".join(said.split())


def test_a_collection_gives_its_names_boxes_and_sections_and_says_what_is_assumed():
    hill = Item(name="Small hill", kind=Kind.HILL, width=8, depth=5.5, quantity=2, box="Green tub")
    water = Item(name="River section", kind=Kind.RIVER, width=9, depth=4, quantity=8)
    bridge = Item(name="Old stone bridge", kind=Kind.CROSSING, width=6, depth=4)
    bed, first, second = with_item(CROSSED, water).parts
    river = CROSSED.but(parts=(bed, first.but(item=bridge.name), second))
    layout = board(river, *(piece_of(hill).at((55, y)) for y in (10, 30)))
    layout = layout.but(stock=(hill, water, bridge))
    assert fetched(layout) == {
        "6 × River section, 9 in each": "1a",
        "1 × Old stone bridge, about 6 in": "1b",
        "1 ford, about 5 in (assumed: not from your collection)": "1c",
        "2 × Small hill, about 8 in (Green tub)": "2, 3",
    }
    assert "2 × Small hill, 8 × 5½ (Green tub)" in fetched(layout, "exact")
    _, packed = read_list(event_of(layout, stock=layout.stock))
    assert re.search("6 × River section, 9 in each.*no map has it.*2 × River section", packed)
    assert re.search(r"Also bring 1 × Ford, [^(]*\(assumed", packed)


@pytest.mark.parametrize("sheet", ["quick", "exact"])
def test_a_games_footprints_keep_their_sizes(sheet):
    lines = fetched(api.load("40kdc:bm-take-vs-take-01"), sheet)
    assert sum(int(line.split()[0]) for line in lines if line.endswith("11½ × 7")) == 4
    assert not any("about" in line for line in lines)


@pytest.mark.parametrize(
    "options", [{"table": "8x4"}, {"rules": "scatter"}, {"game": "impetus"}], ids=str
)
@pytest.mark.long_cases("8x4")
def test_a_rolled_board_has_one_round_list_on_both_sheets_and_in_a_pack(options, tmp_path):
    layout = api.generate(seed=3, **options)
    lines = list(fetched(layout))
    assert lines == list(fetched(layout, "exact"))
    assert not re.search(r"[¼½¾×]|\d\.\d", " ".join(lines))
    paper = " ".join(line for page in printed(layout, tmp_path, sheet="quick") for line in page)
    _, packed = read_list(event_of(layout))
    assert all(line in paper and line in packed for line in lines)


def test_a_sets_hills_share_a_line_though_each_has_its_own_outline():
    lines = fetched(api.generate(game="kings-of-war", seed=2), "exact")
    assert {"2 × Hill, 11 × 7", "2 × Forest, 10 × 7½", "2 × Wall, 6 × 1"} <= set(lines)


def test_a_table_packs_the_most_hills_that_any_round_needs():
    rounds = (hills(9.5, 10.25), hills(10.5, 9.25, 10))
    rolled = (layout.but(progress=layout.progress.but(seed=1)) for layout in rounds)
    assert "3 hills, about 10 in" in read_list(event_of(*rolled))[1]
