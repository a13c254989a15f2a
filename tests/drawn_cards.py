"""Draws layout cards of known boards, in several styles, and spoils them as sharing and cameras do."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPdfWriter, QPen, QPolygonF, QTransform

from terrain_editor.api.boards import bare_board
from terrain_editor.drawing.images.photos import image_bytes
from terrain_editor.model import Kind, Part, Piece
from terrain_editor.model.base.geometry import oval, rectangle
from terrain_editor.model.pieces.piece import assemble_piece


class Style(NamedTuple):
    mat: str
    paints: tuple[str, ...]
    """They are dealt to the sorts of piece, by kind and size."""
    outline: str = "#181818"
    grid: str = ""
    zones: tuple[str, ...] = ()
    walls: str = ""
    hatching: str = ""
    ink: str = "#202020"
    """The colour of dimension lines and their labels."""
    has_logos: bool = False
    is_on_page: bool = False
    is_upright: bool = False


STYLES = {
    "hatched": Style(
        "#e9e2cf",
        ("#7a6248", "#7a6248", "#3f7d4e"),
        grid="#bdb6a2",
        walls="#e0b070",
        hatching="#5e4a35",
        ink="#1544c0",
    ),
    "bright": Style(
        "#ffffff",
        ("#f2c14e", "#b48ee0", "#7fd6a8"),
        outline="#808080",
        grid="#a8a8a8",
        walls="#303030",
        has_logos=True,
    ),
    "zoned": Style(
        "#d5dbc8",
        ("#c9c3cf",),
        grid="#b4baa8",
        zones=("#8a4a10", "#3a2a70"),
        walls="#106070",
        is_on_page=True,
        is_upright=True,
    ),
    "night": Style(
        "#1b2028",
        ("#4f9fd0", "#d0704f", "#9fd04f", "#d0c84f"),
        outline="#f0f0f0",
        grid="#39414d",
        walls="#101010",
        ink="#ffffff",
    ),
    "booklet": Style(
        "#ffffff",
        ("#5a8a3c", "#b0905a", "#707070", "#58a0c8", "#a05050"),
        outline="",
        zones=("#f0d8c0", "#d0e4d0"),
        is_on_page=True,
    ),
    "photocopy": Style(
        "#ffffff", ("#ffffff",), outline="#000000", grid="#e0e0e0", ink="#b0b0b0", is_on_page=True
    ),
}


def draw_card(board, style, scale=15):
    """Returns a card of a board at `scale` pixels to the inch, and the pixels of its table's corners."""
    width, depth = board.table.width, board.table.depth
    across, down = (depth, width) if style.is_upright else (width, depth)
    left, top, right, bottom = (7, 24, 7, 6) if style.is_on_page else (0, 0, 0, 0)
    size = round((left + across + right) * scale), round((top + down + bottom) * scale)
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        if style.is_on_page:
            write_page(painter, across + left + right, top - 4)
        painter.translate(left, top)
        corners = painter.transform().map(QPolygonF(QRectF(0, 0, across, down)))
        if style.is_upright:
            painter.translate(0, down)
            painter.rotate(-90)
        _paint_table(painter, board, style)
    return image, [(corner.x(), corner.y()) for corner in list(corners)[:4]]


def write_page(painter, width, depth):
    """Paints a heading, a rule and lines of text."""
    _write(painter, "ROUND THREE", (width / 2, 4), 4, "#202020")
    painter.setPen(QPen(QColor("black"), 0.15))
    painter.drawLine(QPointF(6, 7), QPointF(width - 6, 7))
    for y in np.arange(9, depth, 2.0):
        _write(
            painter,
            "The winner of the roll chooses a side, and then deploys a unit.",
            (width / 2, y),
            1.4,
            "#202020",
        )


def _paint_table(painter, board, style):
    table = QRectF(0, 0, board.table.width, board.table.depth)
    painter.setClipRect(table.adjusted(-0.2, -0.2, 0.2, 0.2))
    painter.fillRect(table, QColor(style.mat))
    for player, colour in enumerate(style.zones, 1):
        _paint_shape(painter, board.zone_of(player), colour, "")
    if style.grid:
        painter.setPen(QPen(QColor(style.grid), 0.06))
        for at in range(1, int(board.table.length)):
            painter.drawLine(QPointF(at, 0), QPointF(at, table.height()))
            painter.drawLine(QPointF(0, at), QPointF(table.width(), at))
    if style.has_logos:
        for x, y in ((0.5, 0.5), (0.25, 0.3), (0.75, 0.7)):
            _paint_logo(painter, (x * table.width(), y * table.height()))
    sorts = sorted({sort_of(piece) for piece in board.terrain})
    for piece in board.terrain:
        floor, *walls = piece.table_parts
        paint = style.paints[sorts.index(sort_of(piece)) % len(style.paints)]
        _paint_shape(painter, floor.shape, paint, style.outline)
        if style.hatching:
            for at in np.arange(-table.height(), table.width(), 1.2):
                stripe = shapely.LineString([(at, 0), (at + 99, 99)]).buffer(0.12)
                _paint_shape(painter, stripe & floor.shape.buffer(-0.1), style.hatching, "")
        for wall in walls if style.walls else ():
            _paint_shape(painter, wall.shape, style.walls, "")
    for piece in board.terrain[::3]:
        _paint_dimensions(painter, piece, style, table)
    painter.setPen(QPen(QColor(style.outline or "black"), 0.15))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(table)


def sort_of(piece):
    return piece.kind, piece.kind == "ruin" and round(piece.parts[0].shape.area, -1)


def _paint_shape(painter, shape, fill, outline):
    painter.setPen(QPen(QColor(outline), 0.1) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    for area in shapely.get_parts(shape):
        if area.area:
            painter.drawPolygon([QPointF(*point) for point in area.exterior.coords])


def _paint_logo(painter, at):
    centre = shapely.Point(at)
    _paint_shape(painter, centre.buffer(3.8), "#f0f4ff", "black")
    for index, colour in enumerate(("#202040", "#c02020", "#20a040", "#202040", "#e0a020")):
        turns = (index * math.tau / 5, (index + 1) * math.tau / 5)
        rim = [(at[0] + 2.8 * math.cos(turn), at[1] + 2.8 * math.sin(turn)) for turn in turns]
        _paint_shape(painter, shapely.Polygon([at, *rim]), colour, "white")
    _write(painter, "CUP", at, 2, "white")


def _paint_dimensions(painter, piece, style, table):
    """Paints lines from a piece's corner to the east and south edges, with a badge on each."""
    x, y = max(piece.table_parts[0].outline, key=sum)
    for end in ((table.width(), y), (x, table.height())):
        painter.setPen(QPen(QColor(style.ink), 0.12))
        painter.drawLine(QPointF(x, y), QPointF(*end))
        middle = ((x + end[0]) / 2, (y + end[1]) / 2)
        _paint_shape(painter, shapely.Point(middle).buffer(0.9), style.ink, "")
        _write(painter, f"{math.dist((x, y), end):.0f}″", middle, 0.8, style.mat)


def _write(painter, text, at, height, colour):
    painter.save()
    painter.translate(*at)
    painter.scale(height / 20, height / 20)
    font = QFont()
    font.setPixelSize(20)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(QRectF(-900, -20, 1800, 40), Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def as_shared(image, quality=45, noise=5, shadow=0.0):
    """Returns a picture with noise and JPEG artefacts, and darker by `shadow` towards one corner."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    shape = (image.height(), image.width(), 4)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(shape).astype(np.float32)
    slope = np.add.outer(np.linspace(0, 0.5, shape[0]), np.linspace(0, 0.5, shape[1]))
    pixels *= (1 - shadow * slope)[..., None]
    pixels += noise * np.random.default_rng(1).standard_normal(shape, np.float32)
    data = pixels.clip(0, 255).astype(np.uint8).tobytes()
    spoilt = QImage(data, shape[1], shape[0], QImage.Format.Format_RGBX8888)
    return QImage.fromData(image_bytes(spoilt, "JPEG", quality))


def as_photographed(image, corners, seed=0):
    """Returns a photo of a printed card on a desk, taken askew, and where `corners` are in that."""
    chance, width, height = Random(seed), image.width(), image.height()
    paper = QRectF(image.rect()).adjusted(-30, -30, 30, 30)
    margin = 0.16 * max(width, height)
    photo = QImage(round(width + 2 * margin), round(height + 2 * margin), image.format())
    photo.fill(QColor("#6b4a2e"))
    flat = list(QPolygonF(paper))[:4]
    askew = [
        corner + QPointF(*(margin * chance.uniform(0.65, 1.35) for _ in "xy")) for corner in flat
    ]
    transform = QTransform()
    QTransform.quadToQuad(QPolygonF(flat), QPolygonF(askew), transform)
    with QPainter(photo) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(transform)
        painter.fillRect(paper, QColor("white"))
        painter.drawImage(0, 0, image)
    return as_shared(photo, 70, 6, 0.3), [transform.map(float(x), float(y)) for x, y in corners]


# Half of a symmetric layout: length, breadth, centre and angle. The fourth and fifth touch.
RUINS = [
    (12, 6, (9, 11), 90),
    (12, 6, (41, 10), 90),
    (12, 6, (22, 19), 40),
    (10, 5, (25, 5.5), 0),
    (6, 4, (33, 5), 0),
    (6, 4, (6.25, 25.75), 0),
]


def ruins_board():
    """Returns the 10th edition's set on 60×44, with an L of walls in a corner of each larger ruin."""
    pieces = []
    for length, breadth, (x, y), angle in RUINS:
        floor = Part(name="Ruin", kind=Kind.RUIN, outline=rectangle(length, breadth))
        left, top = 0.5 - length / 2, 0.5 - breadth / 2
        line = shapely.LineString([(left, top + 3.5), (left, top), (left + 7, top)])
        wall = floor.with_shape(line.buffer(0.25, cap_style="flat", join_style="mitre"))
        parts = (floor, wall.but(attached=True))[: 1 + (length > 6)]
        for at, turn in (((x, y), angle), ((60 - x, 44 - y), angle + 180)):
            pieces.append(Piece(id="new", name="Ruin", parts=parts, x=at[0], y=at[1], angle=turn))
    bare = bare_board(None, None, game="40k-10", deployment="hammer-and-anvil")
    return bare.but(pieces=()).with_added_pieces(*pieces)


def fields_board():
    """Returns two woods, two hills and a house of no set sizes, with no symmetry, on 6×4 ft."""
    things = [
        (Kind.WOOD, oval(11, 7, (14, 20))),
        (Kind.WOOD, oval(7, 10, (58, 30))),
        (Kind.HILL, oval(12, 8, (33, 38))),
        (Kind.HILL, oval(10, 6, (52, 9))),
        (Kind.BUILDING, rectangle(7.5, 4.5, (34, 17), 30)),
    ]
    pieces = (
        assemble_piece(kind, [Part(name=kind, kind=kind, outline=outline)])
        for kind, outline in things
    )
    return bare_board(None, None, game="old-world").but(pieces=()).with_added_pieces(*pieces)


def list_errors(traced, board):
    """Returns, for each footprint of a board, how far the nearest traced one strays from it."""
    found = [piece.table_parts[0].shape for piece in traced.terrain]
    return [
        min(shapely.hausdorff_distance(found, piece.table_parts[0].shape, densify=0.25))
        for piece in board.terrain
    ]


def save_pack(path, pages):
    """Writes a PDF with these pictures on its pages. `None` is a page of text."""
    writer = QPdfWriter(str(path))
    writer.setResolution(120)
    with QPainter(writer) as painter:
        for number, image in enumerate(pages):
            if number:
                writer.newPage()
            if image:
                painter.drawImage(QRectF(40, 400, 860, 860 * image.height() / image.width()), image)
            painter.save()
            painter.scale(13, 13)
            write_page(painter, 70, 25 if image else 90)
            painter.restore()
