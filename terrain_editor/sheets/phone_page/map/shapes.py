"""Draws all that lies on the table: the mat and its markings, the terrain, the models and the notes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

import shapely

from terrain_editor.drawing.grid import grid_step, list_grid_lines
from terrain_editor.drawing.labels.markings import list_drawn_marks, seam_points
from terrain_editor.library.games import class_name
from terrain_editor.library.pieces.kinds.obstacles import centre_line_of, is_fence
from terrain_editor.model import Ground, Kind, Layout, Part, Point
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.profile import OPENINGS
from terrain_editor.model.pieces.terrain import COURSES
from terrain_editor.rules.guides import GuideKind
from terrain_editor.rulesets import registry
from terrain_editor.sheets.measurements import Placement
from terrain_editor.sheets.phone_page.map.frame import MapFrame, trace_line
from terrain_editor.sheets.phone_page.markup import tag

_LAYERS = {Kind.DECORATION: 0, Kind.RIVER: 1, Kind.STREAM: 1, Kind.ROAD: 2, Kind.OBJECTIVE: 4}
_TERRAIN_LAYER = 3
_LOOKS_WITH_A_COLOUR = {"water": "lake", "shallows": "lake", "hedge": "hedge", "marsh": "marsh"}
_ARROWHEAD = 8  # Pixels.
_HALF_AN_ARROWHEAD = 0.5  # Radians.

_Marking = tuple[str, Shape]
"""A shape, after the classes that give it its look, with dots between them."""


def draw_table(frame: MapFrame, layout: Layout, placements: Sequence[Placement]) -> list[Element]:
    """Returns a board's shapes, lowest first. Each part of a measured thing has that thing's number."""
    return [
        *_draw_markings(frame, _list_markings_under_terrain(layout)),
        *_draw_pieces(frame, layout, placements),
        *_draw_markings(frame, _list_markings_over_terrain(layout)),
        *_draw_notes(frame, layout),
    ]


def style_of(layout: Layout, part: Part) -> str:
    """Returns the classes that give a part its colour and its border, with dots between them."""
    if is_fence(part):
        return "fence"
    colour = part.kind if part.kind in COURSES else _LOOKS_WITH_A_COLOUR.get(part.look, part.kind)
    if part.kind is Kind.DECORATION:
        return f"decoration.{colour}" if colour != part.kind else "decoration"
    if part.is_feature and part.kind not in COURSES:
        return "feature.light" if "light" in class_name(layout, part).lower() else "feature"
    return colour if part.ground is Ground.OPEN else f"{colour}.{part.ground}"


def trace_arrow(frame: MapFrame, points: Sequence[Point]) -> str:
    """Returns the path data of a line through some points of the table, with a head at its end."""
    pixels = list(map(frame.to_pixels, points))
    (last_x, last_y), (x, y) = pixels[-2:]
    back = math.atan2(last_y - y, last_x - x)
    left, right = (
        (x + _ARROWHEAD * math.cos(turn), y + _ARROWHEAD * math.sin(turn))
        for turn in (back - _HALF_AN_ARROWHEAD, back + _HALF_AN_ARROWHEAD)
    )
    return trace_line(pixels) + trace_line([left, (x, y), right])


def _draw_markings(frame: MapFrame, markings: Iterable[_Marking]) -> Iterator[Element]:
    """Yields one path for each run of markings that have one look."""
    for style, run in groupby(markings, lambda marking: marking[0]):
        if data := "".join(frame.trace(shape) for _, shape in run):
            yield tag(f"path.{style}", d=data)


def _draw_pieces(
    frame: MapFrame, layout: Layout, placements: Sequence[Placement]
) -> Iterator[Element]:
    """Yields a group of all the parts of all the pieces."""
    of_piece = {piece.id: one.label for one in reversed(placements) for piece in one.pieces}
    of_part = {(one.piece.id, one.part.outline): one.label for one in placements}
    paths = []
    for piece in sorted(layout.pieces, key=lambda piece: _LAYERS.get(piece.kind, _TERRAIN_LAYER)):
        for part in piece.table_parts:
            drawn = centre_line_of(part) if is_fence(part) else part.shape
            number = of_part.get((piece.id, part.outline), of_piece.get(piece.id))
            paths.append(tag(f"path.{style_of(layout, part)}", d=frame.trace(drawn), data_n=number))
    yield tag("g.parts", paths)


def _draw_notes(frame: MapFrame, layout: Layout) -> Iterator[Element]:
    """Yields the line of each arrow and ruler that the user drew. Their words are labels."""
    for note in layout.shown_notes:
        if note.form == "arrow":
            yield tag("path.arrow", d=trace_arrow(frame, note.points))
        elif note.form == "ruler":
            yield tag("path.ruler", d=frame.trace(shapely.LineString(note.points)))


def _list_markings_under_terrain(layout: Layout) -> Iterator[_Marking]:
    """Yields the mat, and each zone, line of the grid, mark of the mission and guide that lies on it."""
    yield "mat", layout.table.shape
    for player in PLAYERS:
        yield f"zone.side-{player}", layout.zone_of(player)
    yield "grid", shapely.MultiLineString(list_grid_lines(layout, grid_step(layout.units)))
    for mark in list_drawn_marks(layout):
        yield f"mark.{mark.role}.side-{mark.player or 0}", mark.shape
    for guide in registry.list_guides(layout):
        is_replaced = guide.mark is GuideKind.CENTRE_LINE and layout.divider
        if not guide.on_top and not is_replaced:
            yield f"guide.guide-{guide.mark}", guide.shape


def _list_markings_over_terrain(layout: Layout) -> Iterator[_Marking]:
    """Yields each objective, join, opening and raised guide, the territories' line, and any red edges."""
    yield from (("objective-area", area.shape) for area in layout.areas if area.role)
    for area in layout.areas:
        yield from (("sign.join", shapely.Point(at)) for at in seam_points(area.pieces))
    for marker in layout.of_kind(Kind.OBJECTIVE):
        if marker.radius:
            yield "guide", shapely.Point(marker.centre).buffer(marker.held_radius)
    for part in (part for piece in layout.pieces for part in piece.table_parts):
        for sort in OPENINGS:
            for share in part.profile.opening_places(sort) if part.profile else ():
                yield f"sign.{sort}", part.shape.exterior.interpolate(share, True)
    for guide in registry.list_guides(layout):
        if guide.on_top:
            yield f"guide.guide-{guide.mark}", guide.shape
    if len(layout.divider) > 1:
        yield f"guide.guide-{GuideKind.CENTRE_LINE}.divider", shapely.LineString(layout.divider)
    for edge in layout.measured_from.edges if layout.measured_from else ():
        yield "measuring-edge", layout.table.line_of(edge)
