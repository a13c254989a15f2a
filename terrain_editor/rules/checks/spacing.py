"""Where a board's game lets terrain and objectives lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely

from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Piece, Table
from terrain_editor.model.base.geometry import TOLERANCE, Shape, is_real_overlap
from terrain_editor.model.game import Spacing
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.rules.checks.constraints import Apart, Constraint, Limits, is_among
from terrain_editor.rules.checks.findings import Finding, finding_for_place

_NO_SPACING = Spacing()


@dataclass(frozen=True)
class KeepOff(Constraint):
    """No part of any of the pieces lies in an area."""

    rule: str
    pieces: Sequence[Piece]
    area: Shape
    fact: str
    """It follows a piece's name."""
    remedy: str

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece whose footprint overlaps the area by more than a touch."""
        for piece in self.pieces:
            if self.area.intersects(piece.footprint):
                inside = self.area.intersection(piece.footprint)
                if is_real_overlap(inside):
                    finding = finding_for_place(piece, self.rule, self.fact, self.remedy)
                    yield finding.but(shape=inside)

    def limits(self, piece: Piece) -> Limits:
        return Limits(barred=self.area) if is_among(piece, self.pieces) else Limits()


@dataclass(frozen=True)
class Between(Constraint):
    """Each of some pieces keeps a distance from each of some others."""

    rule: str
    first: Sequence[Piece]
    second: Sequence[Piece]
    least: float
    layout: Layout

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece of `first` and piece of `second` that are nearer than `least`."""
        layout, ours = self.layout, {piece.id for piece in self.first}
        every = Apart(
            self.rule, [*self.first, *self.second], self.least, layout.table, layout.units
        )
        return (
            finding for finding in every.findings() if len(ours.intersection(finding.pieces)) == 1
        )

    def limits(self, piece: Piece) -> Limits:
        """Returns the gaps that `piece` keeps from the other group, or no limits if it is in neither."""
        for own, others in ((self.first, self.second), (self.second, self.first)):
            if is_among(piece, own):
                return Limits(gaps={other.id: self.least for other in others})
        return Limits()


def shapes_overlap(first: Shape, second: Shape) -> bool:
    """Tells whether two shapes overlap. A rule about gaps leaves such a pair to the ground rules."""
    return is_real_overlap(first.intersection(second))


@lru_cache(maxsize=16)
def rim_of(table: Table, width: float) -> Shape:
    """Returns the strip of the table that lies within `width` of its edges."""
    return table.shape.difference(table.shape.buffer(-width, join_style="mitre"))


def list_terrain_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the game's constraints on terrain, but for its least gap. Rivers and roads are exempt."""
    if (rules := game_of(layout).spacing) == _NO_SPACING:
        return
    text = layout.units.text
    pieces = layout.of_kind(*LANDSCAPE - COURSES)
    if rules.from_centre:
        middle = shapely.Point(layout.table.centre).buffer(rules.from_centre, quad_segs=32)
        remedy = f"Keep it over {text(rules.from_centre)} away."
        yield KeepOff("centre", pieces, middle, "is near the centre of the table.", remedy)
    if rules.from_objectives:
        markers = layout.of_kind(Kind.OBJECTIVE)
        yield Between("objective-gap", pieces, markers, rules.from_objectives, layout)
    if rules.from_opponents:
        first, second = ([piece for piece in pieces if piece.player == player] for player in (1, 2))
        yield Between("opponent-gap", first, second, rules.from_opponents, layout)
    yield from _keep_from_edges_and_zones(layout, "", pieces, rules.from_edges, rules.out_of_zones)


def list_gap_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraint of the game's distance between pieces. Rivers and roads are exempt."""
    if (between := game_of(layout).spacing.between) > TOLERANCE:
        pieces = layout.of_kind(*LANDSCAPE - COURSES)
        yield Apart("gap", pieces, between, layout.table, layout.units, excused=shapes_overlap)


def list_objective_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the game's constraints on objective markers."""
    rules = game_of(layout).objectives
    if markers := layout.of_kind(Kind.OBJECTIVE):
        if rules.apart:
            yield Apart("objectives-apart", markers, rules.apart, layout.table, layout.units)
        yield from _keep_from_edges_and_zones(
            layout, "objective-", markers, rules.from_edges, rules.out_of_zones
        )


def _keep_from_edges_and_zones(
    layout: Layout, prefix: str, pieces: Sequence[Piece], from_edges: float, out_of_zones: bool
) -> Iterator[Constraint]:
    """Yields constraints that keep the pieces from the edges and the zones. `prefix` names their
    rules.
    """
    if from_edges:
        rim = rim_of(layout.table, from_edges)
        remedy = f"Keep it over {layout.units.text(from_edges)} away."
        yield KeepOff(f"{prefix}edge", pieces, rim, "is near a table edge.", remedy)
    if out_of_zones:
        zones = shapely.union_all([zone.shape for zone in layout.zones])
        yield KeepOff(f"{prefix}zone", pieces, zones, "is in a deployment zone.", "Move it out.")
