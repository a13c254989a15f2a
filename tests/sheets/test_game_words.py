"""A sheet uses only its game's words."""

import re

import pytest

from terrain_editor.library.games import builtin_game, category_of, game_names
from terrain_editor.model import Kind, Profile
from terrain_editor.rulesets.playing import switch_game
from tests.boards import block, board
from tests.sheets.test_setup_sheet import printed

CLASSIC_WORDS = (
    r"\d\+ cover|armour value|fire point|ways? in\b|slow going|no hindrance|blocks sight up"
)


def text_of(layout, tmp_path):
    return " ".join(line for page in printed(layout, tmp_path) for line in page)


@pytest.fixture(scope="module")
def village():
    """One of each common kind, and a bunker that has doors and armour."""
    kinds = ("hill", "wood", "rough", "lake", "ruin", "obstacle")
    armoured = {"profile": Profile(armour=14, doors=(0.1,), fire_points=(0.6,))}
    pieces = (block(6 + 12 * place, 10, kind=kind) for place, kind in enumerate(kinds))
    return board(*pieces, block(36, 30, kind="bunker", part=armoured), rules="")


@pytest.mark.parametrize("name", game_names())
@pytest.mark.long_cases("40k-10", "war-4", "heresy", "malifaux", "one-page")
def test_a_sheet_uses_only_its_games_words(name, village, tmp_path):
    game, layout = builtin_game(name), switch_game(village, name)
    text = text_of(layout, tmp_path)
    assert game.name in text
    own_covers = {category.cover_name for category in game.terrain.values()}
    assert bool(set(re.findall(CLASSIC_WORDS, text)) - own_covers) == (not game.terrain)
    parts = [part for piece in layout.terrain for part in piece.parts]
    for category in filter(None, (category_of(game, part) for part in parts)):
        assert category.name in text
        assert category.effect[:12] in text
    own = repr(game).lower()
    for word in ("difficult", "impassable", "dangerous"):
        assert not game.terrain or word in own or word not in text.lower()


def test_the_sheet_gives_heights_that_are_not_the_usual_ones(village, tmp_path):
    layout = switch_game(village, "kings-of-war")
    hill = layout.of_kind(Kind.HILL)[0]
    raised = hill.but(parts=(hill.parts[0].but(height=5, elevation=1),))
    text = text_of(layout.with_pieces([raised]), tmp_path)
    assert "This one is Height 5." in text
    assert "its foot is at 1 in" in text
