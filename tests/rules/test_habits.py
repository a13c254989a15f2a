"""Boards look as their game's players would lay them out, from a set or from a club's odd pieces."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.editing.symmetry import pair_twins, sync_twins
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Item, Kind, Table, TerrainError
from terrain_editor.rulesets import playing
from tests.boards import corners, errors, footprint
from tests.events import shared_out

HORDE = 200 / 25.4


def drafts(game, rules, seeds):
    maps = builtin_game(game).deployments[: 1 if game == "old-world" else None]
    for seed in seeds:
        yield playing.start(bare_board(rules, None, None, maps[seed % len(maps)], game=game), seed)


def from_edges(layout):
    return min(footprint(each).distance(layout.table.shape.exterior) for each in layout.terrain)


def is_on_marks(piece, mark):
    outline = piece.parts[0].outline
    points = np.array(corners(piece, outline) if len(outline) == 4 else [piece.centre])
    return (abs(points - (points / mark).round() * mark) < 0.02).all(axis=1).any()


def assert_ranks_have_room(layout):
    """By sliding a horde from zone to zone at every tenth of an inch."""
    rough = shapely.union_all([footprint(each) for each in layout.terrain if each.kind != "hill"])
    wests = np.arange(4, 68 - HORDE, 0.1)
    clear = wests[~shapely.intersects(rough, shapely.box(wests, 0, wests + HORDE, 48))]
    assert np.ptp(clear) >= HORDE
    zones = [zone.shape for zone in layout.zones]
    for piece in layout.of_kind(Kind.BUILDING, Kind.OBSTACLE):
        assert shapely.distance(footprint(piece), zones).min() >= 3
    for zone in zones:
        assert sum(zone.contains(footprint(each).centroid) for each in layout.terrain) <= 1
    houses = [footprint(each) for each in layout.of_kind(Kind.BUILDING)]
    assert all(
        a.distance(b) >= HORDE for a, b in combinations([*houses, layout.table.shape.exterior], 2)
    )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "rules"),
    [("kings-of-war", "tournament"), ("old-world", "tournament"), ("old-world", "alternate")],
)
def test_ranks_can_deploy_advance_and_wheel(game, rules, seeds):
    for layout in drafts(game, rules, seeds(40, quick=3)):
        assert_ranks_have_room(layout)
        assert all(is_on_marks(each, 0.25 if each.angle % 90 else 1) for each in layout.terrain)


@pytest.mark.parametrize(("table", "count"), [("44x30in", 4), ("60x44in", 5), ("90x44in", 8)])
def test_an_old_world_table_has_a_piece_for_each_foot_of_its_length(table, count):
    layout = playing.start(bare_board("tournament", table, game="old-world"), 1)
    assert (len(layout.terrain), errors(layout)) == (count, [])


def test_the_search_keeps_the_lanes_open():
    for seed in range(3):
        assert_ranks_have_room(api.generate(game="kings-of-war", seed=seed))


def test_one_side_has_the_hill_and_the_other_the_wood():
    for layout in drafts("kings-of-war", None, range(4)):
        hill, wood = (
            max((each.y - 24 for each in layout.of_kind(kind)), key=abs)
            for kind in (Kind.HILL, Kind.WOOD)
        )
        assert hill * wood < -64


@pytest.mark.sweep
def test_ruins_keep_off_the_markers_and_leave_no_doubtful_gap(seeds):
    touching = 0
    for layout in drafts("40k-10", None, seeds(36, quick=6)):
        ruins = [footprint(each) for each in layout.terrain]
        gaps = [a.distance(b) for a, b in combinations(ruins, 2)]
        assert not [gap for gap in gaps if 0.3 < gap < 2.5]
        touching += min(gaps) < 0.3
        assert from_edges(layout) >= 2
        for marker in layout.of_kind(Kind.OBJECTIVE):
            assert not any(footprint(marker).intersects(each.exterior) for each in ruins)
        assert all(min(each.angle % 45, -each.angle % 45) < 2 for each in layout.terrain)
    assert touching >= 3


@pytest.mark.parametrize("game", ["aos-4", "one-page-rules", "40k-10"])
def test_walls_face_the_enemy_and_like_answers_like(game):
    [layout] = drafts(game, None, [0])  # Its zones lie north and south.
    assert from_edges(layout) >= 1
    for piece in layout.terrain:
        opposite = shapely.Point(layout.table.width - piece.x, layout.table.depth - piece.y)
        assert any(footprint(each).distance(opposite) < 2 for each in layout.of_kind(piece.kind))
    for ruin in layout.of_kind(Kind.RUIN):
        walls = shapely.union_all([part.shape for part in ruin.table_parts[1:]]).centroid
        assert (walls.y - ruin.y) * (layout.table.depth / 2 - ruin.y) >= -0.5


def ruins(lengths, quantity=1):
    return tuple(
        Item(name=f"Ruin of {each}", kind=Kind.RUIN, width=each, depth=4.5, quantity=quantity)
        for each in lengths
    )


def laid_out(stock, game=None, **settings):
    bare = bare_board("tournament", "60x44in", settings=settings, game=game)
    return playing.start(bare.but(stock=stock), 2)


@pytest.mark.parametrize("game", [None, "40k-10", "40k-11"])
def test_near_twins_pair_up_and_each_is_used_once(game):
    layout = laid_out(ruins(7 + step / 5 for step in range(24)), game)
    assert len(layout.terrain) >= 12
    assert not errors(layout)
    assert set(Counter(each.name for each in layout.terrain).values()) == {1}
    for piece in layout.terrain:
        twin = layout.piece(piece.twin)
        assert (60 - twin.x, 44 - twin.y) == pytest.approx((piece.x, piece.y), abs=0.5)


@pytest.mark.parametrize(("symmetry", "way"), [("rotational", (-1, -1)), ("mirrored", (1, -1))])
def test_a_near_twin_follows_a_move_and_keeps_its_own_shape(symmetry, way):
    across = Item(name="Chapel", kind=Kind.RUIN, width=5, depth=8.5, quantity=1)
    layout = laid_out((*ruins([9]), across), symmetry=symmetry)
    piece, twin = layout.terrain
    after = sync_twins(layout, layout.with_pieces([piece.moved(2, 1).turned(90)])).piece(twin.id)
    assert after.parts == twin.parts
    assert after.centre == pytest.approx((twin.x + 2 * way[0], twin.y + way[1]), abs=0.4)
    assert (after.angle - twin.angle) % 180 == 90
    assert pair_twins(pair_twins(layout, "none"), layout.symmetry) == layout


def test_a_wood_is_no_twin_for_a_ruin_nor_a_hut_for_a_hall():
    wood = Item(name="Copse", kind=Kind.WOOD, width=9, depth=4.5, quantity=1)
    assert [each.twin for each in laid_out((*ruins([9, 4]), wood)).terrain] == [""] * 3


def test_small_tables_share_out_more_pairs_than_they_need():
    shares = shared_out(
        ruins(range(6, 13), quantity=2) + ruins([7.5, 8.5, 9.5], 2), [Table(40, 30)] * 2, True
    )
    for share in shares:
        assert {item.quantity for item in share} == {2}
        assert 18 <= sum(2 * item.width * item.depth for item in share) / 12 <= 26


@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus", "tournament", "alternate"])
def test_a_board_with_nothing_on_it_is_an_error_that_names_the_collection(rules, tmp_path):
    path = tmp_path / "club.csv"
    path.write_text("name,kind,width,depth,quantity\nMountain,hill,50,50,1\n")
    with pytest.raises(TerrainError, match="collection"):
        api.generate(rules, "6x4", 1, collection=path)
