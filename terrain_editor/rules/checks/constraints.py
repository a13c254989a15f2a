"""Rules about where pieces may lie.

Each is declared once. Its findings judge a board as it stands; its limits give the lit area,
Fix it, and the places that computer players and searches try.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from terrain_editor.analysis.movement.walking import barrier_pieces, impassable_ground
from terrain_editor.model import Ground, Kind, Layout, Piece, Table
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Shape, is_real_overlap
from terrain_editor.model.base.units import Units
from terrain_editor.rules.checks.findings import Finding, Severity, finding_for_piece


@dataclass(frozen=True)
class Limits:
    """What one constraint asks of where one piece lies."""

    within: Shape | None = None
    """Where a piece's centre must be."""
    barred: Shape = NOTHING
    """What its footprint must keep off."""
    gaps: Mapping[str, float] = field(default_factory=dict)
    """How far it keeps from other pieces, by their ids."""


class Constraint(ABC):
    """A rule about where pieces lie, as it applies to one board."""

    @abstractmethod
    def findings(self) -> Iterator[Finding]:
        """Yields each breach of the rule on the board."""

    @abstractmethod
    def limits(self, piece: Piece) -> Limits:
        """Returns what the rule asks of one piece of the board, if the others stay where they are."""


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

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece whose centre is outside the area."""
        if not self.pieces:
            return
        centres = shapely.points(np.array([piece.centre for piece in self.pieces]))
        for index in np.flatnonzero(~shapely.dwithin(self.area, centres, TOLERANCE)).tolist():
            piece = self.pieces[index]
            yield finding_for_piece(
                piece, self.rule, f"{piece.label} {self.fact}", self.remedy, self.severity
            )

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

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each two pieces that are nearer than `least`, unless they are excused."""
        shapes = np.array([self._measured_shape(piece) for piece in self.pieces], object)
        near = shapely.STRtree(shapes).query(shapes, "dwithin", self.least - TOLERANCE)
        for i, j in sorted(near.T.tolist()):
            if i < j and not self.excused(shapes[i], shapes[j]):
                first, second = self.pieces[i], self.pieces[j]
                line = shapely.shortest_line(shapes[i], shapes[j])
                fact = f"{first.label} is {self.units.text(line.length, 2)} from {second.label}."
                remedy = f"Keep them {self.units.text(self.least)} apart."
                ids = (first.id, second.id)
                yield Finding(self.rule, fact, remedy, ids, line.buffer(0.3), self.severity)

    def limits(self, piece: Piece) -> Limits:
        """Returns limits that keep `piece` at least `least` from the others, if it is one of the pieces."""
        others = [other for other in self.pieces if other is not piece]
        if len(others) == len(self.pieces):
            return Limits()
        if not self.by_centres:
            return Limits(gaps={other.id: self.least for other in others})
        centres = shapely.MultiPoint([other.centre for other in others])
        return Limits(self.table.shape.difference(centres.buffer(self.least + 2 * TOLERANCE)))

    def _measured_shape(self, piece: Piece) -> Shape:
        """Returns what the distance is measured from: the piece's centre or its footprint."""
        return shapely.Point(piece.centre) if self.by_centres else piece.footprint


@dataclass(frozen=True)
class ObjectivesClear(Constraint):
    """No objective lies on impassable ground."""

    layout: Layout

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each objective that overlaps impassable ground."""
        for piece in self.layout.of_kind(Kind.OBJECTIVE):
            ground = impassable_ground(barrier_pieces(self.layout))
            if is_real_overlap(piece.footprint.intersection(ground)):
                fact = f"{piece.label} lies on impassable ground."
                yield finding_for_piece(piece, "objective", fact, "Move one of them.")

    def limits(self, piece: Piece) -> Limits:
        """Returns limits that keep an objective off impassable ground, or such ground off objectives."""
        if piece.kind is Kind.OBJECTIVE:
            return Limits(barred=impassable_ground(barrier_pieces(self.layout)))
        if all(part.ground is not Ground.IMPASSABLE for part in piece.parts):
            return Limits()
        markers = [marker.footprint for marker in self.layout.of_kind(Kind.OBJECTIVE)]
        return Limits(barred=shapely.GeometryCollection(markers)) if markers else Limits()
