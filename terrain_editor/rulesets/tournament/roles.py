"""Which of a side's pieces become objectives, and which stand alone or pair up as screens."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from terrain_editor.model import Layout, Piece
from terrain_editor.model.pieces.piece import Role
from terrain_editor.rulesets.tournament.clusters import lay_lengthwise

_LARGE = 40  # Square inches, for an area that stands alone.
_CHANCE_OF_SMALL_CENTRE = 0.15
_CHANCE_OF_LONG_SCREEN = 0.45
_CHANCE_OF_SCREENED_EXPANSION = 0.4


class Assignment(NamedTuple):
    """The pieces of one cluster, and the objective that it is, if any."""

    role: Role
    pieces: list[Piece]


def assign_roles(layout: Layout, half: Sequence[Piece], chance: Random) -> list[Assignment]:
    """Shares one side's pieces out into clusters, in the order in which they should go down.

    The largest take the objectives that the board still lacks.
    """
    left = sorted(chance.sample(half, len(half)), key=lambda piece: -round(piece.footprint.area))
    taken = {piece.parts[0].objective for piece in layout.terrain}
    roles: list[Role] = [role for role in ("home", "expansion", "centre") if role not in taken]
    spare = left[len(roles) :]
    if "centre" in roles and spare and chance.random() < _CHANCE_OF_SMALL_CENTRE:
        left.insert(len(roles) - 1, left.pop(left.index(max(spare, key=_measure_breadth))))
    large = [Assignment(role, [left.pop(0)]) for role in roles if left]
    while left and left[0].footprint.area >= _LARGE:
        large.append(Assignment("", [left.pop(0)]))
    screens, odd = _pair_screens(left, chance)
    expansions = [pieces for role, pieces in large if role == "expansion"]
    if odd and expansions and chance.random() < _CHANCE_OF_SCREENED_EXPANSION:
        expansions[0].append(odd.pop())
    large.sort(key=lambda assignment: assignment.role != "centre")
    return large + [Assignment("", pieces) for pieces in (*screens, odd) if pieces]


def _pair_screens(pieces: Sequence[Piece], chance: Random) -> tuple[list[list[Piece]], list[Piece]]:
    """Pairs broad pieces with thin ones. Returns the screens, and the piece left over, if any."""
    left, screens = sorted(pieces, key=_measure_breadth), []
    if len(left) > 2:
        left.remove(longest := max(left, key=lambda piece: piece.size))
        is_paired = len(left) % 2 or chance.random() < _CHANCE_OF_LONG_SCREEN
        screens.append([longest, left.pop(0)] if is_paired else [longest])
    while len(left) > 1:
        screens.append([left.pop(), left.pop(0)])
    return screens, left


def _measure_breadth(piece: Piece) -> float:
    """Returns the shorter side of the piece's bounds."""
    return lay_lengthwise(piece).bounds[3]
