"""A board as a picture: its sheet, its map, a mat, or the background of a virtual tabletop."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.images.photos import image_bytes
from terrain_editor.drawing.images.pictures import blank_image, board_image, ensure_qt
from terrain_editor.drawing.pieces import in_painting_order
from terrain_editor.drawing.sketch import Style
from terrain_editor.files.exchange import vtt
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.png import png_from_strips, with_layout
from terrain_editor.model import Kind, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.work import counted, stage
from terrain_editor.sheets.content.sheet import map_content
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.export.pdfs import paper_named
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.pages.setup_sheet import setup_sheet
from terrain_editor.sheets.paper.printing import Picture, as_one_long_page, png_bytes

_LONGEST_SIDE = 32_000  # Pixels. Qt paints on nothing larger.
_MAP_SIZE = 720  # Points, across and at most down.
_STRIP = 64  # Rows of pixels.
_METRES_TO_AN_INCH = 0.0254


def sheet_picture(layout: Layout, options: ExportOptions) -> Picture:
    """Returns the whole setup sheet as one page, as tall as it needs to be."""
    paper = paper_named(options.paper)
    return as_one_long_page(setup_sheet(layout, paper, options), paper)


def map_picture(layout: Layout, options: ExportOptions) -> Picture:
    """Returns the map alone, in the screen's colours and with any models but no readings."""
    ensure_qt()
    size = _MAP_SIZE
    block = TableMap(map_content(layout), size, size, Style.SCREEN, options.overlay).block
    return Picture(QSizeF(size, block.height + 4), block.paint)


def png_with_layout(picture: Picture, layout: Layout) -> bytes:
    """Returns `picture` as a PNG that has the file of `layout` inside it."""
    return with_layout(png_bytes(picture), layout_to_bytes(layout))


def vtt_picture_as_png(layout: Layout) -> bytes:
    """Returns a PNG of the board with no labels, padded to whole cells of a Universal VTT grid."""
    ensure_qt()
    across, down, pixels = vtt.grid_size_of(layout.table)
    size = QSize(round(layout.table.width * pixels), round(layout.table.depth * pixels))
    image = board_image(layout, size, Layer.ZONES, tags=False)
    return image_bytes(image.copy(0, 0, across * pixels, down * pixels))


def mat_as_png(layout: Layout, dots_to_the_inch: int) -> bytes:
    """Returns a PNG of the board at full size, with no grid, zones, objectives or labels."""
    ensure_qt()
    table = layout.table
    within_memory = math.sqrt(limits.MAT_PIXELS / table.area)
    most = int(min(within_memory, _LONGEST_SIDE / max(table.width, table.depth)))
    if not 1 <= dots_to_the_inch <= most:
        raise TerrainError(f"A mat of this size can have from 1 to {most} dots to the inch.")
    size = QSize(round(table.width * dots_to_the_inch), round(table.depth * dots_to_the_inch))
    pieces = (piece.but(number=None) for piece in layout.pieces if piece.kind is not Kind.OBJECTIVE)
    image = blank_image(size)
    with stage(0, 0.55, "Painting the mat"), QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size.width() / table.width, size.height() / table.depth)
        board = BoardPainter(painter, layout, Style.SCREEN, 0, tags=False)
        board.paint_mat()
        for piece in counted(in_painting_order(pieces)):
            board.paint_pieces([piece])
    with stage(0.55, 1, "Compressing the picture"):
        dots_to_a_metre = round(dots_to_the_inch / _METRES_TO_AN_INCH)
        return png_from_strips(size.width(), size.height(), dots_to_a_metre, _cut_strips(image))


def _cut_strips(image: QImage) -> Iterator[NDArray[np.uint8]]:
    """Yields a picture's rows of RGBA bytes, a few at a time."""
    for top in counted(range(0, image.height(), _STRIP)):
        rows = min(_STRIP, image.height() - top)
        strip = image.copy(0, top, image.width(), rows).convertToFormat(
            QImage.Format.Format_RGBA8888
        )
        yield np.frombuffer(bytes(strip.constBits()), np.uint8).reshape(rows, -1)
