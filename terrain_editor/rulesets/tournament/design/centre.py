"""The central pair of areas: joined as one objective, or apart as two."""

from random import Random

import numpy as np

from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import bearing
from terrain_editor.placement.tape_marks import snap_to_inches
from terrain_editor.rulesets.tournament.clusters import lay_lengthwise
from terrain_editor.rulesets.tournament.design.front import front_of, measure_slant
from terrain_editor.rulesets.tournament.design.roles import is_large, is_wedge
from terrain_editor.rulesets.tournament.design.screens import find_sheltered_side
from terrain_editor.rulesets.tournament.design.walls import mirror_by_chance

_CHANCE_OF_JOINING = 0.37
_CHANCE_OF_SLANT_WHEN_JOINED = 0.2  # On a diagonal front.
_CHANCE_OF_SQUARE_WHEN_APART = 0.17
_CHANCE_OF_BACK_TO_BACK = 0.22
_CHANCE_OF_LYING_LENGTHWISE = 0.7


def choose_whether_joined(piece: Piece, chance: Random) -> bool:
    """Small areas always join, as wedges may to make a rectangle. Other large ones lie apart."""
    return not is_large(piece) or (is_wedge(piece) and chance.random() < _CHANCE_OF_JOINING)


def propose_centre(layout: Layout, piece: Piece, is_joined: bool, chance: Random) -> Piece:
    """Returns the piece in one place in which it and its twin might hold the table's centre."""
    piece = lay_lengthwise(mirror_by_chance(piece, chance))
    return (_lay_joined if is_joined else _lay_apart)(layout, piece, chance)


def _lay_joined(layout: Layout, piece: Piece, chance: Random) -> Piece:
    """Returns the piece with the middle of its longest side at the table's centre."""
    front, table = front_of(layout), layout.table
    is_lengthwise = chance.random() < (_CHANCE_OF_LYING_LENGTHWISE if is_large(piece) else 0.5)
    turn: float = 90 * (is_lengthwise != (table.width >= table.depth)) + chance.choice((0, 180))
    if front.has_slanted_edge and chance.random() < _CHANCE_OF_SLANT_WHEN_JOINED:
        turn = round(front.heading)
    piece = piece.turned(turn)
    piece = piece.moved(*(table.centre - find_sheltered_side(piece.footprint)[0]))
    return snap_to_inches(layout, [piece])[0] if turn % 90 else piece


def _lay_apart(layout: Layout, piece: Piece, chance: Random) -> Piece:
    """Returns the piece so that a street runs between it and its twin, across the armies' way."""
    inward = find_sheltered_side(piece.footprint)[1]
    turn = front_of(layout).heading + 180 - bearing((0, 0), tuple(inward)) + chance.gauss(0, 22)
    is_square = not is_wedge(piece) or chance.random() < _CHANCE_OF_SQUARE_WHEN_APART
    piece = piece.turned(
        90 * round(turn / 90) if is_square or measure_slant(turn) < 6 else round(turn)
    )
    middle, inward = find_sheltered_side(piece.footprint)
    along = np.array([-inward[1], inward[0]])
    to_tip = along * (np.sign(along @ (middle - piece.centre)) or chance.choice((-1, 1)))
    if not is_wedge(piece):
        spot = middle - inward * chance.uniform(1.5, 2.5) + to_tip * chance.uniform(2, 5)
    elif chance.random() < _CHANCE_OF_BACK_TO_BACK:
        spot = middle + inward * chance.uniform(6.8, 8.2) + to_tip * chance.uniform(-4.5, 0)
        piece = piece.turned(180, tuple(spot))  # So that it is still on player 1's side.
    else:
        spot = middle - inward * chance.triangular(1.3, 3.2, 1.7) + to_tip * chance.gauss(0.9, 1.4)
    return snap_to_inches(layout, [piece.moved(*(layout.table.centre - spot))])[0]
