"""How each sort of area stands to the front: its angles, and whether a home is forward.

The odds are about those of the published layouts.
"""

from collections.abc import Sequence
from random import Random

from terrain_editor.model import Piece, Table
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.rulesets.tournament.design.front import Front
from terrain_editor.rulesets.tournament.design.roles import is_large, is_long

_SLANTS = (25, 30, 34, 38, 42, 45, 48, 52, 56, 60, 65)


def is_pointed(pieces: Sequence[Piece]) -> bool:
    """Tells whether the pieces make a screen with an apex, as a pair or a wedge does."""
    return len(pieces) > 1 or is_large(pieces[0])


def choose_staging_angles(table: Table, chance: Random) -> Sequence[float]:
    """Returns square angles, mostly such that the strip runs out to close the lane by a long edge."""
    if chance.random() < 0.15:
        return SQUARE_ANGLES
    return (0, 180) if table.width >= table.depth else (90, 270)


def choose_screen_angles(front: Front, pieces: Sequence[Piece], chance: Random) -> Sequence[float]:
    """Returns either the square angles or slanted ones."""
    if chance.random() >= _find_odds_of_slant(front, pieces):
        return SQUARE_ANGLES
    slants: Sequence[float] = _SLANTS
    if not is_pointed(pieces) and front.is_diagonal:
        slants = [round(front.heading + chance.uniform(-4, 4)) % 90]
    elif not is_pointed(pieces):
        slant = chance.choice((15, 20, 25, 30, 35)) if front.is_wide else 15
        slants = slant, 90 - slant
    return [turn + slant for turn in SQUARE_ANGLES for slant in slants]


def find_odds_of_forward_home(front: Front) -> float:
    """Returns how often a home stands at the front of its zone, and not in a corner of the table."""
    if front.is_stepped:
        return 0 if front.is_wide else 0.4
    return 0 if front.is_diagonal else 0.75


def choose_home_angles(front: Front, is_forward: bool, chance: Random) -> Sequence[float]:
    """Returns square angles, or now and then on a diagonal front the one that lies along it."""
    if front.is_diagonal and chance.random() < 0.2:
        return [round(front.heading + 90 + chance.uniform(-5, 5))]
    broadside = 90 * round(front.heading / 90) + 90
    is_end_on = chance.random() < 0.4 if front.has_slanted_edge else is_forward and front.is_stepped
    return [broadside + 90 * is_end_on]


def choose_expansion_angles(front: Front, chance: Random) -> Sequence[float]:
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
