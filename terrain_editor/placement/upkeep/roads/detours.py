"""Lays one stretch of a road anew: round terrain, over a crossing, or on to what it led to."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Part, Piece, TerrainError
from terrain_editor.model.base.geometry import NOTHING, Array, Shape, centre_of, distances
from terrain_editor.placement.scenery.routing import Router, space_evenly, trace_crossing
from terrain_editor.placement.upkeep.roads.curves import lay_road_along, relax_way
from terrain_editor.placement.upkeep.roads.faults import (
    lacks_sections,
    list_overlaps,
    measure_frontage,
)
from terrain_editor.placement.upkeep.roads.joins import find_centre_line

_SQUEEZE = 0.3  # A way is looked for as if the road were so much narrower, and checked exactly.
_RAMP = 0.9  # How far a road runs straight on from a crossing, beyond half its width.
_LONGEST = 3.0  # What a new stretch may cost, for each inch of the straight line that it replaces.
_SPARE = 24
_TURNING = 3  # Points on each side of a bend by which it is measured.
_TOLERANCES = (0.08, 0.02)


class Stretch(NamedTuple):
    """The part of a road's way that is laid anew, and what stays on each side of it."""

    head: Array
    starts: Array
    """Where it may begin: the last point of `head`, or if that is empty, wherever the road may."""
    ends: Array
    tail: Array
    crossings: Sequence[Part] = ()
    """Those that it must take, in order."""
    homes: tuple[Shape, Shape] = (NOTHING, NOTHING)
    """The house that it may begin at, and the one that it may end at, if any."""


class Detour(NamedTuple):
    """A road with a stretch laid anew."""

    road: Piece
    sharpness: float
    """The degrees that the stretch turns through at its tightest bend."""


class Surveyor:
    """Finds new stretches for one road of a board."""

    def __init__(self, layout: Layout, road: Piece) -> None:
        self._layout, self._road, self._width = layout, road, road.parts[0].width

    @cached_property
    def router(self) -> Router:
        others = [other for other in roads_on(self._layout) if other.id != self._road.id]
        lines = [find_centre_line(other) for other in others]
        return Router(self._layout, self._width - _SQUEEZE, wades=True, shunned=lines)

    def find_detour(self, stretch: Stretch, most: float = math.inf) -> Detour | None:
        """Returns the road with the stretch laid anew, or `None` if there is no way for it."""
        for middle, decks in self._list_ways(stretch, most):
            if detour := self._build(stretch, middle, decks):
                return None if lacks_sections(self._layout, detour.road) else detour
        return None

    def _list_ways(self, stretch: Stretch, most: float) -> Iterator[tuple[Array, list[Array]]]:
        """Yields rough ways for the stretch, each with the lines over the crossings that it must take."""
        if not len(stretch.starts) or not len(stretch.ends):
            return
        for is_reversed in (False, True)[: 1 + (len(stretch.crossings) == 1)]:
            at, legs, decks = stretch.starts, [], []
            for crossing in stretch.crossings:
                deck = self._trace_deck(crossing, at, stretch.ends)[:: -1 if is_reversed else 1]
                legs += [self._find_leg(at, deck[:1], most, by_land=True), deck[1:-1]]
                decks.append(deck)
                at = deck[-1:]
            if all(map(len, legs)):
                legs.append(self._find_leg(at, stretch.ends, most, by_land=bool(decks)))
                if len(legs[-1]):
                    yield np.concatenate(legs), decks
        if len(stretch.crossings) == 1:
            yield from self._list_ways_to_a_bank(stretch, most)

    def _list_ways_to_a_bank(
        self, stretch: Stretch, most: float
    ) -> Iterator[tuple[Array, list[Array]]]:
        """Yields any way that stops just over its crossing, because its house stands on that bank."""
        [crossing] = stretch.crossings
        deck = self._trace_deck(crossing, stretch.starts, stretch.ends)
        for step, home, goals in zip(
            (1, -1), stretch.homes, (stretch.ends, stretch.starts), strict=True
        ):
            gaps = np.asarray(shapely.distance(home, shapely.points(deck[::step])))
            doors = np.flatnonzero(gaps[: len(deck) // 2] < measure_frontage(self._road) - 0.1)
            if len(doors):
                over = deck[::step][doors[-1] :]
                leg = self._find_leg(over[-1:], goals, most, by_land=True)
                if len(leg):
                    yield np.concatenate([over[:-1], leg])[::step], [over]

    def _trace_deck(self, crossing: Part, starts: Array, ends: Array) -> Array:
        """Returns the line over a crossing from the nearer bank, and as far onto each as is needed."""
        deck = trace_crossing(crossing, self._width / 2 + _RAMP)
        there, back = (
            distances(way[:1], starts).min() + distances(way[-1:], ends).min()
            for way in (deck, deck[::-1])
        )
        return deck if there <= back else deck[::-1]

    def _find_leg(self, starts: Array, ends: Array, most: float, by_land: bool) -> Array:
        """Returns a rough way from any start to any end; empty if there is none that is not absurd."""
        most = min(most, _LONGEST * float(distances(starts, ends).min()) + _SPARE)
        return self.router.find_way(starts, ends, most, by_land)

    def _build(self, stretch: Stretch, middle: Array, decks: list[Array]) -> Detour | None:
        """Smooths a rough way into the road, unless the finished road turns out to lie on terrain."""
        lead_in, lead_out = stretch.head[-2:-1], stretch.tail[1:2]
        rough = np.concatenate([lead_in, middle, lead_out])
        held = np.concatenate([rough[:1], rough[-1:], middle[:1], middle[-1:], *decks])
        is_pinned = (
            distances(np.concatenate([held, *self.router.bridges]), rough).min(axis=0) < 1e-6
        )
        smooth = relax_way(rough, is_pinned, self.router, self._width)
        way = np.concatenate([stretch.head[:-2], smooth, stretch.tail[2:]])
        if len(way) < 2 or not shapely.LineString(way).is_simple:
            return None
        context = np.concatenate(
            [stretch.head[-2 - _TURNING : -2], smooth, stretch.tail[2 : 2 + _TURNING]]
        )
        for tolerance in _TOLERANCES:
            with suppress(TerrainError):
                road = lay_road_along(self._road, way, self._layout.table, tolerance)
                overlaps = list_overlaps(self._layout, road)
                if not shapely.dwithin(overlaps, shapely.LineString(smooth), self._width).any():
                    return Detour(road, measure_sharpness(context))
        return None


def measure_sharpness(way: Array) -> float:
    """Returns the most degrees that a way turns through within a few inches."""
    points = space_evenly(way)
    chords = points[_TURNING:] - points[:-_TURNING]
    headings = np.unwrap(np.arctan2(chords[:, 1], chords[:, 0]))
    return math.degrees(np.abs(headings[_TURNING:] - headings[:-_TURNING]).max(initial=0))


def sort_crossings(crossings: Sequence[Part], way: Array) -> list[tuple[int, Part]]:
    """Returns each crossing with the index of the way's nearest point to it, in the order of those."""
    places = [int(np.hypot(*(way - centre_of(deck.shape)).T).argmin()) for deck in crossings]
    return sorted(zip(places, crossings, strict=True), key=lambda pair: pair[0])
