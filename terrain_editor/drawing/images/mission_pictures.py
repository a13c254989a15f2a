"""Draws a mission as a diagram, which stays clear when it is small."""

from collections.abc import Iterator

import numpy as np
import shapely
from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.drawing.lines import LineStyle, paint_marks, paint_shape
from terrain_editor.drawing.paths import path_of, pen
from terrain_editor.drawing.pieces import paint_piece
from terrain_editor.drawing.sketch import Style, disc
from terrain_editor.library.missions.deployment import centre_line, half_of
from terrain_editor.library.missions.known import list_mission_marks, placing_of
from terrain_editor.model import Kind, Layout, Player, Point
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.value import PLAYER_COLOURS, PLAYERS
from terrain_editor.model.mission import Placing

_GROUND, _INK, _MARKER = "#f1ecdc", "#2b2620", "#ffd84a"
_MIDDLE = LineStyle("#8b8672", 1, (6, 3))
_PIXELS_ACROSS = 260  # Lines are as thick as on a screen that shows the table so wide.
_MARKER_SCALE = 5.5  # Pixels of radius for each inch of a marker's radius, as it is a mere speck.
_TOKEN_PIXELS = 6
_MOST_TOKENS = 12
_STEPS = 25


def mission_image(layout: Layout, room: QSize) -> QImage:
    """Returns a diagram, as large as fits in `room`, of a table that has only a mission on it."""
    table = layout.table
    size = QSizeF(table.width, table.depth).scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio)
    image = blank_image(size.toSize().expandedTo(QSize(1, 1)))
    pixel = table.width / size.width() * room.width() / _PIXELS_ACROSS
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / table.width, image.height() / table.depth)
        _paint_ground(painter, layout, pixel)
        for piece in layout.terrain:
            paint_piece(painter, piece, Style.SCREEN)
        _paint_objectives(painter, layout, pixel)
        painter.strokePath(path_of(table.shape), pen(_INK, 2.5 * pixel))
    return image


def _paint_ground(painter: QPainter, layout: Layout, pixel: float) -> None:
    """Paints the table with its zones, the line between the players, and the mission's marks."""
    painter.fillPath(path_of(layout.table.shape), QColor(_GROUND))
    marks = list_mission_marks(layout)
    grounds = [(mark.player, mark.shape, 0.16) for mark in marks if mark.player]
    grounds += [(player, layout.zone_of(player), 0.42) for player in PLAYERS]
    for player, shape, wash in grounds:
        paint_shape(painter, shape, LineStyle(PLAYER_COLOURS[player], 1, wash=wash), pixel)
    if len(layout.divider) > 1:
        paint_shape(painter, shapely.LineString(layout.divider), _MIDDLE, pixel)
    elif placing_of(layout):
        paint_shape(painter, centre_line(layout), _MIDDLE, pixel)
    paint_marks(painter, marks, layout.table.shape, pixel)


def _paint_objectives(painter: QPainter, layout: Layout, pixel: float) -> None:
    """Paints each fixed objective as a disc, and those that players place as broken rings."""
    for marker in layout.of_kind(Kind.OBJECTIVE):
        shape = disc(marker.centre, (2 + _MARKER_SCALE * marker.size / 2) * pixel)
        painter.fillPath(shape, QColor(_MARKER))
        painter.strokePath(shape, pen(_INK, 1.5 * pixel))
    for at, player in suggest_tokens(layout):
        shape = disc(at, _TOKEN_PIXELS * pixel)
        painter.fillPath(shape, QColor("white"))
        colour = PLAYER_COLOURS[player] if player else _INK
        painter.strokePath(shape, pen(colour, 2.2 * pixel, (4.3 * pixel, 2 * pixel)))


def suggest_tokens(layout: Layout) -> Iterator[tuple[Point, Player | None]]:
    """Yields places where the players might put their objectives, each with its placer if that is set.

    They are spread out in opposite pairs where the mission allows them, and are only a hint for its picture.
    """
    if not (placing := placing_of(layout)):
        return
    count = min(sum(placing.count) // 2 * (1 + placing.each) or 1, _MOST_TOKENS)
    taken = [marker.centre for marker in layout.of_kind(Kind.OBJECTIVE)]
    free, table = _list_places(layout, placing), layout.table
    twins = (table.width, table.depth) - free
    if count % 2:
        taken.append(table.centre)
        yield table.centre, None
    for _ in range(count // 2 if len(free) else 0):
        others = np.array(taken or [table.centre])
        room = np.linalg.norm(free[:, None] - others, axis=2).min(axis=1)
        best = np.minimum(room, np.linalg.norm(free - twins, axis=1)).argmax()
        for player, (x, y) in zip(
            PLAYERS, (free[best].tolist(), twins[best].tolist()), strict=True
        ):
            taken.append((x, y))
            yield (x, y), player if placing.each else None


def _list_places(layout: Layout, placing: Placing) -> Array:
    """Returns points, well in from the table's edges, at which the first player may put an objective."""
    table, line = layout.table, centre_line(layout)
    shares = np.linspace(0.14, 0.86, _STEPS)
    if placing.where == "centre-line" or placing.off_line:
        on_line = shapely.get_coordinates(line.interpolate(shares, normalized=True))
        across = np.array((1, 0) if layout.faces_west_east else (0, 1)) * placing.off_line
        points = np.vstack([on_line + across, on_line - across])
    else:
        grid = np.meshgrid(shares * table.width, shares * table.depth)
        points = np.stack(grid, axis=-1).reshape(-1, 2)
    halves = {"own-half": half_of(layout, 1), "enemy-half": half_of(layout, 2)}
    ground = halves.get(placing.where, table.shape) - layout.zone_of(1) - layout.zone_of(2)
    if placing.where == "own-zone":
        ground = layout.zone_of(1)
    ground = ground.buffer(-table.depth / 24)
    return np.asarray(points[shapely.contains_xy(ground, *points.T)])
