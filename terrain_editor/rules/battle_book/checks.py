"""The rules that go on checking a `battle-book` board while it is edited."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model.courses import on_edge
from terrain_editor.model.geometry import TOLERANCE, Shape, polygons_in
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.terrain import BUILT, LANDSCAPE, NATURAL, WATERWAYS, Kind
from terrain_editor.model.theme import ROLLS
from terrain_editor.model.value import PLAYERS, Player
from terrain_editor.model.wording import counted
from terrain_editor.rules.battle_book.settings import DENSE, LONG_RIVER, MARGIN, ZONE
from terrain_editor.rules.battle_book.state import NAME, State
from terrain_editor.rules.deployment import centre_strip, half_of, home_edge
from terrain_editor.rules.findings import Finding, Rule, Severity, about
from terrain_editor.rules.pieces.design import LARGEST
from terrain_editor.rules.procedure import stored_state
from terrain_editor.rules.themes import theme_of

NEEDS_CONSENT = ("size", "long-river")
CROSSINGS = "crossings"
SETTLED_LATER = (*NEEDS_CONSENT, CROSSINGS)
"""The rules that a piece in hand may still break."""


def battle_zone(layout: Layout) -> Shape:
    return centre_strip(layout, ZONE.of(layout), MARGIN.of(layout))


def in_zone(piece: Piece, zone: Shape) -> bool:
    if piece.kind in WATERWAYS and piece.parts[0].path:
        return bool(zone.intersects(piece.on_table(piece.parts[0].line)))
    return bool(shapely.intersects_xy(zone, *piece.centre))


def pieces_that_count(layout: Layout) -> int:
    pieces = layout.of_kind(*LANDSCAPE)
    if not DENSE.of(layout):
        return len(pieces)
    zone = battle_zone(layout)
    return sum(in_zone(piece, zone) for piece in pieces)


def river_length(layout: Layout, river: Piece) -> float:
    """What is compared with half the table's length."""
    part = river.parts[0]
    if not part.path:
        return river.size
    if LONG_RIVER.of(layout) == "span":
        along = int(layout.table.depth > layout.table.width)
        return float(np.ptp(river.to_table(part.path)[:, along]))
    return part.line.length


def is_long(layout: Layout, river: Piece) -> bool:
    return river_length(layout, river) > layout.table.length / 2 + 1e-3


def is_oversize(piece: Piece) -> bool:
    return (piece.kind in NATURAL or piece.kind in BUILT) and piece.size > LARGEST + TOLERANCE


def crossings_needed(layout: Layout, piece: Piece) -> int:
    if piece.kind is not Kind.RIVER:
        return 0
    return 2 if is_long(layout, piece) else 1


def given_to(layout: Layout, piece: Piece, player: Player | None) -> Piece:
    """`piece` with an owner. It is due in the zone if that player's last piece lies outside."""
    theirs = [
        each for each in layout.of_kind(*LANDSCAPE) if each.player == player and each.id != piece.id
    ]
    due = bool(player and theirs) and not in_zone(theirs[-1], battle_zone(layout))
    return piece.but(player=player, due=due)


def own_half(layout: Layout) -> Iterator[Finding]:
    table = layout.table
    for player in PLAYERS:
        edge = home_edge(layout, player)
        for piece in layout.of_kind(*LANDSCAPE - WATERWAYS):
            if piece.player != player:
                continue
            if table.from_edge(edge, piece.centre) > table.centre[edge.axis] + TOLERANCE:
                name = layout.player_name(player)
                message = f"{piece.label} is {name}'s piece. Keep its centre in the {edge} half."
                beyond = piece.footprint.difference(half_of(layout, player))
                yield Finding("own-half", message, (piece.id,), beyond)


def due_in_zone(layout: Layout) -> Iterator[Finding]:
    zone = centre_strip(layout, ZONE.of(layout) + TOLERANCE, MARGIN.of(layout) - TOLERANCE)
    for piece in layout.pieces:
        if piece.due and piece.player and not in_zone(piece, zone):
            what = "Lead it through" if piece.kind in WATERWAYS else "Keep its centre in"
            message = f"{piece.label} is due in the battle zone. {what} the zone."
            yield about(piece, "battle-zone", message)


def size(layout: Layout) -> Iterator[Finding]:
    units = layout.units
    for piece in layout.pieces:
        if is_oversize(piece):
            message = (
                f"{piece.label} measures {units.text(piece.size, 2)} across. "
                f"Over {units.text(LARGEST)}, both players must agree."
            )
            yield about(piece, "size", message, amount=piece.size)


def _obstacles_allowed(layout: Layout, piece: Piece) -> float:
    if piece.roll and piece.roll in ROLLS:
        return theme_of(layout).result(piece.roll).obstacles or LARGEST
    return LARGEST


def obstacles(layout: Layout) -> Iterator[Finding]:
    for piece in layout.pieces:
        length = sum(p.line.length for p in piece.parts if p.kind is Kind.OBSTACLE and p.path)
        if not length:
            continue
        allowed = _obstacles_allowed(layout, piece)
        if length > allowed + TOLERANCE:
            has, may = layout.units.text(length), layout.units.text(allowed)
            message = f"{piece.label} has {has} of obstacles. Cut them to {may}."
            yield about(piece, "obstacles", message)


def river_ends(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*WATERWAYS):
        path = piece.parts[0].path
        ends = piece.to_table([path[0], path[-1]]).tolist() if path else []
        if loose := [end for end in ends if not on_edge(layout.table, end)]:
            message = f"{piece.label} stops short. Each end must lie on a table edge."
            yield Finding("river-ends", message, (piece.id,), shapely.MultiPoint(loose).buffer(1.5))


def long_rivers(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(Kind.RIVER):
        if is_long(layout, piece):
            length = river_length(layout, piece)
            message = (
                f"{piece.label} is {layout.units.text(length)} long. Over half the table's length, "
                f"{layout.units.text(layout.table.length / 2)}, both players must agree."
            )
            yield about(piece, "long-river", message, amount=length)


def crossings(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*WATERWAYS):
        count = spanning_crossings(piece.parts)
        needed = crossings_needed(layout, piece)
        if count < needed:
            wants = "two bridges or fords, being long" if needed > 1 else "a bridge or a ford"
            message = f"{piece.label} needs {wants}. It has {count or 'none'} from bank to bank."
            yield about(piece, CROSSINGS, message)
        elif piece.kind is Kind.STREAM and count > 1:
            message = f"{piece.label} has {count} crossings. A stream may have one."
            yield about(piece, CROSSINGS, message)


@lru_cache(maxsize=256)
def spanning_crossings(parts: tuple[Part, ...]) -> int:
    """How many separate crossings reach from bank to bank."""
    water = parts[0].shape
    decks = shapely.union_all([part.shape for part in parts if part.kind is Kind.CROSSING])
    return sum(
        len(polygons_in(deck.difference(water.buffer(-0.02)))) > 1 for deck in polygons_in(decks)
    )


def minimum(layout: Layout) -> Iterator[Finding]:
    state = stored_state(layout, NAME, State)
    if not state or state.stage not in ("closing", "decorate", "over"):
        return
    count = pieces_that_count(layout)
    if count < state.minimum:
        where = " in the battle zone" if DENSE.of(layout) else ""
        cause = ": the rest had no room, or are kinds that you lack" if state.passes >= 2 else ""
        message = (
            f"The dice asked for {counted(state.minimum, 'piece')}{where}, and the board has "
            f"{count}{cause}. Add {state.minimum - count} more, or play with fewer."
        )
        yield Finding("minimum", message, severity=Severity.ADVICE)


RULES: tuple[Rule, ...] = (
    own_half,
    due_in_zone,
    size,
    obstacles,
    river_ends,
    long_rivers,
    crossings,
    minimum,
)
