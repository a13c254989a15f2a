"""Tells a card's mission from the deployment zones that it colours in."""

from contextlib import suppress

import numpy as np
import shapely

from terrain_editor.cards.seeing.card import Card
from terrain_editor.cards.seeing.filters import Mask
from terrain_editor.library.missions.choice import list_offered_missions, set_up_empty_table
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.value import PLAYERS

_LEAST_AGREEMENT = 0.85  # Between the coloured zones on a card and those of a mission.


def guess_mission(card: Card, bare: Layout) -> str:
    """Returns the key of the mission whose zones are coloured in on a card, or nothing if none is."""
    rows, columns = (at.ravel() for at in np.indices(card.terrain.shape)[:, ::8, ::8])
    grounds = [ground[rows, columns] for ground in card.grounds]
    points = shapely.points(columns * card.pixel, rows * card.pixel)
    is_bare = np.any(grounds, axis=0)
    agreements = {"": _LEAST_AGREEMENT}
    for key in list_offered_missions(bare) if len(grounds) > 1 else ():
        with suppress(TerrainError):  # It does not fit this table.
            board = set_up_empty_table(bare, key)
            zones = [shapely.covers(board.zone_of(player), points) & is_bare for player in PLAYERS]
            # The zones may have a colour each, or share one.
            agreements[key] = max(
                min(max(_measure_agreement(zone, ground) for ground in grounds) for zone in areas)
                for areas in (zones, [zones[0] | zones[1]])
            )
    return max(agreements, key=lambda key: (agreements[key], key == bare.deployment))


def _measure_agreement(first: Mask, second: Mask) -> float:
    return float((first & second).sum() / max(1, (first | second).sum()))
