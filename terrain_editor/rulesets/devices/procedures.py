"""Where gates, generators and control panels each may stand, and how sites are found for them."""

from random import Random

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import Scene, ground_heights_at
from terrain_editor.analysis.sight.shadows import find_hidden_pairs, unpack_bits
from terrain_editor.model import Kind, Layout, Piece, Point, TerrainError
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets.devices import checks, settings
from terrain_editor.rulesets.devices.installing import SEARCH_POINTS, DeviceProcedure
from terrain_editor.rulesets.devices.pieces import device_of
from terrain_editor.rulesets.devices.sites import choose_sites, find_free_points


class Gates(DeviceProcedure):
    name = "gates"
    kind = Kind.GATE
    count = settings.GATES
    rulebook = checks.GATE_RULES
    rule = "well apart, away from the edges and near cover"
    advice = "Ask for fewer, let them stand closer or further from cover, or use a larger table."

    def find_sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        """Returns up to `wanted` free places for gates, clear of the table's margin and of each other."""
        # The first, coarse search keeps the distances from rim to rim, as a person would.
        is_first = most_points == SEARCH_POINTS[0]
        rim = self.sample.size / 2 if is_first else 0
        inner = checks.inner_table(self.layout, settings.GATE_MARGIN.of(self.layout) + rim)
        area = self.room.within.intersection(inner)
        points = find_free_points(self.layout, self.sample, area, most_points, chance, rim / 2)
        return choose_sites(
            points, self.placed_centres, wanted, settings.GATE_GAP.of(self.layout) + 2 * rim, chance
        )


class Generators(DeviceProcedure):
    name = "generators"
    kind = Kind.GENERATOR
    count = settings.GENERATORS
    rulebook = checks.GENERATOR_RULES
    rule = "well apart, between the zones, away from the edges and all in sight of each other"
    advice = "Ask for fewer, take off some terrain that blocks sight, or roll another board."

    def find_sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        """Returns up to `wanted` places for generators, apart, in mutual sight and even between sides."""

        def in_sight(points: Array) -> Mask:
            scene = Scene(self.layout)
            eyes = ground_heights_at(scene.levels, points) + scene.eye
            return ~unpack_bits(find_hidden_pairs(scene.blockers, points, eyes, eyes), len(points))

        points = find_free_points(
            self.layout, self.sample, self.room.within.buffer(-0.8), most_points, chance
        )
        return choose_sites(
            points,
            self.placed_centres,
            wanted,
            checks.GENERATOR_GAP,
            chance,
            in_sight,
            self._measure_lopsidedness,
        )

    def _measure_lopsidedness(self, sites: Array) -> float:
        """Returns how much nearer the sites are to one side's zone than to the other's."""
        spots = shapely.points(sites)
        first, second = (shapely.distance(self.layout.zone_of(player), spots) for player in PLAYERS)
        lead = first - second
        return float(np.nan_to_num(abs(lead.sum()) + 4 * abs(np.sign(lead).sum())))


class Panels(DeviceProcedure):
    name = "panels"
    kind = Kind.PANEL
    count = settings.PANELS
    rulebook = checks.PANEL_RULES
    rule = "as far a walk from one deployment zone as from the other"
    advice = "Let the walks differ by more, or clear the ground between the zones."

    def begin(self) -> Layout:
        """Starts placing control panels, or raises if the board lacks either deployment zone."""
        if not self.layout.has_both_zones:
            raise TerrainError(
                "Control panels need two deployment zones. Choose a deployment map first."
            )
        return super().begin()

    def make_next_device(self, layout: Layout) -> Piece:
        """Returns the next panel, linked to its share of the board's other devices."""
        piece = super().make_next_device(layout)
        devices = layout.of_kind(Kind.GENERATOR, Kind.GATE, Kind.DOOR)
        links = tuple(
            device.id
            for index, device in enumerate(sorted(devices, key=lambda device: device.x))
            if index * self.count.of(layout) // len(devices) + 1 == piece.number
        )
        return piece.but(device=device_of(piece).but(links=links[:100]))

    def find_sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        """Returns up to `wanted` places an equal walk from both zones, well apart if there is room."""
        inner = checks.inner_table(self.layout, 3)
        points = find_free_points(self.layout, self.sample, inner, most_points * 2, chance)
        points = checks.EqualWalks(self.layout).filter_points(points)
        roomy = choose_sites(
            points, self.placed_centres, wanted, self.layout.table.depth / 4, chance
        )
        if len(roomy) == wanted:
            return roomy
        return choose_sites(points, self.placed_centres, wanted, 3, chance)
