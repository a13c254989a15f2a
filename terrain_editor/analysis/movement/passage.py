"""Where a model's base can go. It is stopped by impassable ground and by walls."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from terrain_editor.analysis.movement.walking import barriers, obstacles, walls
from terrain_editor.library.bases import base_called
from terrain_editor.model import Game, Layout
from terrain_editor.model.base.geometry import TOLERANCE, Shape, polygons_in
from terrain_editor.model.base.value import PLAYERS

BASES = {
    size: base_called(size).label
    for size in ["25", "32", "40", "50", "60", "80", "90", "100", "130", "160", "120x92", "170x109"]
}
"""Each base's name in a setting, and for people."""


def bases_in(game: Game) -> dict[str, str]:
    """As `BASES`, for a game that lists its own."""
    return {name: base_called(name).label for name in game.bases} or BASES


def width_of(base: str) -> float:
    return base_called(base).gap


def shortfall(layout: Layout, base: str) -> float:
    """As `Passage.shortfall`; 0 for what is not a base's name."""
    return Passage(layout, width_of(base)).shortfall if base in BASES else 0


@dataclass(frozen=True)
class Passage:
    layout: Layout
    width: float
    through_walls: bool = False

    @cached_property
    def obstacles(self) -> Shape:
        return obstacles(barriers(self.layout), () if self.through_walls else walls(self.layout))

    @cached_property
    def _from_each_zone(self) -> list[list[shapely.Polygon]]:
        """The stretches of ground in which the base's centre can move, that touch each zone."""
        radius = self.width / 2 - TOLERANCE
        inner = self.layout.table.shape.buffer(-radius, join_style="mitre")
        stretches = polygons_in(inner.difference(self.obstacles.buffer(radius, quad_segs=8)))

        def touching(zone: Shape) -> list[shapely.Polygon]:
            if zone.is_empty:
                return stretches[:1]
            return [each for each in stretches if each.intersects(zone)]

        return [touching(self.layout.zone_of(player)) for player in PLAYERS]

    @property
    def shortfall(self) -> float:
        """0 if the base can cross from zone to zone; else how far apart the two sides' ground is."""
        first, second = map(shapely.MultiPolygon, self._from_each_zone)
        if first.is_empty or second.is_empty:
            return self.layout.table.length
        return first.distance(second)

    @property
    def out_of_reach(self) -> Shape:
        """Open ground that the base cannot cover, from either zone."""
        centres = shapely.union_all([each for side in self._from_each_zone for each in side])
        swept = centres.buffer(self.width / 2 + 0.02)
        rest = self.layout.table.shape.difference(self.obstacles).difference(swept)
        corner = (self.width / 2) ** 2 * 0.3  # A round base never fills a square corner.
        return shapely.MultiPolygon([each for each in polygons_in(rest) if each.area > corner])

    @property
    def narrow_gaps(self) -> list[shapely.LineString]:
        """Across each gap that is too narrow, other than those within one piece."""
        table = shapely.get_coordinates(self.layout.table.shape)
        edges = [shapely.LineString(table[side : side + 2]) for side in range(4)]
        shapes = np.array([*polygons_in(self.obstacles), *edges], object)
        first, second = shapely.STRtree(shapes).query(shapes, "dwithin", self.width - 2 * TOLERANCE)
        lines = shapely.shortest_line(shapes[first[first < second]], shapes[second[first < second]])
        inside = self.obstacles.buffer(-TOLERANCE)
        areas = [piece.footprint for piece in self.layout.terrain if not piece.parts[0].path]
        hulls = shapely.STRtree([area.convex_hull.buffer(0.1) for area in areas])
        return [
            line
            for line in lines
            if line.length > 0.25
            and not inside.intersects(line)
            and not len(hulls.query(line, "within"))
        ]
