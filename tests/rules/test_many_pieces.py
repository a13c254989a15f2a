"""A game whose set is so large that it fills the table."""

from itertools import combinations

import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.rulesets import playing
from tests.boards import errors

HILLS = "{{ name = 'Hill', kind = 'hill', quantity = {}, width = {}, depth = {} }}"
HOUSES = "{ name = 'House', kind = 'building', quantity = 30, width = 4, depth = 3 }"


@pytest.fixture
def club(tmp_path):
    def write(*items, rules="alternate", spacing=""):
        lines = f"rules = '{rules}'", f"pieces = [{', '.join(items)}]", f"spacing = {{{spacing}}}"
        (tmp_path / "club.toml").write_text("\n".join(["name = 'Club'", *lines]))
        return bare_board(None, "6x4", game=tmp_path / "club.toml")

    return write


def least_gap(board):
    shapes = [piece.footprint for piece in board.terrain]
    assert board.table.shape.buffer(0.01).covers(shapely.union_all(shapes))
    return min(first.distance(second) for first, second in combinations(shapes, 2))


@pytest.mark.parametrize(
    ("rules", "count", "size"),
    [("alternate", 100, (6, 4)), ("alternate", 30, (12, 8)), ("tournament", 100, (6, 4))],
)
def test_pieces_that_cover_over_half_the_table_all_go_down_and_fill_it(club, rules, count, size):
    board = playing.start(club(HILLS.format(count, *size), rules=rules), 1)
    assert len(board.terrain) == count
    assert least_gap(board) > 0
    assert not errors(board)
    assert not playing.describe_shortfalls(board)
    bare = board.table.shape - shapely.union_all([piece.footprint for piece in board.terrain])
    assert bare.buffer(-max(size)).is_empty


def test_rows_mix_their_kinds_and_keep_to_the_games_spacing(club):
    spacing = "between = 1, from_edges = 2, own_half = true"
    board = playing.start(club(HILLS.format(40, 6, 4), HOUSES, spacing=spacing), 2)
    assert len(board.terrain) == 70
    assert least_gap(board) >= 0.99
    assert not errors(board)
    at_the_ends = [piece for piece in board.terrain if abs(piece.x - 36) > 26]
    assert {piece.name for piece in at_the_ends} == {"Hill", "House"}


def test_taking_turns_says_how_many_of_far_too_many_found_room(club):
    board = playing.start(club(HILLS.format(5000, 9, 6)), 1)
    assert board.coverage > 60
    said = f"Only {len(board.terrain)} of the 5000 pieces found room on a 6×4 ft table."
    assert playing.describe_shortfalls(board).startswith(said)


def test_a_designed_board_refuses_far_too_many(club):
    with pytest.raises(api.TerrainError, match=r"Only \d+ of the 300 pieces fit on a 6×4 ft table"):
        playing.start(club(HILLS.format(300, 9, 6), rules="tournament"), 1)


@pytest.mark.parametrize("game", ["", "aos-4"])
def test_generate_gives_the_board_that_the_computer_plays_turn_by_turn(game):
    bare = bare_board("alternate", None, game=game or None)
    watched = playing.advance(playing.start(bare, 3, people=(1, 2)), to_the_end=True)
    generated = playing.start(bare, 3)
    assert generated.pieces == watched.pieces
    assert generated.progress.log == watched.progress.log
