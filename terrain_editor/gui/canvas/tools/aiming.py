"""The base of tools that work at a point which the arrow keys move, as well as the pointer."""

from collections.abc import Callable

import numpy as np
import shapely
from PySide6.QtCore import Qt

from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import ARROWS, Tool
from terrain_editor.model import Layout, Point
from terrain_editor.model.base.geometry import Shape, centre_of, polygons_in

_Modifier = Qt.KeyboardModifier
_STEP, _LONG_STEP = 4, 16  # Tape marks.
_POINTS_A_SIDE = 40  # The most places to start from that are looked at, along a region.
_WELL_INSIDE = 3.0  # Inches from a region's border.
_MOST_TRIES = 24
_CROSSHAIR = 12  # Pixels from its middle to its tips.


class AimingTool(Tool):
    """Works at the point `at`, which follows the pointer or the arrow keys, whichever moved last."""

    cursor = Qt.CursorShape.CrossCursor
    wants_keys = True
    at: Point | None = None
    is_at_pointer = False
    """Whether it was the pointer that last moved `at`."""

    def take_up(self) -> None:
        """Readies the tool for the keyboard, once a game has handed it to the canvas."""

    def step(self, key: Qt.Key, modifiers: _Modifier) -> None:
        """Moves `at` by an arrow key's step, from the middle of the table if it is nowhere yet."""
        table = self.document.committed.table
        (x, y), (across, down) = self.at or table.centre, self.measure_step(key, modifiers)
        self.at, self.is_at_pointer = table.clamp((x + across, y + down)), False

    def measure_step(self, key: Qt.Key, modifiers: _Modifier) -> Point:
        """Returns the inches across and down for an arrow key: more with Shift, and less with Ctrl."""
        marks = _LONG_STEP if _Modifier.ShiftModifier in modifiers else _STEP
        marks = 1 if _Modifier.ControlModifier in modifiers else marks
        step = marks * self.document.committed.units.tape_step
        return ARROWS[key][0] * step, ARROWS[key][1] * step

    def paint_crosshair(self, marker: MarkPainter) -> None:
        """Marks `at` with a cross, unless the pointer is there to show it."""
        if self.at and not self.is_at_pointer:
            (x, y), arm = self.at, _CROSSHAIR * marker.view.pixel
            arms = [[(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]]
            marker.paint_outline(shapely.MultiLineString(arms).buffer(arm / 24, cap_style="flat"))


def find_start(
    layout: Layout,
    region: Shape,
    is_allowed: Callable[[Point], bool] = lambda _: True,
    near: Point | None = None,
) -> Point:
    """Returns a place in `region` at which to hold something that the pointer has not yet moved.

    It is well inside, and close to `near` or else to the region's middle. If none of the places
    that are tried `is_allowed`, the best of them is returned all the same.
    """
    if not (areas := polygons_in(region)):
        return near or layout.table.centre
    left, top, right, bottom = region.bounds
    step = _STEP * layout.units.tape_step
    step *= np.ceil(max(right - left, bottom - top) / step / _POINTS_A_SIDE)
    columns, rows = (
        np.arange(np.ceil(low / step), high / step) * step
        for low, high in ((left, right), (top, bottom))
    )
    lattice = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)
    places = lattice[shapely.contains_xy(region, *lattice.T)]
    depths = shapely.distance(shapely.points(places), shapely.MultiPolygon(areas).boundary)
    distances = np.hypot(*(places - (near or centre_of(region))).T)
    order = np.lexsort((distances, -np.minimum(depths, 1 if near else _WELL_INSIDE).round()))
    # Neighbours are refused for the same reason, so the tries are spread out.
    spread = places[order[:: len(order) // _MOST_TRIES + 1]]
    slivers = shapely.get_coordinates(shapely.point_on_surface(areas[:_MOST_TRIES]))
    tried = [(x, y) for x, y in np.vstack([spread, slivers]).tolist()]
    return next(filter(is_allowed, tried), tried[0])
