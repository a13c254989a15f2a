"""Sight between many models at once, with most pairs settled by tests on whole arrays."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.armies.clear_line import Segment
from terrain_editor.analysis.armies.concealment import Concealment
from terrain_editor.analysis.armies.sightlines import Figure, Sightlines
from terrain_editor.analysis.armies.standing import list_enemies
from terrain_editor.analysis.sight.blocking import EPSILON, Blocker, Mask
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import NOTHING, Array, Shape

_SEEN, _PROVEN, _DOUBTFUL, _HIDDEN = range(4)  # The first is seen from centre to centre.


class SightMatrix:
    """Whether each of some viewers sees each of some targets, which are given by their indices.

    Most pairs are settled all at once, by quick tests. The rest are worked out when asked for.
    """

    def __init__(self, sight: Sightlines, viewers: Sequence[Figure], targets: Sequence[Figure]):
        self._sight, self._viewers, self._targets = sight, viewers, targets
        self._states = np.full((len(viewers), len(targets)), _DOUBTFUL)
        if self._states.size and sight.blockers:
            self._settle_plain_cases()

    def reversed(self) -> "SightMatrix":
        """Returns the sight from the targets to the viewers, on a board where sight is mutual."""
        back = copy(self)
        back._viewers, back._targets, back._states = self._targets, self._viewers, self._states.T
        return back

    def find_line(self, viewer: int, target: int) -> Segment | None:
        """Returns a line that proves that the viewer sees the target, or `None` if it does not."""
        first, second = self._viewers[viewer], self._targets[target]
        state = self._states[viewer, target]
        if state == _SEEN:
            between = shapely.LineString([first.shape.centroid, second.shape.centroid])
            gap = between.difference(first.shape).difference(second.shape)
            (x, y), (to_x, to_y) = shapely.get_coordinates(gap or between)[[0, -1]].tolist()
            return (x, y), (to_x, to_y)
        return self._sight.find_line(first, second) if state != _HIDDEN else None

    def sees(self, viewer: int, target: int) -> bool:
        """Returns whether any point of the viewer sees any point of the target."""
        if self._states[viewer, target] == _DOUBTFUL:
            self._states[viewer, target] = _PROVEN if self.find_line(viewer, target) else _HIDDEN
        return bool(self._states[viewer, target] != _HIDDEN)

    def find_seeing_pair(self, pairs: Iterable[tuple[int, int]]) -> tuple[int, int] | None:
        """Returns one of these pairs whose viewer sees its target, trying the settled ones first."""
        hopeful = (pair for pair in pairs if self._states[pair] != _HIDDEN)
        settled_first = sorted(hopeful, key=self._states.item)
        return next((pair for pair in settled_first if self.sees(*pair)), None)

    def _settle_plain_cases(self) -> None:
        """Marks the pairs that are plainly seen, and those that are plainly hidden.

        A pair is seen if nothing meets the line between their centres. It is hidden if one blocker
        cuts both of the outer tangents of the circles round them.
        """
        sight, viewers, targets = self._sight, self._viewers, self._targets
        (starts, viewer_radii), (ends, target_radii) = (
            _bounding_circles(viewers),
            _bounding_circles(targets),
        )
        enlarged = np.array(list(map(_enlarged_outline, sight.blockers)), object)
        tree = shapely.STRtree(enlarged)

        def find_cuts(offsets: Array, asked: Mask, shapes: NDArray[np.object_]) -> Mask:
            """Returns which `asked` shapes cut each pair's line, its ends offset by so many radii."""
            points = [
                starts[:, None] + offsets * viewer_radii[:, None, None],
                ends + offsets * target_radii[:, None],
            ]
            lines = np.asarray(shapely.linestrings(np.stack(points, axis=2).reshape(-1, 2, 2)))
            line, blocker = tree.query(lines)
            is_asked = asked.reshape(len(lines), -1)[line, blocker]
            line, blocker = line[is_asked], blocker[is_asked]
            is_cut = np.zeros((len(lines), len(enlarged)), bool)
            is_cut[line, blocker] = shapely.intersects(shapes[blocker], lines[line])
            return is_cut.reshape(asked.shape)

        left, right = _outer_tangents(ends - starts[:, None], viewer_radii[:, None] - target_radii)
        is_tall, may_block = self._blockers_by_height()
        is_cut = find_cuts(np.zeros_like(left), may_block, enlarged).any(axis=2)
        self._states[self._pairs_in_full_view() & ~is_cut] = _SEEN

        hulls = shapely.convex_hull(sight.tree.geometries)
        beside_viewer, beside_target = (
            shapely.distance(hulls, shapely.points(centres[:, None])) <= radii[:, None]
            for centres, radii in ((starts, viewer_radii), (ends, target_radii))
        )
        may_hide = is_tall & ~beside_viewer[:, None] & ~beside_target
        may_hide &= (self._states != _SEEN)[..., None]
        cores = np.array(list(map(_opaque_outline, sight.blockers)), object)
        self._states[find_cuts(right, find_cuts(left, may_hide, cores), cores).any(axis=2)] = (
            _HIDDEN
        )

    def _blockers_by_height(self) -> tuple[Mask, Mask]:
        """Returns which blockers are as tall as both figures of a pair, and which may block at all.

        Both masks are indexed by viewer, target and blocker.
        """
        sight, viewers, targets = self._sight, self._viewers, self._targets
        counts = ~np.array([viewer.sees_through for viewer in viewers])[:, None]
        counts = counts & ~np.array([target.is_seen_through for target in targets])
        viewer_eyes = np.array([viewer.eye for viewer in viewers])[:, None, None]
        target_eyes = np.array([target.eye for target in targets])[:, None]
        is_tall = counts & (sight.tops >= np.maximum(viewer_eyes, target_eyes))
        reaches_lower = counts & (sight.tops >= np.minimum(viewer_eyes, target_eyes))
        return is_tall, is_tall | (reaches_lower & (sight.follows_slope | sight.has_shadow))

    def _pairs_in_full_view(self) -> Mask:
        """Returns the pairs for which any clear line will do: with no arc, and not deep in an area."""
        viewers = [not (viewer.arc or viewer.is_deep_in.any()) for viewer in self._viewers]
        targets = [not target.is_deep_in.any() for target in self._targets]
        return np.asarray(np.logical_and.outer(viewers, targets))


def _outer_tangents(steps: Array, radius_differences: Array) -> tuple[Array, Array]:
    """Returns the directions from two circles' centres to where each of their outer tangents touches.

    `steps` lead from the first centres to the second, whose radii are less by `radius_differences`.
    """
    lengths = np.maximum(np.linalg.norm(steps, axis=2, keepdims=True), EPSILON)
    lean = np.clip(radius_differences[..., None] / lengths, -1, 1)
    along = steps / lengths * lean
    aside = steps[..., ::-1] * (-1, 1) / lengths * np.sqrt(1 - lean**2)
    return along + aside, along - aside


def _bounding_circles(figures: Sequence[Figure]) -> tuple[Array, Array]:
    """Returns the centres and the radii of circles that enclose the figures."""
    shapes = [figure.shape for figure in figures]
    centres = shapely.centroid(shapes)
    return shapely.get_coordinates(centres), shapely.hausdorff_distance(centres, shapes)


@lru_cache(maxsize=4096)
def _enlarged_outline(blocker: Blocker) -> Shape:
    """Returns the blocker's outline, slightly enlarged so that a line that touches it is cut."""
    shapely.prepare(shape := blocker.shape.buffer(EPSILON, join_style="mitre"))
    return shape


def _opaque_outline(blocker: Blocker) -> Shape:
    """Returns one stretch of the blocker that hides whatever is behind it, which may be empty."""
    if not blocker.is_seen_across:
        return _enlarged_outline(blocker)
    return max(blocker.cores, key=lambda core: core.area, default=NOTHING)


@dataclass(frozen=True)
class Sighting:
    """Whether one model sees an enemy model, and the gap between their bases. Both are given by id."""

    viewer: str
    target: str
    sees: bool
    distance: float
    is_hidden: bool = False
    """Whether the target is Hidden and too far to detect, whatever the line of sight."""


def find_sightings(layout: Layout) -> list[Sighting]:
    """Returns whether each model on the table sees each enemy model."""
    sight, hiding, found = Sightlines(layout), Concealment(layout), []
    figures = {model: sight.figure(model) for model in layout.models}
    for models in layout.models_by_unit.values():
        enemies = list_enemies(layout, models[0].player)
        viewers, targets = ([figures[model] for model in side] for side in (models, enemies))
        matrix = SightMatrix(sight, viewers, targets)
        for row, model in enumerate(models):
            gaps = shapely.distance(
                model.footprint, [enemy.footprint for enemy in enemies]
            ).tolist()
            found += [
                Sighting(
                    model.id,
                    enemy.id,
                    matrix.sees(row, column),
                    gap,
                    not hiding.detects(model, enemy),
                )
                for column, (enemy, gap) in enumerate(zip(enemies, gaps, strict=True))
            ]
    return found
