"""Sight by the rule book's words and a shapely line for every pair: slow, but plainly right."""

from random import Random

import numpy as np
import shapely
from hypothesis import strategies as st

from terrain_editor.model import Kind, Part, Sight
from terrain_editor.model.pieces.piece import assemble_piece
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
        pieces.append(assemble_piece("Part", [part]).moved(x, y).turned(angle))
    return board(*pieces, rules="", table="14x12in", deployment="table-halves")


def grid(layout, step=1):
    width, depth = layout.table.width, layout.table.depth
    return np.array(
        [(x, y) for y in np.arange(step / 2, depth, step) for x in np.arange(step / 2, width, step)]
    )


def hilly_board(seed):
    """A 16×12 table: hills, some stepped or built on, and parts that are joined, raised or floored.

    Even seeds keep to half inches, where lines run along edges, through corners and level with tops.
    """
    chance = Random(seed)

    def part(kind, rings, **details):
        outline, *holes = (tuple(map(tuple, np.array(ring, float).tolist())) for ring in rings)
        return Part(name=kind, kind=Kind(kind), outline=outline, holes=tuple(holes), **details)

    def anything(rings):
        return part(
            "ruin",
            rings,
            sight=chance.choice([Sight.SOLID, Sight.OBSCURING]),
            height=chance.choice([0, 1, 2, 2.5, 3, 4, 7]),
            elevation=chance.choice([0, 0, 0, 1]),
            floor=chance.choice([0, 0, 3]),
            depth=chance.choice([None, None, 0.7]),
            area=chance.choice(["", "", "joined"]),
        )

    def placed(*parts):
        x, y = (chance.uniform(-1, 10) if seed % 2 else chance.randrange(20) / 2 for _ in "xy")
        return assemble_piece("Piece", parts).moved(x, y).turned(seed % 2 * chance.randrange(360))

    pieces = []
    for _ in range(2):
        sight = chance.choice([Sight.SOLID, Sight.OBSCURING, Sight.OBSCURING])
        rings = chance.choice([[[(0, 0), (5, 0), (5, 4), (0, 4)]], OUTLINES[3]])
        pieces.append(placed(part("hill", rings, sight=sight, height=chance.choice([1, 2, 3]))))
    small = [[(1, 0.5), (3, 0.5), (3, 1.5), (1, 1.5)]]
    on_top = chance.choice([anything(small), part("hill", small, sight=Sight.OBSCURING, height=1)])
    corner = pieces[0].parts[0].outline[0]
    pieces.append(pieces[0].with_parts([on_top.map_points(lambda points: points + corner)]))
    pieces += [placed(anything(chance.choice(OUTLINES))) for _ in range(2)]
    pieces.append(placed(anything(OUTLINES[0]), anything([np.add(OUTLINES[0][0], (0, 2))])))
    return board(*pieces, rules="", table="16x12in", deployment="table-halves")


def _foot(part, parts):
    hills = [
        _foot(hill, parts) + hill.height
        for hill in parts
        if hill.kind == "hill"
        and hill.shape.area > part.shape.area + 0.01
        and hill.shape.buffer(0.01).covers(part.shape)
    ]
    return max([part.elevation, *hills])


def _joined(part, layout):
    """The obscuring parts that count as one with this."""
    owned = [(each, piece.id) for piece in layout.terrain for each in piece.table_parts]
    found = [pair for pair in owned if pair[0] is part]
    for one, owner in found:
        found += [
            (other, its)
            for other, its in owned
            if other.sight == "obscuring" and (other, its) not in found
            if (one.area and one.area == other.area)
            or (owner == its and one.shape.distance(other.shape) < 0.01)
        ]
    return [each for each, _ in found]


def blocked_pairs(layout, points, height=2, pairs=None, *, rule="flat", target=None, floors=False):
    """Row by row, what a model does not see. Only of `pairs`, two arrays of indices, if given."""
    first, second = pairs or np.nonzero(~np.eye(len(points), dtype=bool))
    spots, blocked = shapely.points(points), np.zeros((len(points), len(points)), bool)
    parts = [part for piece in layout.terrain for part in piece.table_parts]
    ground = np.zeros(len(points))
    for part in parts if rule != "flat" else ():
        storeys = [part.height] * (part.kind == "hill") + [part.floor] * bool(floors and part.floor)
        for storey in storeys:
            on = shapely.dwithin(part.shape, spots, 1e-6)
            ground[on] = np.maximum(ground[on], _foot(part, parts) + storey)
    eyes, heads = ground[first] + height, ground[second] + (target or height)
    for part in (part for part in parts if part.sight != "clear"):
        top = part.height + (0 if rule == "flat" else _foot(part, parts)) + 1e-6
        if part.sight == "obscuring" and (rule == "areas" or not part.height):
            top = 1e9
        # The stretch of each line for which the part is high enough.
        cut = (np.maximum if rule in ("flat", "levels") else np.minimum)(eyes, heads) <= top
        level = (top - eyes) / np.where(eyes == heads, 1, heads - eyes)
        shares = np.stack([np.where(eyes > top, level, 0), np.where(heads > top, level, 1)], 1)
        ends = points[first, None] + shares[..., None] * (points[second] - points[first])[:, None]
        grown = part.shape.buffer(1e-6, join_style="mitre")
        shapely.prepare(grown)
        cut[cut] = shapely.intersects(grown, shapely.linestrings(ends[cut]))
        is_hill = part.kind == "hill" and rule != "flat"
        if part.sight == "obscuring" or is_hill:
            joined = _joined(part, layout) if part.sight == "obscuring" else [part]
            area = shapely.union_all(
                [each.shape.buffer(1e-3, join_style="mitre") for each in joined]
            )
            area = area.buffer(-1e-3, join_style="mitre")
            depths = [each.depth for each in joined if each.depth is not None and not is_hill]
            inside = shapely.dwithin(area, spots, 1e-6)
            depth = min(depths, default=np.inf) + 1e-6
            shallow = inside & (shapely.distance(area.boundary, spots) <= depth)
            cut &= ~(shallow[first] | shallow[second] | (inside[first] & inside[second]))
        blocked[first[cut], second[cut]] = True
    return blocked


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
    ways = near([part.shape for part in parts if part.kind == "crossing"], 0)
    barred = near([part.shape for part in parts if part.ground == "impassable"], 0) & ~ways
    zones = [standing & near([layout.zone_of(player)], 0) for player in (1, 2)]
    between = standing & ~zones[0] & ~zones[1]
    sides = [
        {
            "hidden": 100
            * (~sees[zones[1 - own] & ~barred].any(axis=0) & ~barred)[zones[own]].mean(),
            "view": 100 * sees[zones[own] & ~barred][:, between].mean(),
        }
        for own in (0, 1)
    ]
    return 100 * sees[standing].sum() / standing.sum() / (standing.sum() - 1), sides


def plain_shares(layout, count=60_000):
    """Each side's `cover` and `room`, by counting evenly strewn points that line up with nothing."""
    plastic = 1.324717957244746  # Its powers give a sequence that fills a square evenly.
    shares = np.outer(np.arange(count), (1 / plastic, 1 / plastic**2)) % 1
    spots = shapely.points(shares * (layout.table.width, layout.table.depth))
    parts = [part for piece in layout.terrain for part in piece.table_parts]
    tree = shapely.STRtree(spots)

    def near(is_wanted, reach=0):
        found = np.zeros(count, bool)
        for part in filter(is_wanted, parts):
            found[tree.query(part.shape, "dwithin", reach)] = True
        return found

    covered = near(lambda part: part.cover, 1)
    unsafe = near(lambda part: part.ground in ("impassable", "dangerous"))
    safe = ~unsafe | near(lambda part: part.kind == "crossing")
    away = [shapely.distance(layout.zone_of(player), spots) for player in (1, 2)]
    return [
        {
            "cover": 100 * covered[away[own] < away[1 - own]].mean(),
            "room": 100 * safe[away[own] == 0].mean(),
        }
        for own in (0, 1)
    ]
