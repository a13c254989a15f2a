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
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.model.game import Spacing
from terrain_editor.placement.taste import shelter_of
from terrain_editor.rulesets.tournament import lots
from terrain_editor.rulesets.tournament.lanes import Lanes
from terrain_editor.rulesets.tournament.lots import Places
from terrain_editor.rulesets.tournament.settings import GAP

_ATTEMPTS = 12
_SQUARE = (0, 90, 180, 270)
_ANGLED = (45, 135, 225, 315)
_ANGLED_CHANCE = 0.25
_SMALL = 0.5  # Of the largest ruin's area.
_TOUCHING = 0.65  # The chance that a small ruin is part of a screen.
_OFF_WALLS = 1.4  # From a marker's centre, so that it lies flat and is plainly in or out.
_IN_RANGE = 3.0
_ROOMY = 14
_LOOKED_AT = 40
_SCREENING = 30  # The merit of cutting every open line.


def round_markers(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout | None:
    """`None` unless they are ruins in pairs, on a board with markers that has room for the design."""
    counts = Counter(pieces)
    if not (
        not game_of(layout).plain_sets
        and game_of(layout).spacing == Spacing()
        and not GAP.of(layout)
        and layout.symmetry == "turn"
        and layout.has_both_zones
        and layout.of_kind(Kind.OBJECTIVE)
        and all(piece.kind is Kind.RUIN and count % 2 == 0 for piece, count in counts.items())
    ):
        return None
    half = [piece for piece, count in counts.items() for _ in range(count // 2)]
    return next(filter(None, (_draft(layout, half, chance) for _ in range(_ATTEMPTS))), None)


def _draft(board: Layout, half: Sequence[Piece], chance: Random) -> Layout | None:
    for lot in _lots(half, chance):
        is_angled = any(piece.angle % 90 for piece in board.terrain)
        angles = _ANGLED if not is_angled and chance.random() < _ANGLED_CHANCE else _SQUARE
        places = lots.places_for(board, lot, angles, partial(_merit, board, chance), chance)
        if not (found := next((each for each in places if _is_off_markers(board, each)), None)):
            return None
        ways = ((piece, piece.turned(180)) for piece in found)
        board = board.adding(*(max(_alike(*each), key=partial(shelter_of, board)) for each in ways))
        board = symmetry.with_twins_for(board, list(board.pieces[-len(lot) :]))
    return board


def _alike(piece: Piece, turned: Piece) -> list[Piece]:
    return [piece, turned] if symmetry.are_alike(piece, turned) else [piece]


def _lots(half: Sequence[Piece], chance: Random) -> list[lots.Lot]:
    """The largest first. That one stands alone, as the home."""
    left = sorted(half, key=lambda piece: -piece.footprint.area)
    found: list[lots.Lot] = []
    while left:
        piece = left.pop(0)
        has_small = found and left and left[-1].footprint.area <= _SMALL * piece.footprint.area
        if has_small and chance.random() < _TOUCHING:
            found.append(lots.screen_of(piece, left.pop(), chance))
        else:
            found.append([lots.upright(piece)])
    return found


def _markers(board: Layout) -> Array:
    return np.asarray(shapely.points([each.centre for each in board.of_kind(Kind.OBJECTIVE)]))


def _is_off_markers(board: Layout, lot: lots.Lot) -> bool:
    rims = shapely.GeometryCollection([piece.footprint.boundary for piece in lot])
    return not shapely.dwithin(rims, _markers(board), _OFF_WALLS).any()


def _merit(board: Layout, chance: Random, places: Places) -> Array:
    table, markers = board.table, _markers(board)
    draw = np.random.default_rng(chance.getrandbits(64))
    rims = np.asarray(shapely.multilinestrings(np.asarray(shapely.linearrings(places.boxes))))
    reach = shapely.distance(rims[:, None], markers)
    edge = np.minimum(places.boxes, (table.width, table.depth) - places.boxes).min((1, 2, 3))
    merit = draw.uniform(0, 1, len(rims)) - np.maximum(0, 4 - edge) / 2
    taken = shapely.GeometryCollection([piece.footprint for piece in board.terrain])
    # Screening alone would crowd the middle, and leave the flanks bare.
    others = [*(piece.centre for piece in board.terrain), table.centre]
    merit += np.minimum(distances(places.centres, np.array(others)).min(axis=1), _ROOMY) / 2
    is_bare = ~shapely.dwithin(taken, markers, _IN_RANGE + 1)
    is_home = shapely.dwithin(board.zone_of(1), markers, 1)
    wanted = is_bare & is_home if (is_bare & is_home).any() else is_bare
    merit += (3 if is_home[wanted].any() else 1) * (reach[:, wanted] <= _IN_RANGE).any(axis=1)
    merit[(reach < _OFF_WALLS).any(axis=1)] = -np.inf
    best, rest = np.split(np.argsort(-merit, kind="stable"), [_LOOKED_AT])
    merit[best] += _SCREENING * Lanes.open_on(board).worth_of(places.boxes[best])
    merit[rest] = -np.inf
    return np.asarray(merit)
