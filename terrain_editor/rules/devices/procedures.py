"""Where gates, generators and control panels each may stand, and how sites are found for them."""

from random import Random

import numpy as np
import shapely

from terrain_editor.analysis.shadows import hidden_by, unpacked
from terrain_editor.analysis.sight import Mask, blockers
from terrain_editor.analysis.viewshed import seen_from
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import Array, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS, Point
from terrain_editor.rules.devices import checks, settings
from terrain_editor.rules.devices.installing import SEARCH_POINTS, Installing
from terrain_editor.rules.devices.pieces import device_of, new_device
from terrain_editor.rules.devices.siting import choose_sites, free_points


class Gates(Installing):
    name = "gates"
    kind = Kind.GATE
    count = settings.GATES
    rules = checks.GATE_RULES
    rule = "well apart, away from the edges and near cover"
    advice = "Ask for fewer, let them stand closer or further from cover, or use a larger table."

    @property
    def gap(self) -> float:
        return settings.GATE_GAP.of(self.layout)

    def ground(self) -> Shape:
        cover = np.array(checks.shelter(self.layout), object)
        near = shapely.buffer(cover, settings.GATE_COVER.of(self.layout), quad_segs=3)
        inner = checks.inner_table(self.layout, settings.GATE_MARGIN.of(self.layout))
        return inner.intersection(shapely.union_all(near))

    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        # The first, coarse search keeps the distances from rim to rim, as a person would.
        is_first = most_points == SEARCH_POINTS[0]
        rim = new_device(self.layout, self.kind).size / 2 if is_first else 0
        inner = checks.inner_table(self.layout, settings.GATE_MARGIN.of(self.layout) + rim)
        area = self.ground().intersection(inner)
        points = free_points(self.layout, area, 1.1 + rim / 2, most_points, chance)
        return choose_sites(points, self.standing, wanted, self.gap + 2 * rim, chance)


class Generators(Installing):
    name = "generators"
    kind = Kind.GENERATOR
    count = settings.GENERATORS
    rules = checks.GENERATOR_RULES
    rule = "well apart, between the zones, away from the edges and all in sight of each other"
    advice = "Ask for fewer, take off some terrain that blocks sight, or roll another board."

    @property
    def gap(self) -> float:
        return checks.GENERATOR_GAP

    def ground(self) -> Shape:
        return checks.generator_ground(self.layout)[0]

    def lit(self) -> Shape:
        views = [seen_from(self.layout, at) for at in self.standing]
        return shapely.intersection_all([super().lit(), *views])

    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        def in_sight(points: Array) -> Mask:
            return ~unpacked(hidden_by(blockers(self.layout), points), len(points))

        points = free_points(self.layout, self.ground().buffer(-0.8), 0.85, most_points, chance)
        return choose_sites(
            points, self.standing, wanted, self.gap, chance, in_sight, self._lopsided
        )

    def _lopsided(self, sites: Array) -> float:
        """How much nearer they are to one side's zone than to the other's."""
        spots = shapely.points(sites)
        first, second = (shapely.distance(self.layout.zone_of(player), spots) for player in PLAYERS)
        lead = first - second
        return float(np.nan_to_num(abs(lead.sum()) + 4 * abs(np.sign(lead).sum())))


class Panels(Installing):
    name = "panels"
    kind = Kind.PANEL
    count = settings.PANELS
    rules = checks.PANEL_RULES
    rule = "as far a walk from one deployment zone as from the other"
    advice = "Let the walks differ by more, or clear the ground between the zones."

    def begin(self) -> Layout:
        if not self.layout.has_both_zones:
            raise TerrainError(
                "Control panels need two deployment zones. Choose a deployment map first."
            )
        return super().begin()

    def fitted(self, layout: Layout) -> Piece:
        """Linked to its share of the board's other devices."""
        piece = super().fitted(layout)
        devices = layout.of_kind(Kind.GENERATOR, Kind.GATE, Kind.DOOR)
        links = tuple(
            device.id
            for index, device in enumerate(sorted(devices, key=lambda each: each.x))
            if index * self.count.of(layout) // len(devices) + 1 == piece.number
        )
        return piece.but(device=device_of(piece).but(links=links[:100]))

    def ground(self) -> Shape:
        table = self.layout.table
        step = max(1.0, table.length / 72)
        free = free_points(self.layout, table.shape, 1, round(table.area / step**2), Random(0))
        points = self._fair(free, slack=step)
        return shapely.union_all(shapely.box(*(points - step * 0.51).T, *(points + step * 0.51).T))

    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        inner = checks.inner_table(self.layout, 3)
        points = self._fair(free_points(self.layout, inner, 1.2, most_points * 2, chance))
        roomy = choose_sites(points, self.standing, wanted, self.layout.table.depth / 4, chance)
        if len(roomy) == wanted:
            return roomy
        return choose_sites(points, self.standing, wanted, 3, chance)

    def _fair(self, points: Array, slack: float = 0) -> Array:
        both = checks.walks(self.layout, points)
        reached = np.isfinite(both).all(axis=0)
        margin = max(0.25, settings.PANEL_MARGIN.of(self.layout) - slack)
        even = np.abs(both[0, reached] - both[1, reached]) <= margin
        fair: Array = points[reached][even]
        return fair
