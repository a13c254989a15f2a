"""What a mission marks on the table is painted, on screen and on paper."""

import pytest
from PySide6.QtCore import QSize

from terrain_editor.api.boards import bare_board
from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.images.mission_pictures import suggest_tokens
from terrain_editor.drawing.images.pictures import board_image
from terrain_editor.drawing.labels.markings import name_markers
from terrain_editor.drawing.sketch import Style


def bare(game, mission):
    return bare_board(None, None, deployment=mission, game=game)


@pytest.mark.parametrize("style", list(Style))
@pytest.mark.parametrize(
    ("game", "mission", "marked", "clear"),
    [
        ("kings-of-war", "dominate", (47.8, 22.5), (40, 22)),
        ("old-world", "close-quarters", (0.3, 20), (30, 0.3)),
        ("old-world", "flank-attack", (18, 20), (30, 20)),
        ("aos-4", "lifecycle", (15, 27), (22, 27)),
    ],
)
def test_a_mark_shows_where_it_lies_and_hides_with_the_zones(
    qapp, style, game, mission, marked, clear
):
    layout = bare(game, mission).but(pieces=())
    size = QSize(round(layout.table.width * 10), round(layout.table.depth * 10))

    def patch(board, at, layers=Layer.ZONES):
        picture = board_image(board, size, layers, False, style)
        return picture.copy(round(at[0] * 10) - 1, round(at[1] * 10) - 5, 3, 10)

    drawn = layout.but(deployment="")
    assert patch(layout, marked) != patch(drawn, marked)
    assert patch(layout, clear) == patch(drawn, clear)
    assert patch(layout, marked, Layer.GRID) == patch(drawn, marked, Layer.GRID)


def test_only_special_markers_are_named():
    names = [text for _, text in name_markers(bare("warmachine", "trench-warfare"))]
    assert sorted(names) == sorted(["50 mm", "40 mm", "Flag", "Cache"] * 2)
    assert not list(name_markers(bare("aos-4", "lifecycle")))


def test_a_picture_hints_at_tokens_where_their_rule_allows():
    assert [y for (_, y), _ in suggest_tokens(bare("kings-of-war", "loot"))] == [24, 24]
    bluffs = list(suggest_tokens(bare("kings-of-war", "fools-gold")))
    assert len(bluffs) == 10
    assert all((y < 24) == (player == 1) for (_, y), player in bluffs)
    assert not list(suggest_tokens(bare("kings-of-war", "plunder")))
