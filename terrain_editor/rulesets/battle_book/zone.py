"""The battle zone, and the rule that every other piece of a player's goes in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.affinity import translate

from terrain_editor.library.missions.deployment import centre_strip
from terrain_editor.model import Layout, Piece, Player
from terrain_editor.model.base.geometry import TOLERANCE, Shape
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.terrain import LANDSCAPE, WATERWAYS
from terrain_editor.rules.checks.constraints import Agreed, Company, Constraint, Limits
from terrain_editor.rules.checks.findings import (
    Finding,
    finding_for_piece,
)
from terrain_editor.rulesets.battle_book.settings import MARGIN, ZONE

ZONE_RULE = "battle-zone"


def battle_zone(layout: Layout) -> Shape:
    """Returns the strip along the centre line in which every other piece must go."""
    return centre_strip(layout, ZONE.of(layout), MARGIN.of(layout))


def in_zone(piece: Piece, zone: Shape, tolerance: float = 0) -> bool:
    """Tells whether a piece's centre is in the battle zone, or any of a river's centre line."""
    if piece.kind in WATERWAYS and piece.parts[0].path:
        return bool(zone.dwithin(piece.on_table(piece.parts[0].line), tolerance))
    (x, y), (left, top, right, bottom) = piece.centre, _find_bounds(zone)
    return left - tolerance <= x <= right + tolerance and top - tolerance <= y <= bottom + tolerance


@lru_cache(maxsize=8)
def _find_bounds(zone: Shape) -> tuple[float, float, float, float]:
    """Returns the sides of the battle zone, which is a rectangle."""
    return zone.bounds


def last_turn(layout: Layout, player: Player | None) -> int:
    """Returns the number of the last turn on which the player placed a piece, or 0."""
    return max((piece.turn or 0 for piece in layout.pieces if piece.player == player), default=0)


def assign_owner(layout: Layout, piece: Piece, player: Player | None) -> Piece:
    """Returns the piece with this owner. One that was added by hand counts as their next turn's."""
    turn = piece.turn or (player and last_turn(layout, player) + 2)
    return piece.but(player=player, turn=turn)


def list_consecutive_pairs(
    layout: Layout, only: Player | None = None
) -> Iterator[tuple[Piece, Piece]]:
    """Yields each two pieces that a player, or `only` this one, placed one straight after the other."""
    pieces = [piece for piece in layout.of_kind(*LANDSCAPE) if piece.turn]
    held = set(map(_turn_of, pieces))
    for player in [only] if only else PLAYERS:
        theirs = sorted((piece for piece in pieces if piece.player == player), key=_turn_of)
        for first, second in pairwise(theirs):
            if _are_consecutive(_turn_of(first), _turn_of(second), held):
                yield first, second


def must_go_in_zone(layout: Layout, player: Player, turn: int) -> bool:
    """Tells whether a piece that the player places on this turn must go in the battle zone."""
    pieces = [piece for piece in layout.of_kind(*LANDSCAPE) if piece.turn]
    theirs = (piece for piece in pieces if piece.player == player)
    last = max(theirs, key=_turn_of, default=None)
    is_next = last and _are_consecutive(_turn_of(last), turn, set(map(_turn_of, pieces)))
    return bool(last and is_next and not in_zone(last, battle_zone(layout)))


def _turn_of(piece: Piece) -> int:
    """Returns the number of the turn on which the piece was placed, or 0."""
    return piece.turn or 0


def _are_consecutive(first: int, second: int, held: set[int]) -> bool:
    """Tells whether a player's two turns came straight after each other, given the turns `held` by
    pieces.

    A turn that no piece holds may have been the player's, unless it is the only one between.
    """
    return second - first <= 2 or held.issuperset(range(first + 1, second))


@dataclass(frozen=True)
class EveryOtherInZone(Constraint):
    """Of any two that a player placed in a row, at least one is in the battle zone."""

    layout: Layout
    rule: str = ZONE_RULE

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each two pieces a player placed in a row, both outside the battle zone."""
        zone = battle_zone(self.layout)
        for first, second in list_consecutive_pairs(self.layout):
            if not in_zone(second, zone, TOLERANCE) and not in_zone(first, zone, TOLERANCE):
                fact = f"{second.label} and the piece before it, {first.label}, are both outside the battle zone."
                finding = finding_for_piece(second, self.rule, fact, "Move one of them in.")
                nearest_first = sorted(
                    (second, first), key=lambda piece: zone.distance(shapely.Point(piece.centre))
                )
                yield finding.cured_by_moving(
                    {piece.id: _ask_into_zone(piece) for piece in nearest_first}
                )

    def limits(self, piece: Piece) -> Limits:
        """Confines `piece` to the battle zone if its player's piece just before or after it is outside."""
        partners = [
            second if first is piece else first
            for first, second in list_consecutive_pairs(self.layout, piece.player)
            if first is piece or second is piece
        ]
        zone = battle_zone(self.layout)
        return Limits() if all(in_zone(other, zone) for other in partners) else Limits(zone)

    def limits_by_hand(self, piece: Piece, company: Company, agreed: Agreed) -> Limits:
        """Confines `piece` to where it, or else each piece next to it in turn, is in the zone."""
        zone = battle_zone(self.layout)
        areas = []
        for first, second in list_consecutive_pairs(self.layout, piece.player):
            if piece.id not in (first.id, second.id) or frozenset([second.id]) in agreed:
                continue
            other = second if first is piece else first
            if other.id in company.along:
                offset = np.subtract(piece.centre, other.centre)
                areas.append(zone.union(translate(zone, *offset)))
            elif other.id in company or not in_zone(other, zone, TOLERANCE):
                areas.append(zone)
        return Limits(shapely.intersection_all(areas)) if areas else Limits()


def _ask_into_zone(piece: Piece) -> str:
    """Returns the words that tell a user to bring a piece into the battle zone."""
    what = "some of its course" if piece.kind in WATERWAYS else "its centre"
    return f"Keep {what} between the battle zone's lines."
