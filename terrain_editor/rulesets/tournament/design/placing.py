"""Finds the place of a home, an expansion or a screen: the angles to try, and the habits to heed."""

from collections.abc import Sequence
from itertools import islice, product
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    as_points,
    bearing,
    centre_of,
    rotate_and_move,
)
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.placer import Placer, Scorer
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.placement.poses import Poses, propose_anywhere
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import (
    snap_poses,
    snap_to_inches,
    snap_to_quarter_inch,
    swing_to_mark,
)
from terrain_editor.rulesets.tournament import clusters
from terrain_editor.rulesets.tournament.clusters import Cluster, Margins
from terrain_editor.rulesets.tournament.design import habits
from terrain_editor.rulesets.tournament.design.front import Front, front_of
from terrain_editor.rulesets.tournament.design.roles import is_large, is_long, is_strip
from terrain_editor.rulesets.tournament.design.screens import (
    close_joint,
    find_longest_side,
    join_screen,
)
from terrain_editor.rulesets.tournament.design.walls import mirror_by_chance
from terrain_editor.rulesets.tournament.lanes import cutting_open_lanes, find_box

MARGINS = Margins(between=1.75, from_edges=2)
"""The least gap lets a 40 mm base through. Habit makes most gaps twice as wide."""
_POSES = 2800  # Most are dropped at once, as in the wrong half or on other terrain.
_CHECKED = 6
_CLEAR_OF_OTHERS = 2.25  # For an area that touches an objective.
_SLIDES = [step for step in product((-2, -1, -1, 0, 0, 1, 1, 2), repeat=2) if any(step)]
_SLANTS = (25, 30, 34, 38, 42, 45, 48, 52, 56, 60, 65)


def place_objective(layout: Layout, piece: Piece, role: Role, chance: Random) -> Cluster | None:
    """Returns the piece as a home or an expansion, or `None` if it has no place."""
    front, cluster = front_of(layout), [clusters.lay_lengthwise(piece)]
    scorers = [habits.with_a_street, habits.by_chance(chance, 0.5)]
    if role == "home":
        is_forward = chance.random() < _find_odds_of_forward_home(front)
        angles = _choose_home_angles(front, is_forward, chance)
        scorers.append(habits.as_a_home(is_forward))
    else:
        angles = _choose_expansion_angles(front, chance)
        scorers.append(habits.as_an_expansion)
    placer = Placer(_find_room(layout), scorers, MARGINS.between)
    return _find_place(placer, cluster, _propose_poses(placer.room, angles, role, chance))


def place_screen(
    layout: Layout, pieces: Sequence[Piece], must_stage: bool, chance: Random
) -> Cluster | None:
    """Returns one area, or two that touch, where they screen an advance; or `None`."""
    front = front_of(layout)
    angles = _choose_screen_angles(front, pieces, chance)
    if must_stage and len(pieces) > 1 and not front.is_wide:  # It lies along the table's edge.
        angles = SQUARE_ANGLES
    if len(pieces) > 1:
        cluster = join_screen(pieces[0], pieces[1], angles != SQUARE_ANGLES, chance)
    else:
        cluster = [clusters.lay_lengthwise(mirror_by_chance(pieces[0], chance))]
    scorers = _list_screen_scorers(cluster, must_stage, chance)
    placer = Placer(_find_room(layout), scorers, MARGINS.between, [cutting_open_lanes])
    return _find_place(placer, cluster, _propose_poses(placer.room, angles, "", chance))


def place_at_a_corner(layout: Layout, piece: Piece, host: Piece, chance: Random) -> Piece | None:
    """Returns a small area with a corner on one of its host's, to carry that one's line on; or `None`."""
    rest, piece = layout.without_pieces([host.id]), clusters.lay_lengthwise(piece)
    angles = _choose_screen_angles(front_of(layout), [piece], chance)
    placer = Placer(
        _find_room(rest), _list_screen_scorers([piece], False, chance), _CLEAR_OF_OTHERS
    )
    for found in islice(placer.find_places(piece, _propose_corners(piece, host, angles)), _CHECKED):
        if found.angle % 90 or host.angle % 90:
            found = close_joint(
                host, swing_to_mark(layout.table, snap_to_quarter_inch(layout, found))
            )
        if clusters.is_well_spaced(rest, [host, found], MARGINS):
            return found
    return None


def slide_cluster(layout: Layout, cluster: Cluster, chance: Random) -> Cluster | None:
    """Returns a screen an inch or two away, if it still serves there; or `None`.

    The layout is the board without it.
    """
    across, down = chance.choice(_SLIDES)
    slid, room = [piece.moved(across, down) for piece in cluster], Room.among_terrain(layout)
    scorers = [habits.with_a_purpose(must_stage=False), habits.off_the_edges]
    is_allowed = _is_sound(layout, slid) and Placer(room, scorers).allows(_merge_hulls(slid))
    return slid if is_allowed else None


def _propose_corners(piece: Piece, host: Piece, angles: Sequence[float]) -> Poses:
    """Returns the poses in which the piece touches the host at a corner of each, and nowhere else."""
    own = find_box(piece.own_footprint)
    arms = np.concatenate([rotate_and_move(own, (0, 0), angle) for angle in angles])
    joints = np.repeat(find_box(host.footprint), len(arms), axis=0)
    poses = Poses.at(joints - np.tile(arms, (4, 1)), np.tile(np.repeat(angles, 4), 4))
    outward = np.sign(host.from_table(joints) - host.from_table(host.centre)) / np.sqrt(2)
    onward = host.from_table(poses.centres) - host.from_table(joints)
    # It lies well beyond the corner, or it would leave a sliver along the host's side.
    poses = poses.select(
        np.flatnonzero((outward * onward).sum(axis=1) > 0.55 * np.hypot(*onward.T))
    )
    boxes = shapely.polygons(np.stack(poses.transform_points(own), axis=-1).swapaxes(0, 1))
    overlaps = shapely.area(shapely.intersection(boxes, host.footprint))
    return poses.select(np.flatnonzero(overlaps < TOLERANCE))


def _list_screen_scorers(cluster: Cluster, must_stage: bool, chance: Random) -> list[Scorer]:
    """Returns the habits by which a screen is placed."""
    apex = bearing((0, 0), tuple(find_longest_side(clusters.unite_footprints(cluster))[1]))
    scorers = [
        habits.with_a_purpose(must_stage),
        habits.in_a_clearing,
        habits.by_chance(chance, 0.25),
    ]
    if _is_pointed(cluster) or is_strip(cluster[0]):
        scorers.append(habits.facing_the_enemy(apex, _is_pointed(cluster)))
    return scorers


def _is_pointed(pieces: Sequence[Piece]) -> bool:
    """Tells whether the pieces make a screen with an apex, as a pair or a wedge does."""
    return len(pieces) > 1 or is_large(pieces[0])


def _choose_screen_angles(front: Front, pieces: Sequence[Piece], chance: Random) -> Sequence[float]:
    """Returns either the square angles or slanted ones."""
    if chance.random() >= _find_odds_of_slant(front, pieces):
        return SQUARE_ANGLES
    slants: Sequence[float] = _SLANTS
    if not _is_pointed(pieces) and front.is_diagonal:
        slants = [round(front.heading + chance.uniform(-4, 4)) % 90]
    elif not _is_pointed(pieces):
        slant = chance.choice((15, 20, 25, 30, 35)) if front.is_wide else 15
        slants = slant, 90 - slant
    return [turn + slant for turn in SQUARE_ANGLES for slant in slants]


def _find_odds_of_forward_home(front: Front) -> float:
    """Returns how often a home stands at the front of its zone, and not in a corner of the table."""
    if front.is_stepped:
        return 0 if front.is_wide else 0.4
    return 0 if front.is_diagonal else 0.75


def _choose_home_angles(front: Front, is_forward: bool, chance: Random) -> Sequence[float]:
    """Returns square angles, or now and then on a diagonal front the one that lies along it."""
    if front.is_diagonal and chance.random() < 0.2:
        return [round(front.heading + 90 + chance.uniform(-5, 5))]
    broadside = 90 * round(front.heading / 90) + 90
    is_end_on = chance.random() < 0.4 if front.has_slanted_edge else is_forward and front.is_stepped
    return [broadside + 90 * is_end_on]


def _choose_expansion_angles(front: Front, chance: Random) -> Sequence[float]:
    """Returns angles that are broadside to the enemy, or less often end on or between the two."""
    luck, broadside = chance.random(), 90 * round(front.heading / 90) + 90
    if front.has_slanted_edge:
        return [round(front.heading + 90 + chance.uniform(-2, 2))]
    if front.is_diagonal and luck < 0.85:
        return [round(front.heading + 90 - chance.choice((0, 0, 20, 20, 28, 90)))]
    if front.is_wide and luck < 0.13:
        return [broadside + slant for slant in (-55, -38, 38, 55)]
    return [broadside + 90 * (chance.random() < (0.25 if front.is_wide else 0.45))]


def _find_odds_of_slant(front: Front, pieces: Sequence[Piece]) -> float:
    """Returns how often such a screen is slanted. On a wide front, only so can an L face the enemy."""
    if len(pieces) > 1:
        return 1 if front.is_wide else 0.45 if is_long(pieces[0]) else 0.12
    if is_large(pieces[0]):
        return 0.9
    if is_long(pieces[0]):
        return 0.9 if front.is_diagonal else 0.75 if front.is_wide else 0.25
    return 0.4 if front.has_slanted_edge else 0.1


def _find_room(layout: Layout) -> Room:
    """Returns the room among the terrain and off the table's edges."""
    return Room.among_terrain(layout).keep_away(MARGINS.from_edges, layout.table.shape.boundary)


def _propose_poses(room: Room, angles: Sequence[float], role: Role, chance: Random) -> Poses:
    """Returns poses at random on the open ground of player 1's half, or for a home in the zone."""
    poses, front = propose_anywhere(room, _POSES, angles, chance), front_of(room.layout)
    own, enemy = (zone.measure_roughly(poses.x, poses.y) for zone in (front.own, front.enemy))
    poses = poses.select(own < -1 if role == "home" else (own > -8) & (own < 13) & (own <= enemy))
    return poses.select(room.measure_spare(poses.x, poses.y, MARGINS.between + 0.5) > 0.5)


def _find_place(placer: Placer, cluster: Cluster, poses: Poses) -> Cluster | None:
    """Returns the cluster in the best of the poses that leaves it well spaced on the tape's marks."""
    layout, whole = placer.room.layout, _merge_hulls(cluster)
    corners = np.concatenate([part.outline for part in whole.parts])
    places = placer.find_places(whole, snap_poses(layout.table, corners, poses, 1))
    for place in islice(places, _CHECKED):
        turned = (piece.turned(place.angle, (whole.x, whole.y)) for piece in cluster)
        found = [piece.moved(place.x - whole.x, place.y - whole.y) for piece in turned]
        found = snap_to_inches(layout, found)
        if len(found) > 1 and found[0].angle % 90:
            found[1] = close_joint(*found)
        if _is_sound(layout, found):
            return found
    return None


def _merge_hulls(cluster: Cluster) -> Piece:
    """Returns one piece that stands for the cluster, with the convex outline of each of its pieces."""
    x, y = middle = centre_of(clusters.unite_footprints(cluster))
    hulls = (shapely.get_coordinates(piece.footprint.convex_hull)[:-1] for piece in cluster)
    blank = cluster[0].parts[0].but(holes=())
    parts = tuple(blank.but(outline=as_points(hull - middle)) for hull in hulls)
    return Piece(id="cluster", name="", x=x, y=y, parts=parts)


def _is_sound(layout: Layout, cluster: Cluster) -> bool:
    """Tells whether the cluster is well spaced, and too far from the centre to touch its twin."""
    middle = shapely.Point(layout.table.centre)
    is_central = any(piece.footprint.dwithin(middle, 2) for piece in cluster)
    return not is_central and clusters.is_well_spaced(layout, cluster, MARGINS)
