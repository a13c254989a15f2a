"""House rules whose spacing leaves no room for terrain, or next to none."""

import json
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.registry import RULE_SETS
from tests.boards import errors, footprint

SAMPLES = Path(__file__).parents[1] / "samples"
NO_ROOM = SAMPLES / "no-room.toml"


@pytest.fixture
def club(tmp_path):
    def write(*lines):
        (tmp_path / "club.toml").write_text("\n".join(['name = "Club"', *lines]))
        return tmp_path / "club.toml"

    return write


@pytest.mark.parametrize("rules", [None, *RULE_SETS])
def test_every_rule_set_refuses_before_anyone_rolls(rules):
    says = "Club leave no room for terrain on a 6×4 ft table: it must stay out of the deployment"
    with pytest.raises(api.TerrainError, match=says):
        api.generate(game=NO_ROOM, rules=rules, seed=1)
    with pytest.raises(api.TerrainError, match=says):
        playing.start(bare_board(rules, None, game=NO_ROOM), 1, people=(1, 2))


@pytest.mark.parametrize(
    ("spacing", "says"),
    [
        ("from_edges = 24, from_centre = 2", "24 in from the edges"),
        ("from_edges = 2, from_centre = 44", "44 in from the centre"),
        ("from_objectives = 40, between = 3", "40 in from objectives"),
        ("from_edges = 12, from_centre = 28", "12 in from the edges and 28 in from the centre"),
    ],
)
def test_the_refusal_names_only_the_rules_that_leave_no_room(club, spacing, says):
    game = club(
        'deployments = ["dawn-of-war"]',
        'objectives = { form = "markers" }',
        f"spacing = {{ {spacing} }}",
    )
    with pytest.raises(api.TerrainError, match=rf"it must stay {says}\."):
        api.generate(game=game, seed=1)


def test_the_same_rules_work_on_a_map_that_leaves_room():
    layout = api.generate(game=NO_ROOM, rules="scatter", deployment="pitched-battle", seed=1)
    assert len(layout.terrain) > 3
    assert not errors(layout)


def test_a_game_of_tiny_pieces_needs_only_room_for_those(club):
    game = club(
        'rules = "alternate"',
        "spacing = { from_edges = 22.75 }",
        'pieces = [{ name = "Hut", kind = "building", width = 1, depth = 1, quantity = 2 }]',
    )
    huts = [footprint(piece).bounds for piece in api.generate(game=game, seed=1).terrain]
    assert huts
    assert all(top > 22.7 and bottom < 25.3 for _, top, _, bottom in huts)


@pytest.mark.parametrize("spacing", ["between = 100", "from_opponents = 100", "from_centre = 36"])
def test_a_table_that_the_spacing_has_filled_is_not_flooded_with_rivers(club, spacing):
    layout = api.generate(game=club(f"spacing = {{ {spacing} }}"), seed=1)
    assert len(layout.of_kind("river", "stream")) <= 1
    assert not errors(layout)


def test_a_stored_game_under_such_rules_still_opens_and_plays_on(tmp_path):
    stored = json.loads((SAMPLES / "version-2" / "game-battle-book.json").read_bytes())
    stored["wargame"] = {"name": "Club", "spacing": {"from_edges": 60}}
    (tmp_path / "a.json").write_text(json.dumps(stored))
    layout = api.load(tmp_path / "a.json")
    assert (len(layout.pieces), bool(layout.progress.pending)) == (len(stored["pieces"]), True)
    alone = layout.but(progress=layout.progress.but(people=()))
    assert not playing.advance(alone).progress.pending
