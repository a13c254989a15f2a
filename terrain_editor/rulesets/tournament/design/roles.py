"""Which of a side's pieces become objectives, and which stand alone or pair up as screens."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations
from random import Random

from terrain_editor.model import Layout, Piece, Sight
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.objective_areas import is_bunker
from terrain_editor.rulesets.tournament.design.front import front_of

_LARGE = 40  # Square inches, for an area that is never half of a screen.
_WEDGE = 0.8  # The most of the rectangle round it that a wedge fills.
_ROUND_A_HOME = 2.5  # The room that it needs in the depth of its zone, beside its own.
_LONG = 8
_POOR_PAIR = 0.3  # With no pair of more weight, the areas may be left alone.
_CHANCE_OF_SMALL_CENTRE = 0.16
_CHANCE_OF_LARGE_CENTRE = 0.05
_CHANCES_OF_A_PAIR_FEWER = (0.3, 0.04)  # With an even number of small areas, and with an odd one.


def assign_roles(
    layout: Layout, half: Sequence[Piece], chance: Random
) -> tuple[dict[Role, Piece], list[Piece]]:
    """Returns a side's objectives by role, in the order in which they go down, and its other pieces.

    The largest that suit take the objectives that the board still lacks.
    """
    spare = sorted(chance.sample(half, len(half)), key=lambda piece: -round(piece.footprint.area))
    taken = {piece.parts[0].objective for piece in layout.terrain}
    roles: list[Role] = [role for role in ("home", "expansion", "centre") if role not in taken]
    held: dict[Role, Piece] = {}
    for role in roles[: len(spare)]:
        held[role] = min(spare, key=partial(_measure_unfitness, layout, role))
        spare.remove(held[role])
    small = [piece for piece in spare if not is_large(piece)]
    if small and "centre" in held and is_large(held["centre"]):
        block, luck = max(small, key=_rank_as_objective), chance.random()
        if luck < _CHANCE_OF_SMALL_CENTRE:
            spare[spare.index(block)], held["centre"] = held["centre"], block
        elif luck > 1 - _CHANCE_OF_LARGE_CENTRE and "expansion" in held:
            spare[spare.index(block)] = held["centre"]
            held["centre"], held["expansion"] = held["expansion"], block
    in_order = sorted(held, key=lambda role: role != "centre")
    return {role: held[role] for role in in_order}, spare


def _measure_unfitness(layout: Layout, role: Role, piece: Piece) -> int:
    """Returns 0 for a piece that suits a role, and more for one that would only do at a pinch."""
    if role == "home":
        is_too_broad = _measure_breadth(piece) + _ROUND_A_HOME > front_of(layout).depth
        if is_too_broad or is_large(piece):
            return 4 if is_too_broad else is_bunker(piece)
        return 2 if _has_solid_feature(piece) else 3
    return role == "centre" and not is_wedge(piece)


def group_screens(pieces: Sequence[Piece], chance: Random) -> list[list[Piece]]:
    """Returns pieces that are no objectives alone or in pairs, those that need most room first."""
    screens = [[piece] for piece in pieces if is_large(piece)]
    left = sorted((piece for piece in pieces if not is_large(piece)), key=_area_of, reverse=True)
    alone = len(left) % 2
    if len(left) > 3 and chance.random() < _CHANCES_OF_A_PAIR_FEWER[alone]:
        alone += 2
    while len(left) > alone:
        pairs = list(combinations(range(len(left)), 2))
        weights = [_weigh_pair(left[first], left[second]) for first, second in pairs]
        if chance.random() >= max(weights) / _POOR_PAIR:
            break
        [(first, second)] = chance.choices(pairs, weights)
        screens.append([left.pop(first), left.pop(second - 1)])
    screens += [[piece] for piece in left]
    return sorted(screens, key=lambda screen: -sum(map(_area_of, screen)))


def weigh_as_a_stage(screen: Sequence[Piece]) -> float:
    """Returns how likely a screen is to go out into the open. A compact pair shelters a unit best."""
    return 12 if len(screen) > 1 and not is_long(screen[0]) else 1


def is_large(piece: Piece) -> bool:
    """Tells whether a piece is one of the large areas."""
    return _area_of(piece) >= _LARGE


def is_long(piece: Piece) -> bool:
    """Tells whether a piece is longer than a small area or a short strip."""
    return piece.size > _LONG


def is_strip(piece: Piece) -> bool:
    """Tells whether a piece is more than twice as long as it is broad."""
    return piece.size > 2 * _measure_breadth(piece)


def _weigh_pair(larger: Piece, smaller: Piece) -> float:
    """Returns how likely two pieces are to make a screen.

    It is best as a broad area and a short strip, with something solid on just one of them.
    Two broad areas make none.
    """
    contrast = abs(_measure_breadth(larger) - _measure_breadth(smaller))
    is_mixed = _has_solid_feature(larger) != _has_solid_feature(smaller)
    strips = sum(0.03 if is_long(piece) else 1 for piece in (larger, smaller) if is_strip(piece))
    return (0.7 + 0.5 * contrast) * (1 if is_mixed else 0.06) * min(1, strips)


def _rank_as_objective(piece: Piece) -> tuple[int, bool]:
    """Returns a key by which the best small objective is broad, with something to hide behind."""
    return round(_measure_breadth(piece)), _has_solid_feature(piece)


def is_wedge(piece: Piece) -> bool:
    """Tells whether a large piece fills only part of the rectangle round it."""
    length, breadth, _ = extent(piece.own_footprint)
    return is_large(piece) and _area_of(piece) < _WEDGE * length * breadth


def _has_solid_feature(piece: Piece) -> bool:
    """Tells whether any part of the piece blocks sight outright."""
    return any(part.sight is Sight.SOLID for part in piece.parts)


def _area_of(piece: Piece) -> float:
    """Returns the square inches that the piece covers."""
    return float(piece.own_footprint.area)


@lru_cache(maxsize=64)
def _measure_breadth(piece: Piece) -> float:
    """Returns the shorter side of the smallest rectangle round the piece."""
    return extent(piece.own_footprint)[1]
