"""A home-made game's classes decide what its boards get, and where each piece may lie."""

from itertools import combinations

import pytest
import shapely

from terrain_editor import api
from terrain_editor.files.stored.game_file import game_from_bytes
from terrain_editor.library.games import cover_text, with_game_effects
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Item, Kind, TerrainError
from terrain_editor.placement.space.leeway import find_leeway
from terrain_editor.rulesets import playing, registry, repair, wishing
from terrain_editor.rulesets.catalogue import list_palette_entries
from terrain_editor.rulesets.new_board import bare_board, with_usual_map
from terrain_editor.sheets.content.effects import describe_effects
from tests.boards import errors, footprint

HALVES = """
name = "Placed by players"
tables = ["60x44in"]
rules = "alternate"
deployments = ["dawn-of-war", "hammer-and-anvil"]
spacing = { between = 2, from_edges = 2, own_half = true }
pieces = [
    { name = "Ruin", kind = "ruin", category = "ruin", quantity = 6, width = 9, depth = 5 },
    { name = "Wood", kind = "wood", category = "wood", quantity = 4, width = 7, depth = 5 },
]
[terrain.ruin]
name = "Ruin"
kinds = ["ruin"]
spacing = { between = 6, from_edges = 4 }
[terrain.wood]
name = "Wood"
kinds = ["wood"]
spacing = { from_objectives = 1 }
"""
SKIRMISH = """
name = "Skirmish"
tables = ["30x22in"]
[terrain.soft]
name = "Thicket"
kinds = ["wood"]
cover = true
cover_name = "soft cover"
effect = "Half speed."
[terrain.hard]
name = "Pillbox"
kinds = ["bunker"]
"""
HAIR = 0.011


def board_of(text, rules="", deployment=None):
    layout = bare_board(game_from_bytes(text.encode()), rules)
    return deploy(layout, deployment) if deployment else with_usual_map(layout)


def with_piece(layout, kind, at, player=None):
    piece = with_game_effects(layout, piece_of(Item(name="It", kind=kind, width=4, depth=4)))
    return layout.with_added_pieces(piece.at(at).but(player=player))


def rules_broken(layout):
    return sorted(finding.rule for finding in api.check(layout) if finding.is_open_error)


@pytest.mark.parametrize(
    ("rules", "deployment"),
    [
        ("alternate", "dawn-of-war"),
        ("alternate", "hammer-and-anvil"),
        ("tournament", "dawn-of-war"),
        ("battle-book", "dawn-of-war"),
    ],
)
def test_the_computer_keeps_to_halves_and_to_each_class_s_distances(rules, deployment):
    layout = playing.start(board_of(HALVES, rules, deployment), 3)
    assert not errors(layout)
    assert rules == "battle-book" or len(layout.terrain) == 10
    halves = shapely.box(0, 22, 60, 44), shapely.box(0, 0, 60, 22)
    if deployment == "hammer-and-anvil":
        halves = shapely.box(0, 0, 30, 44), shapely.box(30, 0, 60, 44)
    for piece in layout.terrain:
        allowed = [halves[piece.player - 1]] if piece.player else halves
        assert any(half.buffer(HAIR).covers(footprint(piece)) for half in allowed)
    ruins = [footprint(piece) for piece in layout.of_kind(Kind.RUIN)]
    assert all(a.distance(b) > 6 - HAIR for a, b in combinations(ruins, 2))
    assert all(ruin.distance(layout.table.shape.exterior) > 4 - HAIR for ruin in ruins)
    for wood in layout.of_kind(Kind.WOOD):
        markers = layout.of_kind(Kind.OBJECTIVE)
        assert all(footprint(wood).distance(footprint(marker)) > 1 - HAIR for marker in markers)


def test_one_player_who_places_everything_fills_both_halves():
    text = HALVES.replace("pieces = [", 'turns = { placer = "defender" }\npieces = [')
    layout = playing.start(board_of(text), 1)
    assert sum(piece.centre[1] < 22 for piece in layout.terrain) == 5
    assert not errors(layout)


@pytest.mark.parametrize(
    ("kind", "at", "player", "broken"),
    [
        (Kind.WOOD, (20, 25), 1, []),
        (Kind.WOOD, (20, 25), None, []),
        (Kind.WOOD, (20, 25), 2, ["own-half"]),
        (Kind.WOOD, (20, 23), 1, ["own-half"]),
        (Kind.WOOD, (20, 23), None, ["own-half"]),
        (Kind.WOOD, (5, 30), 1, []),
        (Kind.RUIN, (5, 30), 1, ["edge"]),
        (Kind.WOOD, (42, 32), 1, []),
        (Kind.RUIN, (42, 32), 1, ["class-gap"]),
        (Kind.RUIN, (45, 32), 1, ["class-gap"]),
        (Kind.RUIN, (30, 35), 1, []),
        (Kind.WOOD, (30, 35), 1, ["objective-gap"]),
    ],
)
def test_a_piece_out_of_place_is_found_once_shut_out_of_the_lit_area_and_fixed(
    kind, at, player, broken
):
    layout = with_piece(with_piece(board_of(HALVES), Kind.RUIN, (50, 32), 1), kind, at, player)
    piece = layout.pieces[-1]
    assert rules_broken(layout) == broken
    lit = find_leeway(registry.rulebook(layout), layout, [piece])
    assert lit.contains(shapely.Point(at)) == (not broken)
    for finding in api.check(layout):
        assert not rules_broken(repair.fix_finding(layout, finding, [piece.id]))


def test_a_game_whose_every_class_has_no_room_is_refused_with_the_reason():
    text = SKIRMISH.replace("kinds =", "spacing = { from_edges = 11 }\nkinds =")
    with pytest.raises(TerrainError, match="11 in from the edges"):
        playing.start(board_of(text), 1)


@pytest.mark.parametrize("rules", ["battle-book", "alternate", "tournament", "scatter"])
def test_a_game_s_boards_have_only_its_own_kinds_in_sizes_for_its_table(rules):
    boards = [playing.start(board_of(SKIRMISH, rules), seed) for seed in range(3)]
    parts = [part for layout in boards for piece in layout.terrain for part in piece.parts]
    assert {(part.kind, part.category) for part in parts} == {
        (Kind.WOOD, "soft"),
        (Kind.BUNKER, "hard"),
    }
    assert all(len(layout.terrain) >= 3 and not errors(layout) for layout in boards)
    assert max(piece.size for layout in boards for piece in layout.terrain) < 11


@pytest.mark.parametrize("rules", ["battle-book", "alternate", "tournament"])
def test_owned_pieces_that_the_game_has_no_class_for_stay_in_the_box(rules):
    stock = tuple(
        Item(name=kind, kind=kind, width=4, depth=3, quantity=4) for kind in (Kind.WOOD, Kind.LAKE)
    )
    layout = playing.start(board_of(SKIRMISH, rules).but(stock=stock), 1)
    assert {piece.kind for piece in layout.terrain} == {Kind.WOOD}


def test_the_palette_and_wishes_offer_only_the_game_s_kinds():
    layout = board_of(SKIRMISH)
    offered = {entry.recipe.kind for entry in list_palette_entries(layout)}
    assert offered == {Kind.WOOD, Kind.BUNKER, Kind.DECORATION, Kind.OBJECTIVE}
    assert Kind.WOOD in wishing.count_wishable(layout)
    assert wishing.count_wishable(layout).keys() <= offered
    with pytest.raises(TerrainError, match="no class of terrain for rivers"):
        playing.start(registry.with_settings(layout, {"want": "river=1"}), 1)


def test_cover_goes_by_the_game_s_name_for_it():
    layout = with_piece(board_of(SKIRMISH), Kind.WOOD, (10, 10))
    [part] = layout.pieces[-1].parts
    assert cover_text(layout, part) == "soft cover"
    assert registry.describe_effect(layout, part) == "Soft cover. Half speed."
    assert describe_effects(layout, part).ruling == "Soft cover. Half speed."
