"""Sight by the rule book's words and a shapely line for every pair: slow, but plainly right."""

import numpy as np
import shapely
from hypothesis import strategies as st

from terrain_editor.model.piece import Part, assemble
from terrain_editor.model.terrain import Kind, Sight
from tests.boards import board

OUTLINES = [
    [[(0, 0), (4, 0), (4, 2), (0, 2)]],
    [[(0, 0), (3, 0), (0, 3)]],
    [[(0, 0), (5, 0), (5, 1), (1, 1), (1, 4), (0, 4)]],
    [[(0, 0), (6, 0), (6, 5), (4, 5), (4, 2), (2, 2), (2, 5), (0, 5)]],
    [[(0, 0), (6, 0), (6, 6), (0, 6)], [(2, 2), (4, 2), (4, 4), (2, 4)]],
]


@st.composite
def small_boards(draw):
    """A 14×12 table of concave and holed parts: on the grid's points, between them, or anyhow."""
    offset = draw(st.sampled_from([0, 0.5, None]))
    pieces = []
    for _ in range(draw(st.integers(1, 4))):
        outline, *holes = (np.array(ring, float) for ring in draw(st.sampled_from(OUTLINES)))
        part = Part(
            name="Part",
            kind=Kind.RUIN,
            sight=draw(
                st.sampled_from([Sight.SOLID, Sight.OBSCURING, Sight.OBSCURING, Sight.CLEAR])
            ),
            depth=draw(st.sampled_from([None, None, 0.5, 1])),
            height=draw(st.sampled_from([1, 2, 5])),
            outline=tuple(map(tuple, outline)),
            holes=tuple(tuple(map(tuple, hole)) for hole in holes),
        )
        x, y = (
            draw(st.integers(0, 900)) / 97 if offset is None else draw(st.integers(0, 9)) + offset
            for _ in "xy"
        )
        angle = draw(st.integers(0, 359)) if offset is None else 0
        pieces.append(assemble("Part", [part]).moved(x, y).turned(angle))
    return board(*pieces, rules="", table="14x12in", deployment="table-halves")


def grid(layout, step=1):
    width, depth = layout.table.width, layout.table.depth
    return np.array(
        [(x, y) for y in np.arange(step / 2, depth, step) for x in np.arange(step / 2, width, step)]
    )


def blocked_pairs(layout, points, height=2):
    first, second = np.triu_indices(len(points), 1)
    parts = [
        part
        for piece in layout.terrain
        for part in piece.table_parts
        if part.sight == "obscuring" or (part.sight == "solid" and part.height >= height)
    ]
    tree = shapely.STRtree([part.shape.buffer(1e-6, join_style="mitre") for part in parts])
    spots = shapely.points(points)
    inside = np.array([shapely.dwithin(part.shape, spots, 1e-6) for part in parts], bool).reshape(
        -1, len(points)
    )
    from_border = np.array(
        [shapely.distance(part.shape.boundary, spots) for part in parts]
    ).reshape(inside.shape)
    deep = inside & (
        from_border
        > np.array([np.inf if part.depth is None else part.depth + 1e-6 for part in parts])[:, None]
    )
    solid = np.array([part.sight == "solid" for part in parts], bool)
    blocked = np.zeros((len(points), len(points)), bool)
    for start in range(0, len(first), 200_000):
        a, b = first[start : start + 200_000], second[start : start + 200_000]
        line, part = tree.query(
            shapely.linestrings(np.stack([points[a], points[b]], axis=1)), "intersects"
        )
        p, q = a[line], b[line]
        cut = solid[part] | ~(inside[part, p] | inside[part, q])
        cut |= (deep[part, p] & ~inside[part, q]) | (deep[part, q] & ~inside[part, p])
        blocked[p[cut], q[cut]] = True
    return blocked | blocked.T


def plain_measures(layout, step=1):
    """The measures by their definitions, one point at a time."""
    points = grid(layout, step)
    spots = shapely.points(points)
    parts = [part for piece in layout.terrain for part in piece.table_parts]

    def near(shapes, reach):
        return np.array(
            [any(shape.distance(spot) <= reach + 1e-6 for shape in shapes) for spot in spots]
        )

    standing = ~near(
        [part.shape for part in parts if part.sight == "solid" and part.height >= 2], 0
    )
    sees = ~blocked_pairs(layout, points) & standing & ~np.eye(len(points), dtype=bool)
    away = [shapely.distance(layout.zone_of(player), spots) for player in (1, 2)]
    zones = [standing & (each <= 1e-6) for each in away]
    between, covered = (
        standing & ~zones[0] & ~zones[1],
        near([part.shape for part in parts if part.cover], 1),
    )
    sides = [
        {
            "hidden": 100 * (~sees[zones[1 - own]].any(axis=0))[zones[own]].mean(),
            "view": 100 * sees[zones[own]][:, between].mean(),
            "cover": 100 * covered[standing & (away[own] < away[1 - own] - 1e-6)].mean(),
        }
        for own in (0, 1)
    ]
    return 100 * sees[standing].sum() / standing.sum() / (standing.sum() - 1), sides
