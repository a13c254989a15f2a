"""Where a model's base can go. It is stopped by impassable ground and by walls."""

from functools import cached_property

import numpy as np
import shapely

from terrain_editor.analysis.movement.fitting import beyond_the_table, centres_touching
from terrain_editor.analysis.movement.walking import barrier_pieces, high_walls, obstacle_shape
from terrain_editor.library.bases import parse_base
from terrain_editor.model import Base, Game, Layout, Value
from terrain_editor.model.base.geometry import TOLERANCE, Shape, polygons_in
from terrain_editor.model.base.value import PLAYERS

BASES = {
    size: parse_base(size).label
    for size in ["25", "32", "40", "50", "60", "80", "90", "100", "130", "160", "120x92", "170x109"]
}
"""The label that users see for each usual base, by its name in a setting."""


def bases_in(game: Game) -> dict[str, str]:
    """Returns the labels of the game's own bases, or else of the usual ones, by their names."""
    return {name: parse_base(name).label for name in game.bases} or BASES


def width_of(base: str) -> float:
    """Returns the narrowest gap, in inches, that the base with this name fits through."""
    return parse_base(base).gap


def gap_between_zones(layout: Layout, base: str) -> float:
    """Returns 0 if the named base can cross from zone to zone, or else the gap that stops it.

    It is also 0 if `base` is not the name of a usual base.
    """
    return Passage(layout, width_of(base)).gap_between_zones if base in BASES else 0


class Passage(Value, frozen=True, dict=True):
    """Where on a board a base of this width can go."""

    layout: Layout
    width: float
    through_walls: bool = False
    base: Base | None = None
    """If it is given, it must also have room to turn at each bend."""

    @cached_property
    def obstacles(self) -> Shape:
        """Returns the ground that stops the base."""
        return obstacle_shape(
            barrier_pieces(self.layout), () if self.through_walls else high_walls(self.layout)
        )

    @cached_property
    def _ground_by_zone(self) -> list[list[shapely.Polygon]]:
        """Returns, for each zone, the stretches of ground that the base's centre can reach from it."""
        radius = self.width / 2 - TOLERANCE
        inner = self.layout.table.shape.buffer(-radius, join_style="mitre")
        centres = inner.difference(self.obstacles.buffer(radius, quad_segs=8))
        if self.base and not self.base.is_round:
            walls = self.obstacles | beyond_the_table(self.layout.table)
            centres = centres.difference(centres_touching(walls, self.base))
        stretches = polygons_in(centres)

        def stretches_touching(zone: Shape) -> list[shapely.Polygon]:
            """Returns the stretches that meet the zone; for a missing zone, the largest."""
            if zone.is_empty:
                return stretches[:1]
            return [stretch for stretch in stretches if stretch.intersects(zone)]

        return [stretches_touching(self.layout.zone_of(player)) for player in PLAYERS]

    @property
    def gap_between_zones(self) -> float:
        """Returns 0 if the base can cross between the zones, or else how far apart their ground is."""
        first, second = map(shapely.MultiPolygon, self._ground_by_zone)
        if first.is_empty or second.is_empty:
            return self.layout.table.length
        return first.distance(second)

    @property
    def out_of_reach(self) -> Shape:
        """Returns the open ground that the base cannot cover, starting from either zone."""
        centres = shapely.union_all([stretch for side in self._ground_by_zone for stretch in side])
        swept = centres.buffer(self.width / 2 + 0.02)
        rest = self.layout.table.shape.difference(self.obstacles).difference(swept)
        corner = (self.width / 2) ** 2 * 0.3  # A round base never fills a square corner.
        return shapely.MultiPolygon(
            [pocket for pocket in polygons_in(rest) if pocket.area > corner]
        )

    @property
    def narrow_gaps(self) -> list[shapely.LineString]:
        """Returns a line across each gap between pieces or edges that is too narrow for the base."""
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
