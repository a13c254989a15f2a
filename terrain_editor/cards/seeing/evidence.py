"""Judges how well a card bears out an outline, in many places at once."""

from typing import NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.filters import Field, blur, spread
from terrain_editor.model.base.geometry import Array

_DIRECTIONS = 12
_MARGIN = 24  # Pixels of bare ground round the card, so that a probe need not keep on it.
_CLEAR_STEP = 1.3  # The sharpness of a plain change of paint.
_CLEAR_LINE = 4.0  # That of a drawn outline. A grid's and a hatching's are less.
_BOLD_LINE = 1.5  # Times that. No line draws a fit to itself more than one so bold.
_SIDESTEP = 4  # Pixels either side of a border, at which terrain and ground are looked for.
_RAGGED = np.float32(0.5)  # What a border counts for where the card has it a little to one side.
_BORDER_POINTS = 64
_INNER_POINTS = 48


class Probe(NamedTuple):
    """The points at which an outline is tested, in inches about its own origin."""

    border: Array
    outwards: Array
    """For each point of the border, the direction out of the shape, in radians."""
    inside: Array

    @classmethod
    def for_shape(cls, shape: Polygon) -> Self:
        """Returns points spread evenly along a shape's border, and over its inside."""
        ring = shapely.orient_polygons(shape).exterior
        along = (np.arange(_BORDER_POINTS) + 0.5) / _BORDER_POINTS + [[0], [1e-4]]
        border, ahead = shapely.get_coordinates(
            shapely.line_interpolate_point(ring, along, normalized=True)
        ).reshape(2, -1, 2)
        core = shape.buffer(-min(0.3, shape.area / shape.length / 2), join_style="mitre")
        left, top, right, bottom = core.bounds
        step = np.sqrt(core.area / _INNER_POINTS)
        xs = np.linspace(left, right, max(2, round((right - left) / step) + 1))
        ys = np.linspace(top, bottom, max(2, round((bottom - top) / step) + 1))
        lattice = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        inside = lattice[shapely.dwithin(core, shapely.points(lattice), 1e-6)]
        across, down = (ahead - border).T
        return cls(border, np.arctan2(-across, down), inside)


class Match(NamedTuple):
    """How well a card bears out an outline, at each of some poses."""

    filled: Field
    """The share of its inside that is terrain."""
    edged: Field
    """The share of its border that shows."""
    exposed: Field
    """The share of its border that has bare ground beyond it."""

    @property
    def quality(self) -> Field:
        """Gives one figure, from 0 to 1. Ground inside counts heavily, as nothing hides a piece so."""
        quality: Field = self.edged * np.clip(1 - 3 * np.maximum(0, 0.96 - self.filled), 0, 1)
        return quality


class Evidence:
    """A card's terrain and edges, laid out to be looked up quickly. A pose is x, y and degrees."""

    def __init__(self, card: StraightCard) -> None:
        self.card = card
        margin = ((0, 0), (_MARGIN, _MARGIN), (_MARGIN, _MARGIN))
        steps = _measure_edges(card.colours) / _CLEAR_STEP
        lines = _measure_edges(card.exact_colours) / _CLEAR_LINE
        self._sharpness = np.pad(np.minimum(lines, _BOLD_LINE), margin)
        edges = np.pad(np.minimum(1, np.maximum(steps, lines)) ** 2, margin)
        self._near_edges = np.stack([spread(plane, 2) for plane in edges])
        self._edges = np.maximum(edges, _RAGGED * self._near_edges)
        self._terrain = np.pad(card.terrain, _MARGIN)

    def match(self, probe: Probe, poses: Array, is_rough: bool = False) -> Match:
        """Judges an outline at each pose. A pose that `is_rough` may be a few pixels out."""
        filled = self._terrain.take(self._locate(probe.inside, poses), mode="clip").mean(axis=1)
        step = _SIDESTEP * self.card.pixel * np.c_[np.cos(probe.outwards), np.sin(probe.outwards)]
        within, beyond, far_beyond = (
            self._terrain.take(self._locate(probe.border + side, poses), mode="clip")
            for side in (-step / 2, step, 2 * step)
        )
        exposed = within & ~beyond
        edges = self._look_along(self._near_edges if is_rough else self._edges, probe, poses)
        edges = np.maximum(np.maximum(edges, exposed), _RAGGED * (within & ~far_beyond))
        return Match(filled, edges.mean(axis=1), exposed.mean(axis=1))

    def measure_crispness(self, probe: Probe, poses: Array) -> Field:
        """Returns the share of a border that lies near a real edge, and not in a blur or a stain."""
        crispness: Field = self._look_along(self._near_edges, probe, poses).mean(axis=1)
        return crispness

    def measure_sharpness(self, probe: Probe, poses: Array) -> Field:
        """Returns a figure for each pose that peaks where the border lies just on the card's edges."""
        sharpness: Field = self._look_along(self._sharpness, probe, poses).mean(axis=1)
        return sharpness

    def list_filled_poses(self, probe: Probe, spots: Array, angle: float) -> Array:
        """Returns the poses at these spots and this angle at which an outline is mostly on terrain."""
        origin = np.array([(0, 0, angle)])
        offsets = self._locate(probe.inside, origin)[0] - self._locate(np.zeros((1, 2)), origin)[0]
        offsets = offsets[np.argsort(-np.hypot(*probe.inside.T))]
        places = self._locate(spots, np.zeros((1, 3)))[0]
        kept = np.arange(len(spots))
        # The outermost points rule out most spots, so they are tried by themselves first.
        for tried, least in ((offsets[:4], 0.7), (offsets[4::3], 0.85)):
            is_terrain = self._terrain.take(places[kept] + tried[:, None], mode="clip")
            kept = kept[is_terrain.sum(axis=0) >= least * len(tried)]
        return np.column_stack([spots[kept], np.full(len(kept), angle)])

    def _look_along(self, planes: Field, probe: Probe, poses: Array) -> Field:
        """Returns the value at each point of a border, from the plane for its direction there."""
        directions = (probe.outwards + np.radians(poses[:, 2:])) * (_DIRECTIONS / np.pi)
        plane = np.rint(directions).astype(np.int32) % _DIRECTIONS
        return planes.take(
            plane * self._terrain.size + self._locate(probe.border, poses), mode="clip"
        )

    def _locate(self, points: Array, poses: Array) -> NDArray[np.int32]:
        """Returns the index of the pixel under each point (columns) at each pose (rows)."""
        x, y = (points / self.card.pixel).astype(np.float32).T
        at = (poses[:, :2] / self.card.pixel + _MARGIN).astype(np.float32)
        turns = np.radians(poses[:, 2:]).astype(np.float32)
        cos, sin = np.cos(turns), np.sin(turns)
        columns = (at[:, :1] + x * cos - y * sin).astype(np.int32)
        rows = (at[:, 1:] + x * sin + y * cos).astype(np.int32)
        indices: NDArray[np.int32] = rows * self._terrain.shape[1] + columns
        return indices


def _measure_edges(colours: Field) -> Field:
    """Returns, for each direction, how sharply the colour changes that way and not along the edge."""
    planes = np.ascontiguousarray(colours.transpose(2, 0, 1))  # Much quicker to add up.
    down, across = np.gradient(planes, axis=(1, 2))
    xx, xy, yy = (
        blur((first * second).sum(axis=0), 1)
        for first, second in ((across, across), (across, down), (down, down))
    )
    doubled = np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False, dtype=np.float32)[
        :, None, None
    ]
    edges: Field = np.sqrt(np.maximum(0, (xx - yy) * np.cos(doubled) + 2 * xy * np.sin(doubled)))
    return edges
