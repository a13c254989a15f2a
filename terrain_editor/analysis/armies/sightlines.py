"""Who sees whom, from any point of one base to any point of the other, by the game's rule."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.armies.clear_line import Line, clear_line
from terrain_editor.analysis.sight.blocking import HAIR, Blocker, Mask
from terrain_editor.analysis.sight.scene import Models, Scene, ground_under
from terrain_editor.model import Kind, Layout, Model, Part
from terrain_editor.model.base.geometry import Array, Shape, outline_of, polygons_in, posed
from terrain_editor.model.piece import assemble

_ANY_HEIGHT = Models(0.01)
_FAR = 1000.0
_SEEN, _DOUBTFUL, _HIDDEN = range(3)


@dataclass(frozen=True, eq=False)
class Figure:
    """Whoever looks, or is looked at. Each mask has a place for each of the board's blockers."""

    shape: Shape
    eye: float
    """Above the table."""
    is_seen_through: Mask
    sees_through: Mask
    is_deep_in: Mask
    """Some of it is too far into the area to see out."""
    arc: Shape | None = None


class Sightlines:
    def __init__(self, layout: Layout) -> None:
        self.scene = scene = Scene(layout, _ANY_HEIGHT)
        self._rules = scene.game.armies
        units = layout.models_by_unit.values() if self._rules.block_sight else ()
        bodies = [(each[0], body) for each in units for body in self._bodies(each)]
        self.blockers = [*scene.blockers, *(body for _, body in bodies)]
        terrain = len(self.blockers) - len(bodies)
        self._units = np.array([""] * terrain + [model.unit for model, _ in bodies], object)
        low = (scene.rule == "areas" and not self._is_on_top(each.shape) for _, each in bodies)
        self._is_low_unit = np.array([*[False] * terrain, *low], bool)
        self._areas = np.array([each.area for each in self.blockers], object)
        self._cores = np.array(list(map(_core, self.blockers)), object)
        shapely.prepare(self._areas)
        self._is_hill = np.array([each.piece.kind is Kind.HILL for each in self.blockers], bool)
        self.tops = np.array([each.top + HAIR for each in self.blockers])
        self.is_true = np.array([each.is_true for each in self.blockers], bool)
        self.tree = shapely.STRtree([each.shape for each in self.blockers])

    def figure(self, model: Model) -> Figure:
        arc = None
        if self._rules.ranked and model.has_front:
            half, front = model.base.sides[0] / 2, -model.base.sides[1] / 2
            wedge = [(-half, front), (half, front), (half + _FAR, front - _FAR)]
            wedge.append((-half - _FAR, front - _FAR))
            arc = shapely.Polygon(posed(wedge, (model.x, model.y), model.angle))
        return self.standing(model.footprint, model.height, model.unit, arc)

    def standing(
        self, shape: Shape, height: float, unit: str | None = None, arc: Shape | None = None
    ) -> Figure:
        is_in = shapely.dwithin(self._areas, shape, HAIR)
        sees_out = is_in
        if self.scene.game.sees_out == "wholly-in":
            sees_out = is_in & (self._is_hill | shapely.covers(self._areas, shape.buffer(-HAIR)))
        is_no_bar = (self._units == unit) | (self._is_low_unit & self._is_on_top(shape))
        is_deep = shapely.intersects(self._cores, shape)
        eye = self._ground_under(shape) + height
        return Figure(shape, eye, is_in | is_no_bar, sees_out | is_no_bar, is_deep, arc)

    def anywhere_in(self, ground: Shape, height: float, base: float) -> list[Figure]:
        """Models on all of `ground`. One with a toe in an area looks from up to `base` outside it."""
        areas = {id(each): each for each in self._areas if each}
        toe = base if self.scene.game.sees_out == "partly-in" else 0
        places = [each.buffer(toe, 2) & ground for each in areas.values()]
        places += [level.shape & ground for level in self.scene.levels]
        nowhere = np.zeros(len(self.blockers), bool)
        figures = [Figure(ground, height, nowhere, nowhere, nowhere)]
        for place, area in zip(places, [*areas.values(), *[None] * len(places)], strict=False):
            if place.area > HAIR:
                is_it = np.array([area is not None and each is area for each in self._areas], bool)
                is_deep = is_it & shapely.intersects(self._cores, place)
                is_raised = area is None or (is_it & self._is_hill).any()
                eye = height + (self._ground_under(place) if is_raised else 0)
                shape = shapely.MultiPolygon(polygons_in(place))
                figures.append(Figure(shape, eye, is_it, is_it, is_deep))
        return figures

    def line(self, viewer: Figure, target: Figure) -> Line | None:
        """One that proves that the viewer sees the target."""
        start, end = viewer.shape, target.shape & viewer.arc if viewer.arc else target.shape
        is_shared = viewer.is_seen_through & target.is_seen_through
        for core in self._cores[viewer.is_deep_in & ~is_shared]:
            start = start.difference(core)
        for core in self._cores[target.is_deep_in & ~is_shared]:
            end = end.difference(core)
        if not start.area or not end.area:
            return None
        low, high = sorted((viewer.eye, target.eye))
        matters = self.tops >= np.where(self.is_true, low, high)
        matters &= ~viewer.sees_through & ~target.is_seen_through
        near = self.tree.query(shapely.GeometryCollection([start, end]).convex_hull, "intersects")
        blockers = [self.blockers[index] for index in near if matters[index]]
        return clear_line((start, end), (viewer.eye, target.eye), blockers)

    def _ground_under(self, shape: Shape) -> float:
        return ground_under(self.scene.levels, shape)

    def _is_on_top(self, shape: Shape) -> bool:
        return any(level.shape.covers(shape) for level in self.scene.levels)

    def _bodies(self, models: tuple[Model, ...]) -> list[Blocker]:
        """Ranks block as one. Where areas block at any height, so do units."""
        is_ranked = self._rules.ranked and models[0].has_front
        lots = [models] if is_ranked else [(each,) for each in models]
        tops = (self._ground_under(lot[0].footprint) + lot[0].height for lot in lots)
        rule = self.scene.rule
        return [
            _body(lot, math.inf if rule == "areas" else top, rule == "true")
            for lot, top in zip(lots, tops, strict=True)
        ]


class Looks:
    """From each of some models to each of some others. Most pairs are settled all at once."""

    def __init__(self, sight: Sightlines, viewers: Sequence[Figure], targets: Sequence[Figure]):
        self._sight, self._viewers, self._targets = sight, viewers, targets
        self._states = np.full((len(viewers), len(targets)), _DOUBTFUL)
        if self._states.size and sight.blockers:
            self._settle_plain_cases()

    def line(self, viewer: int, target: int) -> Line | None:
        first, second, state = (
            self._viewers[viewer],
            self._targets[target],
            self._states[viewer, target],
        )
        if state == _SEEN:
            between = shapely.LineString([first.shape.centroid, second.shape.centroid])
            gap = between.difference(first.shape).difference(second.shape)
            (x, y), (to_x, to_y) = shapely.get_coordinates(gap or between)[[0, -1]].tolist()
            return (x, y), (to_x, to_y)
        return self._sight.line(first, second) if state == _DOUBTFUL else None

    def sees(self, viewer: int, target: int) -> bool:
        return self._states[viewer, target] == _SEEN or bool(self.line(viewer, target))

    def first_that_sees(self, pairs: Iterable[tuple[int, int]]) -> tuple[int, int] | None:
        """The plainest case first."""
        hopeful = (pair for pair in pairs if self._states[pair] != _HIDDEN)
        return next((p for p in sorted(hopeful, key=self._states.item) if self.sees(*p)), None)

    def _settle_plain_cases(self) -> None:
        """Nothing meets the line between the centres; or one thing cuts both of the outer lines."""
        sight, viewers, targets = self._sight, self._viewers, self._targets
        (starts, first), (ends, second) = _circles(viewers), _circles(targets)
        step = ends - starts[:, None]
        length = np.maximum(np.linalg.norm(step, axis=2, keepdims=True), HAIR)
        lean = np.clip((first[:, None] - second)[..., None] / length, -1, 1)
        along, aside = (
            step / length * lean,
            step[..., ::-1] * (-1, 1) / length * np.sqrt(1 - lean**2),
        )

        grown = np.array(list(map(_grown, sight.blockers)), object)
        tree = shapely.STRtree(grown)

        def cuts(way: Array, wanted: Mask) -> Mask:
            points = [starts[:, None] + way * first[:, None, None], ends + way * second[:, None]]
            lines = np.asarray(shapely.linestrings(np.stack(points, axis=2).reshape(-1, 2, 2)))
            line, blocker = tree.query(lines)
            is_asked = wanted.reshape(len(lines), -1)[line, blocker]
            line, blocker = line[is_asked], blocker[is_asked]
            found = np.zeros((len(lines), len(grown)), bool)
            found[line, blocker] = shapely.intersects(grown[blocker], lines[line])
            return found.reshape(wanted.shape)

        hulls = shapely.convex_hull(sight.tree.geometries)
        beside = [
            shapely.distance(hulls, shapely.points(centres[:, None])) <= radii[:, None]
            for centres, radii in ((starts, first), (ends, second))
        ]
        counts = ~np.array([each.sees_through for each in viewers])[:, None]
        counts = counts & ~np.array([each.is_seen_through for each in targets])
        eyes = np.array([each.eye for each in viewers])[:, None], [each.eye for each in targets]
        is_tall = counts & (sight.tops >= np.maximum(*eyes)[..., None])
        may_block = is_tall | (
            counts & sight.is_true & (sight.tops >= np.minimum(*eyes)[..., None])
        )
        is_plain = np.array([not (each.arc or each.is_deep_in.any()) for each in viewers])[:, None]
        is_plain = is_plain & np.array([not each.is_deep_in.any() for each in targets])
        self._states[is_plain & ~cuts(np.zeros_like(step), may_block).any(axis=2)] = _SEEN
        between = is_tall & ~beside[0][:, None] & ~beside[1] & (self._states != _SEEN)[..., None]
        across = cuts(along - aside, cuts(along + aside, between))
        self._states[across.any(axis=2)] = _HIDDEN


def _circles(figures: Sequence[Figure]) -> tuple[Array, Array]:
    """The centre and radius of one round each."""
    shapes = [each.shape for each in figures]
    centres = shapely.centroid(shapes)
    return shapely.get_coordinates(centres), shapely.hausdorff_distance(centres, shapes)


@lru_cache(maxsize=4096)
def _grown(blocker: Blocker) -> Shape:
    shapely.prepare(shape := blocker.shape.buffer(HAIR, join_style="mitre"))
    return shape


@lru_cache(maxsize=1024)
def _core(blocker: Blocker) -> Shape | None:
    if blocker.area is None or blocker.depth is None:
        return None
    return blocker.area.buffer(-blocker.depth - HAIR)


@lru_cache(maxsize=1024)
def _body(models: tuple[Model, ...], top: float, is_true: bool) -> Blocker:
    [shape] = polygons_in(shapely.GeometryCollection([m.footprint for m in models]).convex_hull)
    stand_in = assemble(
        models[0].name, [Part(name="", kind=Kind.OBSTACLE, outline=outline_of(shape))]
    )
    return Blocker(stand_in, shape, top, is_true, None, None)


@dataclass(frozen=True)
class Sighting:
    """Of one model by an enemy."""

    viewer: str
    target: str
    sees: bool
    distance: float


def sightings(layout: Layout) -> list[Sighting]:
    """For each model and each enemy model."""
    sight, found = Sightlines(layout), []
    figures = {model: sight.figure(model) for model in layout.models}
    for models in layout.models_by_unit.values():
        enemies = [each for each in layout.models if each.player != models[0].player]
        looks = Looks(
            sight, [figures[each] for each in models], [figures[each] for each in enemies]
        )
        for row, model in enumerate(models):
            gaps = shapely.distance(model.footprint, [each.footprint for each in enemies]).tolist()
            found += [
                Sighting(model.id, enemy.id, bool(looks.sees(row, column)), gap)
                for column, (enemy, gap) in enumerate(zip(enemies, gaps, strict=True))
            ]
    return found
