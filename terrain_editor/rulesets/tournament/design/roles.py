"""Which of a side's pieces become objectives, and which stand alone or pair up as screens."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from terrain_editor.model import Layout, Piece, Sight
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.pieces.piece import Role

_LARGE = 40  # Square inches, for an area that is never half of a screen.
_TALL = 4
_LONG = 8
_CHANCE_OF_SMALL_CENTRE = 0.16
_CHANCE_OF_LARGE_CENTRE = 0.05
_CHANCES_OF_A_PAIR_FEWER = (0.4, 0.08)  # With an even number of small areas, and with an odd one.


def assign_roles(
    layout: Layout, half: Sequence[Piece], chance: Random
) -> tuple[dict[Role, Piece], list[Piece]]:
    """Returns a side's objectives by role, in the order in which they go down, and its other pieces.

    The largest take the objectives that the board still lacks.
    """
    left = sorted(chance.sample(half, len(half)), key=lambda piece: -round(piece.footprint.area))
    taken = {piece.parts[0].objective for piece in layout.terrain}
    roles: list[Role] = [role for role in ("home", "expansion", "centre") if role not in taken]
    largest, spare = left[: len(roles)], left[len(roles) :]
    if "home" in roles and largest:  # Two tall ruins would make a bunker of it.
        largest.insert(0, largest.pop(largest.index(min(largest, key=_is_bunker))))
    held = dict(zip(roles, largest, strict=False))
    small = [piece for piece in spare if not is_large(piece)]
    if small and "centre" in held:
        block, luck = max(small, key=_rank_as_objective), chance.random()
        if luck < _CHANCE_OF_SMALL_CENTRE:
            spare[spare.index(block)], held["centre"] = held["centre"], block
        elif luck > 1 - _CHANCE_OF_LARGE_CENTRE and "expansion" in held:
            spare[spare.index(block)] = held["centre"]
            held["centre"], held["expansion"] = held["expansion"], block
    in_order = sorted(held, key=lambda role: role != "centre")
    return {role: held[role] for role in in_order}, spare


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
        [(first, second)] = chance.choices(pairs, weights)
        screens.append([left.pop(first), left.pop(second - 1)])
    screens += [[piece] for piece in left]
    return sorted(screens, key=lambda screen: -sum(map(_area_of, screen)))


def weigh_as_a_stage(screen: Sequence[Piece]) -> float:
    """Returns how likely a screen is to go out into the open. A compact pair shelters a unit best."""
    return 7 if len(screen) > 1 and not is_long(screen[0]) else 1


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
    """
    contrast = abs(_measure_breadth(larger) - _measure_breadth(smaller))
    is_mixed = _has_solid_feature(larger) != _has_solid_feature(smaller)
    has_strip = is_strip(smaller) and not is_long(smaller)
    return (0.7 + 0.5 * contrast) * (1 if is_mixed else 0.08) * (1 if has_strip else 0.08)


def _rank_as_objective(piece: Piece) -> tuple[int, bool]:
    """Returns a key by which the best small objective is broad, with something to hide behind."""
    return round(_measure_breadth(piece)), _has_solid_feature(piece)


def _is_bunker(piece: Piece) -> bool:
    """Tells whether more than one tall ruin stands on the piece."""
    return sum(part.sight is Sight.SOLID and part.height >= _TALL for part in piece.parts[1:]) > 1


def _has_solid_feature(piece: Piece) -> bool:
    return any(part.sight is Sight.SOLID for part in piece.parts)


def _area_of(piece: Piece) -> float:
    return float(piece.own_footprint.area)


def _measure_breadth(piece: Piece) -> float:
    """Returns the shorter side of the smallest rectangle round the piece."""
    return extent(piece.own_footprint)[1]
