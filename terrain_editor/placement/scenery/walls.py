"""Gives a wall or a hedge something to bound, and turns a line of defences to the enemy.

A run of obstacles has its front to the south of its own frame. Any corner leads back to the north.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from random import Random

import numpy as np
import shapely

from terrain_editor.library.pieces.kinds.obstacles import is_defence
from terrain_editor.library.scenery import list_scenery, sort_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import Array, Shape, bearing
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.orientation import find_advance_direction
from terrain_editor.placement.placer import Candidates, Placer, forbid
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.placement.poses import Poses, propose_anywhere
from terrain_editor.placement.scenery.neighbours import Border, find_border, join_borders
from terrain_editor.placement.scenery.plan import LandPlan, list_coming_roads

_PLOT_DEPTH, _LEAST_PLOT_WIDTH = 6.5, 7.5
_PLOT_SAMPLES = (np.indices((4, 3)).reshape(2, -1).T + 0.3) / (3.6, 2.6)
_LONGEST_RUN = 16  # Anything larger is an enclosure already.
_THICKEST = 2  # A run that is deeper has a corner.
_CLOSE = 0.7
_LEAST = 0.45
_APART = 1.2
_STANDING_OFF = 1.8  # From what it bounds to its front.
_FREE_POSES = 300
_MASKED = 8  # What it costs defences to have terrain all along their front.
_LINES_APART = 5
_DOUBLED = 3  # Nearer than this to another, a wall would only double it.
_FACING = 0.85  # The cosine of the widest angle at which defences still face the enemy.

# The bonuses of a pose.
_ON_THE_ROAD, _GUARDING, _BY_A_HOUSE = 4.5, 3.5, 1.5


def is_run_of_obstacles(piece: Piece) -> bool:
    """Tells whether the piece is a line of obstacles, perhaps with a corner, and encloses nothing."""
    if piece.kind is not Kind.OBSTACLE:
        return False
    left, top, right, bottom = piece.own_footprint.bounds
    xs, ys = zip(*piece.parts[0].outline, strict=True)
    is_along_x = max(xs) - min(xs) > 2 * (max(ys) - min(ys))
    return is_along_x and right - left <= _LONGEST_RUN and bottom - top <= _LONGEST_RUN / 2


def has_plots(layout: Layout) -> bool:
    """Tells whether scenery can lay a field or a yard to fit a wall, as it cannot from a collection."""
    made_to_fit = (variety for variety in list_scenery(layout) if not variety.item)
    return any(sort_of(variety) in ("field", "paving") for variety in made_to_fit)


def propose_within_walls(layout: Layout, house: Piece) -> Poses:
    """Returns poses for a building behind each run of walls, which then bounds its yard."""
    left, _, _, bottom = house.own_footprint.bounds
    own = (part.shape.bounds for part in house.parts if part.kind is Kind.OBSTACLE)
    if any(bounds[0] < left + 0.1 or bounds[3] > bottom - 0.1 for bounds in own):
        return Poses.join([])  # It would have two walls on one side.
    batches = []
    for wall in filter(_find_plot, layout.of_kind(Kind.OBSTACLE)):
        west, _, _, south = wall.own_footprint.bounds
        at = wall.to_table([(west + _STANDING_OFF - left, south - _STANDING_OFF - bottom)])
        batches.append(Poses.at(at, wall.angle, _ON_THE_ROAD, _LEAST))
    return Poses.join(batches)


def find_purposeful_place(
    layout: Layout, placer: Placer, plan: LandPlan, piece: Piece, chance: Random
) -> Piece | None:
    """Returns a run of obstacles where it has a purpose, or `None` if `placer` allows no such place.

    A wall that can have no plot of its own, and finds nothing to bound, serves as a defence.
    """
    room, has_roads = placer.room, bool(list_coming_roads(layout))
    roadsides = plan.roadsides if has_roads else join_borders([])
    if not is_defence(piece.parts[0]):
        if has_plots(layout):
            return _find_field_side(placer, roadsides, plan.grain, piece, chance)
        laid = (part for other in room.layout.terrain for part in other.table_parts)
        room = room.keep_away(
            _DOUBLED, *(part.shape for part in laid if part.kind is Kind.OBSTACLE)
        )
        placer = placer.but(room=room)
        batches = [
            _propose_along(roadsides, piece, _ON_THE_ROAD),
            *_propose_round(room.layout.of_kind(*BUILT), piece, _GUARDING),
            *_propose_round(room.layout.of_kind(Kind.WOOD, Kind.ROUGH), piece, 0),
        ]
        if found := placer.find_place(piece, _gather(batches)):
            return found
    advance = bearing((0, 0), tuple(find_advance_direction(layout)))
    angles = [advance + side + slant for side in (-90, 90) for slant in (-15, 0, 0, 15)]
    batches = [
        *_propose_round(room.layout.of_kind(*BUILT, Kind.HILL), piece, _GUARDING),
        _propose_along(roadsides, piece, _GUARDING / 2),
        propose_anywhere(room, _FREE_POSES, angles, chance, _APART),
    ]
    lines = [other.footprint for other in room.layout.of_kind(Kind.OBSTACLE)]
    placer = placer.with_scorers(_facing_the_enemy, partial(_apart_from, lines))
    return placer.find_place(piece, _gather(batches))


def _find_field_side(
    placer: Placer, roadsides: Border, grain: float, piece: Piece, chance: Random
) -> Piece | None:
    """Returns a wall with room for a plot behind it, rather along a road or beside a house.

    Where there is no such room, it only lines a road.
    """
    room = placer.room
    along, with_a_plot = (
        _gather([_propose_along(roadsides, piece, 0)]),
        placer.with_scorers(_with_a_plot),
    )
    if found := with_a_plot.find_place(piece, along):
        return found
    houses = join_borders(map(find_border, room.layout.of_kind(*BUILT)))
    angles = [grain + turn for turn in SQUARE_ANGLES]
    anywhere = propose_anywhere(room, _FREE_POSES, angles, chance, _APART)
    poses = _gather([_propose_along(houses, piece, _BY_A_HOUSE), anywhere])
    return with_a_plot.find_place(piece, poses) or placer.find_place(piece, along)


def _gather(batches: Iterable[Poses]) -> Poses:
    """Returns the batches as one, at places that a tape can find."""
    return Poses.join(batches).round_to(0.25, 5)


def _propose_along(sides: Border, piece: Piece, bonus: float) -> Poses:
    """Returns poses with the run's front along the sides of roads or houses."""
    bottom = piece.own_footprint.bounds[3]
    return Poses.at(sides.step_out(bottom + _CLOSE), sides.angles, bonus, _LEAST)


def _propose_round(things: Sequence[Piece], piece: Piece, bonus: float) -> list[Poses]:
    """Returns poses with the run's back to one of these pieces, and any corner round one of its own."""
    left, top, _, bottom = piece.own_footprint.bounds
    if bottom - top < _THICKEST:
        sides = join_borders(map(find_border, things))
        return [Poses.at(sides.step_out(_CLOSE - top), sides.angles + 180, bonus, _LEAST)]
    batches = []
    for thing in things:
        west, north, east, south = thing.own_footprint.bounds
        corners = thing.to_table([(west, south), (west, north), (east, north), (east, south)])
        at_corners = Poses.at(corners, np.add(thing.angle, SQUARE_ANGLES), bonus, _LEAST)
        [x], [y] = at_corners.transform_points(
            np.array([(-left - _STANDING_OFF, _STANDING_OFF - bottom)])
        )
        batches.append(at_corners.shift(x - at_corners.x, y - at_corners.y))
    return batches


def _facing_the_enemy(candidates: Candidates) -> Array:
    """Forbids defences that do not face the far side, and prefers those well forward, with open ground ahead."""
    layout, turns = candidates.layout, np.radians(candidates.poses.angles)
    advance = find_advance_direction(layout)
    ahead = np.cos(turns) * advance[1] - np.sin(turns) * advance[0]
    past_the_middle = (candidates.centres - layout.table.centre) @ advance
    is_facing = np.where(past_the_middle > 0, -ahead, ahead) > _FACING
    left, _, right, bottom = candidates.piece.own_footprint.bounds
    field_of_fire = _PLOT_SAMPLES * (right - left, _PLOT_DEPTH) + (left, bottom)
    clearance = candidates.room.measure_clearance(*candidates.poses.transform_points(field_of_fire))
    is_masked = (clearance < 0.5).mean(axis=0)
    return np.asarray(forbid(~is_facing) - np.abs(past_the_middle) / 8 - _MASKED * is_masked)


def _apart_from(lines: Sequence[Shape], candidates: Candidates) -> Array:
    """Prefers not to stand one run of obstacles close before or behind another."""
    points = shapely.points(candidates.centres)
    return np.asarray(
        -_GUARDING * shapely.dwithin(shapely.GeometryCollection(lines), points, _LINES_APART)
    )


def _with_a_plot(candidates: Candidates) -> Array:
    """Forbids a wall that has no room for a plot behind it."""
    poses, (left, top, right, bottom) = candidates.poses, find_plot_bounds(candidates.piece)
    samples = _PLOT_SAMPLES * (right - left, bottom - top) + (left, top)
    has_plot = (candidates.room.measure_spare(*poses.transform_points(samples), 0) > 0).all(axis=0)
    return forbid(np.asarray(~has_plot))


def find_plot_bounds(wall: Piece) -> tuple[float, float, float, float]:
    """Returns the bounds of the plot behind a run of walls, in its own frame."""
    left, top, right, bottom = wall.own_footprint.bounds
    return left, min(top, bottom - _PLOT_DEPTH), max(right, left + _LEAST_PLOT_WIDTH), bottom


def list_walled_plots(layout: Layout) -> list[Shape]:
    """Returns the ground behind each run of walls or hedges, which is left for its field or yard."""
    plots = [plot for wall in layout.of_kind(Kind.OBSTACLE) if (plot := _find_plot(wall))]
    return plots if plots and has_plots(layout) else []


@lru_cache(maxsize=256)
def _find_plot(wall: Piece) -> Shape | None:
    """Returns the plot on the table behind an obstacle, or `None` if it is not one that bounds any."""
    if is_defence(wall.parts[0]) or not is_run_of_obstacles(wall):
        return None
    return wall.on_table(shapely.box(*find_plot_bounds(wall)))
