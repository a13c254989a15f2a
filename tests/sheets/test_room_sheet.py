"""One sheet serves every table of a map, whatever pieces each has."""

import re

import pytest

from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.sheets.event.room_sheet import room_sheet_content, split_by_table
from tests.rooms import CENTRES, owned, room

WOOD, RUIN = owned("Oak wood", "wood", 9, 6), owned("Chapel", "ruin", 7, 5, box="Red box")
BIG, SMALL = owned("Big hill", "hill", 12, 8), owned("Knoll", "hill", 8, 6)
LONG, ROUND = owned("Ridge", "hill", 11, 5), owned("Mound", "hill", 7, 7)
OTHERS = [owned(f"Rise {size}", "hill", size, 5) for size in range(6, 11)]


def chapters_of(event, for_players=False, index=0):
    content = room_sheet_content(event, list_room_maps(event, 0)[index], for_players)
    return content, {
        chapter.title: [entry.text.replace("\xa0", " ") for entry in chapter.entries]
        for chapter in content.chapters
    }


def test_a_place_goes_by_its_classes_and_says_who_has_which():
    content, said = chapters_of(room([[WOOD, BIG]] * 3 + [[RUIN, BIG]] * 5, game=""))
    assert said["From your table's kit (in)"] == [
        "Oak wood on tables 1–3; Chapel (Ruin) on 4–8",
        "1 × Big hill, 12 × 8",
    ]
    assert [one.name for one in content.map.placements] == ["Ruin or wood", "Big hill"]
    [spot] = content.map.placements[0].all_spots
    assert spot.point == pytest.approx(CENTRES[0])
    assert {"Wood", "Ruin", "Big"} <= {re.split(r"\W", line)[0] for line in said["Key"]}
    assert not re.search("Oak wood|Chapel", str(said["Key"]))
    assert "Red box" not in str(said)


def test_a_place_of_many_pieces_goes_by_its_range_of_sizes():
    woods = [owned(f"Wood {size}", "wood", size, 6) for size in (8, 9, 10, 11)]
    _, said = chapters_of(room([[piece] for piece in (*woods, RUIN)], game=""))
    assert said["From your table's kit (in)"] == [
        "1 × Ruin or wood, 7 × 5 to 11 × 6. Wood: tables 1–4. Ruin: table 5."
    ]


def test_a_few_pieces_are_named_with_their_tables_and_need_no_order():
    other = owned("Knoll", "hill", 7, 6)
    _, said = chapters_of(room([[BIG, SMALL], [other, BIG], [BIG, SMALL]]))
    assert said["From your table's kit (in)"] == [
        "Big hill on tables 1, 3; Knoll, 7 × 6, on 2",
        "Knoll, 8 × 6, on tables 1, 3; Big hill on 2",
    ]
    assert "Which goes where" not in said


def test_a_ruin_that_counts_as_a_forest_says_so():
    event = room([[WOOD, RUIN], [RUIN, RUIN]], game="kings-of-war")
    content, said = chapters_of(event, for_players=True)
    names = [one.name for one in content.map.placements]
    assert names == ["Forest (wood or ruin)", "Forest (ruin)"]
    assert said["Key"][0].startswith("Forest (wood, ruin).")
    assert chapters_of(event)[1]["Key"][0].startswith("Forest (Oak wood, Chapel).")


def test_the_key_names_all_of_a_class_s_pieces_or_none():
    few = room([[BIG, SMALL], [BIG, ROUND]], game="kings-of-war")
    assert chapters_of(few)[1]["Key"][0].startswith("Hill (Big hill, Knoll, Mound).")
    many = room([[BIG, hill] for hill in OTHERS], game="kings-of-war")
    assert chapters_of(many)[1]["Key"][0].startswith("Hill. ")


def test_players_are_told_who_has_which_but_not_what_to_fetch():
    content, said = chapters_of(room([[WOOD], [RUIN]], game=""), for_players=True)
    assert said["On your table"] == ["No. 1. Wood: table 1. Ruin: table 2."]
    assert not any("kit" in title for title in said)
    assert "seed" not in content.summary


def test_each_table_can_tell_which_of_its_hills_goes_where():
    kits = [[BIG, SMALL, ROUND], [LONG, ROUND, ROUND], [SMALL, LONG, BIG], [BIG, LONG, LONG]]
    _, said = chapters_of(room([*kits, *([hill] * 3 for hill in OTHERS)]))
    orders = {}
    for places, tables in re.findall(
        r"No\. ([\d, ]+) on tables? ([\d–, ]+)", said["Which goes where"][1]
    ):
        for run in tables.split(", "):
            first, _, last = run.partition("–")
            orders |= dict.fromkeys(range(int(first), int(last or first) + 1), places.split(", "))
    for number, kit in enumerate(kits, 1):
        longest_first = sorted(kit, key=lambda item: -item.width)
        assert [kit[int(place) - 1] for place in orders[number]] == longest_first
    assert len(set(map(tuple, orders.values()))) == 2


def test_one_order_is_given_once():
    kits = [[SMALL, BIG], [ROUND, LONG], *([hill] * 2 for hill in OTHERS)]
    assert chapters_of(room(kits))[1]["Which goes where"][1:] == ["Hill: No. 2, 1."]
    assert "Which goes where" not in chapters_of(room([[hill] * 2 for hill in OTHERS]))[1]


def test_a_table_that_cannot_follow_is_named_and_has_its_own_sheet():
    event = room([[WOOD, BIG], [WOOD, SMALL], [BIG, BIG]])
    content, said = chapters_of(event)
    assert "Tables 1–2" in content.title
    assert said["Setting up"][0] == "Table 3 cannot follow this map, and has its own."
    content, said = chapters_of(event, index=1)
    assert "Table 3" in content.title
    assert said["Fetch from the shelf (in)"] == ["2 × Big hill, 12 × 8"]


def test_one_table_has_its_own_pieces_and_boxes():
    event = room([[WOOD], [RUIN]], game="")
    sheets = [room_sheet_content(event, own) for own in split_by_table(list_room_maps(event, 0)[0])]
    assert [sheet.map.placements[0].name for sheet in sheets] == ["Oak wood", "Chapel"]
    assert sheets[1].chapters[1].entries[0].text.endswith("(Red box)")


@pytest.mark.parametrize(("game", "kind"), [("kings-of-war", "quick"), ("40k-10", "exact")])
def test_ranks_get_the_quick_sheet(game, kind):
    content, _ = chapters_of(room([[BIG]] * 2, game=game))
    assert content.kind == kind
    assert content.map.placements[0].is_whole == (kind == "quick")


def test_players_of_ranks_see_classes_and_not_the_club_s_names():
    event = room([[WOOD, BIG]] * 2, game="kings-of-war")
    content, said = chapters_of(event, for_players=True)
    assert [one.name for one in content.map.placements] == ["Forest", "Hill"]
    assert not re.search("Oak wood|Big hill", str(said))
    assert "Oak wood" in str(chapters_of(event)[1])
