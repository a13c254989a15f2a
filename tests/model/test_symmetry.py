import pytest

from terrain_editor.editing.arranging import ungroup_pieces, with_copies
from terrain_editor.editing.symmetry import pair_twins, sync_twins
from tests.boards import block, board


def with_twin(piece, symmetry, **settings):
    empty = pair_twins(board(**settings), symmetry)
    return sync_twins(empty, empty.with_added_pieces(piece))


@pytest.mark.parametrize("symmetry", ["turn", "north-south", "west-east"])
@pytest.mark.parametrize("edges", ["long", "short"])
def test_a_twin_belongs_to_the_player_in_whose_half_it_lies(symmetry, edges):
    twin = with_twin(block(10, 40, player=1), symmetry, edges=edges).pieces[1]
    assert (twin.player == 1) == (twin.y > 24 if edges == "long" else twin.x < 36)


@pytest.mark.parametrize("chosen", [["p1"], ["p1", "p2"]])
def test_taking_twins_apart_gives_each_part_one_twin(chosen):
    yard = block(10, 40).with_table_parts([*block(10, 40).table_parts, *block(16, 40).table_parts])
    layout = with_twin(yard, "turn")
    after = sync_twins(layout, ungroup_pieces(layout, chosen))
    assert sorted(piece.centre for piece in after.pieces) == [(10, 40), (16, 40), (56, 8), (62, 8)]
    assert all(after.piece(piece.twin).twin == piece.id for piece in after.pieces)


def test_copies_of_both_twins_are_symmetric_too():
    layout = with_twin(block(10, 40), "turn")
    after = sync_twins(layout, with_copies(layout, [piece.moved(1, 1) for piece in layout.pieces]))
    assert [piece.centre for piece in after.pieces[2:]] == [(11, 41), (61, 7)]
