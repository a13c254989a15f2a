"""Finds the place of a home, an expansion or a screen, by its stance and its habits."""

from collections.abc import Sequence
from itertools import islice, product
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Array,
    as_points,
    bearing,
    centre_of,
    rotate_and_move,
)
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.placer import Placer, Scorer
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
from terrain_editor.rulesets.tournament.design import habits, stances
from terrain_editor.rulesets.tournament.design.front import front_of
from terrain_editor.rulesets.tournament.design.roles import is_strip, is_wedge
from terrain_editor.rulesets.tournament.design.screens import (
    close_joint,
    find_sheltered_side,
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


def place_objective(layout: Layout, piece: Piece, role: Role, chance: Random) -> Cluster | None:
    """Returns the piece as a home or an expansion, or `None` if it has no place."""
    front, cluster = front_of(layout), [clusters.lay_lengthwise(mirror_by_chance(piece, chance))]
    scorers = [habits.with_a_street, habits.by_chance(chance, 0.5)]
    if role == "home":
        is_forward = chance.random() < stances.find_odds_of_forward_home(front)
        angles = stances.choose_home_angles(front, is_forward, chance)
        scorers.append(habits.as_a_home(is_forward))
    else:
        angles = stances.choose_expansion_angles(front, chance)
        scorers.append(habits.as_an_expansion)
    if is_wedge(piece):  # It cannot be turned about later, as a rectangle is.
        angles = [angle + about for angle in angles for about in (0, 180)]
        scorers.append(habits.with_walls_forward(cluster[0]))
    placer = Placer(_find_room(layout), scorers, MARGINS.between)
    return _find_place(placer, cluster, _propose_poses(placer.room, angles, role, chance))


def place_screen(
    layout: Layout, pieces: Sequence[Piece], must_stage: bool, chance: Random
) -> Cluster | None:
    """Returns one area, or two that touch, where they screen an advance; or `None`."""
    front = front_of(layout)
    angles = stances.choose_screen_angles(front, pieces, chance)
    if must_stage and len(pieces) > 1 and not front.is_wide:
        angles = stances.choose_staging_angles(layout.table, chance)
    if len(pieces) > 1:
        cluster = join_screen(pieces[0], pieces[1], bool(angles[0] % 90), chance)
    else:
        cluster = [clusters.lay_lengthwise(mirror_by_chance(pieces[0], chance))]
    scorers = [*_list_screen_scorers(must_stage, chance), _face_enemy(cluster)]
    placer = Placer(_find_room(layout), scorers, MARGINS.between, [cutting_open_lanes])
    return _find_place(placer, cluster, _propose_poses(placer.room, angles, "", chance))


def place_at_a_corner(layout: Layout, piece: Piece, host: Piece, chance: Random) -> Piece | None:
    """Returns a small area with a corner on one of its host's, to carry that one's line on; or `None`."""
    rest, piece = layout.without_pieces([host.id]), clusters.lay_lengthwise(piece)
    angles = stances.choose_screen_angles(front_of(layout), [piece], chance)
    scorers = _list_screen_scorers(False, chance) + [_face_enemy([piece])] * is_strip(piece)
    placer = Placer(_find_room(rest), scorers, _CLEAR_OF_OTHERS)
    corners = find_box(host.footprint)
    if host.parts[0].objective == "home":  # Only its front is worth extending.
        corners = corners[np.argsort(corners @ front_of(layout).way)[2:]]
    poses = _propose_corners(piece, host, corners, angles)
    for found in islice(placer.find_places(piece, poses), _CHECKED):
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


def _propose_corners(piece: Piece, host: Piece, corners: Array, angles: Sequence[float]) -> Poses:
    """Returns the poses in which the piece has a corner on one of these, and else is off the host."""
    own = find_box(piece.own_footprint)
    arms = np.concatenate([rotate_and_move(own, (0, 0), angle) for angle in angles])
    joints = np.repeat(corners, len(arms), axis=0)
    turns = np.tile(np.repeat(angles, len(own)), len(corners))
    poses = Poses.at(joints - np.tile(arms, (len(corners), 1)), turns)
    outward = np.sign(host.from_table(joints) - host.from_table(host.centre)) / np.sqrt(2)
    onward = host.from_table(poses.centres) - host.from_table(joints)
    # It lies well beyond the corner, or it would leave a sliver along the host's side.
    poses = poses.select(
        np.flatnonzero((outward * onward).sum(axis=1) > 0.55 * np.hypot(*onward.T))
    )
    boxes = shapely.polygons(np.stack(poses.transform_points(own), axis=-1).swapaxes(0, 1))
    overlaps = shapely.area(shapely.intersection(boxes, host.footprint))
    return poses.select(np.flatnonzero(overlaps < TOLERANCE))


def _list_screen_scorers(must_stage: bool, chance: Random) -> list[Scorer]:
    """Returns the habits by which a screen's place is chosen."""
    return [habits.with_a_purpose(must_stage), habits.in_a_clearing, habits.by_chance(chance, 0.25)]


def _face_enemy(cluster: Cluster) -> Scorer:
    """Returns the scorer that turns a screen's apex, or its broad side, to the enemy."""
    _, inward = find_sheltered_side(clusters.unite_footprints(cluster))
    return habits.facing_the_enemy(bearing((0, 0), tuple(inward)), stances.is_pointed(cluster))


def _find_room(layout: Layout) -> Room:
    """Returns the room among the terrain and off the table's edges."""
    room = Room.among_terrain(layout).but(reach=habits.ROOM_SEEN)
    return room.keep_away(MARGINS.from_edges, layout.table.shape.boundary)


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
