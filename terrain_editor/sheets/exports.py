"""A board as the bytes of a PDF, PNG or SVG file."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QSizeF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.photos import image_bytes
from terrain_editor.drawing.pictures import blank_image, board_image, ensure_qt
from terrain_editor.drawing.sketch import Style
from terrain_editor.editing import privacy
from terrain_editor.files.exchange import vtt
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.png import with_layout
from terrain_editor.model import Event, Kind, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import unknown
from terrain_editor.sheets.event.contents import Contents
from terrain_editor.sheets.event.pack import pack
from terrain_editor.sheets.extras import Extras
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.paper import printing
from terrain_editor.sheets.paper.printing import PAPERS, Paper, Picture, Section
from terrain_editor.sheets.plans.page import plan_pages
from terrain_editor.sheets.setup_sheet import setup_sheet

_LONGEST_SIDE = 32_000  # Pixels. Qt paints on nothing larger.
_MAP_SIZE = 720  # Points, across and at most down.


def paper_named(name: str | None) -> Paper:
    ensure_qt()
    key = (name or printing.usual_paper()).lower()
    if key not in PAPERS:
        raise unknown("paper size", key, PAPERS)
    return PAPERS[key]


def sheets_as_pdf(layouts: Sequence[Layout], paper: Paper, extras: Extras) -> bytes:
    sections = (page for layout in layouts for page in pages_of(layout, paper, extras))
    return printing.pdf_bytes(sections, paper, layouts[0].title or "Setup sheet")


def pages_of(layout: Layout, paper: Paper, extras: Extras) -> list[Section]:
    if extras.plans:
        return plan_pages(layout, paper, extras.overlay)
    return [setup_sheet(layout, paper, extras)]


def as_picture(layout: Layout, form: str, paper: Paper, extras: Extras, map_only: bool) -> bytes:
    """The whole sheet as one tall picture, or the map alone in full colour."""
    if map_only:
        size = _MAP_SIZE
        block = TableMap(layout, (), size, size, Style.SCREEN, extras.overlay, extras.plans).block
        picture = Picture(QSizeF(size, block.height + 4), block.paint)
    else:
        picture = printing.one_long_page(setup_sheet(layout, paper, extras), paper)
    if form == "svg":
        return printing.svg_bytes(picture)
    shown = privacy.as_on_a_map(layout) if map_only else privacy.as_on_a_sheet(layout)
    return with_layout(printing.png_bytes(picture), layout_to_bytes(shown))


def pack_as_pdf(event: Event, paper: Paper, wanted: Contents) -> bytes:
    return printing.pdf_bytes(pack(event, paper, wanted), paper, event.name)


def as_vtt(layout: Layout, with_areas: bool) -> bytes:
    ensure_qt()
    across, down, pixels = vtt.cells_and_pixels(layout.table)
    size = QSize(round(layout.table.width * pixels), round(layout.table.depth * pixels))
    image = board_image(layout, size, Layer.ZONES, tags=False)
    whole_cells = image.copy(0, 0, across * pixels, down * pixels)
    return vtt.vtt_bytes(layout, image_bytes(whole_cells), with_areas)


def as_mat(layout: Layout, dots_to_the_inch: int) -> bytes:
    """A PNG at full size, with no grid, zones or labels."""
    ensure_qt()
    table = layout.table
    most = int(
        min((limits.MAT_PIXELS / table.area) ** 0.5, _LONGEST_SIDE / max(table.width, table.depth))
    )
    if not 1 <= dots_to_the_inch <= most:
        raise TerrainError(f"A mat of this size can have from 1 to {most} dots to the inch.")
    size = QSize(round(table.width * dots_to_the_inch), round(table.depth * dots_to_the_inch))
    pieces = (each.but(number=None) for each in layout.pieces if each.kind is not Kind.OBJECTIVE)
    image = blank_image(size)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size.width() / table.width, size.height() / table.depth)
        board = BoardPainter(painter, layout, Style.SCREEN, 0, tags=False)
        board.paint_mat()
        board.paint_pieces(pieces)
    image.setDotsPerMeterX(round(dots_to_the_inch / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image_bytes(image, quality=80)  # Light compression, which is several times quicker.
