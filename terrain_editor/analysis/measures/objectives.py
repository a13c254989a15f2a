"""Each objective by itself: how exposed it is, and how far each side walks to hold it."""

import math
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.measures.fairness import passable_points, zone_points
from terrain_editor.analysis.movement.walking import walking_from_zone
from terrain_editor.analysis.sight.blocking import Mask, within
from terrain_editor.analysis.sight.survey import Survey
from terrain_editor.library.deployment import side_names
from terrain_editor.model import Layout, Player
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.layout import Area
from terrain_editor.model.piece import Role

_MIDWAY = 0.5  # An objective that is no nearer than this to either zone is neither side's.
_BORDER_STEP = 0.1
_MOST_BORDER_STEPS = 500
_ORDER: tuple[Role, ...] = ("", "home", "expansion", "centre")


@dataclass(frozen=True)
class ObjectiveMeasures:
    name: str
    role: Role
    pieces: tuple[str, ...]
    player: Player | None
    """Whose zone is nearer."""
    exposure: float | None
    """The mean share of the table that sees a model that holds it."""
    seen: tuple[float | None, ...]
    """For each side, the share of it that can be seen from that side's zone."""
    walk: tuple[float | None, ...]
    """For each side, from its zone to the nearest spot that holds it."""
    ground: Shape = field(repr=False)
    """Where a model holds it: the area, or the marker's range."""


def measure_objectives(layout: Layout, survey: Survey) -> tuple[ObjectiveMeasures, ...]:
    """Markers by their numbers; then each side's home, its expansion, and the centre."""
    areas = sorted(layout.objectives, key=lambda area: _place_in_list(layout, area))
    if not areas:
        return ()
    sight, grid = survey.sight(layout), survey.grid
    standing = sight.standing & passable_points(layout, grid)
    exposure = sight.exposure()
    zones = [zone & standing for zone in zone_points(layout.zones, grid)]
    in_view = [100.0 * ~sight.unseen_by(zone) if zone.any() else None for zone in zones]

    def measured(area: Area, name: str) -> ObjectiveMeasures:
        ground = area.shape if area.role else area.shape.buffer(area.pieces[0].radius)
        ground = ground.intersection(layout.table.shape)
        held = within(ground, grid.points) & standing
        seen = tuple(_mean(each, held) for each in in_view)
        walk = tuple(_walk(layout, player, ground) for player in PLAYERS)
        pieces, player = tuple(piece.id for piece in area.pieces), _nearer(layout, area)
        exposed = _mean(exposure, held)
        return ObjectiveMeasures(name, area.role, pieces, player, exposed, seen, walk, ground)

    return tuple(map(measured, areas, _names(layout, areas)))


def _mean(values: NDArray[np.floating] | None, among: Mask) -> float | None:
    return round(float(values[among].mean()), 6) if values is not None and among.any() else None


def _walk(layout: Layout, player: Player, ground: Shape) -> float | None:
    """A way to the ground ends on its border, or at once where it lies in the zone."""
    zone = layout.zone_of(player)
    if zone.is_empty or ground.is_empty:
        return None
    border = ground.segmentize(max(_BORDER_STEP, ground.length / _MOST_BORDER_STEPS))
    ends = [border, ground.intersection(zone), shapely.shortest_line(ground, zone).interpolate(0)]
    least = float(walking_from_zone(layout, player, shapely.get_coordinates(ends)).min())
    return round(least, 3) if math.isfinite(least) else None


def _nearer(layout: Layout, area: Area) -> Player | None:
    if not layout.has_both_zones:
        return None
    first, second = (layout.zone_of(player).distance(area.shape.centroid) for player in PLAYERS)
    return None if abs(first - second) <= _MIDWAY else 1 if first < second else 2


def _place_in_list(layout: Layout, area: Area) -> tuple[int, int]:
    among_its_like = _nearer(layout, area) if area.role else area.pieces[0].number
    return _ORDER.index(area.role), among_its_like or 0


def _names(layout: Layout, areas: list[Area]) -> list[str]:
    sides = dict(zip(PLAYERS, side_names(layout), strict=True))
    is_split = sum(area.role == "centre" for area in areas) > 1

    def name_of(area: Area) -> str:
        player = _nearer(layout, area)
        if not area.role:
            return area.pieces[0].label + (f" ({sides[player]})" if player else "")
        if player and (is_split or area.role != "centre"):
            return f"{sides[player]} {area.role}"
        return area.role.title()

    names = list(map(name_of, areas))
    for name in set(names):
        alike = [index for index, each in enumerate(names) if each == name]
        if len(alike) > 1:
            for index, word in zip(alike, _told_apart([areas[i] for i in alike]), strict=True):
                names[index] = f"{name}, {word}"
    return names


def _told_apart(areas: list[Area]) -> list[str]:
    """A pair by the compass, and more by numbers."""
    if len(areas) > 2:
        return [str(number) for number in range(1, len(areas) + 1)]
    across, down = np.subtract(centre_of(areas[1].shape), centre_of(areas[0].shape))
    words, along = (
        (["west", "east"], across) if abs(across) > abs(down) else (["north", "south"], down)
    )
    return words if along > 0 else words[::-1]
