"""`cover` and `room` are areas, and no verdict flips with the grid without saying so."""

import math
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.model import Ground, Sight, Zone
from terrain_editor.search.verdict import verdict_text
from tests.analysis.plain import plain_shares
from tests.boards import block, board

SAMPLES = Path(__file__).parents[1] / "samples"


def test_cover_is_the_area_within_an_inch_and_overlaps_count_once():
    walls = [block(x, 40, 6, 4, part={"cover": 4}) for x in (20, 23)]
    south, north = api.analyse(board(*walls, deployment="pitched-battle")).sides
    assert south.cover == pytest.approx(100 * (9 * 4 + 2 * 13 + math.pi) / (72 * 24), abs=0.001)
    assert north.cover == 0


def test_room_is_the_zone_s_area_less_what_is_unsafe_and_not_bridged():
    lake = block(20, 36, 10, 8, part={"ground": Ground.DANGEROUS})
    bridge = block(20, 36, 2, 8, "crossing", part={"ground": Ground.OPEN})
    house = block(50, 44, 3.3, 3, part={"ground": Ground.IMPASSABLE})
    layout = board(lake, bridge, house, deployment="pitched-battle")
    south, north = api.analyse(layout).sides
    assert (south.room, north.room) == (pytest.approx(100 - 100 * (32 + 9.9) / (72 * 12)), 100)


def test_ground_that_is_equally_near_both_zones_is_in_neither_territory():
    quarters = (
        Zone(1, ((0, 24), (36, 24), (36, 48), (0, 48))),
        Zone(2, ((36, 0), (72, 0), (72, 24), (36, 24))),
    )
    wood = block(24, 12, 4, 4, part={"cover": 4})  # On the diagonal that divides that quarter.
    first, second = api.analyse(board(wood).but(zones=quarters, deployment="")).sides
    territory = 72 * 48 / 2
    assert first.cover == second.cover == pytest.approx(50 * (32 + math.pi) / territory, abs=0.01)


@pytest.mark.parametrize(
    ("seed", "deployment"),
    list(enumerate(["pitched-battle", "crucible-of-battle", "search-and-destroy", "table-halves"])),
)
def test_the_areas_agree_with_a_count_of_points(seed, deployment):
    layout = api.generate("battle-book", seed=seed, deployment=deployment)
    for side, expected in zip(api.analyse(layout).sides, plain_shares(layout), strict=True):
        assert {"cover": side.cover, "room": side.room} == pytest.approx(expected, abs=0.25)


def test_pieces_on_whole_inches_give_one_verdict_on_every_grid():
    layout = api.load(SAMPLES / "fair-depends-on-grid.json")
    usual, fine = (api.analyse(layout, step=step) for step in (1, 0.5))
    assert [side.cover for side in usual.sides] == [side.cover for side in fine.sides]
    counted = [side["cover"] for side in plain_shares(layout)]
    assert [side.cover for side in usual.sides] == pytest.approx(counted, abs=0.25)
    assert (usual.fair, usual.borderline) == (fine.fair, fine.borderline) == (True, True)


def test_a_verdict_that_another_grid_overturns_is_borderline():
    # Both zones are wholly hidden, but a rail bars a whole row of the coarse grid's points.
    screen = block(36, 24, 72, 4, "ruin", part={"cover": 0, "ground": Ground.OPEN})
    rail = block(36, 45, 60, 0.1, part={"cover": 0, "sight": Sight.CLEAR})
    layout = board(screen, rail, deployment="pitched-battle")
    coarse = api.analyse(layout, step=2)
    assert (api.analyse(layout).fair, coarse.fair, coarse.borderline) == (True, False, True)
    assert "On the usual grid it comes out fair." in verdict_text(layout, coarse)
