"""Where devices may stand. Only a generator out of another's sight is an error."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np
import shapely

from terrain_editor.analysis.sight import blockers_of, in_the_way
from terrain_editor.analysis.walking import walking_from_zone
from terrain_editor.model.geometry import TOLERANCE, Array, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS, Player
from terrain_editor.model.wording import listed
from terrain_editor.rules.deployment import centre_strip
from terrain_editor.rules.devices import settings
from terrain_editor.rules.devices.pieces import DEVICES
from terrain_editor.rules.findings import Finding, Rule, Severity, about

GENERATOR_GAP = 12.0
_MIDDLE = 12  # How far from the centre line generators go, if the zones leave them no room.
_ADVICE = Severity.ADVICE


def inner_table(layout: Layout, margin: float) -> Shape:
    return layout.table.shape.buffer(-margin, join_style="mitre")


def shelter(layout: Layout) -> list[Shape]:
    """What gives cover or blocks sight."""
    pieces = (piece for piece in layout.terrain if piece.kind not in DEVICES)
    return [
        piece.footprint
        for piece in pieces
        if any(part.cover for part in piece.parts) or blockers_of(piece)
    ]


def generator_ground(layout: Layout) -> tuple[Shape, bool]:
    """Where generators belong, and whether that is outside the deployment zones."""
    inner = inner_table(layout, settings.MOVE.of(layout))
    between = inner.difference(shapely.union_all([zone.shape for zone in layout.zones]))
    if _has_room(between, settings.GENERATORS.of(layout)):
        return between, True
    return inner.intersection(centre_strip(layout, _MIDDLE)), False


@lru_cache(maxsize=8)
def _has_room(area: Shape, count: int) -> bool:
    free: Shape = area.buffer(-1)
    for _ in range(count):
        if free.is_empty:
            return False
        corner = min(map(tuple, shapely.get_coordinates(free).tolist()))
        free = free.difference(shapely.Point(corner).buffer(GENERATOR_GAP))
    return True


def walks(layout: Layout, points: Array) -> Array:
    """From each side's zone (rows) to each point."""
    return np.array([walking_from_zone(layout, player, points) for player in PLAYERS])


def _too_close(layout: Layout, kind: Kind, least: float) -> Iterator[Finding]:
    for first, second in combinations(layout.of_kind(kind), 2):
        if (gap := math.dist(first.centre, second.centre)) < least - TOLERANCE:
            has, needs = layout.units.text(gap), layout.units.text(least)
            message = f"{first.label} is {has} from {second.label}. Keep them {needs} apart."
            line = shapely.LineString([first.centre, second.centre])
            yield Finding(f"{kind}-gap", message, (first.id, second.id), line, _ADVICE)


def _from_edge(layout: Layout, piece: Piece) -> float:
    return layout.table.from_edge(layout.table.nearest_edge(piece.centre), piece.centre)


def gates(layout: Layout) -> Iterator[Finding]:
    if not (pieces := layout.of_kind(Kind.GATE)):
        return
    units = layout.units
    margin = settings.GATE_MARGIN.of(layout)
    reach = settings.GATE_COVER.of(layout)
    yield from _too_close(layout, Kind.GATE, settings.GATE_GAP.of(layout))
    cover = np.array(shelter(layout), object)
    for piece in pieces:
        if _from_edge(layout, piece) < margin - TOLERANCE:
            message = f"{piece.label} is near the edge. Keep it {units.text(margin)} away."
            yield about(piece, "gate-edge", message, _ADVICE)
        if not shapely.dwithin(cover, piece.footprint, reach + TOLERANCE).any():
            near = units.text(reach)
            message = f"{piece.label} stands in the open. Put it within {near} of cover."
            yield about(piece, "gate-cover", message, _ADVICE)
    if len(pieces) not in range(3, 12, 2) and not layout.game.pending:
        message = "No die suits this many gates. Use 3, 5, 7, 9 or 11."
        yield Finding("gate-count", message, severity=_ADVICE)


def generators(layout: Layout) -> Iterator[Finding]:
    if not (pieces := layout.of_kind(Kind.GENERATOR)):
        return
    others = [piece for piece in layout.terrain if piece.kind is not Kind.GENERATOR]
    for first, second in combinations(pieces, 2):
        if blocking := in_the_way(others, first.centre, second.centre):
            names = listed(dict.fromkeys(each.label for each in blocking[:3]))
            message = f"{first.label} cannot see {second.label} past {names}. Clear the line between them."
            line = shapely.LineString([first.centre, second.centre])
            yield Finding("generator-sight", message, (first.id, second.id), line)
    yield from _too_close(layout, Kind.GENERATOR, GENERATOR_GAP)
    ground, between_zones = generator_ground(layout)
    move = settings.MOVE.of(layout)
    for piece in pieces:
        if _from_edge(layout, piece) <= move:
            message = f"{piece.label} is within a move of the edge. Keep it more than {layout.units.text(move)} away."
            yield about(piece, "generator-edge", message, _ADVICE)
        elif not shapely.intersects_xy(ground, *piece.centre):
            if between_zones:
                problem = "in a deployment zone. Move it out"
            else:
                problem = f"far from the centre line. Keep it within {layout.units.text(_MIDDLE)}"
            yield about(piece, "generator-zone", f"{piece.label} is {problem}.", _ADVICE)


def panels(layout: Layout) -> Iterator[Finding]:
    pieces = layout.of_kind(Kind.PANEL)
    if not pieces or not layout.has_both_zones:
        return
    margin = settings.PANEL_MARGIN.of(layout) + TOLERANCE
    centres = np.array([piece.centre for piece in pieces])
    for piece, (first, second) in zip(pieces, walks(layout, centres).T.tolist(), strict=True):
        if math.inf in (first, second) or abs(first - second) > margin:
            ways = f"{_way(layout, 1, first)} and {_way(layout, 2, second)}"
            message = f"To {piece.label}, {ways}. Make it equally hard to reach."
            yield about(piece, "panel-reach", message, _ADVICE)


def _way(layout: Layout, player: Player, walk: float) -> str:
    name = layout.player_name(player)
    return f"{name} cannot walk" if walk == math.inf else f"{name} walks {layout.units.text(walk)}"


GATE_RULES: tuple[Rule, ...] = (gates,)
GENERATOR_RULES: tuple[Rule, ...] = (generators,)
PANEL_RULES: tuple[Rule, ...] = (panels,)
