"""The ground that figures see: what is seen from each of many points round their outlines."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from terrain_editor.analysis.armies.sightlines import Figure, Sightlines
from terrain_editor.analysis.sight.viewshed import Eye, seen_by
from terrain_editor.model.base.geometry import Array, Shape, polygons_in

_STRIPE = 0.45  # Two points' views leave dark stripes between them. No base fits in twice this.
_FINEST = 0.3
_INSIDE = 0.005


def seen_from_any(
    sight: Sightlines, figures: Sequence[Figure], target: float, points: int, reach: float = 0
) -> Shape:
    """Where a point `target` high is seen; with a `reach`, from no further than that."""
    views = []
    for figure, at in _lookouts(sight, figures, points):
        masks = zip(sight.blockers, figure.sees_through, figure.is_deep_in, strict=True)
        blockers = [
            each
            for each, is_ignored, is_deep in masks
            if not is_ignored or (is_deep and each.places(at[None])[2][0])
        ]
        view = seen_by(sight.scene, Eye(at, figure.eye, blockers), target)
        for limit in filter(None, (figure.arc, shapely.Point(at).buffer(reach))):
            view &= limit
        views += polygons_in(view)
    closed = shapely.union_all(views).buffer(_STRIPE, 2).buffer(-_STRIPE, 2)
    return closed & sight.scene.table.shape


def _lookouts(
    sight: Sightlines, figures: Sequence[Figure], count: int
) -> Iterator[tuple[Figure, Array]]:
    """Spread over the outlines. Figures that see alike share their points."""
    alike: dict[object, list[Figure]] = {}
    for each in figures:
        alike.setdefault((each.eye, each.sees_through.tobytes()), []).append(each)
    outlines = {key: [_in_the_open(sight, each) for each in some] for key, some in alike.items()}
    total = sum(len(points) for some in outlines.values() for points in some)
    for key, some in outlines.items():
        owners = [each for each, points in zip(alike[key], some, strict=True) for _ in points]
        points = np.concatenate(some)
        share = min(len(points), max(count // 8, math.ceil(count * len(points) / max(total, 1))))
        yield from ((owners[index], points[index]) for index in _furthest_apart(points, share))


def _in_the_open(sight: Sightlines, figure: Figure) -> Array:
    """Points round a figure. Those along the table's edge look out at nothing."""
    outline = figure.shape.buffer(-_INSIDE).boundary
    spacing = min(_FINEST, outline.length / 16) or _FINEST
    lines = shapely.get_parts(outline)
    spots = [shapely.line_interpolate_point(e, np.arange(0, e.length, spacing)) for e in lines]
    points = np.concatenate([np.empty(0, object), *spots])
    is_free = ~shapely.dwithin(sight.scene.table.shape.boundary, points, 4 * _INSIDE)
    point, blocker = sight.tree.query(points, "intersects")
    is_solid = [sight.blockers[each].area is None for each in blocker]
    is_bar = np.array(is_solid, bool) & (sight.tops[blocker] >= figure.eye)
    is_free[point[is_bar & ~figure.sees_through[blocker]]] = False
    return shapely.get_coordinates(points[is_free])


def _furthest_apart(points: Array, count: int) -> Iterator[int]:
    gaps = np.linalg.norm(points - points.mean(axis=0), axis=1) if count else points
    for step in range(count):
        yield (index := int(gaps.argmax()))
        from_it = np.linalg.norm(points - points[index], axis=1)
        gaps = np.minimum(gaps, from_it) if step else from_it
