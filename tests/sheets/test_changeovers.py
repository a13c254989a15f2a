"""A volunteer who does what a change-over says ends up with the next round's board."""

import io
import math
import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.files.exchange.warhammer_40k.published import published_layouts
from terrain_editor.files.reading import read_event
from terrain_editor.library.missions.objectives import new_objective
from terrain_editor.model import Board, Event, EventTable, Round
from terrain_editor.sheets.content.moves.changeover import follow_changeovers, list_changeovers
from terrain_editor.sheets.content.moves.jobs import Action
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.pdfs import pack_as_pdf
from terrain_editor.sheets.paper.printing import PAPERS
from tests.boards import block, board
from tests.pages import text_of
from tests.rooms import board_of, owned

OLD_EVENT = Path(__file__).parents[1] / "samples" / "kow-event.json"
BIG, SMALL = owned("Big hill", "hill", 10, 8), owned("Small hill", "hill", 6, 5)
COPSE, FOREST = owned("Copse", "wood", 6, 6), owned("Forest", "wood", 9, 7)
INN = owned("Inn", "building", 6, 4)
STILL = [block(10, 40, kind="ruin"), block(25, 40, kind="ruin"), block(40, 40, kind="ruin")]


def event_of(*tables):
    """Each argument is one table's layouts, round by round."""
    made = (
        EventTable(number, layouts[0].table, (), tuple(map(Board, layouts)))
        for number, layouts in enumerate(tables, 1)
    )
    rounds = (Round(is_shared=True),) * len(tables[0])
    return Event(name="Cup", seed=1, rounds=rounds, tables=tuple(made))


def told(*layouts):
    """Returns the steps into the last layout that ask for something, in words."""
    [changeover] = list_changeovers(event_of(layouts), len(layouts) - 1)
    assert not changeover.is_rebuild
    return [" ".join(step.text.split()) for step in changeover.steps if step.action != "Leave"]


def pages_of(event, *sections, **others):
    pdf = pack_as_pdf(event, PAPERS["a4"], PackContents(sections, **others))
    return [" ".join(text_of(page).split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def taped(words):
    """Finds the point that two readings give on a table of 72 by 48."""
    found = {edge: int(inches) for inches, edge in re.findall(r"(\d+)\sfrom\s(\w+)", words)}
    x = found["West"] if "West" in found else 72 - found["East"]
    return x, found["North"] if "North" in found else 48 - found["South"]


def real_pieces(layout):
    return [[piece.name, piece.centre] for piece in layout.pieces]


def do_as_told(lying, changeover, number, planned):
    """Handles whatever is nearest to each step's reading, as somebody who cannot see the data would."""
    steps = [step for step in changeover.steps if number in (step.tables or changeover.tables)]
    found = [
        (step, step.start and min(lying, key=lambda one: math.dist(one[1], taped(step.start))))
        for step in steps
    ]
    for step, thing in found:
        if step.action is Action.TAKE_OFF:
            lying.remove(thing)
        elif step.action is Action.MOVE:
            thing[1] = taped(step.end)
        elif step.action is Action.PUT_ON:
            lying.append([planned.piece(step.now.piece.id).name, taped(step.end)])


def check_the_whole_day(event):
    """Returns how many steps were carried out."""
    tables, count = {table.number: table for table in event.tables}, 0
    lying = {number: real_pieces(table.boards[0].layout) for number, table in tables.items()}
    for index, changeovers in list(enumerate(follow_changeovers(event)))[1:]:
        assert sorted(number for one in changeovers for number in one.tables) == sorted(tables)
        for changeover, number in ((one, number) for one in changeovers for number in one.tables):
            planned = tables[number].boards[index].layout
            if changeover.is_rebuild:
                lying[number] = real_pieces(planned)
            do_as_told(lying[number], changeover, number, planned)
            count += sum(step.action is not Action.STAY for step in changeover.steps)
            assert len(lying[number]) == len(planned.pieces)
            for name, centre in real_pieces(planned):
                gap = min(math.dist(centre, at) for own, at in lying[number] if own == name)
                assert gap < 3.71, (index, number, name)  # Readings are to the inch.
    return count


@pytest.mark.parametrize("seed", range(8))
def test_the_steps_are_right_on_every_table_whatever_its_real_pieces(seed):
    chance, tables = Random(seed), [[], [], []]
    kits = [
        [BIG, BIG, COPSE, COPSE, INN],
        [BIG, SMALL, COPSE, FOREST, INN],
        [SMALL, BIG, FOREST, FOREST, INN],
    ]
    shifts = [(0, 0)] * 5
    for _ in range(4):
        for kit, layouts in zip(kits, tables, strict=True):
            pieces = board_of(kit, "kings-of-war").pieces
            moved = (piece.moved(*shift) for piece, shift in zip(pieces, shifts, strict=True))
            layouts.append(board_of(kit, "kings-of-war").with_pieces(moved))
        shifts[chance.randrange(5)] = chance.randint(-5, 5), chance.randint(-4, 4)
        if chance.random() < 0.5:  # On the first table, which is drawn, this changes nothing.
            kits = [[second, first, *rest] for first, second, *rest in kits]
    assert check_the_whole_day(event_of(*tables))


def test_places_that_look_alike_on_the_drawn_table_are_swapped_only_where_they_differ():
    rest = [COPSE, FOREST, INN]
    same, mixed, swapped = (
        board_of([*hills, *rest], "kings-of-war")
        for hills in ((BIG, BIG), (BIG, SMALL), (SMALL, BIG))
    )
    [changeover] = list_changeovers(event_of([same, same], [same, same], [mixed, swapped]), 1)
    moves = changeover.list_steps(Action.MOVE)
    assert [(step.number, step.tables) for step in moves] == [("1", (3,)), ("2", (3,))]
    assert moves[0].text.startswith("Table 3 only: Move No. 1 Hill")


def test_an_old_event_moves_no_wall_an_inch_and_takes_its_objective_off():
    event = read_event(OLD_EVENT)
    assert check_the_whole_day(event)
    second, third = pages_of(event, "moves", table=2)
    assert re.search(r"Put on At O1 Objective 36 from West, 24 from North", second)
    assert re.search(r"Take off Now at Objective 36 from West, 24 from North", third)
    for changeover in (one for index in (1, 2) for one in list_changeovers(event, index)):
        for step in changeover.list_steps(Action.MOVE):
            assert (
                math.dist(step.was.centre, step.now.centre) >= 2.99 or "break a rule" in step.note
            )


def test_small_moves_are_left_out_until_they_add_up():
    layouts = [board(block(20 + 1.25 * step, 12), *STILL) for step in range(5)]
    assert [len(told(*layouts[:count])) for count in (2, 3, 4, 5)] == [0, 0, 1, 0]
    assert "(at 20 from West, 12 from North)" in told(*layouts[:4])[0]
    [quiet] = list_changeovers(event_of(layouts), 2)
    assert quiet.remarks == ["Less than 3 in from where the map has it, and near enough: No. 1."]


def test_a_piece_moves_a_little_if_it_would_be_under_another():
    before = board(block(20, 12, 6, 6), block(60, 12, 6, 6, "wood"), *STILL)
    after = board(block(18, 12, 6, 6), block(24.5, 12, 6, 6, "wood"), *STILL)
    short, long = told(before, after)
    assert "short move" in short
    assert "short move" not in long


def test_a_turn_is_told_only_if_it_shows():
    wall = block(20, 12, 8, 1, "obstacle")
    before = board(wall, *STILL)
    assert told(before, board(wall.but(angle=180), *STILL)) == []
    [turn] = told(before, board(wall.but(angle=210), *STILL))
    assert re.match(r"Turn No\. 1 .* 30° clockwise", turn)


def test_an_objective_goes_to_its_very_spot_and_one_too_many_comes_off():
    before = board(*STILL, new_objective((30, 20), 1), new_objective((10, 10), 2))
    assert told(before, board(*STILL, new_objective((29, 20), 1))) == [
        "Take off Objective (at 10 from West, 10 from North).",
        "Move O1 Objective (at 30 from West, 20 from North) to 29 from West, 20 from North.",
    ]


@pytest.mark.parametrize("kind", ["road", "river", "decoration"])
def test_a_course_that_is_laid_anew_is_listed(kind):
    def course(y):
        line = ((-36, 0), (36, 0))
        part = {"path": line, "bends": line, "width": 3}
        return block(36, y, 72, 3, kind, part=part).but(name="Way")

    [move] = told(board(*STILL, course(10)), board(*STILL, course(20)))
    assert re.match(r"Move (No\. 4 )?Way ", move)
    assert ("by eye" if kind == "decoration" else "on the West edge, 20 from North") in move
    assert told(board(*STILL, course(10)), board(*STILL))[0].startswith("Take off Way")


def test_a_barricade_is_one_step_that_says_which_crates_it_gains():
    def crates(x, count):
        return [block(x + index, 12, 1, 1, "crate").but(name="Crate") for index in range(count)]

    [move] = told(board(*STILL, *crates(20, 2)), board(*STILL, *crates(30, 3)))
    assert move.startswith("Move No. 4 Crate barricade")
    assert move.endswith("It gains 1 × Crate.")


def test_a_footprint_that_stays_can_have_its_feature_changed():
    before = api.load("40kdc:bm-take-vs-take-01")
    piece = next(one for one in before.terrain if one.parts[-1].name == "Generator")
    other = piece.but(parts=(piece.parts[0], piece.parts[1].but(name="Tower")))
    [change] = told(before, before.with_pieces([other]))
    assert change.startswith("Change No.")
    assert change.endswith("It loses 1 × Generator, and gains 1 × Tower.")


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("together", "apart", ["It loses 1 × Wall.", "It stood with another piece."]),
        ("apart", "together", ["Keep it, to go with another piece.", "It gains 1 × Wall."]),
        ("together", "no wall", ["It loses 1 × Wall."]),
        ("no wall", "together", ["It gains 1 × Wall."]),
    ],
)
def test_an_item_that_is_only_grouped_anew_stays_on_the_table(before, after, said):
    fen = block(20, 20, 12, 9, "rough", part={"item": "Fen"}).but(name="Fen")
    wall = block(50, 30, 6, 1, "obstacle", part={"item": "Wall"}).but(name="Wall")
    boards = {
        "together": board(*STILL, fen.but(parts=fen.parts + wall.parts).moved(8, 0)),
        "apart": board(*STILL, fen, wall),
        "no wall": board(*STILL, fen),
    }
    [changeover] = list_changeovers(event_of([boards[before], boards[after]]), 1)
    assert [step.note for step in changeover.steps if step.note] == said


def test_like_pieces_are_paired_by_nearness():
    before = board(block(10, 10), block(60, 20), block(30, 25), *STILL)
    [changeover] = list_changeovers(
        event_of([before, board(block(64, 20), block(14, 10), *STILL)]), 1
    )
    moves = changeover.list_steps(Action.MOVE, Action.TAKE_OFF)
    assert {(step.was.piece.x, step.now and step.now.piece.x) for step in moves} == {
        (10, 14),
        (60, 64),
        (30, None),
    }


def test_where_most_pieces_move_the_setup_sheet_is_given_once_with_one_line():
    before = board(block(10, 10), block(30, 10), new_objective((36, 24), 1))
    event = event_of([before, board(block(10, 30), block(30, 30))])
    line = "Most pieces move. Clear the table, and build this map. Take off and put away: 1 × Objective."
    [alone] = pages_of(event, "moves")
    assert line in alone
    assert "Setting up" in alone
    assert [line in page for page in pages_of(event, "sheets", "moves")] == [False, True]


def test_no_published_layout_has_a_footprint_taken_off_for_the_next():
    listed = [one for one in published_layouts() if one.dispositions][::5]
    for pair in pairwise(api.load(f"40kdc:{one.id}") for one in listed):
        [changeover] = list_changeovers(event_of(pair), 1)
        assert changeover.is_rebuild
        assert not re.search("area|strip|Wedge", changeover.summary)


def test_a_round_in_which_nothing_moves_is_a_line_on_another_page():
    first, second = board(block(10, 10), *STILL), board(block(30, 10), *STILL)
    event = event_of([first, second, second])
    [page] = pages_of(event, "moves")
    assert "For round 3 (table 1): Nothing moves." in page
    pages = pages_of(event, "sheets", "moves")
    assert ["Nothing moves" in page for page in pages] == [False, False, False, True]
    [asked_for] = pages_of(event, "moves", round=3)
    assert "Nothing moves" in asked_for


def test_scenery_is_no_step_but_is_mentioned():
    field = block(10, 20, kind="decoration", part={"look": "crop"})
    [changeover] = list_changeovers(event_of([board(*STILL), board(*STILL, field)]), 1)
    assert changeover.is_unchanged
    assert changeover.remarks[0].startswith("Scenery has no effect")


def test_a_mission_s_own_markers_come_off_and_the_players_place_theirs():
    def playing(mission):
        return bare_board(None, None, deployment=mission, game="kings-of-war")

    assert told(playing("plunder"), playing("kill")) == ["Take off all 5 × Loot."]
    rolled = playing("pillage").with_added_pieces(new_objective((20, 20), 1).but(turn=1))
    [changeover] = list_changeovers(event_of([rolled, playing("pillage")]), 1)
    assert changeover.summary == (
        "Nothing moves. Take off each Objective that the players placed. "
        "Put on 7 × Objective at the table's edge, for the players to place."
    )


def test_like_pieces_do_not_cross_the_table_past_each_other():
    before, after = (board(*STILL, block(x, y), block(72 - x, y)) for x, y in ((10, 10), (62, 16)))
    [changeover] = list_changeovers(event_of([before, after]), 1)
    assert changeover.summary == "Move 2 pieces."
    trips = changeover.list_steps(Action.MOVE)
    assert [math.dist(step.was.centre, step.now.centre) for step in trips] == pytest.approx([6, 6])


def test_no_piece_is_put_where_another_still_stands():
    def at(first, second):
        pieces = (block(first, 10, kind="hill"), block(second, 10, kind="wood"))
        return board(*pieces, *STILL)

    wood, hill = told(at(10, 25), at(25, 40))
    assert (wood[:10], hill[:10]) == ("Move No. 2", "Move No. 1")
    assert "lift" not in wood + hill
    first, second = told(at(10, 25), at(25, 10))
    assert "First lift No. 2" in first
    assert "lift" not in second
