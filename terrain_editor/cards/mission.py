"""Tells a card's mission from the deployment zones that it colours in or outlines."""

from contextlib import suppress

import numpy as np
import shapely

from terrain_editor.cards.publication import recognise_layout
from terrain_editor.cards.reading import CardReading
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import measure_difference
from terrain_editor.cards.seeing.filters import Field, Mask, spread
from terrain_editor.library.missions.choice import list_offered_missions, set_up_empty_table
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import PLAYERS

_LEAST_AGREEMENT = 0.85  # Between the zones on a card and those of a mission.
_BOLDER = 1.4  # How much bolder than the grid the border of a zone is drawn.
_STEP = 8  # Pixels between the points at which zones are compared.


def guess_mission(reading: CardReading, bare: Layout) -> str:
    """Returns the key of the mission of a card's zones, or else of its published layout, or nothing."""
    if shown := _match_zones(reading.card, bare):
        return shown
    published = recognise_layout(reading, bare)
    return published.deployment if published else ""


def _match_zones(card: StraightCard, bare: Layout) -> str:
    """Returns the key of the mission whose zones a card shows, or nothing if it shows none's."""
    lines = spread(measure_difference(card.exact_colours, card.colours), 1)
    agreements = {"": _LEAST_AGREEMENT}
    for key in list_offered_missions(bare):
        with suppress(TerrainError):  # It does not fit this table.
            board = set_up_empty_table(bare, key)
            zones = [board.zone_of(player) for player in PLAYERS]
            is_coloured = len(card.grounds) > 1
            agreements[key] = (
                _compare_colours(card, zones) if is_coloured else _compare_lines(card, zones, lines)
            )
    return max(agreements, key=lambda key: (agreements[key], key == bare.deployment))


def _compare_colours(card: StraightCard, zones: list[Shape]) -> float:
    """Returns how well zones agree with the card's grounds. They may have a colour each, or share one."""
    rows, columns = np.indices(card.terrain.shape)[:, ::_STEP, ::_STEP]
    grounds = [ground[rows, columns] for ground in card.grounds]
    is_bare = np.any(grounds, axis=0)
    first, second = (
        shapely.contains_xy(zone, columns * card.pixel, rows * card.pixel) & is_bare
        for zone in zones
    )

    def agreement(area: Mask) -> float:
        return max(
            float((area & ground).sum() / max(1, (area | ground).sum())) for ground in grounds
        )

    return max(min(agreement(first), agreement(second)), agreement(first | second))


def _compare_lines(card: StraightCard, zones: list[Shape], lines: Field) -> float:
    """Returns the share of the zones' inner borders that the card draws more boldly than its grid."""
    borders = shapely.union_all(shapely.boundary(zones)) & card.table.shape.buffer(-1)
    points = shapely.get_coordinates(borders.segmentize(_STEP * card.pixel / 2))
    points = points[~card.look_at(spread(card.terrain, 2), points)]
    if len(points) < 20 or zones[0].dwithin(zones[1], 1):  # A centre line is on every card.
        return 0
    beside = np.concatenate([points + shift for shift in (-2, -1, 1, 2)])
    grid = np.percentile(card.look_at(lines, beside), 75)
    return float((card.look_at(lines, points) > _BOLDER * grid + 1).mean())
