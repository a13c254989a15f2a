"""Where devices may stand. Only a generator out of another's sight is an error."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.movement.walking import walk_distances_from_zone
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import Scene, blockers_of
from terrain_editor.analysis.sight.viewshed import ground_seen_from
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import centre_strip
from terrain_editor.model import Kind, Layout, Piece, Player
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.terrain import DEVICES
from terrain_editor.rules.checks.constraints import (
    Agreed,
    Apart,
    Company,
    Constraint,
    Limits,
    Within,
)
from terrain_editor.rules.checks.findings import (
    Finding,
    Severity,
    finding_for_piece,
    finding_for_place,
)
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.devices import settings
from terrain_editor.rulesets.devices.sites import find_free_points

GENERATOR_GAP = 12.0
_MIDDLE = 12  # How far from the centre line generators go, if the zones leave them no room.
_ADVICE = Severity.ADVICE


def inner_table(layout: Layout, margin: float) -> Shape:
    """Returns the part of the table that is at least `margin` from its edges."""
    return layout.table.shape.buffer(-margin, join_style="mitre")


@lru_cache(maxsize=8)
def _has_room(area: Shape, count: int) -> bool:
    """Tells whether so many generators fit in an area, at their least distance apart."""
    free: Shape = area.buffer(-1)
    for _ in range(count):
        if free.is_empty:
            return False
        corner = min(map(tuple, shapely.get_coordinates(free).tolist()))
        free = free.difference(shapely.Point(corner).buffer(GENERATOR_GAP))
    return True


@dataclass(frozen=True)
class _NearCover(Constraint):
    """Each gate stands near cover, or near something that blocks sight."""

    layout: Layout
    rule: str = "gate-cover"

    @property
    def _cover(self) -> NDArray[np.object_]:
        """Returns the footprints of the terrain that gives cover or blocks sight."""
        shapes = [
            piece.footprint
            for piece in self.layout.terrain
            if piece.kind not in DEVICES
            if any(part.cover for part in piece.parts) or blockers_of(piece, game_of(self.layout))
        ]
        return np.array(shapes, object)

    def findings(self) -> Iterator[Finding]:
        """Yields advice for each gate that is farther from cover than the setting allows."""
        cover, reach = self._cover, settings.GATE_COVER.of(self.layout)
        for piece in self.layout.of_kind(Kind.GATE):
            if not shapely.dwithin(cover, piece.footprint, reach + TOLERANCE).any():
                remedy = f"Put it within {self.layout.units.text(reach)} of cover."
                yield finding_for_place(piece, self.rule, "stands in the open.", remedy, _ADVICE)

    def limits(self, piece: Piece) -> Limits:
        """Confines a gate to the ground within reach of cover, and sets no limits on other pieces."""
        if piece.kind is not Kind.GATE:
            return Limits()
        reach = settings.GATE_COVER.of(self.layout)
        rough = shapely.simplify(self._cover, 0.3)
        return Limits(shapely.union_all(shapely.buffer(rough, reach, quad_segs=3)))


@dataclass(frozen=True)
class _InSight(Constraint):
    """Each generator is in sight of every other."""

    layout: Layout
    generators: Sequence[Piece]
    rule: str = "generator-sight"

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each two generators that cannot see each other, naming what is in the way."""
        generators = [piece.id for piece in self.layout.of_kind(Kind.GENERATOR)]
        scene = Scene(self.layout.without_pieces(generators))
        for first, second in combinations(self.generators, 2):
            if blocking := scene.find_blocking_pieces(first.centre, second.centre):
                names = join_words(dict.fromkeys(piece.label for piece in blocking[:3]))
                fact = f"{first.label} cannot see {second.label} past {names}."
                remedy = "Clear the line between them."
                line = shapely.LineString([first.centre, second.centre])
                cures = {
                    piece.id: f"It cannot see {other.label} past {names}. Move it into sight."
                    for piece, other in ((second, first), (first, second))
                }
                between = f"It hides {first.label} from {second.label}. Move it off the red line."
                cures |= {piece.id: between for piece in blocking}
                finding = Finding(self.rule, fact, remedy, (first.id, second.id), line)
                yield finding.cured_by_moving(cures)

    def limits(self, piece: Piece) -> Limits:
        """Confines a generator to where the others see it, and keeps sight blockers off their lines."""
        centres = [other.centre for other in self.generators if other is not piece]
        if piece.kind is Kind.GENERATOR:
            scene = Scene(self.layout.without_pieces([piece.id]))
            views = [ground_seen_from(scene, at) for at in centres]
            return Limits(shapely.intersection_all([self.layout.table.shape, *views]))
        lines = shapely.MultiLineString(list(combinations(centres, 2)))
        blocks_sight = blockers_of(piece, game_of(self.layout))
        return Limits(barred=lines.buffer(0.05)) if blocks_sight else Limits()

    def limits_by_hand(self, piece: Piece, company: Company, agreed: Agreed) -> Limits | None:
        """Leaves out the generators that `piece` need not see. If a generator moves with anything
        else, the lines of sight cannot be told beforehand.
        """
        if piece.kind is Kind.GENERATOR and (company.opposite or len(company.along) > 1):
            return None
        watching = [
            other for other in self.generators if frozenset([piece.id, other.id]) not in agreed
        ]
        return _InSight(self.layout, watching).limits(piece)


@dataclass(frozen=True)
class EqualWalks(Constraint):
    """Each control panel is about as far a walk from one deployment zone as from the other."""

    layout: Layout
    rule: str = "panel-reach"

    def findings(self) -> Iterator[Finding]:
        """Yields advice for each control panel that is a much longer walk from one zone than the other."""
        pieces = self.layout.of_kind(Kind.PANEL)
        walks = self._measure_walks(np.array([piece.centre for piece in pieces]))
        for piece, both, is_even in zip(
            pieces, walks.T, self._are_even(walks, -TOLERANCE), strict=True
        ):
            if not is_even:
                fact = f"To {piece.label}, {join_words(map(self._describe_walk, PLAYERS, both))}."
                remedy = "Make it equally hard to reach."
                finding = finding_for_piece(piece, self.rule, fact, remedy, _ADVICE)
                yield finding.cured_by_moving({piece.id: finding.message})

    def limits(self, piece: Piece) -> Limits:
        """Confines a control panel to free ground that is about an equal walk from both deployment zones."""
        if piece.kind is not Kind.PANEL:
            return Limits()
        layout, table = self.layout.without_pieces([piece.id]), self.layout.table
        step = max(1.0, table.length / 72)
        free = find_free_points(layout, piece, table.shape, round(table.area / step**2), Random(0))
        points = self.filter_points(free, slack=step)
        cells = shapely.box(*(points - step * 0.51).T, *(points + step * 0.51).T)
        return Limits(shapely.union_all(cells))

    def filter_points(self, points: Array, slack: float = 0) -> Array:
        """Returns those of the points at which a panel may stand, with `slack` inches to spare."""
        even: Array = points[self._are_even(self._measure_walks(points), slack)]
        return even

    def _measure_walks(self, points: Array) -> Array:
        """Returns the walking distance from each player's zone (rows) to each point (columns)."""
        return np.array(
            [walk_distances_from_zone(self.layout, player, points) for player in PLAYERS]
        )

    def _are_even(self, walks: Array, slack: float) -> Mask:
        """Tells for which points (columns) the two sides' walks are alike enough, with `slack` to
        spare.
        """
        margin = max(0.25, settings.PANEL_MARGIN.of(self.layout) - slack)
        return np.asarray(
            np.isclose(walks[0], walks[1], rtol=0, atol=margin) & np.isfinite(walks[0])
        )

    def _describe_walk(self, player: Player, walk: float) -> str:
        """Returns words such as "Ann walks 12 in"."""
        name, length = self.layout.player_name(player), self.layout.units.text
        return f"{name} cannot walk" if walk == math.inf else f"{name} walks {length(walk)}"


def _list_gate_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraints on gates: apart, off the edges and near cover."""
    if gates := layout.of_kind(Kind.GATE):
        gap, margin = settings.GATE_GAP.of(layout), settings.GATE_MARGIN.of(layout)
        yield Apart("gate-gap", gates, gap, layout.table, layout.units, _ADVICE, by_centres=True)
        words = "is near the edge.", f"Keep it {layout.units.text(margin)} away."
        yield Within("gate-edge", gates, inner_table(layout, margin), *words, _ADVICE)
        yield _NearCover(layout)


def _check_gate_count(layout: Layout) -> Iterator[Finding]:
    """Yields advice if no die suits the number of gates."""
    if len(layout.of_kind(Kind.GATE)) not in (0, 3, 5, 7, 9, 11) and not layout.progress.pending:
        words = "No die suits this many gates.", "Use 3, 5, 7, 9 or 11."
        yield Finding("gate-count", *words, severity=_ADVICE)


def _list_generator_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraints on generators: in sight, apart, off the edges and out of the zones."""
    if not (pieces := layout.of_kind(Kind.GENERATOR)):
        return
    move, units = settings.MOVE.of(layout), layout.units
    yield _InSight(layout, pieces)
    yield Apart(
        "generator-gap", pieces, GENERATOR_GAP, layout.table, units, _ADVICE, by_centres=True
    )
    words = "is within a move of the edge.", f"Keep it more than {units.text(move)} away."
    inner = inner_table(layout, move + 2 * TOLERANCE)
    yield Within("generator-edge", pieces, inner, *words, _ADVICE)
    ground = layout.table.shape.difference(shapely.union_all([zone.shape for zone in layout.zones]))
    words = "is in a deployment zone.", "Move it out."
    if not _has_room(ground.intersection(inner), settings.GENERATORS.of(layout)):
        ground = centre_strip(layout, _MIDDLE)
        words = "is far from the centre line.", f"Keep it within {units.text(_MIDDLE)}."
    yield Within("generator-zone", pieces, ground, *words, _ADVICE)


def _list_panel_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraint of equal walks, if the board has panels and two zones."""
    if layout.of_kind(Kind.PANEL) and layout.has_both_zones:
        yield EqualWalks(layout)


GATE_RULES = Rulebook((_check_gate_count,), (_list_gate_constraints,))
GENERATOR_RULES = Rulebook(constraints=(_list_generator_constraints,))
PANEL_RULES = Rulebook(constraints=(_list_panel_constraints,))
