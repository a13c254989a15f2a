"""A game's behaviour changes only when the field that names it changes."""

import pytest

from terrain_editor import api
from terrain_editor.analysis.movement.walking import high_walls
from terrain_editor.library.games import NO_GAME, builtin_game, with_game_effects
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Ground, Item, Kind, Layout, Sight
from terrain_editor.placement.ranks import frontage_of
from terrain_editor.rulesets import offers, playing, registry
from terrain_editor.rulesets.new_board import bare_board, with_usual_map
from tests.boards import block

OLD_WORLD, KINGS_OF_WAR = builtin_game("old-world"), builtin_game("kings-of-war")


def is_ranked_among_the_published(game):
    layout = with_usual_map(bare_board(game)).with_added_pieces(block(30, 20, kind="ruin"))
    return bool(api.appraise(layout, step=2, height=2).published)


def test_only_its_own_field_ranks_a_game_among_the_published_layouts():
    assert not is_ranked_among_the_published(OLD_WORLD.but(pass_walls="Skirmishers"))
    assert is_ranked_among_the_published(builtin_game("40k-11").but(pass_walls=""))
    compared = OLD_WORLD.but(fair=OLD_WORLD.fair.but(like_published=True))
    assert is_ranked_among_the_published(compared)


def test_only_ranked_armies_keep_lanes_open():
    round_first = KINGS_OF_WAR.but(bases=("25", *KINGS_OF_WAR.bases))
    assert frontage_of(Layout(game=round_first)) == pytest.approx(200 / 25.4)
    loose = KINGS_OF_WAR.but(armies=KINGS_OF_WAR.armies.but(ranked=False))
    assert frontage_of(Layout(game=loose)) == 0


@pytest.mark.parametrize(("steps_over", "count"), [(1, 1), (2, 0), (3, 0)])
def test_a_game_says_how_high_a_wall_is_stepped_over(steps_over, count):
    wall = block(20, 20, 6, 0.5, "obstacle", part={"height": 2})
    assert (
        len(high_walls(Layout(game=NO_GAME.but(steps_over=steps_over)).with_added_pieces(wall)))
        == count
    )


@pytest.mark.parametrize("rules", ["battle-book", "impetus", "tournament"])
def test_a_copy_of_no_game_gives_the_boards_that_no_game_does(rules):
    unnamed, copy = (
        playing.generate_from_seed(with_usual_map(bare_board(game, rules)), 5)
        for game in ("", NO_GAME)
    )
    assert unnamed.terrain
    assert copy.pieces == unnamed.pieces
    assert api.analyse(copy, step=4) == api.analyse(unnamed, step=4)


def test_no_game_offers_every_rule_set_and_add_on():
    assert list(offers.rule_sets_for(Layout())) == list(registry.RULE_SETS)
    assert list(offers.add_ons_for(Layout())) == list(registry.ADD_ONS)


def test_what_an_owner_lists_outranks_every_game_whatever_the_piece_is_called():
    bog = Item(name="Wood", kind=Kind.WOOD, width=6, depth=6, ground=Ground.DANGEROUS, cover=0)
    namesake = Item(name="Wood", kind=Kind.WOOD, width=6, depth=6)
    layout = bare_board("old-world").but(stock=(namesake, bog))
    layout = layout.with_added_pieces(
        *(with_game_effects(layout, piece_of(item)) for item in (bog, namesake))
    )
    for board in (layout, playing.switch_game(layout, "kings-of-war")):
        listed, usual = (piece.parts[0] for piece in board.pieces)
        assert (listed.ground, listed.sight, listed.cover) == (Ground.DANGEROUS, Sight.OBSCURING, 0)
        assert (usual.ground, usual.sight) == (Ground.DIFFICULT, Sight.OBSCURING)
        assert usual.cover
