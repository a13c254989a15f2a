"""Who sees whom, from any point of one base to any point of the other, by the game's rule."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies.clear_line import Segment, find_clear_line
from terrain_editor.analysis.movement.blocks import block_of
from terrain_editor.analysis.sight.blocking import EPSILON, Blocker, Mask
from terrain_editor.analysis.sight.scene import Level, Scene, SightOptions, ground_height_under
from terrain_editor.model import Kind, Layout, Model, Part, Table
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Shape,
    outline_of,
    polygons_in,
    rotate_and_move,
)
from terrain_editor.model.pieces.piece import assemble_piece

_ANY_HEIGHT = SightOptions(0.01)
_FAR = 1000.0


@dataclass(frozen=True, eq=False)
class Figure:
    """Whoever looks, or is looked at. Each mask has an entry for each of the board's blockers."""

    shape: Shape
    eye: float
    """The height of its top above the table."""
    is_seen_through: Mask
    """The blockers that do not hide it, such as an area that it is in."""
    sees_through: Mask
    """The blockers that do not block its own view."""
    is_deep_in: Mask
    """The areas in which some of it is too far from the border to see out."""
    arc: Shape | None = None
    """The ground in front of it, if it sees only that."""
    is_anywhere: bool = False
    """Whether it stands for a model anywhere on its shape, which can then keep out of shadows."""


class _Body(NamedTuple):
    """A model, or a unit in ranks, that blocks sight."""

    blocker: Blocker
    host: str
    model: Model
    hill: Level | None
    """The hill that it is wholly on, if any."""


class Sightlines:
    """Answers who sees whom on one board, where terrain blocks and, in some games, so do units."""

    def __init__(self, layout: Layout) -> None:
        self.scene = scene = Scene(layout, _ANY_HEIGHT)
        self._rules = scene.game.armies
        self._layout = layout
        units = layout.models_by_host if self._rules.block_sight else {}
        bodies = [body for models in units.values() for body in self._bodies_of_unit(models)]
        self.blockers = blockers = [*scene.blockers, *(body.blocker for body in bodies)]
        # Each array has an entry for each blocker: the terrain's first, and then the units'.
        self._bodies = bodies
        self._areas = np.array(
            [blocker.area if blocker.limit is None else None for blocker in blockers], object
        )
        self._deep_grounds = np.array(list(map(_deep_ground, blockers)), object)
        shapely.prepare(self._areas)
        self._is_hill = np.array([blocker.piece.kind is Kind.HILL for blocker in blockers], bool)
        self.tops = np.array([blocker.top + EPSILON for blocker in blockers])
        self.follows_slope = np.array([blocker.follows_slope for blocker in blockers], bool)
        self.has_shadow = np.array([bool(blocker.shadow) for blocker in blockers], bool)
        self.tree = shapely.STRtree([blocker.shape for blocker in blockers])

    @property
    def is_mutual(self) -> bool:
        """Returns whether a model always sees those that see it."""
        rules = self._rules
        is_one_way = rules.ranked or rules.towering_base or rules.screens in ("enemies", "as-large")
        return self.scene.game.sees_out == "partly-in" and not is_one_way

    def figure(self, model: Model) -> Figure:
        """Returns the model as a viewer or a target, with its unit's front arc if it stands in ranks."""
        host, rules = self._layout.host_of(model.unit), self._rules
        figure = self.figure_on(model.footprint, model.height)
        is_passed = self._mark_bodies(
            lambda body: body.host == host or self._stands_over(model.footprint, body)
        )
        is_friend = self._mark_bodies(
            lambda body: rules.screens == "enemies" and body.model.player == model.player
        )
        is_outgrown = self._mark_bodies(
            lambda body: rules.screens == "as-large" and body.model.base.gap < model.base.gap
        )
        if 0 < rules.towering_base <= model.base.width:
            is_outgrown |= np.array([bool(blocker.area) for blocker in self.blockers], bool)
        is_ranked = rules.ranked and model.has_front
        return replace(
            figure,
            is_seen_through=figure.is_seen_through | is_passed | is_outgrown,
            sees_through=figure.sees_through | is_passed | is_friend,
            arc=_front_arc(self._layout.models_by_host[host]) if is_ranked else None,
        )

    def _mark_bodies(self, is_marked: Callable[[_Body], bool]) -> Mask:
        """Returns a mask of the blockers that marks some of the units', and none of the terrain's."""
        terrain_count = len(self.blockers) - len(self._bodies)
        return np.array([False] * terrain_count + list(map(is_marked, self._bodies)), bool)

    def _stands_over(self, base: Shape, body: _Body) -> bool:
        """Returns whether a base sees, and is seen, over a unit that would block at any height.

        It must be wholly on a hill. The unit must be off the hills, or further from that one's top.
        """
        if self.scene.rule != "areas" or not (hill := self._hill_under(base)):
            return False
        if body.hill is not hill:
            return body.hill is None
        top = _top_of_hill(hill.shape, self.scene.table)
        return top.distance(base.centroid) < top.distance(body.blocker.shape.centroid) - TOLERANCE

    def figure_on(self, shape: Shape, height: float) -> Figure:
        """Returns a figure of that height which stands on `shape`."""
        is_in = shapely.dwithin(self._areas, shape, EPSILON)
        sees_out = is_in
        if self.scene.game.sees_out == "wholly-in":
            sees_out = is_in & (self._is_hill | shapely.covers(self._areas, shape.buffer(-EPSILON)))
        is_deep = shapely.intersects(self._deep_grounds, shape)
        eye = self._ground_height_under(shape) + height
        return Figure(shape, eye, is_in, sees_out, is_deep)

    def figures_anywhere_in(self, ground: Shape, height: float, base: float) -> list[Figure]:
        """Returns figures that together see all that a model could from anywhere on `ground`.

        The first covers all the ground, and there is one more for each area and raised level on it.
        A model with a toe in an area looks from up to the width of its `base` outside that.
        """
        areas = {id(area): area for area in self._areas if area}
        toe = base if self.scene.game.sees_out == "partly-in" else 0
        places: list[tuple[Shape, Shape | None]] = [
            *((area.buffer(toe, 2) & ground, area) for area in areas.values()),
            *((level.shape & ground, None) for level in self.scene.levels),
        ]
        no_blockers = np.zeros(len(self.blockers), bool)
        figures = [Figure(ground, height, no_blockers, no_blockers, no_blockers, is_anywhere=True)]
        for place, area in places:
            if place.area > EPSILON:
                is_in = np.array(
                    [area is not None and other is area for other in self._areas], bool
                )
                is_deep = is_in & shapely.intersects(self._deep_grounds, place)
                is_raised = area is None or (is_in & self._is_hill).any()
                eye = height + (self._ground_height_under(place) if is_raised else 0)
                shape = shapely.MultiPolygon(polygons_in(place))
                figures.append(Figure(shape, eye, is_in, is_in, is_deep, is_anywhere=True))
        return figures

    def find_line(self, viewer: Figure, target: Figure) -> Segment | None:
        """Returns a line that proves that the viewer sees the target, or `None` if it does not."""
        start, end = viewer.shape, target.shape & viewer.arc if viewer.arc else target.shape
        is_shared = viewer.is_seen_through & target.is_seen_through
        for deep_ground in self._deep_grounds[viewer.is_deep_in & ~is_shared]:
            start = start.difference(deep_ground)
        for deep_ground in self._deep_grounds[target.is_deep_in & ~is_shared]:
            end = end.difference(deep_ground)
        if not start.area or not end.area:
            return None
        low, high = sorted((viewer.eye, target.eye))
        matters = self.tops >= np.where(self.follows_slope, low, high)
        counts = ~viewer.sees_through & ~target.is_seen_through
        near = self.tree.query(shapely.GeometryCollection([start, end]).convex_hull, "intersects")
        blockers = [self.blockers[index] for index in near if matters[index] and counts[index]]
        lower = min(viewer, target, key=lambda figure: figure.eye)
        may_shade = self.has_shadow & counts & ~matters & (self.tops >= low)
        blockers += [
            blocker.but(top=math.inf)
            for blocker in (self.blockers[index] for index in near if may_shade[index])
            if not lower.is_anywhere
            and blocker.shape.dwithin(lower.shape, blocker.shadow + EPSILON)
        ]
        return find_clear_line((start, end), (viewer.eye, target.eye), blockers)

    def _ground_height_under(self, shape: Shape) -> float:
        """Returns the height of the highest hill or floor that the shape touches, or else 0."""
        return ground_height_under(self.scene.levels, shape)

    def _hill_under(self, shape: Shape) -> Level | None:
        """Returns the highest hill or upper floor that the shape lies wholly on, if any."""
        under = (level for level in self.scene.levels if level.shape.covers(shape))
        return max(under, key=lambda level: level.top, default=None)

    def _bodies_of_unit(self, models: tuple[Model, ...]) -> list[_Body]:
        """Returns the bodies that a unit's models make: one for each, or one for a unit in ranks.

        Under a sight rule by which areas block at any height, so do units.
        """
        is_ranked, rule, bodies = self._rules.ranked and models[0].has_front, self.scene.rule, []
        for group in [models] if is_ranked else [(model,) for model in models]:
            first = group[0]
            if self._rules.screens != "hulls" or first.base.is_square:
                top = self._ground_height_under(first.footprint) + first.height
                blocker = _blocker_of_models(
                    group, math.inf if rule == "areas" else top, rule == "true"
                )
                host = self._layout.host_of(first.unit)
                bodies.append(_Body(blocker, host, first, self._hill_under(blocker.shape)))
        return bodies


@lru_cache(maxsize=64)
def _front_arc(models: tuple[Model, ...]) -> Shape:
    """Returns the ground within 45° of straight ahead from the front corners of a unit in ranks."""
    block = block_of(models)
    half, front = block.width / 2, -block.depth / 2
    wedge = [
        (-half, front),
        (half, front),
        (half + _FAR, front - _FAR),
        (-half - _FAR, front - _FAR),
    ]
    return shapely.Polygon(rotate_and_move(wedge, block.centre, block.angle))


@lru_cache(maxsize=64)
def _top_of_hill(hill: Shape, table: Table) -> Shape:
    """Returns a hill's highest ground: where it touches the table's edge, or else its centre."""
    return table.shape.boundary & hill.buffer(TOLERANCE) or hill.centroid


@lru_cache(maxsize=1024)
def _deep_ground(blocker: Blocker) -> Shape | None:
    """Returns the ground that is too deep in the blocker's area to see out of, if it has a depth."""
    if blocker.area is None or blocker.depth is None:
        return None
    return blocker.area.buffer(-blocker.depth - EPSILON)


@lru_cache(maxsize=1024)
def _blocker_of_models(models: tuple[Model, ...], top: float, follows_slope: bool) -> Blocker:
    """Returns a solid blocker that covers the convex hull of the models' bases, up to `top`."""
    [shape] = polygons_in(
        shapely.GeometryCollection([model.footprint for model in models]).convex_hull
    )
    stand_in = assemble_piece(
        models[0].name, [Part(name="", kind=Kind.OBSTACLE, outline=outline_of(shape))]
    )
    return Blocker(stand_in, shape, top, follows_slope, None, None)
