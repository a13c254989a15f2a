"""Rules about where pieces may lie.

Each is declared once. Its findings judge a board as it stands; its limits give the lit area,
Fix it, and the places that computer players and searches try.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from terrain_editor.analysis.movement.walking import barrier_pieces, impassable_ground
from terrain_editor.model import Ground, Kind, Layout, Piece, Table
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Shape, is_real_overlap
from terrain_editor.model.base.units import Units
from terrain_editor.rules.checks.findings import (
    Finding,
    Severity,
    finding_for_piece,
    finding_for_place,
)


@dataclass(frozen=True)
class Limits:
    """What one constraint asks of where one piece lies."""

    within: Shape | None = None
    """Where a piece's centre must be."""
    barred: Shape = NOTHING
    """What its footprint must keep off."""
    gaps: Mapping[str, float] = field(default_factory=dict)
    """How far it keeps from other pieces, by their ids."""
    excuses_stacking: bool = False
    """Whether it may stand on one of those pieces all the same."""


@dataclass(frozen=True)
class Company:
    """The ids of the pieces that one move by hand takes with it."""

    along: frozenset[str] = frozenset()
    """Those that go the same way as the piece in question, which is among them."""
    opposite: frozenset[str] = frozenset()
    """Those that mirror the move, as twins do."""

    def __contains__(self, piece_id: str) -> bool:
        return piece_id in self.along or piece_id in self.opposite


Agreed = Collection[frozenset[str]]
"""The `pieces` of each finding of one rule that the players have agreed to."""


class Constraint(ABC):
    """A rule about where pieces lie, as it applies to one board."""

    rule: str

    @abstractmethod
    def findings(self) -> Iterator[Finding]:
        """Yields each breach of the rule on the board."""

    @abstractmethod
    def limits(self, piece: Piece) -> Limits:
        """Returns what the rule asks of one piece of the board, if the others stay where they are."""

    def limits_by_hand(self, piece: Piece, company: Company, agreed: Agreed) -> Limits | None:
        """Returns what the rule asks of a piece that is moved in `company`, less what is `agreed`.

        It is `None` if that cannot be told before the move.
        """
        if frozenset([piece.id]) in agreed:
            return Limits()
        limits = self.limits(piece)
        gaps = {
            other: gap
            for other, gap in limits.gaps.items()
            if frozenset([piece.id, other]) not in agreed
        }
        return replace(limits, gaps=gaps)


def name_other(other: Piece, piece: Piece) -> str:
    """Returns what to call `other` in a sentence about `piece`, which may have the same name."""
    return f"another {other.label}" if other.label == piece.label else other.label


def is_among(piece: Piece, pieces: Sequence[Piece]) -> bool:
    """Tells whether this very piece, and not just an equal one, is among the pieces."""
    return any(piece is other for other in pieces)


@dataclass(frozen=True)
class Within(Constraint):
    """Each piece has its centre in an area."""

    rule: str
    pieces: Sequence[Piece]
    area: Shape
    fact: str
    """It follows a piece's name."""
    remedy: str
    severity: Severity = Severity.ERROR
    in_short: str = ""
    """What to tell somebody who has just moved a piece, in place of the fact and the remedy."""

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece whose centre is outside the area."""
        if not self.pieces:
            return
        centres = shapely.points(np.array([piece.centre for piece in self.pieces]))
        for index in np.flatnonzero(~shapely.dwithin(self.area, centres, TOLERANCE)).tolist():
            piece = self.pieces[index]
            finding = finding_for_place(piece, self.rule, self.fact, self.remedy, self.severity)
            yield finding.cured_by_moving({piece.id: self.in_short}) if self.in_short else finding

    def limits(self, piece: Piece) -> Limits:
        return Limits(self.area) if is_among(piece, self.pieces) else Limits()


@dataclass(frozen=True)
class Apart(Constraint):
    """Every two of the pieces keep a distance."""

    rule: str
    pieces: Sequence[Piece]
    least: float
    table: Table
    units: Units
    severity: Severity = Severity.ERROR
    by_centres: bool = False
    excused: Callable[[Shape, Shape], bool] = lambda _first, _second: False
    has_stricter_rule: Callable[[Piece, Piece], bool] = lambda _first, _second: False
    """Tells whether another constraint keeps two pieces further apart, and so reports them."""

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each two pieces that are nearer than `least`, unless they are excused."""
        shapes = np.array([self._measured_shape(piece) for piece in self.pieces], object)
        near = shapely.STRtree(shapes).query(shapes, "dwithin", self.least - TOLERANCE)
        for i, j in sorted(near.T.tolist()):
            first, second = self.pieces[i], self.pieces[j]
            if (
                i >= j
                or self.excused(shapes[i], shapes[j])
                or self.has_stricter_rule(first, second)
            ):
                continue
            yield self._describe_pair(first, second, shapely.shortest_line(shapes[i], shapes[j]))

    def _describe_pair(self, first: Piece, second: Piece, line: Shape) -> Finding:
        """Returns the finding for two pieces that are only the length of `line` apart."""
        gap, least = self.units.text(line.length, 2), self.units.text(self.least)
        words = f"{first.label} is {gap} from {second.label}.", f"Keep them {least} apart."
        finding = Finding(self.rule, *words, (first.id, second.id), line.buffer(0.3), self.severity)
        return finding.cured_by_moving(
            {
                piece.id: f"It is {gap} from {name_other(other, piece)}. Keep it {least} away."
                for piece, other in ((second, first), (first, second))
            }
        )

    def limits(self, piece: Piece) -> Limits:
        """Returns limits that keep `piece` at least `least` from the others, if it is one of the pieces."""
        others = [other for other in self.pieces if other is not piece]
        if len(others) == len(self.pieces):
            return Limits()
        if not self.by_centres:
            gaps = {other.id: self.least for other in others}
            return Limits(
                gaps=gaps, excuses_stacking=self.excused(piece.footprint, piece.footprint)
            )
        centres = shapely.MultiPoint([other.centre for other in others])
        return Limits(self.table.shape.difference(centres.buffer(self.least + 2 * TOLERANCE)))

    def _measured_shape(self, piece: Piece) -> Shape:
        """Returns what the distance is measured from: the piece's centre or its footprint."""
        return shapely.Point(piece.centre) if self.by_centres else piece.footprint


class Excusing(Constraint):
    """Another constraint, which some pieces do not break where they stand, but would if they moved."""

    def __init__(self, constraint: Constraint, excused: Collection[str]) -> None:
        self.rule, self._constraint, self._excused = constraint.rule, constraint, frozenset(excused)

    def findings(self) -> Iterator[Finding]:
        """Yields the findings that concern none of the excused pieces."""
        found = self._constraint.findings()
        return (finding for finding in found if self._excused.isdisjoint(finding.pieces))

    def limits(self, piece: Piece) -> Limits:
        return self._constraint.limits(piece)

    def limits_by_hand(self, piece: Piece, company: Company, agreed: Agreed) -> Limits | None:
        return self._constraint.limits_by_hand(piece, company, agreed)


@dataclass(frozen=True)
class ObjectivesClear(Constraint):
    """No objective lies on impassable ground."""

    layout: Layout
    rule: str = "objective"

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each objective that overlaps impassable ground."""
        for piece in self.layout.of_kind(Kind.OBJECTIVE):
            ground = impassable_ground(barrier_pieces(self.layout))
            if is_real_overlap(piece.footprint.intersection(ground)):
                fact = f"{piece.label} lies on impassable ground."
                cures = {piece.id: "It lies on impassable ground. Move it off."} | {
                    other.id: f"It covers {piece.label}, and is impassable. Move it off."
                    for other in barrier_pieces(self.layout)
                    if other.footprint.intersects(piece.footprint)
                }
                finding = finding_for_piece(piece, self.rule, fact, "Move one of them.")
                yield finding.cured_by_moving(cures)

    def limits(self, piece: Piece) -> Limits:
        """Returns limits that keep an objective off impassable ground, or such ground off objectives."""
        if piece.kind is Kind.OBJECTIVE:
            return Limits(barred=impassable_ground(barrier_pieces(self.layout)))
        if all(part.ground is not Ground.IMPASSABLE for part in piece.parts):
            return Limits()
        markers = [marker.footprint for marker in self.layout.of_kind(Kind.OBJECTIVE)]
        return Limits(barred=shapely.GeometryCollection(markers)) if markers else Limits()
