"""Where a player with taste puts a piece: beside what it belongs with, or else well apart."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design
from terrain_editor.library.pieces.varieties import complete
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import Array, Shape, as_points, distances, polygons_in
from terrain_editor.model.terrain import BUILT, WATERWAYS
from terrain_editor.placement.room import Room, around
from terrain_editor.placement.scenery.neighbours import (
    ROAD,
    Border,
    border_of,
    neighbours,
    sides_of,
    wishes,
)
from terrain_editor.placement.scenery.plan import VERGE, Plan, plan_of
from terrain_editor.placement.scenery.routing import decks_of, way_over
from terrain_editor.rules.checks.ground import takes_room

_CLOSE = 0.4  # Between pieces that belong together.
_APART = 3.5  # Between those that do not.
_BITE = 2.0  # How far a wood or a marsh is pushed against a neighbour, and then cut to fit it.
_FREE_SPOTS = 150
_TRIES = 40

# The merit of a place.
_BESIDE, _EACH_RANK = 2.6, 0.3
_ON_THE_ROAD = 0.5
_IN_A_RIDGE = 0.9
_AT_THE_HAMLET = 2.5
_ON_OPEN_GROUND = -2.5
_AT_AN_EDGE = -1.3
_CROWDING = {9: -9.0, 20: -14.0}  # For all the ground within about so many inches being covered.
_WHIM = 0.8


@dataclass(frozen=True)
class _Poses:
    centres: Array
    angles: Array
    merit: float
    gap: float = _CLOSE


@dataclass(frozen=True)
class Siting:
    layout: Layout
    design: Design
    room: Room
    chance: Random

    def best(self, suits: Callable[[Piece], bool]) -> Piece | None:
        """`None` where the table is so crowded that it must go on a planned road, or shrink."""
        return self._tasteful(suits) or self.room.barring(self._reserved).spot(
            build(self.design), self.chance, 1, suits
        )

    def _tasteful(self, suits: Callable[[Piece], bool]) -> Piece | None:
        piece = build(self.design)
        lots = [*self._beside(piece), self._apart(piece)]
        centres = np.round(np.vstack([lot.centres for lot in lots]) * 4) / 4
        angles = np.round(np.hstack([lot.angles for lot in lots]) / 5) * 5 % 360
        merits, gaps = np.repeat(
            [(lot.merit, lot.gap) for lot in lots], [len(lot.angles) for lot in lots], axis=0
        ).T
        likely = np.flatnonzero(self._may_fit(piece, centres, gaps))
        merits = merits[likely] + self._merit(piece, centres[likely])
        # The best few are often all the same gap, so the tries thin out down the list.
        ranks = (
            np.unique(np.geomspace(1, max(1, len(likely)), _TRIES).astype(int))[: len(likely)] - 1
        )
        for index in likely[np.argsort(-merits, kind="stable")[ranks]].tolist():
            x, y = centres[index].tolist()
            posed: Piece | None = piece.but(x=x, y=y, angle=float(angles[index]))
            if posed and self._is_pliable and gaps[index] == _CLOSE:
                posed = self._moulded(posed)
            if not posed or self._reserved.intersects(posed.footprint):
                continue
            if self.room.fits(posed, gaps[index] - 0.15) and suits(posed):
                return posed
        return None

    @cached_property
    def _around(self) -> Layout:
        return around(self.layout, self.room.within)

    @cached_property
    def _reserved(self) -> Shape:
        """For the planned roads, and for a river or the ways onto its crossings."""
        plan, rivers = plan_of(self.layout), tuple(self.layout.of_kind(*WATERWAYS))
        return _with_bridgeheads(plan, rivers) if rivers else plan.with_valley

    @cached_property
    def _is_pliable(self) -> bool:
        variety = complete(self.design.variety)
        is_growth = variety.kind in (Kind.WOOD, Kind.ROUGH) and variety.shape == "natural"
        return is_growth and not variety.item and len(build(self.design).parts) == 1

    def _beside(self, piece: Piece) -> Iterator[_Poses]:
        """With its south side, which has any door, toward a road or a neighbour."""
        variety = self.design.variety
        *_, length, south = piece.bounds
        reach = south + (-_BITE if self._is_pliable else _CLOSE + 0.3)

        def along(border: Border, rank: int) -> _Poses:
            return _Poses(border.facing(reach), border.angles, _BESIDE - rank * _EACH_RANK)

        if (rank := wishes(variety).get(ROAD)) is not None:
            frontage = along(sides_of(plan_of(self.layout).network, VERGE - _CLOSE), rank)
            yield replace(frontage, merit=frontage.merit + _ON_THE_ROAD)
        for other, rank in neighbours(self._around, variety):
            if piece.kind is other.kind is Kind.HILL:
                yield self._in_line(other, length, _BESIDE + _IN_A_RIDGE - rank * _EACH_RANK)
            else:
                yield along(border_of(other), rank)

    def _in_line(self, hill: Piece, half_length: float, merit: float) -> _Poses:
        """End to end with another hill."""
        west, _, east, _ = hill.own_footprint.bounds
        turns = np.tile([-40, -25, -10, 10, 25, 40], 6)
        ends = np.repeat([west, east], 18)
        reach = np.sign(ends) * (half_length + np.tile(np.repeat([-0.6, 0, 0.6], 6), 2))
        bend = np.radians(turns)
        centres = np.column_stack([ends + reach * np.cos(bend), reach * np.sin(bend)])
        return _Poses(hill.to_table(centres), hill.angle + turns, merit)

    def _apart(self, piece: Piece) -> _Poses:
        draw, grain = self._draw(), plan_of(self.layout).grain
        left, top, right, bottom = (self.room.within or self.layout.table.shape).bounds
        centres = draw.uniform((left, top), (right, bottom), (_FREE_SPOTS, 2))
        if len(piece.parts[0].outline) > 8:
            turns = draw.choice([-20, -10, 0, 10, 20, 160, 180, 200], _FREE_SPOTS)
        else:
            turns = draw.choice([0, 90, 180, 270], _FREE_SPOTS)
        return _Poses(centres, grain + turns, 0, _APART)

    def _may_fit(self, piece: Piece, centres: Array, gaps: Array) -> Mask:
        """Quickly, by the largest circle that the piece is likely to hold."""
        left, top, right, bottom = piece.bounds
        radius = max(0.3, min(-left, -top, right, bottom) - (_BITE if self._is_pliable else 0.2))
        table = self.layout.table
        from_edge = np.minimum(centres, (table.width, table.depth) - centres).min(axis=1)
        fits: Mask = shapely.contains_xy(self.room.within, *centres.T) & (from_edge > radius + 0.5)
        fits[fits] = ~shapely.contains_xy(
            _grown(self._reserved, math.floor(radius - 0.3)), *centres[fits].T
        )
        fits[fits] = (
            self.room.clearance(centres[fits], radius + _APART) > radius + gaps[fits] - _CLOSE
        )
        return fits

    def _merit(self, piece: Piece, centres: Array) -> Array:
        plan, table = plan_of(self.layout), self.layout.table
        merit = self._draw().uniform(0, _WHIM, len(centres))
        merit += _ON_OPEN_GROUND * _nearness(
            centres, np.reshape(plan.open_ground, (-1, 2)), 7.5
        ).sum(axis=1)
        is_town = theme_of(self.layout).ways == "streets"
        at_hamlet = _nearness(centres, np.array([plan.hamlet]), 11)[:, 0] * (not is_town)
        is_village = piece.kind in BUILT or piece.kind is Kind.OBSTACLE
        merit += _AT_THE_HAMLET * at_hamlet * (1 if is_village else -0.25)
        from_edges = np.minimum(centres, (table.width, table.depth) - centres)
        merit += _AT_AN_EDGE * np.exp(-0.5 * (from_edges / 7) ** 2).sum(axis=1)
        others = [each for each in self._around.terrain if not each.parts[0].bends]
        spots = np.reshape([each.centre for each in others], (-1, 2))
        areas = np.array([each.footprint.convex_hull.area for each in others])
        for reach, weight in _CROWDING.items():
            # Near an edge there is less table to share, or the corners would always look emptiest.
            sides = np.hstack([centres, (table.width, table.depth) - centres]) / reach
            on_table = np.prod(1 / (1 + np.exp(-1.7 * sides)), axis=1)
            covered = _nearness(centres, spots, reach) @ areas / (2 * np.pi * reach**2 * on_table)
            merit += weight * covered * (0.5 if is_village and not is_town else 1)
        return merit

    def _moulded(self, piece: Piece) -> Piece | None:
        """Cut to lie along whatever it is pushed against, if that leaves most of it."""
        shape, table = piece.footprint, self.layout.table
        near = [
            other.footprint.convex_hull if not other.parts[0].bends else other.footprint
            for other in self._around.pieces
            if takes_room(other) and other.footprint.dwithin(shape, _CLOSE)
        ]
        taken = shapely.union_all([*near, shapely.clip_by_rect(self._reserved, *shape.bounds)])
        left = shape.difference(taken.buffer(_CLOSE + 0.1)).intersection(table.shape.buffer(-0.1))
        for area in polygons_in(left.buffer(-1.5, quad_segs=4).buffer(1.5, quad_segs=4))[:1]:
            if area.area > 0.7 * shape.area:
                outline = piece.from_table(
                    shapely.get_coordinates(area.exterior.simplify(0.06))[:-1]
                )
                moulded = piece.with_parts([piece.parts[0].but(outline=as_points(outline))])
                return moulded.at((round(moulded.x * 4) / 4, round(moulded.y * 4) / 4))
        return None

    def _draw(self) -> np.random.Generator:
        return np.random.default_rng(self.chance.getrandbits(64))


@lru_cache(maxsize=4)
def _with_bridgeheads(plan: Plan, rivers: tuple[Piece, ...]) -> Shape:
    ways = shapely.MultiLineString([way_over(deck, reach=3)[[0, -1]] for deck in decks_of(rivers)])
    reserved = plan.corridor.union(ways.buffer(VERGE + 0.5, quad_segs=3))
    shapely.prepare(reserved)
    return reserved


@lru_cache(maxsize=16)
def _grown(shape: Shape, by: int) -> Shape:
    grown = shape.buffer(max(0, by), quad_segs=2)
    shapely.prepare(grown)
    return grown


def _nearness(points: Array, to: Array, reach: float) -> Array:
    """1 on top of each other, and little beyond twice the `reach`."""
    return np.exp(-0.5 * (distances(points, to) / reach) ** 2)
