"""Lays out ruins round objective markers, as events do where objectives are not areas.

Each home marker gets a large ruin to hide in, the others lie beside one, and small ruins touch
larger ones to make screens.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

import numpy as np
import shapely

from terrain_editor.editing import symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.orientation import measure_shelter
from terrain_editor.placement.placer import Candidates, Scorer, forbid
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.placement.scorers import spread
from terrain_editor.rules.checks.spacing import has_spacing
from terrain_editor.rulesets.tournament import clusters
from terrain_editor.rulesets.tournament.clusters import Cluster
from terrain_editor.rulesets.tournament.lanes import transform_boxes
from terrain_editor.rulesets.tournament.settings import GAP

_ATTEMPTS = 12
_SLANTED_ANGLES = (45, 135, 225, 315)
_CHANCE_OF_SLANT = 0.25
_SMALL = 0.5  # Of the largest ruin's area.
_CHANCE_OF_SCREEN = 0.65  # That a small ruin is part of a screen.
_OFF_WALLS = 1.4  # From a marker's centre, so that it lies flat and is plainly in or out.
_IN_RANGE = 3.0
_ROOMY = 14


def design_around_markers(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout | None:
    """Returns the layout with the pieces laid out round its markers.

    Gives `None` unless they are ruins in pairs, and the board has markers and room for the design.
    """
    counts = Counter(pieces)
    if not (
        not game_of(layout).plain_sets
        and not has_spacing(game_of(layout))
        and not GAP.of(layout)
        and layout.symmetry == "turn"
        and layout.has_both_zones
        and layout.of_kind(Kind.OBJECTIVE)
        and all(piece.kind is Kind.RUIN and count % 2 == 0 for piece, count in counts.items())
        and not clusters.are_too_many(layout, pieces)
    ):
        return None
    half = [piece for piece, count in counts.items() for _ in range(count // 2)]
    return next(filter(None, (_draft_board(layout, half, chance) for _ in range(_ATTEMPTS))), None)


def _draft_board(board: Layout, half: Sequence[Piece], chance: Random) -> Layout | None:
    """Makes one try at laying out a side's ruins and their twins. Gives `None` if one has no place."""
    by_chance = spread.at_random(chance, 1)
    scorers: list[Scorer] = [
        _beside_bare_markers,
        _spread_out,
        spread.off_the_edges(4, 0.5),
        by_chance,
    ]
    for cluster in _form_clusters(half, chance):
        has_slant = any(piece.angle % 90 for piece in board.terrain)
        is_slanted = not has_slant and chance.random() < _CHANCE_OF_SLANT
        angles = _SLANTED_ANGLES if is_slanted else SQUARE_ANGLES
        places = clusters.find_cluster_places(board, cluster, angles, scorers, chance)
        if not (found := next(filter(partial(_is_off_markers, board), places), None)):
            return None
        board = board.with_added_pieces(*(_face_enemy(board, piece) for piece in found))
        board = symmetry.with_twins_for(board, list(board.pieces[-len(cluster) :]))
    return board


def _face_enemy(board: Layout, piece: Piece) -> Piece:
    """Returns the piece turned about, if that keeps its footprint and puts its walls further forward."""
    turned = piece.turned(180)
    ways = [piece, turned] if symmetry.are_alike(piece, turned) else [piece]
    return max(ways, key=partial(measure_shelter, board))


def _form_clusters(half: Sequence[Piece], chance: Random) -> list[Cluster]:
    """Returns a side's ruins alone or as screens, the largest first. That stands alone, as the home."""
    left = sorted(half, key=lambda piece: -piece.footprint.area)
    found: list[Cluster] = []
    while left:
        piece = left.pop(0)
        has_small = found and left and left[-1].footprint.area <= _SMALL * piece.footprint.area
        if has_small and chance.random() < _CHANCE_OF_SCREEN:
            found.append(clusters.make_screen(piece, left.pop(), chance))
        else:
            found.append([clusters.lay_lengthwise(piece)])
    return found


def _list_marker_points(board: Layout) -> Array:
    """Returns the centres of the objective markers, as shapely points."""
    return np.asarray(shapely.points([marker.centre for marker in board.of_kind(Kind.OBJECTIVE)]))


def _is_off_markers(board: Layout, cluster: Cluster) -> bool:
    """Tells whether every marker is plainly inside or outside each of the cluster's ruins."""
    rims = shapely.GeometryCollection([piece.footprint.boundary for piece in cluster])
    return not shapely.dwithin(rims, _list_marker_points(board), _OFF_WALLS).any()


def _spread_out(candidates: Candidates) -> Array:
    """Prefers distance from other ruins and from the centre, which screening alone would crowd."""
    to_centre = spread.measure_to_point(candidates, candidates.layout.table.centre)
    return (
        np.minimum(
            spread.measure_to_nearest(candidates, candidates.layout.terrain, _ROOMY), to_centre
        )
        / 2
    )


def _beside_bare_markers(candidates: Candidates) -> Array:
    """Prefers a wall within range of a marker that has no ruin yet, the home one first, but on none."""
    board, markers = candidates.layout, _list_marker_points(candidates.layout)
    rims = np.asarray(shapely.linearrings(transform_boxes(candidates)))
    reach = shapely.distance(rims[..., None], markers).min(axis=1)
    taken = shapely.GeometryCollection([piece.footprint for piece in board.terrain])
    is_bare = ~shapely.dwithin(taken, markers, _IN_RANGE + 1)
    is_bare_home = is_bare & shapely.dwithin(board.zone_of(1), markers, 1)
    wanted, worth = (is_bare_home, 3) if is_bare_home.any() else (is_bare, 1)
    is_beside = (reach[:, wanted] <= _IN_RANGE).any(axis=1)
    return np.asarray(worth * is_beside + forbid((reach < _OFF_WALLS).any(axis=1)))
