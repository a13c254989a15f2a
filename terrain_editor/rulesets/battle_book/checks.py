"""The rules that go on checking a `battle-book` board while it is edited."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.affinity import translate

from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.library.deployment import centre_strip, half_of, home_edge
from terrain_editor.library.pieces.design import LARGEST
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece, Player
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import TOLERANCE, Shape, polygons_in
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.terrain import BUILT, LANDSCAPE, NATURAL, WATERWAYS
from terrain_editor.model.theme import ROLLS
from terrain_editor.rules.checks.constraints import Agreed, Company, Constraint, Limits, Within
from terrain_editor.rules.checks.findings import (
    Finding,
    Severity,
    finding_for_piece,
    finding_for_place,
)
from terrain_editor.rules.play.procedure import stored_state
from terrain_editor.rules.rulebook import Rulebook, Waiver
from terrain_editor.rulesets.battle_book.settings import DENSE, LONG_RIVER, MARGIN, ZONE
from terrain_editor.rulesets.battle_book.state import NAME, BattleBookState

_OWN_HALF, _BATTLE_ZONE = "own-half", "battle-zone"
NEEDS_CONSENT = ("size", "long-river")
CROSSINGS = "crossings"
SETTLED_LATER = (*NEEDS_CONSENT, CROSSINGS)
"""The rules that a piece in hand may still break."""
_AFTER_THE_TURNS = ("closing", "decorate", "over")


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


def count_toward_minimum(layout: Layout) -> int:
    """Returns how many pieces count toward the minimum: in a dense game, only those in the zone."""
    pieces = layout.of_kind(*LANDSCAPE)
    if not DENSE.of(layout):
        return len(pieces)
    zone = battle_zone(layout)
    return sum(in_zone(piece, zone) for piece in pieces)


def river_length(layout: Layout, river: Piece) -> float:
    """Returns the length of a river that is compared with half the table's length."""
    part = river.parts[0]
    if not part.path:
        return river.size
    if LONG_RIVER.of(layout) == "span":
        along = int(layout.table.depth > layout.table.width)
        return float(np.ptp(river.to_table(part.path)[:, along]))
    return part.line.length


def is_long(layout: Layout, river: Piece) -> bool:
    """Tells whether a river is longer than half the table, and so needs consent and two crossings."""
    return river_length(layout, river) > layout.table.length / 2 + 1e-3


def is_oversize(piece: Piece) -> bool:
    """Tells whether a piece is so large that both players must agree to it."""
    return (piece.kind in NATURAL or piece.kind in BUILT) and piece.size > LARGEST + TOLERANCE


def crossings_needed(layout: Layout, piece: Piece) -> int:
    """Returns how many crossings a piece needs: one for a river, two for a long one, else none."""
    if piece.kind is not Kind.RIVER:
        return 0
    return 2 if is_long(layout, piece) else 1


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
class _EveryOtherInZone(Constraint):
    """Of any two that a player placed in a row, at least one is in the battle zone."""

    layout: Layout
    rule: str = _BATTLE_ZONE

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


def _list_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraints that keep each piece in its owner's half, and every other in the zone."""
    pieces = layout.of_kind(*LANDSCAPE - WATERWAYS)
    for player in PLAYERS:
        theirs = [piece for piece in pieces if piece.player == player]
        name, keep = (
            layout.player_name(player),
            f"Keep its centre in the {home_edge(layout, player)} half",
        )
        words = f"is {name}'s piece.", f"{keep}."
        yield Within(
            _OWN_HALF, theirs, half_of(layout, player), *words, in_short=f"{keep} ({name}'s)."
        )
    yield _EveryOtherInZone(layout)


def check_sizes(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each piece that is over the size limit."""
    units = layout.units
    for piece in layout.pieces:
        if is_oversize(piece):
            fact = f"{piece.label} measures {units.text(piece.size, 2)} across."
            remedy = f"Over {units.text(LARGEST)}, both players must agree."
            yield finding_for_piece(piece, "size", fact, remedy, amount=piece.size)


def _obstacles_allowed(layout: Layout, piece: Piece) -> float:
    """Returns how many inches of obstacles the roll that gave this piece allows."""
    if piece.roll and piece.roll in ROLLS:
        return theme_of(layout).result(piece.roll).obstacles or LARGEST
    return LARGEST


def obstacle_length(parts: Iterable[Part]) -> float:
    """Returns the total length of the obstacles among these parts."""
    return sum(part.line.length for part in parts if part.kind is Kind.OBSTACLE and part.path)


def check_obstacle_lengths(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each piece that has more inches of obstacles than its roll allows."""
    for piece in layout.pieces:
        length = obstacle_length(piece.parts)
        if not length:
            continue
        allowed = _obstacles_allowed(layout, piece)
        if length > allowed + TOLERANCE:
            has, may = layout.units.text(length), layout.units.text(allowed)
            fact = f"{piece.label} has {has} of obstacles."
            yield finding_for_piece(piece, "obstacles", fact, f"Cut them to {may}.")


def check_river_ends(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each river or stream with an end that is not on a table edge."""
    for piece in layout.of_kind(*WATERWAYS):
        path = piece.parts[0].path
        ends = piece.to_table([path[0], path[-1]]).tolist() if path else []
        if loose := [end for end in ends if not is_on_table_edge(layout.table, end)]:
            words = "stops short.", "Each end must lie on a table edge."
            marks = shapely.MultiPoint(loose).buffer(1.5)
            yield finding_for_place(piece, "river-ends", *words).but(shape=marks)


def check_river_halves(layout: Layout) -> Iterator[Finding]:
    """Yields advice for each river or stream that has none of its course in its player's half."""
    for piece in layout.of_kind(*WATERWAYS):
        if piece.player and not measure_own_course(layout, piece):
            fact = f"is {layout.player_name(piece.player)}'s piece."
            remedy = f"Lead some of its course through the {home_edge(layout, piece.player)} half."
            yield finding_for_place(piece, "river-half", fact, remedy, Severity.ADVICE)


def measure_own_course(layout: Layout, river: Piece) -> float:
    """Returns how much of a river's centre line is in its player's half; all of it, if it has none."""
    part = river.parts[0]
    line = river.on_table(part.line if part.path else part.shape)
    return (line.intersection(half_of(layout, river.player)) if river.player else line).length


def check_long_rivers(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each long river, which both players must agree to."""
    for piece in layout.of_kind(Kind.RIVER):
        if is_long(layout, piece):
            length = river_length(layout, piece)
            half = layout.units.text(layout.table.length / 2)
            fact = f"{piece.label} is {layout.units.text(length)} long."
            remedy = f"Over half the table's length, {half}, both players must agree."
            yield finding_for_piece(piece, "long-river", fact, remedy, amount=length)


def check_crossings(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each river with too few crossings, and each stream with too many."""
    for piece in layout.of_kind(*WATERWAYS):
        count = count_spanning_crossings(piece.parts)
        needed = crossings_needed(layout, piece)
        if count < needed:
            wants = "two bridges or fords, being long" if needed > 1 else "a bridge or a ford"
            has = f"It has {count or 'none'} from bank to bank."
            yield finding_for_piece(piece, CROSSINGS, f"{piece.label} needs {wants}.", has)
        elif piece.kind is Kind.STREAM and count > 1:
            fact = f"{piece.label} has {count} crossings."
            yield finding_for_piece(piece, CROSSINGS, fact, "A stream may have one.")


@lru_cache(maxsize=256)
def count_spanning_crossings(parts: tuple[Part, ...]) -> int:
    """Returns how many separate crossings among a river's parts reach from bank to bank."""
    with np.errstate(invalid="ignore"):  # GEOS can raise the flag on its way to a sound result.
        water = parts[0].shape.buffer(-0.02)
    decks = shapely.union_all([part.shape for part in parts if part.kind is Kind.CROSSING])
    return sum(len(polygons_in(deck.difference(water))) > 1 for deck in polygons_in(decks))


def check_minimum(layout: Layout) -> Iterator[Finding]:
    """Yields advice if a finished game has fewer pieces than the dice asked for."""
    state = stored_state(layout, NAME, BattleBookState)
    if not state or state.stage not in _AFTER_THE_TURNS:
        return
    count = count_toward_minimum(layout)
    if count < state.minimum:
        where = " in the battle zone" if DENSE.of(layout) else ""
        cause = ": the rest had no room, or are kinds that you lack" if state.passes >= 2 else ""
        asked = count_text(state.minimum, "piece")
        fact = f"The dice asked for {asked}{where}, and the board has {count}{cause}."
        remedy = f"Add {state.minimum - count} more, or play with fewer."
        yield Finding("minimum", fact, remedy, severity=Severity.ADVICE)


def _are_turns_over(layout: Layout) -> bool:
    """Tells whether the last turn has been taken, so that the players may agree to shift pieces."""
    if NAME not in layout.progress.pending:
        return True
    state = stored_state(layout, NAME, BattleBookState)
    return bool(state and state.stage in _AFTER_THE_TURNS)


_SHIFTING = Waiver(
    "shift-pieces",
    covers=(_OWN_HALF, _BATTLE_ZONE),
    terms="any piece may be shifted out of its half or the battle zone",
    is_offered=_are_turns_over,
)

RULEBOOK = Rulebook(
    (
        check_sizes,
        check_obstacle_lengths,
        check_river_ends,
        check_river_halves,
        check_long_rivers,
        check_crossings,
        check_minimum,
    ),
    (_list_constraints,),
    waivers=(_SHIFTING,),
)
