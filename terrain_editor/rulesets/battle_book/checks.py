"""The rules that go on checking a `battle-book` board while it is edited."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.library.missions.deployment import half_of, home_edge
from terrain_editor.library.pieces.design import LARGEST
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import TOLERANCE, polygons_in
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.terrain import BUILT, LANDSCAPE, NATURAL, WATERWAYS
from terrain_editor.model.theme import ROLLS
from terrain_editor.rules.checks.constraints import Constraint, Within
from terrain_editor.rules.checks.findings import (
    Finding,
    Severity,
    finding_for_piece,
    finding_for_place,
)
from terrain_editor.rules.play.procedure import stored_state
from terrain_editor.rules.rulebook import Rulebook, Waiver
from terrain_editor.rulesets.battle_book.settings import DENSE, LONG_RIVER
from terrain_editor.rulesets.battle_book.state import NAME, BattleBookState
from terrain_editor.rulesets.battle_book.zone import (
    ZONE_RULE,
    EveryOtherInZone,
    battle_zone,
    in_zone,
)

_OWN_HALF = "own-half"
NEEDS_CONSENT = ("size", "long-river")
CROSSINGS = "crossings"
SETTLED_LATER = (*NEEDS_CONSENT, CROSSINGS)
"""The rules that a piece in hand may still break."""
_AFTER_THE_TURNS = ("closing", "decorate", "over")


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
    yield EveryOtherInZone(layout)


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
    covers=(_OWN_HALF, ZONE_RULE),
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
