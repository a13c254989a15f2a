"""Measures each objective: how exposed it is, and how far each side walks to hold it."""

import math
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.measures.fairness import passable_points, zone_points
from terrain_editor.analysis.movement.walking import walk_distances_from_zone
from terrain_editor.analysis.sight.blocking import Mask, points_within
from terrain_editor.analysis.sight.survey import Survey
from terrain_editor.library.missions.deployment import side_names
from terrain_editor.model import Layout, Player
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.areas import Area
from terrain_editor.model.pieces.piece import Role

_MIDWAY = 0.5  # An objective that is no nearer than this to either zone is neither side's.
_BORDER_STEP = 0.1
_MOST_BORDER_STEPS = 500
_ORDER: tuple[Role, ...] = ("", "home", "expansion", "centre")


@dataclass(frozen=True)
class ObjectiveMeasures:
    """The measures of one objective. Shares are percentages, and `None` cannot be measured."""

    name: str
    role: Role
    pieces: tuple[str, ...]
    """The ids of the pieces that make it up."""
    player: Player | None
    """The player whose zone is nearer, if either is."""
    exposure: float | None
    """The mean share of the table that sees a model that holds it."""
    seen: tuple[float | None, ...]
    """For each side, the share of it that can be seen from that side's zone."""
    walk: tuple[float | None, ...]
    """For each side, the inches from its zone to the nearest spot that holds it."""
    ground: Shape = field(repr=False)
    """Where a model holds it: the area, or the marker's range."""


def measure_objectives(layout: Layout, survey: Survey) -> tuple[ObjectiveMeasures, ...]:
    """Measures every objective. Markers come first, then home, expansion and centre areas."""
    areas = sorted(layout.objectives, key=lambda area: _listing_order(layout, area))
    if not areas:
        return ()
    sight, grid = survey.sight(layout), survey.grid
    standing = sight.standing & passable_points(layout, grid)
    exposure = sight.exposure()
    zones = [zone & standing for zone in zone_points(layout.zones, grid)]
    in_view = [100.0 * ~sight.unseen_by(zone) if zone.any() else None for zone in zones]

    def measure_one(area: Area, name: str) -> ObjectiveMeasures:
        """Measures the objective that is this area or marker."""
        ground = area.held_ground.intersection(layout.table.shape)
        held = points_within(ground, grid.points) & standing
        seen = tuple(_mean(from_zone, held) for from_zone in in_view)
        walk = tuple(_shortest_walk(layout, player, ground) for player in PLAYERS)
        pieces, player = tuple(piece.id for piece in area.pieces), _nearer_player(layout, area)
        exposed = _mean(exposure, held)
        return ObjectiveMeasures(name, area.role, pieces, player, exposed, seen, walk, ground)

    return tuple(map(measure_one, areas, _name_objectives(layout, areas)))


def _mean(values: NDArray[np.floating] | None, among: Mask) -> float | None:
    """Returns the mean of the values at the points in `among`, or `None` if there are none."""
    return round(float(values[among].mean()), 6) if values is not None and among.any() else None


def _shortest_walk(layout: Layout, player: Player, ground: Shape) -> float | None:
    """Returns the walk from the player's zone to the nearest point of `ground`, if there is a way."""
    zone = layout.zone_of(player)
    if zone.is_empty or ground.is_empty:
        return None
    # The shortest walk ends on the ground's border, or at once where that lies in the zone.
    border = ground.segmentize(max(_BORDER_STEP, ground.length / _MOST_BORDER_STEPS))
    ends = [border, ground.intersection(zone), shapely.shortest_line(ground, zone).interpolate(0)]
    least = float(walk_distances_from_zone(layout, player, shapely.get_coordinates(ends)).min())
    return round(least, 3) if math.isfinite(least) else None


def _nearer_player(layout: Layout, area: Area) -> Player | None:
    """Returns the player whose zone is nearer to the objective, or `None` if it lies midway."""
    if not layout.has_both_zones:
        return None
    first, second = (layout.zone_of(player).distance(area.shape.centroid) for player in PLAYERS)
    return None if abs(first - second) <= _MIDWAY else 1 if first < second else 2


def _listing_order(layout: Layout, area: Area) -> tuple[int, int]:
    """Returns a key that sorts objectives by role, and then by number or by the nearer player."""
    among_its_like = _nearer_player(layout, area) if area.role else area.pieces[0].number
    return _ORDER.index(area.role), among_its_like or 0


def _name_objectives(layout: Layout, areas: list[Area]) -> list[str]:
    """Returns a different name for each objective, from its number or role and the side it is on."""
    sides = dict(zip(PLAYERS, side_names(layout), strict=True))
    is_split = sum(area.role == "centre" for area in areas) > 1

    def name_of(area: Area) -> str:
        """Returns a name such as "North home", which other objectives may share."""
        player = _nearer_player(layout, area)
        if not area.role:
            return area.pieces[0].label + (f" ({sides[player]})" if player else "")
        if player and (is_split or area.role != "centre"):
            return f"{sides[player]} {area.role}"
        return area.role.title()

    names = list(map(name_of, areas))
    for name in set(names):
        alike = [index for index, other in enumerate(names) if other == name]
        if len(alike) > 1:
            for index, word in zip(
                alike, _distinguishing_words([areas[index] for index in alike]), strict=True
            ):
                names[index] = f"{name}, {word}"
    return names


def _distinguishing_words(areas: list[Area]) -> list[str]:
    """Returns a word to tell each of these areas apart: compass points for two, or else numbers."""
    if len(areas) > 2:
        return [str(number) for number in range(1, len(areas) + 1)]
    across, down = np.subtract(centre_of(areas[1].shape), centre_of(areas[0].shape))
    words, along = (
        (["west", "east"], across) if abs(across) > abs(down) else (["north", "south"], down)
    )
    return words if along > 0 else words[::-1]
