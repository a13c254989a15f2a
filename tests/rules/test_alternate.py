import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Item, Kind
from terrain_editor.rulesets import new_board, playing, repair
from tests.boards import block, broken, errors


def asked(layout):
    return playing.current_procedure(layout).prompt()


def won_by_south(bare):
    layout = playing.start(bare, 1, (1, 2))
    for die in (6, 1):
        layout = asked(layout).throw((die,))
    return layout


def put(layout, name, at):
    [choice] = [each for each in asked(layout).choices if each.label.startswith(name)]
    place = asked(choice.take())
    return place.put(place.pose(at, 0))


@pytest.mark.parametrize(
    ("game", "settings"), [("old-world", {"scatter-after": "matched"}), ("one-page-rules", {})]
)
def test_a_game_that_is_reopened_at_every_prompt_ends_as_generate_s_does(game, settings):
    bare = bare_board(None, "44x30in", settings=settings, game=game)
    layout = playing.start(bare, 5, (1, 2))
    while layout.progress.pending:
        again = layout_from_bytes(layout_to_bytes(layout))
        assert again == layout
        layout = asked(again).auto()
    assert layout.pieces == playing.start(bare, 5).pieces
    assert broken(layout) == []


def test_a_large_piece_counts_as_two_and_only_what_is_owned_is_offered():
    owned = (
        Item(name="Great wood", kind=Kind.WOOD, width=11, depth=7, quantity=3),
        Item(name="Hut", kind=Kind.BUILDING, width=4, depth=3),
        Item(name="Lane", kind=Kind.ROAD, width=12, depth=3),
    )
    layout = won_by_south(bare_board(None, None, game="old-world").but(stock=owned))
    assert [each.label for each in asked(layout).choices] == [
        "Great wood ×3, counts as 2",
        "Hut ×1",
    ]
    for name, at in (("Great", (8, 8)), ("Great", (64, 40)), ("Hut", (8, 40))):
        layout = put(layout, name, at)
    assert asked(layout).is_closing  # Another wood would make seven.
    assert "5 of 6" in layout.progress.log[-1].text
    assert broken(layout) == []


def test_objectives_go_down_first_where_the_game_says_so():
    usual = builtin_game("one-page-rules")
    game = usual.but(objectives=usual.objectives.but(first=True))
    layout = won_by_south(new_board.with_usual_map(new_board.bare_board(game)))
    layout = asked(layout).throw((2,))
    for x, player in ((10, 1), (36, 2), (60, 1)):
        place = asked(layout)
        assert place.player == player
        assert "deployment zone" in place.objection(place.pose((x, 44), 0))
        layout = place.put(place.pose((x, 24), 0))
    assert [each.label for each in layout.pieces] == ["Objective 1", "Objective 2", "Objective 3"]
    assert asked(layout).text == "Take a piece."


def test_a_locked_piece_counts_and_the_last_board_s_objectives_go():
    game = builtin_game("one-page-rules").but(guidelines=(), settings={"piece-count": 3})
    bare = new_board.with_usual_map(new_board.bare_board(game))
    first = playing.start(bare.with_added_pieces(block(36, 8, locked=True)), 1)
    second = playing.start(first, 2)
    assert (len(second.terrain), second.terrain[0]) == (3, first.terrain[0])
    assert not set(first.of_kind(Kind.OBJECTIVE)) & set(second.pieces)


def test_a_table_with_too_little_room_gets_what_fits_and_says_so():
    layout = playing.start(
        bare_board(None, "30x20in", game="aos-4", settings={"piece-count": 5}), 1
    )
    assert not errors(layout)
    assert any(f"{len(layout.terrain)} of 5 pieces" in each.text for each in layout.progress.log)


def test_with_no_game_there_is_a_mixed_set_and_a_piece_can_be_swapped():
    layout = api.generate("alternate", seed=1, settings={"scenery": "off"})
    assert 11 <= len(layout.terrain) <= 14
    assert {"hill", "wood", "building"} <= {each.kind for each in layout.terrain}
    assert broken(layout) == broken(repair.reroll_piece(layout, layout.terrain[-1].id)) == []


def test_a_few_turns_are_not_spent_on_a_collection_s_many_hedges():
    owned = [
        ("Hedge", "obstacle", 6, 1, 12),
        ("Hill", "hill", 8, 6, 2),
        ("Wood", "wood", 8, 6, 2),
        ("House", "building", 6, 4, 2),
    ]
    items = tuple(
        Item(name=name, kind=Kind(kind), width=width, depth=depth, quantity=count)
        for name, kind, width, depth, count in owned
    )
    bare = bare_board(None, None, game="old-world").but(stock=items)
    hedges = [len(playing.start(bare, seed).of_kind(Kind.OBSTACLE)) for seed in range(6)]
    assert sum(hedges) <= 6
