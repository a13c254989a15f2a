"""Draws roofs, ruins and wrecks, and the symbols for doors, windows and ladders."""

from functools import cache

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from terrain_editor.drawing.paths import path_of, pen, polylines, saved_painter_state
from terrain_editor.drawing.sketch import (
    Artist,
    Sketch,
    Stroke,
    Style,
    disc,
    join_paths,
    pebble,
    rectangle,
    rosette,
    space_along,
    stamp,
)
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import centre_of, point_along
from terrain_editor.model.pieces.profile import OPENINGS, OpeningSort


def _is_rectangular(sketch: Sketch) -> bool:
    """Returns whether the part is a rectangle, or very nearly one."""
    return bool(sketch.shape.area > 0.97 * shapely.oriented_envelope(sketch.shape).area)


def draw_roof(sketch: Sketch) -> None:
    """Draws a hipped roof with a chimney; or, on any plan but a rectangle, rings of tiles."""
    if not _is_rectangular(sketch):
        for step in range(5):
            sketch.fill(sketch.inset(step * sketch.thickness * 0.2), step * 0.07 - 0.12, edge=-0.4)
        return
    frame, x, y = sketch.long_axis_frame()
    ridge = max(0.0, x - y * 0.85)
    for side, tone in ((-1, 0.18), (1, -0.18)):
        slope = [(-x, side * y), (x, side * y), (ridge, 0), (-ridge, 0)]
        sketch.fill(frame.map(polylines([slope], closed=True)), tone)
        hip = [(side * x, -y), (side * x, y), (side * ridge, 0)]
        sketch.fill(frame.map(polylines([hip], closed=True)), tone * 0.3)
    courses = min(20, max(3, round(y / 0.36)))
    tiles = []
    for share in np.linspace(0, 1, courses + 1)[1:-1]:
        reach = ridge + (x - ridge) * share
        tiles.append(rectangle(-reach, -y * share, reach, y * share))
    sketch.line(frame.map(join_paths(tiles)), -0.32, 0.035)
    hips = [[(side * x, -y), (side * ridge, 0), (side * x, y)] for side in (-1, 1)]
    sketch.line(frame.map(polylines([*hips, [(-ridge, 0), (ridge, 0)]])), -0.55, 0.1)
    stack = min(0.28, y * 0.25)
    chimney = rectangle(ridge * 0.5, -stack * 2.6, ridge * 0.5 + 2 * stack, -stack * 0.6)
    sketch.fill(frame.map(chimney), edge=-0.6, colour="#a59d92")


def draw_flat_roof(sketch: Sketch) -> None:
    """Draws a flat roof with a parapet and a few hatches."""
    sketch.fill(sketch.shape, 0.25)
    sketch.fill(sketch.inset(min(0.32, sketch.thickness / 3)), -0.08, edge=-0.45)
    for at in sketch.scatter(2.4, 1)[:4] or [centre_of(sketch.shape)]:
        hatch = stamp(rectangle(-0.45, -0.35, 0.45, 0.35), at, min(1, sketch.thickness))
        sketch.shade(hatch.translated(0.1, 0.1))
        sketch.fill(hatch, sketch.chance.choice((-0.35, 0.3)), edge=-0.55)


def draw_tower(sketch: Sketch) -> None:
    """Draws the top of a tower, with battlements and a trapdoor."""
    sketch.fill(sketch.shape, -0.25)
    sketch.fill(sketch.inset(0.5), 0.25, edge=-0.55)
    merlon = rectangle(-0.25, -0.22, 0.25, 0.22)
    merlons = [stamp(merlon, at, angle=angle) for at, angle in sketch.points_around(0.95, 0.26)]
    sketch.fill(join_paths(merlons), 0.45, edge=-0.55, width=0.04)
    trapdoor = stamp(rectangle(-0.4, -0.4, 0.4, 0.4), centre_of(sketch.shape))
    sketch.fill(trapdoor, edge=-0.55, colour="#96704a")


def draw_bunker(sketch: Sketch) -> None:
    """Draws a bunker with sloping sides and a round hatch."""
    sketch.fill(sketch.shape, -0.18)
    top = sketch.inset(sketch.thickness * 0.35).buffer(-0.3).buffer(0.3, join_style="bevel")
    sketch.fill(top, 0.18, edge=-0.5)
    centre = centre_of(sketch.shape)
    radius = min(0.6, sketch.thickness * 0.35)
    sketch.fill(disc(centre, radius), -0.2, edge=-0.6, width=0.07)
    cross = polylines([[(-0.6, 0), (0.6, 0)], [(0, -0.6), (0, 0.6)]])
    sketch.line(stamp(cross, centre, radius), -0.6)


def draw_tanks(sketch: Sketch) -> None:
    """Draws a row of round storage tanks that a pipe joins."""
    sketch.fill(sketch.shape, -0.25)
    radius = sketch.breadth * 0.36
    sketch.line(sketch.centre_line.intersection(sketch.inset(0.3)), 0.3, 0.3, "#b9803a")
    for at, _ in sketch.points_along(radius * 2.4):
        sketch.shade(disc((at[0] + 0.15, at[1] + 0.15), radius))
        sketch.fill(disc(at, radius), 0.2, edge=-0.55, width=0.07)
        sketch.fill(disc(at, radius * 0.7), 0.4, edge=-0.25)
        sketch.fill(disc(at, radius * 0.18), -0.2, edge=-0.55)


def draw_footprint(sketch: Sketch) -> None:
    """Draws a flat base of flagstones, without rubble, which could be taken for a feature."""
    sketch.fill(sketch.shape, 0.22)
    if sketch.style is Style.SCREEN:  # In ink, flagstones would hide the walls.
        _draw_flagstones(sketch)


def draw_ruin(sketch: Sketch) -> None:
    """Draws a ruin's floor: flagstones and heaps of rubble."""
    draw_footprint(sketch)
    for heap in sketch.scatter(2.3, 0.7, 0.45):
        _draw_rubble(sketch, heap)


def _draw_flagstones(sketch: Sketch) -> None:
    """Rules the part with a square grid of joints."""
    frame, x, y = sketch.long_axis_frame()
    step = max(1.0, x / 30)
    joints = [[(a, -y), (a, y)] for a in np.arange(-x, x, step)]
    joints += [[(-x, b), (x, b)] for b in np.arange(-y, y, step)]
    turn = [[frame.m11(), frame.m12()], [frame.m21(), frame.m22()]]
    ends = np.array(joints) @ turn + (frame.dx(), frame.dy())
    sketch.line(shapely.multilinestrings(ends).intersection(sketch.inset(0.05)), 0.02, 0.04)


def _draw_rubble(sketch: Sketch, heap: Point) -> None:
    """Draws a few stones round the point `heap`."""
    chance = sketch.chance
    x, y = heap
    spots = [(x + chance.uniform(-0.42, 0.42), y + chance.uniform(-0.42, 0.42)) for _ in range(4)]
    stones = [pebble(chance, at, chance.uniform(0.13, 0.3)) for at in spots]
    sketch.fill(join_paths(stones), chance.uniform(-0.25, 0), edge=-0.5, width=0.035)


def draw_ruin_wall(sketch: Sketch) -> None:
    """Draws a wall of masonry with bites out of it."""
    sketch.fill(sketch.shape, -0.2, edge=-0.75)
    bites = [
        shapely.Point(at).buffer(sketch.chance.uniform(0.15, 0.42), quad_segs=1)
        for at, _ in space_along(sketch.shape.exterior, 2.3)
    ]
    standing = path_of(sketch.shape.difference(shapely.union_all(bites)))
    sketch.shade(standing.translated(0.12, 0.12), 0.25)
    sketch.fill(standing, -0.62 if sketch.style is Style.SCREEN else -1, edge=-0.8)


def draw_wreckage(sketch: Sketch) -> None:
    """Draws scattered, rusty plates and gear wheels."""
    sketch.fill(sketch.shape, 0.15)
    chance = sketch.chance
    for at in sketch.scatter(1.25, 0.75, 0.4):
        angle = chance.uniform(0, 180)
        rust = chance.choice(("", "#a2603a", "#6f7d85"))
        if chance.random() < 0.2:
            sketch.fill(stamp(rosette(8, 0.78), at, 0.45), -0.3, edge=-0.7, colour=rust)
            sketch.fill(disc(at, 0.16), 0.2, edge=-0.7)
        else:
            half = chance.choice((0.1, 0.3, 0.38))
            corners = [(-0.65, -half), (0.5, -half), (0.68, half * 0.3), (0.4, half), (-0.55, half)]
            plate = stamp(polylines([corners], closed=True), at, angle=angle)
            sketch.fill(plate, chance.uniform(-0.3, 0.1), edge=-0.7, colour=rust)


def draw_vehicle(sketch: Sketch) -> None:
    """Draws a burnt-out tank, with tracks, a turret and a gun."""
    frame, x, y = sketch.long_axis_frame()
    sketch.fill(sketch.shape, colour="#9b8f78")
    for side in (-1, 1):
        middle = side * y * 0.68
        track = rectangle(-x * 0.92, middle - y * 0.22, x * 0.8, middle + y * 0.22, 0.2)
        sketch.fill(frame.map(track), -0.55, edge=-0.8)
        inner, outer = side * y * 0.5, side * y * 0.88
        treads = [[(a, inner), (a, outer)] for a in np.linspace(-x * 0.82, x * 0.7, 14)]
        sketch.line(frame.map(polylines(treads)), -0.1, 0.04)
    hull = rectangle(-x * 0.85, -y * 0.52, x * 0.7, y * 0.52, 0.15)
    scorch = stamp(rosette(7, 0.5), (-x * 0.58, y * 0.1), y * 0.36)
    gun = stamp(rectangle(0, -0.11, x * 0.92, 0.11), (0, 0), angle=-16)
    turret = disc((0, 0), y * 0.42)
    sketch.fill(frame.map(hull), edge=-0.7)
    sketch.fill(frame.map(scorch), -0.65)
    sketch.fill(frame.map(gun), -0.1, edge=-0.7)
    sketch.fill(frame.map(turret), 0.2, edge=-0.7)


def draw_statue(sketch: Sketch) -> None:
    """Draws a bronze figure on its plinth, from above."""
    sketch.fill(sketch.shape, -0.1)
    sketch.fill(sketch.inset(sketch.thickness * 0.25), 0.3, edge=-0.45)
    shoulders = join_paths([rectangle(-1, -0.35, 1, 0.35, 0.35)])
    centre = centre_of(sketch.shape)
    size = sketch.thickness * 0.55
    bronze = "#5f9484"
    sketch.fill(stamp(shoulders, centre, size), edge=-0.55, colour=bronze)
    sketch.fill(disc(centre, size * 0.42), 0.25, edge=-0.55, colour=bronze)


def draw_ship(sketch: Sketch) -> None:
    """Draws a crashed spaceship on scorched ground."""
    frame, x, y = sketch.long_axis_frame()
    sketch.fill(sketch.shape, colour="#7c7060")
    nose = [(0.95, 0), (0.6, 0.3), (0.05, 0.38)]
    wing = [(-0.35, 0.85), (-0.55, 0.75), (-0.5, 0.35), (-0.85, 0.3)]
    half = [(a * x, b * y) for a, b in nose + wing]
    hull = polylines([half + [(a, -b) for a, b in reversed(half)]], closed=True)
    back = rectangle(-x * 0.8, -y * 0.16, x * 0.3, y * 0.16, 0.2)
    cockpit = rectangle(x * 0.38, -y * 0.14, x * 0.68, y * 0.14, 0.3)
    scorch = stamp(rosette(7, 0.5), (-x * 0.25, y * 0.35), y * 0.25)
    sketch.fill(frame.map(hull), 0.1, edge=-0.7, width=0.08)
    sketch.fill(frame.map(back), -0.2, edge=-0.6)
    sketch.fill(frame.map(cockpit), edge=-0.6, colour="#5fa3b8")
    sketch.fill(frame.map(scorch), -0.7)


def draw_village(sketch: Sketch) -> None:
    """Draws a cluster of small tiled roofs."""
    sketch.fill(sketch.shape)
    for at in sketch.scatter(2.7, 1.2, 0.12) or [centre_of(sketch.shape)]:
        turn = sketch.chance.choice((0, 0, 90))
        for top, tone in ((-0.65, 0.15), (0, -0.2)):
            slope = stamp(rectangle(-1, top, 1, top + 0.65), at, angle=turn)
            sketch.fill(slope, tone, edge=-0.6, colour="#b5583f")


def draw_openings(sketch: Sketch) -> None:
    """Draws a symbol on the part's outline at each of its doors, windows and ladders."""
    if not (profile := sketch.part.profile):
        return
    ring = sketch.shape.exterior
    inward = 0 if ring.is_ccw else 180
    size = min(1, 0.3 + sketch.thickness * 0.45)  # Or they would fill a hut.
    for sort in OPENINGS:
        for share in profile.opening_places(sort):
            at, angle = point_along(ring, share * ring.length, 0.05)
            sketch.strokes += [
                stroke.but(path=stamp(stroke.path, at, size, angle + inward))
                for stroke in opening_sign(sort)
            ]


@cache
def opening_sign(sort: OpeningSort) -> tuple[Stroke, ...]:
    """Returns the strokes of the floor-plan symbol for a door, a window or a ladder.

    The wall runs along x, and indoors is below it.
    """
    if sort == "doors":
        ground, colour = QPainterPath(QPointF(-0.7, -0.15)), "#ffe9a8"
        ground.arcTo(QRectF(-2.1, -1.55, 2.8, 2.8), 0, -90)
        ground.closeSubpath()
        lines, weight = [[(-0.7, -0.15), (-0.7, 1.25)]], 0.24
    elif sort == "fire_points":
        ground, colour = rectangle(-0.65, -0.15, 0.65, 0.55), "#8fd8ff"
        lines, weight = [[(-0.65, 0.2), (0.65, 0.2)], [(0, -0.15), (0, 0.55)]], 0.08
    else:
        ground, colour = rectangle(-0.42, -0.35, 0.42, 1.45), "#ffffff"
        rails = [[(x, -0.35), (x, 1.45)] for x in (-0.42, 0.42)]
        lines, weight = rails + [[(-0.42, y), (0.42, y)] for y in (-0.08, 0.34, 0.76, 1.18)], 0.13
    edge = QPen(Qt.PenStyle.NoPen) if sort == "ladders" else pen("black", 0.1)
    return (
        Stroke(ground, edge, QBrush(QColor(colour))),
        Stroke(polylines(lines), pen("black", weight), QBrush()),
    )


def paint_opening_sign(painter: QPainter, sort: OpeningSort, box: QRectF) -> None:
    """Paints the symbol for a door, a window or a ladder in the middle of `box`, for a key."""
    strokes, scale = opening_sign(sort), box.height() / 2
    with saved_painter_state(painter):
        painter.translate(box.center())
        painter.scale(scale, scale)
        painter.translate(-strokes[0].path.boundingRect().center())
        for stroke in strokes:
            painter.fillPath(stroke.path, stroke.brush)
            painter.strokePath(stroke.path, stroke.pen)


ARTISTS: dict[str, Artist] = {
    "roof": draw_roof,
    "flat-roof": draw_flat_roof,
    "tower": draw_tower,
    "bunker": draw_bunker,
    "tanks": draw_tanks,
    "footprint": draw_footprint,
    "ruin": draw_ruin,
    "ruin-wall": draw_ruin_wall,
    "wreckage": draw_wreckage,
    "vehicle": draw_vehicle,
    "statue": draw_statue,
    "ship": draw_ship,
    "village": draw_village,
}
