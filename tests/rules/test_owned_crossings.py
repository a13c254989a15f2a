"""Rivers are built from the sections, bridges and fords that the players own."""

import math

import pytest

from terrain_editor import api
from terrain_editor.editing.reshaping import with_crossing_as, with_crossing_slid
from terrain_editor.library.pieces.kinds.crossings import with_styled_crossings
from terrain_editor.model import Item, Kind
from terrain_editor.rules.play.hand import with_another_crossing
from terrain_editor.rulesets import playing
from tests.boards import board, course, errors
from tests.rules.faults import centre_line
from tests.rules.rivers import ask_for_a_river, prompt_of

BRIDGE = Item(name="Stone bridge", kind=Kind.CROSSING, width=6, depth=3.5, box="Blue")
FORD = Item(name="Pebbly ford", kind=Kind.CROSSING, width=3, depth=5.5)
HILLS = Item(name="Hill", kind=Kind.HILL, width=10, depth=7, quantity=3)
ACROSS = ((30, 0), (30, 48))


def sections(count):
    return Item(name="River section", kind=Kind.RIVER, width=12, depth=4, quantity=count)


def sides(part):
    first, second, third, _ = part.outline
    return sorted(round(math.dist(*ends), 1) for ends in ((first, second), (second, third)))


def rivers_from(*stock, boards=5):
    layouts = [playing.generate_from_seed(board().but(stock=stock), n) for n in range(boards)]
    assert not any(map(errors, layouts))
    return [layout.of_kind("river") for layout in layouts]


@pytest.mark.parametrize("count", [2, 4, 9])
def test_generate_uses_the_one_bridge_and_no_more_sections_than_there_are(count):
    found = [rivers for rivers in rivers_from(sections(count), BRIDGE, HILLS) if rivers]
    assert len(found) >= 4
    for [river] in found:
        _, bridge = river.parts
        assert (bridge.name, bridge.item, bridge.box) == ("Stone bridge", "Stone bridge", "Blue")
        assert (bridge.look, sides(bridge)) == ("stone-bridge", [3.5, 6])
        assert centre_line(river).length <= 12 * count + 0.12


def test_a_long_river_takes_both_crossings():
    rivers = [river for each in rivers_from(sections(6), BRIDGE, FORD, HILLS) for river in each]
    long = [river for river in rivers if centre_line(river).length > 36]
    assert long
    for river in long:
        looks = {part.item: part.look for part in river.parts[1:]}
        assert looks == {"Stone bridge": "stone-bridge", "Pebbly ford": "ford"}


def test_with_no_crossing_listed_and_no_road_a_ford_is_assumed():
    rivers = [river for each in rivers_from(sections(4), HILLS, boards=3) for river in each]
    assert {(part.name, part.item) for river in rivers for part in river.parts[1:]} == {
        ("Ford", "")
    }


def test_in_a_turn_a_person_places_the_owned_bridge_and_may_not_need_two():
    prompt = ask_for_a_river(board().but(stock=(sections(6), BRIDGE, HILLS)))
    assert "needs 2 crossings, and you have 1 left" in prompt.objection(prompt.trace(ACROSS))
    prompt = prompt_of(prompt.put(prompt.trace([(0, 30), (18, 48)])))
    assert not prompt.adjustments
    [river] = prompt.put(prompt.pose((9, 39), 0)).pieces
    assert [part.item for part in river.parts] == ["River section", "Stone bridge"]


def test_by_hand_a_river_gets_what_is_left_and_then_no_more():
    layout = board(course(*ACROSS)).but(stock=(BRIDGE, FORD))
    river = with_another_crossing(layout, layout.pieces[0], "Ford")
    with pytest.raises(api.TerrainError, match="no ford left"):
        with_another_crossing(layout, river, "Ford")
    river = with_another_crossing(layout, river)
    assert [part.item for part in river.parts[1:]] == ["Pebbly ford", "Stone bridge"]
    assert with_another_crossing(layout, river) == river


def test_an_owned_bridge_keeps_its_size_as_it_slides_and_can_be_swapped_for_the_ford():
    layout = board(course(*ACROSS)).but(stock=(BRIDGE, FORD))
    river = with_crossing_slid(with_another_crossing(layout, layout.pieces[0]), 1, (30, 9))
    assert sides(river.parts[1]) == [3.5, 6]
    swapped = with_styled_crossings(layout, with_crossing_as(river, 1, "Ford", 3.5))
    assert (swapped.parts[1].item, sides(swapped.parts[1])) == ("Pebbly ford", [3, 5.5])


def test_a_bridge_that_spans_is_taken_first_and_one_too_short_is_drawn_longer():
    plank = Item(name="Plank", kind=Kind.CROSSING, width=3, depth=2)
    layout = board(course(*ACROSS)).but(stock=(plank, BRIDGE))
    river = with_another_crossing(layout, with_another_crossing(layout, layout.pieces[0]))
    assert [(part.item, sides(part)) for part in river.parts[1:]] == [
        ("Stone bridge", [3.5, 6]),
        ("Plank", [2, 5]),
    ]
