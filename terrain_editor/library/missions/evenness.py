"""Whether a mission treats both sides alike, or is lopsided on purpose."""

from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.library.missions.known import lay_out_objectives, mission_of, territories_of
from terrain_editor.model import Kind, Layout, Mission, Symmetry, Table, Zone
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.model.base.value import opponent

_ALIKE_SHARE = 0.02  # Zones that differ by less of their area are alike, as if drawn by hand.
_ALIKE_DISTANCE = 0.5
_FLIPPED_AXES: dict[Symmetry, tuple[bool, bool]] = {
    "turn": (True, True),
    "north-south": (False, True),
    "west-east": (True, False),
}


def _symmetry_of(layout: Layout) -> Symmetry:
    """Returns how one side's zone and objectives become the other's; `none` if they are unlike."""
    mission = mission_of(layout)
    return _find_symmetry(mission, layout.table, layout.edges) if mission else "turn"


def pairing_symmetry(layout: Layout) -> Symmetry:
    """Returns how like pieces should answer each other: by a mirror if the zones do, else by a turn."""
    return "turn" if is_lopsided(layout) else _symmetry_of(layout)


def is_lopsided(layout: Layout) -> bool:
    """Tells whether the board's mission gives the sides unlike zones or objectives."""
    return _symmetry_of(layout) == "none"


def with_ends_changed(layout: Layout) -> Layout:
    """Returns the same terrain with the mission turned 180°, so that each side has the other's part."""
    table = layout.table
    markers = layout.of_kind(Kind.OBJECTIVE)
    turned = layout.but(zones=_turn_zones(layout.zones, table))
    return turned.with_pieces(marker.at(table.opposite(marker.centre)) for marker in markers)


@lru_cache(maxsize=8)
def _turn_zones(zones: tuple[Zone, ...], table: Table) -> tuple[Zone, ...]:
    return tuple(
        Zone(
            opponent(zone.player),
            tuple(map(table.opposite, zone.outline)),
            tuple(tuple(map(table.opposite, hole)) for hole in zone.holes),
        )
        for zone in zones
    )


@lru_cache(maxsize=32)
def _find_symmetry(mission: Mission, table: Table, edges: str) -> Symmetry:
    """Returns the first symmetry that a mission has on this table, the 180° turn before a mirror."""
    bare = Layout(table=table).but(edges=edges)
    first, second = territories_of(bare, mission)
    spots = np.reshape([marker.at for marker in lay_out_objectives(bare, mission)], (-1, 2))
    for symmetry, is_flipped in _FLIPPED_AXES.items():

        def flip(points: Array, axes: tuple[bool, bool] = is_flipped) -> Array:
            return np.where(axes, (table.width, table.depth) - points, points)

        unlike = shapely.transform(first, flip).symmetric_difference(second).area
        astray = distances(flip(spots), spots).min(axis=1, initial=np.inf).max(initial=0)
        if unlike <= _ALIKE_SHARE * first.area and astray <= _ALIKE_DISTANCE:
            return symmetry
    return "none"
