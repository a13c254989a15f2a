"""Takes a field along with its wall, and cuts back any field that something has come to lie on."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.library.scenery import roads_on, scenery_on
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.placement.scenery.plots import HEADLAND, fit_field, propose_walled_plots
from terrain_editor.placement.upkeep.belonging import find_owners, list_yards, measure_bounding
from terrain_editor.placement.upkeep.changes import Change, Edit, list_changes, shapes_the_land
from terrain_editor.placement.upkeep.yards import reshape_plot

_LEAST_LEFT = 0.35  # Of a field, for it to be worth keeping.
_SMALLEST = 14  # Square inches.
_REGROWN = 1.4  # A field that was cut back grows again where it can be this much larger.
_GRAZE = 0.05  # Square inches of overlap that do not count.


def mend_fields(edit: Edit, layout: Layout) -> Layout:
    """Returns the layout with each field behind its wall, and out from under whatever has moved."""
    owners, yards = find_owners(edit.before), {yard.id for yard in list_yards(edit.before)}
    fields = [
        plot
        for plot in scenery_on(edit.before, "field", "paving")
        if plot.id not in yards and edit.may_lay_anew(plot)
    ]
    walls = {
        field.id: edit.changes[wall.id]
        for field in fields
        for wall in owners.get(field.id, ())
        if wall.id in edit.changes
    }
    waiting = {field.id for field in fields}
    for field in fields:  # These come first, and those that stay make way for them.
        if wall := walls.get(field.id):
            layout = _put(layout, field, _follow_wall(field, wall, layout, waiting))
            waiting.remove(field.id)
    changed = list_changes(edit.before.pieces, layout.pieces)
    arrivals = [piece.footprint for piece in _list_in_the_way(layout) if piece.id in changed]
    for field in fields:
        if field.id in waiting and _lies_under(field.footprint, arrivals):
            cut = _cut_back(field, layout, {field.id})
            wall_now = [layout.piece(wall.id) for wall in owners.get(field.id, ())]
            if not cut and wall_now and wall_now[0]:
                cut = next(_list_walled_fields(field, wall_now[0], layout, {field.id}), None)
            layout = _put(layout, field, cut)
    return layout


def _put(layout: Layout, field: Piece, mended: Piece | None) -> Layout:
    """Returns the layout with the mended field in place of the old one, or else without that."""
    return layout.with_pieces([mended]) if mended else layout.without_pieces([field.id])


def _follow_wall(field: Piece, wall: Change, layout: Layout, ignored: set[str]) -> Piece | None:
    """Returns the field behind its changed wall, or `None` if the wall is gone or it has no room."""
    if not wall.new or wall.new.kind is not Kind.OBSTACLE:
        return None
    carried = wall.motion.carry(field) if wall.motion else field
    taken = [piece.footprint for piece in _list_in_the_way(layout) if piece.id not in ignored]
    is_clear = layout.table.shape.covers(carried.footprint) and not _lies_under(
        carried.footprint, taken
    )
    kept = carried if is_clear else _cut_back(carried, layout, ignored)
    if kept and not measure_bounding(wall.new, kept.footprint):
        kept = None
    fresh = list(_list_walled_fields(carried, wall.new, layout, ignored))
    if not kept:
        return fresh[0] if fresh else None
    least = kept.footprint.area * _REGROWN if wall.motion else 0
    same_side = (plot for plot in fresh if _lies_under(plot.footprint, [kept.footprint]))
    return next((plot for plot in same_side if plot.footprint.area > least), kept)


def _list_walled_fields(
    field: Piece, wall: Piece, layout: Layout, ignored: set[str]
) -> Iterator[Piece]:
    """Yields the field on each plot that the wall could bound, as a new board would have it."""
    for plot in propose_walled_plots(wall):
        if (area := _fit(plot, layout, ignored)) and measure_bounding(wall, area):
            yield reshape_plot(field, area)


def _cut_back(field: Piece, layout: Layout, ignored: set[str]) -> Piece | None:
    """Returns what is left of a field round the things on it, or `None` if that is too little."""
    plot = polygons_in(field.footprint.buffer(HEADLAND, join_style="mitre"))[0]
    area = _fit(plot, layout, ignored)
    return reshape_plot(field, area) if area else None


def _fit(plot: Polygon, layout: Layout, ignored: set[str]) -> Polygon | None:
    """Returns the part of a plot that is free for a field, if that is enough."""
    taken = [piece.footprint for piece in _list_in_the_way(layout) if piece.id not in ignored]
    area = fit_field(plot, taken, layout.table, _LEAST_LEFT)
    if not area or area.area < _SMALLEST or _lies_under(area, taken):
        return None
    return polygons_in(shapely.set_precision(area.simplify(0.03), 0.001))[0]


def _list_in_the_way(layout: Layout) -> list[Piece]:
    """Returns what a field keeps off: terrain, roads and other plots."""
    flat = [*roads_on(layout), *scenery_on(layout, "field", "paving")]
    return [*filter(shapes_the_land, layout.pieces), *flat]


def _lies_under(area: Shape, things: Sequence[Shape]) -> bool:
    """Tells whether any of these things really overlaps the area."""
    shapes = np.array(things, object)
    met = shapes[shapely.intersects(area, shapes)]
    return bool((shapely.area(shapely.intersection(area, met)) > _GRAZE).any())
