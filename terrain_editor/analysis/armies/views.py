"""The ground that figures see: what is seen from each of many points round their outlines."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from terrain_editor.analysis.armies.sightlines import Figure, Sightlines
from terrain_editor.analysis.sight.viewshed import Eye, ground_seen_by
from terrain_editor.model.base.geometry import Array, Shape, close_gaps, polygons_in

_STRIPE = 0.45  # Two points' views leave dark stripes between them. No base fits in twice this.
_FINEST = 0.3
_INSIDE = 0.005


def ground_seen_by_any(
    sight: Sightlines,
    figures: Sequence[Figure],
    target: float,
    lookout_count: int,
    reach: float = 0,
) -> Shape:
    """Returns the ground on which any of the figures sees something `target` inches high.

    They look from about `lookout_count` points of their outlines, and no further than `reach` if
    that is given.
    """
    views = []
    for figure, at in _choose_lookouts(sight, figures, lookout_count):
        masks = zip(sight.blockers, figure.sees_through, figure.is_deep_in, strict=True)
        blockers = [
            blocker
            for blocker, is_ignored, is_deep in masks
            if not is_ignored or (is_deep and blocker.locate(at[None])[2][0])
        ]
        view = ground_seen_by(sight.scene, Eye(at, figure.eye, blockers), target)
        for limit in filter(None, (figure.arc, shapely.Point(at).buffer(reach))):
            view &= limit
        views += polygons_in(view)
    closed = close_gaps(shapely.union_all(views), _STRIPE, 2)
    return closed & sight.scene.table.shape


def _choose_lookouts(
    sight: Sightlines, figures: Sequence[Figure], count: int
) -> Iterator[tuple[Figure, Array]]:
    """Yields about `count` points to look from, spread over the outlines, each with its figure.

    Figures at one height that see through the same things share their points.
    """
    groups: dict[object, list[tuple[Figure, Array]]] = {}
    for figure in figures:
        key = figure.eye, figure.sees_through.tobytes()
        groups.setdefault(key, []).append((figure, _outline_points(sight, figure)))
    total = sum(len(outline) for group in groups.values() for _, outline in group)
    for group in groups.values():
        owners = [figure for figure, outline in group for _ in outline]
        points = np.concatenate([outline for _, outline in group])
        share = min(len(points), max(count // 8, math.ceil(count * len(points) / max(total, 1))))
        yield from ((owners[index], points[index]) for index in _furthest_apart(points, share))


def _outline_points(sight: Sightlines, figure: Figure) -> Array:
    """Returns points round a figure's outline, but for those in a wall or on the table's edge."""
    outline = figure.shape.buffer(-_INSIDE).boundary
    spacing = min(_FINEST, outline.length / 16) or _FINEST
    lines = shapely.get_parts(outline)
    spots = [
        shapely.line_interpolate_point(line, np.arange(0, line.length, spacing)) for line in lines
    ]
    points = np.concatenate([np.empty(0, object), *spots])
    is_free = ~shapely.dwithin(sight.scene.table.shape.boundary, points, 4 * _INSIDE)
    point, blocker = sight.tree.query(points, "intersects")
    is_solid = [sight.blockers[index].area is None for index in blocker]
    is_walled_in = np.array(is_solid, bool) & (sight.tops[blocker] >= figure.eye)
    is_free[point[is_walled_in & ~figure.sees_through[blocker]]] = False
    return shapely.get_coordinates(points[is_free])


def _furthest_apart(points: Array, count: int) -> Iterator[int]:
    """Yields the indices of `count` points, each as far as can be from those before it."""
    gaps = np.linalg.norm(points - points.mean(axis=0), axis=1) if count else points
    for step in range(count):
        yield (index := int(gaps.argmax()))
        from_latest = np.linalg.norm(points - points[index], axis=1)
        gaps = np.minimum(gaps, from_latest) if step else from_latest
