"""Lays out areas as an event's designer does: the objectives first, then screens between them.

Only player 1's half is thought about. The other is its 180° turn.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.editing import areas, symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Piece, Sight
from terrain_editor.model.base.geometry import Array, centre_of
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.placer import Placer, Scorer
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.placement.scorers import objectives, spread
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import snap_to_inches
from terrain_editor.rules.checks.spacing import has_spacing
from terrain_editor.rulesets.tournament import clusters
from terrain_editor.rulesets.tournament.clusters import Cluster
from terrain_editor.rulesets.tournament.roles import assign_roles
from terrain_editor.rulesets.tournament.settings import GAP

_ATTEMPTS = 25
_SLANTED_ANGLES = tuple(turn + slant for turn in SQUARE_ANGLES for slant in (30, 45, 45, 60))
_MOST_SLANTED = 3  # On each side.
_CHANCE_OF_JOINED_CENTRE = 0.5
_SHAPES_TRIED = 3  # For a cluster, before it is given up.
_CENTRES_TRIED = 8
_SCORERS: dict[Role, list[Scorer]] = {
    "home": [objectives.as_a_home_objective],
    "expansion": [objectives.as_an_expansion_objective, objectives.across_the_enemy_view(0.5)],
    "": [objectives.as_a_screen, objectives.across_the_enemy_view(1)],
}


def can_design(layout: Layout) -> bool:
    """Tells whether the board has what a design needs: objective areas, twins and free spacing."""
    game = game_of(layout)
    return (
        game.objectives.form == "areas"
        and not has_spacing(game)
        and not GAP.of(layout)
        and layout.symmetry == "turn"
        and layout.has_both_zones
        and not layout.of_kind(Kind.OBJECTIVE)
        and all(piece.twin or piece.locked for piece in layout.terrain)
    )


def keeps_to_a_design(layout: Layout) -> bool:
    """Tells whether the board is spaced as a design is. One that was too crowded for that is not."""
    return can_design(layout) and all(
        clusters.is_well_spaced(_remove_with_twins(layout, cluster), cluster)
        for cluster in _list_unlocked_clusters(layout)
    )


def design_board(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout | None:
    """Returns the layout with the pieces laid out, or `None` if they are not in pairs or do not fit."""
    counts = Counter(pieces)
    if not can_design(layout) or any(count % 2 for count in counts.values()):
        return None
    half = [piece for piece, count in counts.items() for _ in range(count // 2)]
    drafts = (_draft_board(layout, half, chance) for _ in range(_ATTEMPTS))
    return next(filter(None, drafts), None)


def rework_design(layout: Layout, chance: Random) -> Layout | None:
    """Slides one cluster a little, or lays it elsewhere. Gives `None` if that would spoil the design."""
    if not (unlocked := _list_unlocked_clusters(layout)):
        return None
    cluster = chance.choice(unlocked)
    rest, role = (
        _remove_with_twins(layout, cluster),
        max(piece.parts[0].objective for piece in cluster),
    )
    if role == "centre":
        return _add_centre(rest, _clear_role(cluster[0]), bool(cluster[0].parts[0].area), chance)
    if chance.random() < 0.5:
        across, down = (chance.choice((-2, -1, -1, 0, 0, 1, 1, 2)) for _ in range(2))
        slid = [piece.moved(across, down) for piece in cluster]
        is_allowed = (
            clusters.is_well_spaced(rest, slid)
            and _is_off_centre(rest, slid)
            and Placer(Room.among_terrain(rest), _SCORERS[role]).allows(clusters.merge_boxes(slid))
        )
        return symmetry.sync_twins(layout, layout.with_pieces(slid)) if is_allowed else None
    largest_first = sorted(map(_clear_role, cluster), key=lambda piece: -piece.footprint.area)
    return _add_cluster(rest, largest_first, role, chance)


def _list_unlocked_clusters(layout: Layout) -> list[Cluster]:
    """Returns the clusters that may be moved, one of each pair of twins."""
    found = clusters.list_clusters(layout)
    return [cluster for cluster in found if not any(piece.locked for piece in cluster)]


def _remove_with_twins(layout: Layout, cluster: Cluster) -> Layout:
    """Returns the layout without the cluster's pieces or their twins."""
    return layout.without_pieces([key for piece in cluster for key in (piece.id, piece.twin)])


def _clear_role(piece: Piece) -> Piece:
    """Returns the piece as it was before it went down: no objective, not joined, and with no twin."""
    base = piece.parts[0].but(area="", objective="")
    return piece.but(twin="", parts=(base, *piece.parts[1:]))


def _draft_board(layout: Layout, half: Sequence[Piece], chance: Random) -> Layout | None:
    """Makes one try at laying out a side's pieces and their twins. Gives `None` if one has no place."""
    for role, pieces in assign_roles(layout, half, chance):
        if role == "centre":
            after = _add_centre(
                layout, pieces[0], chance.random() < _CHANCE_OF_JOINED_CENTRE, chance
            )
        else:
            after = _add_cluster(layout, pieces, role, chance)
        if not after:
            return None
        layout = after
    return layout


def _add_centre(layout: Layout, piece: Piece, is_joined: bool, chance: Random) -> Layout | None:
    """Adds the piece and its twin, longest sides facing: joined as one objective, or apart as two."""
    for _ in range(_CENTRES_TRIED):
        turned = piece.flipped((0, 0), True) if chance.random() < 0.5 else piece
        angles = _choose_angles(layout, 1, 0.1 if is_joined else 0.5, chance)
        turned = turned.but(angle=chance.choice(angles))
        start, end = _find_longest_side(turned)
        along = (end - start) / np.hypot(*(end - start))
        middle, inward = (start + end) / 2, np.array([-along[1], along[0]])
        inward *= np.sign(inward @ (turned.centre - middle))
        shift = np.subtract(layout.table.centre, middle)
        if not is_joined:
            shift += inward * chance.uniform(1.5, 3) + along * chance.uniform(-4, 4)
        cluster = [turned.moved(*shift)]
        if not is_joined or turned.angle % 90:
            cluster = snap_to_inches(layout, cluster)
        if clusters.is_well_spaced(layout, cluster):
            return _add_with_twins(layout, cluster, "centre")
    return None


def _add_cluster(
    layout: Layout, pieces: Sequence[Piece], role: Role, chance: Random
) -> Layout | None:
    """Adds one piece, or two as a screen, with their twins, at the best place for their role."""
    if len(pieces) > 2:
        return None
    by_chance = spread.at_random(chance, 0.7)
    scorers = [*_SCORERS[role], spread.off_the_edges(4, 1 / 1.5), by_chance]
    for _ in range(_SHAPES_TRIED):
        if pieces[1:]:
            cluster = clusters.make_screen(pieces[0], pieces[1], chance)
        else:
            cluster = [clusters.lay_lengthwise(pieces[0])]
        angles = _choose_angles(layout, len(cluster), 0.25 if role else 0.4, chance)
        for found in clusters.find_cluster_places(layout, cluster, angles, scorers, chance):
            if _is_off_centre(layout, found):
                return _add_with_twins(
                    layout, [_face_enemy(layout, piece) for piece in found], role
                )
    return None


def _is_off_centre(layout: Layout, cluster: Cluster) -> bool:
    """Tells whether the cluster keeps far enough from the table's centre not to touch its twin."""
    middle = shapely.Point(layout.table.centre)
    return not any(piece.footprint.dwithin(middle, 2) for piece in cluster)


def _choose_angles(layout: Layout, count: int, odds: float, chance: Random) -> Sequence[float]:
    """Returns square angles for `count` more pieces or, at these odds, slanted ones if few are down."""
    slanted = sum(bool(piece.angle % 90) for piece in layout.terrain) // 2
    may_slant = slanted + count <= _MOST_SLANTED
    return _SLANTED_ANGLES if may_slant and chance.random() < odds else SQUARE_ANGLES


def _face_enemy(layout: Layout, piece: Piece) -> Piece:
    """Returns the piece on the same footprint, turned or flipped to put its walls toward the enemy."""
    [to_enemy] = objectives.find_ways_to_enemy(layout, np.array([piece.centre]))

    def measure_walls_forward(way: Piece) -> float:
        walls = (part.shape for part in way.parts[1:] if part.sight is Sight.SOLID)
        ahead = (wall.area * (way.to_table(centre_of(wall))[0] @ to_enemy) for wall in walls)
        return round(float(sum(ahead)), 3)

    return max(_list_orientations(piece), key=measure_walls_forward)


def _list_orientations(piece: Piece) -> Iterable[Piece]:
    """Returns the piece in each half turn and mirror image that leaves its footprint as it is."""
    mirrored = piece.flipped(piece.centre, True).but(angle=piece.angle)
    ways = (side.turned(turn, piece.centre) for side in (piece, mirrored) for turn in (0, 180))
    return (way for way in ways if way.footprint.hausdorff_distance(piece.footprint) < 1e-3)


def _add_with_twins(layout: Layout, cluster: Cluster, role: Role) -> Layout:
    """Adds the cluster and its twins. With a role, its first piece and that one's twin are objectives."""
    layout = layout.with_added_pieces(*cluster)
    ours = list(layout.pieces[-len(cluster) :])
    layout = symmetry.with_twins_for(layout, ours)
    if role:
        twins = (piece.id for piece in layout.pieces if piece.twin == ours[0].id)
        layout = areas.as_objectives(layout, [ours[0].id, *twins], role)
    first, second = layout.pieces[-2:]
    if role == "centre" and first.footprint.dwithin(second.footprint, clusters.CLOSED):
        layout = areas.join_areas(layout, [first.id, second.id])
    return layout


def _find_longest_side(piece: Piece) -> Array:
    """Returns the two ends of the longest side of the piece's convex outline."""
    ring = shapely.get_coordinates(piece.footprint.convex_hull.simplify(0.05))
    longest = int(np.hypot(*np.diff(ring, axis=0).T).round(3).argmax())
    return ring[longest : longest + 2]
