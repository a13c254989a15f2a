"""Puts a patch of the table into words that a player can measure out, such as a zone or a territory."""

import math
from collections.abc import Iterator
from itertools import pairwise

import shapely

from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.model import Corner, Edge, Layout, Point
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.geometry import Shape, centre_of, outline_of, polygons_in
from terrain_editor.sheets.wording import keep_on_one_line

_NEAR = 0.02  # Inches.
_ARC_ERROR = 0.15  # Inches by which a few straight sides may stray from their circle.
_MOST_PATCHES = 3
_MOST_POINTS = 6
_ANYWHERE = "anywhere on the table"
_ACROSS = ((Edge.WEST, Edge.EAST), (Edge.NORTH, Edge.SOUTH))


def describe_ground(layout: Layout, shape: Shape) -> str:
    """Returns where a shape lies, such as `within 12 in of the south edge`; nothing if it is intricate."""
    patches = polygons_in(shape.simplify(_NEAR / 2))
    if len(patches) > _MOST_PATCHES:
        return ""
    phrases = [_describe_patch(layout, patch) for patch in patches]
    return "; or ".join(phrases) if all(phrases) else ""


def length_text(layout: Layout, inches: float) -> str:
    """Returns a length to the nearest mark of the tape, with its unit."""
    return keep_on_one_line(layout.units.tape_text(inches) + layout.units.suffix)


def is_rectangle(shape: Shape) -> bool:
    """Tells whether a shape is a rectangle that lies square to the table."""
    return shape.area > 0 and shape.envelope.area - shape.area < 0.1


def _describe_patch(layout: Layout, patch: shapely.Polygon) -> str:
    """Returns the first and simplest way of wording that suits a polygon, if any does."""
    ways = (
        _as_rectangle,
        _as_corner,
        _as_circle,
        _as_bitten_rectangle,
        _as_steps,
        _as_cut_by_a_line,
    )
    return next(filter(None, (describe(layout, patch) for describe in ways)), "")


def _as_rectangle(layout: Layout, patch: shapely.Polygon) -> str:
    """Words a rectangle by how far it reaches from the edges that it touches, and keeps from others."""
    if not is_rectangle(patch):
        return ""
    if layout.measured_from:
        spans = (_word_span(layout, patch, edge) for edge in reversed(layout.measured_from.edges))
        return ", and ".join(filter(None, spans)) or _ANYWHERE
    table, corners = layout.table, outline_of(patch)
    reaches, clear = [], []
    for pair in reversed(_ACROSS):
        gaps = {edge: min(table.distance_from_edge(edge, at) for at in corners) for edge in pair}
        touched = [edge for edge in pair if gaps[edge] < _NEAR]
        if len(touched) == 1:
            reach = max(table.distance_from_edge(touched[0], at) for at in corners)
            reaches.append(f"{length_text(layout, reach)} of the {touched[0]} edge")
        elif not touched:
            first, second = (length_text(layout, gap) for gap in gaps.values())
            clear.append(
                f"{first} from the {pair[0]} and {pair[1]} edges"
                if first == second
                else f"{first} from the {pair[0]} edge and {second} from the {pair[1]}"
            )
    phrases = (("within", reaches), ("at least", clear))
    text = ", and ".join(f"{lead} {' and '.join(parts)}" for lead, parts in phrases if parts)
    return text or _ANYWHERE


def _word_span(layout: Layout, shape: Shape, edge: Edge) -> str:
    """Words how near to one edge and how far from it a shape lies; nothing if it crosses the table."""
    table = layout.table
    corners = shape.bounds[:2], shape.bounds[2:]
    near, far = sorted(table.distance_from_edge(edge, corner) for corner in corners)
    is_at_the_far_edge = shape.distance(table.line_of(edge.opposite)) < _NEAR
    if near < _NEAR:
        return "" if is_at_the_far_edge else f"within {length_text(layout, far)} of the {edge} edge"
    if is_at_the_far_edge:
        return f"at least {length_text(layout, near)} from the {edge} edge"
    return f"{length_text(layout, near)} to {length_text(layout, far)} from the {edge} edge"


def _as_corner(layout: Layout, patch: shapely.Polygon) -> str:
    """Words a triangle in a corner of the table by how far it reaches along each edge."""
    border = patch.boundary.buffer(_NEAR / 10)
    edges = (*_ACROSS[1], *_ACROSS[0])
    lengths = {edge: (layout.table.line_of(edge) & border).length for edge in edges}
    sides = {edge: length for edge, length in lengths.items() if length > _NEAR * 10}
    if len(outline_of(patch)) != 3 or len(sides) != 2:
        return ""
    if layout.measured_from not in (None, "-".join(sides)):
        # Its sides would be measured from another corner than the board's, so its tips are named.
        tips = sorted((_name_point(layout, tip) for tip in outline_of(patch)), key=len)
        return f"in a triangle that joins {join_words(tips)}"
    reaches = (f"{length_text(layout, side)} along the {edge} edge" for edge, side in sides.items())
    return f"in a triangle from the {'-'.join(sides)} corner, {join_words(reaches)}"


def _as_circle(layout: Layout, patch: shapely.Polygon) -> str:
    """Words a circle, or as much of one round a corner or the middle of an edge as is on the table."""
    for centre in (centre_of(patch), *_list_landmarks(layout)):
        radius = max(math.dist(centre, corner) for corner in outline_of(patch))
        if _is_alike(patch, shapely.Point(centre).buffer(radius, 32) & layout.table.shape):
            return f"within {length_text(layout, radius)} of {_name_point(layout, centre)}"
    return ""


def _as_bitten_rectangle(layout: Layout, patch: shapely.Polygon) -> str:
    """Words a rectangle from which a circle round the centre of the table is left out."""
    centre, whole = shapely.Point(layout.table.centre), polygons_in(patch.envelope)[0]
    radius = patch.distance(centre)
    if not (radius and _is_alike(patch, whole - centre.buffer(radius, 32))):
        return ""
    return f"{_as_rectangle(layout, whole)}, over {length_text(layout, radius)} from the centre"


def _as_steps(layout: Layout, patch: shapely.Polygon) -> str:
    """Words ground that runs along one edge from a corner, and is deeper in some stretches than others."""
    if layout.measured_from:
        return _as_steps_from_a_corner(layout, patch, layout.measured_from)
    for edge in (*_ACROSS[1], *_ACROSS[0]):
        for start, way in zip(_ACROSS[1 - edge.axis], (1, -1), strict=True):
            if patch.distance(layout.table.line_of(start)) > _NEAR:
                continue
            if steps := _measure_steps(layout, patch, edge)[::way]:
                first, *others = ([length_text(layout, side) for side in step] for step in steps)
                rest = "".join(f", then {depth} deep for {length}" for depth, length in others)
                return (
                    f"along the {edge} edge ({first[0]} deep for {first[1]} from the {start}{rest})"
                )
    return ""


def _as_steps_from_a_corner(layout: Layout, patch: shapely.Polygon, corner: Corner) -> str:
    """Words ground that is a few blocks along one edge, each by its distances from a corner's edges."""
    for edge in (*_ACROSS[1], *_ACROSS[0]):
        if blocks := _cut_into_blocks(layout, patch, edge):
            facing, start = corner.edges[edge.axis], corner.edges[1 - edge.axis]
            blocks.sort(key=layout.table.line_of(start).distance)
            spans = (
                (_word_span(layout, block, one) for one in (facing, start)) for block in blocks
            )
            return "; or ".join(" and ".join(filter(None, pair)) for pair in spans)
    return ""


def _measure_steps(layout: Layout, patch: shapely.Polygon, edge: Edge) -> list[tuple[float, float]]:
    """Returns the depth and length of each of a few blocks along `edge`, if they make up a polygon."""
    boxes = (block.bounds for block in _cut_into_blocks(layout, patch, edge))
    sizes = ((right - left, bottom - top) for left, top, right, bottom in boxes)
    return [(size[edge.axis], size[1 - edge.axis]) for size in sizes]


def _cut_into_blocks(layout: Layout, patch: shapely.Polygon, edge: Edge) -> list[Shape]:
    """Returns the few rectangles along `edge` that make up a polygon, or none if there are no such."""
    table, along = layout.table, 1 - edge.axis
    cuts = sorted({round(corner[along], 2) for corner in outline_of(patch)})
    if len(cuts) > _MOST_POINTS:
        return []

    def make_block(start: float, end: float, depth: float) -> Shape:
        near, far = table.coordinate(edge, 0), table.coordinate(edge, depth)
        return shapely.box(near, start, far, end) if along else shapely.box(start, near, end, far)

    blocks = []
    for start, end in pairwise(cuts):
        depth = (patch & make_block(start, end, table.length)).area / (end - start)
        blocks.append(make_block(start, end, depth))
    return blocks if shapely.union_all(blocks).symmetric_difference(patch).area < 0.5 else []


def _as_cut_by_a_line(layout: Layout, patch: shapely.Polygon) -> str:
    """Words ground that one line with few bends cuts off from the table, by that line's points."""
    table, corners = layout.table, outline_of(patch)
    sides = map(shapely.LineString, pairwise((*corners, corners[0])))
    inner = [side for side in sides if not is_on_table_edge(table, centre_of(side))]
    line = shapely.line_merge(shapely.MultiLineString(inner))
    if patch.interiors or len(inner) >= _MOST_POINTS or not isinstance(line, shapely.LineString):
        return ""
    points = [_name_point(layout, (x, y)) for x, y in line.coords]
    if line.is_closed:
        return f"inside a line through {'; '.join(points[1:])}"
    border = patch.boundary.buffer(_NEAR)
    edge = max(Edge, key=lambda edge: (layout.table.line_of(edge) & border).length)
    return f"between the {edge} edge and a line from {' to '.join(points)}"


def _is_alike(patch: Shape, other: Shape) -> bool:
    """Tells whether two shapes differ by no more than a drawn arc does from a true one."""
    return not other.is_empty and patch.hausdorff_distance(other) < _ARC_ERROR


def _list_landmarks(layout: Layout) -> Iterator[Point]:
    """Yields the table's corners, the middles of its edges, and its centre."""
    table = layout.table
    return ((x * table.width, y * table.depth) for x in (0, 0.5, 1) for y in (0, 0.5, 1))


def _name_point(layout: Layout, point: Point) -> str:
    """Returns a point as a corner, the centre, a place on an edge, or by two readings."""
    table = layout.table
    if math.dist(point, table.centre) < _NEAR:
        return "the centre of the table"
    nearest = reversed(table.nearest_edges(point))
    touched = [edge for edge in nearest if table.distance_from_edge(edge, point) < _NEAR]
    if len(touched) == 2:
        return f"the {'-'.join(touched)} corner"
    readings = join_words(
        f"{length_text(layout, table.distance_from_edge(edge, point))} from the {edge}"
        for edge in reversed(layout.measuring_edges(point))
        if edge not in touched and edge.opposite not in touched
    )
    return f"the {touched[0]} edge {readings}" if touched else f"a point {readings}"
