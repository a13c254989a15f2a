"""A board as the bytes of a PDF, PNG or SVG file."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QSizeF

from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.pictures import board_image, ensure_qt, image_bytes
from terrain_editor.drawing.sketch import Style
from terrain_editor.files import vtt
from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.files.png import with_layout
from terrain_editor.model.errors import unknown
from terrain_editor.model.event import Event
from terrain_editor.model.layout import Layout
from terrain_editor.sheets import printing
from terrain_editor.sheets.pack import pack
from terrain_editor.sheets.printing import PAPERS, Paper, Picture
from terrain_editor.sheets.setup_sheet import Extras, setup_sheet
from terrain_editor.sheets.table_map import TableMap

_MAP_SIZE = 720  # Points, across and at most down.


def paper_named(name: str | None) -> Paper:
    ensure_qt()
    key = (name or printing.usual_paper()).lower()
    if key not in PAPERS:
        raise unknown("paper size", key, PAPERS)
    return PAPERS[key]


def sheets_as_pdf(layouts: Sequence[Layout], paper: Paper, extras: Extras) -> bytes:
    sections = (setup_sheet(layout, paper, extras) for layout in layouts)
    return printing.pdf_bytes(sections, paper, layouts[0].title or "Setup sheet")


def as_picture(layout: Layout, form: str, paper: Paper, extras: Extras, map_only: bool) -> bytes:
    """The whole sheet as one tall picture, or the map alone in full colour."""
    if map_only:
        block = TableMap(layout, (), _MAP_SIZE, _MAP_SIZE, Style.SCREEN, extras.overlay).block
        picture = Picture(QSizeF(_MAP_SIZE, block.height + 4), block.paint)
    else:
        picture = printing.one_long_page(setup_sheet(layout, paper, extras), paper)
    if form == "svg":
        return printing.svg_bytes(picture)
    return with_layout(printing.png_bytes(picture), layout_to_bytes(layout))


def pack_as_pdf(
    event: Event, paper: Paper, table: int | None = None, round_: int | None = None
) -> bytes:
    return printing.pdf_bytes(pack(event, paper, table, round_), paper, event.name)


def as_vtt(layout: Layout) -> bytes:
    ensure_qt()
    across, down, pixels = vtt.cells_and_pixels(layout.table)
    size = QSize(round(layout.table.width * pixels), round(layout.table.depth * pixels))
    image = board_image(layout, size, Layer.ZONES, tags=False)
    whole_cells = image.copy(0, 0, across * pixels, down * pixels)
    return vtt.vtt_bytes(layout, image_bytes(whole_cells))
