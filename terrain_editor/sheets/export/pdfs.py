"""Setup sheets, plans, footprints, an event's pack and a map pack as the bytes of a PDF."""

from collections.abc import Sequence

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.images.pictures import ensure_qt
from terrain_editor.model import Event, Layout
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.sheets.book.map_pack import map_pack_sections
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.event.pack import pack_sections
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.footprints.pages import footprint_pages
from terrain_editor.sheets.map_pack import MapPack
from terrain_editor.sheets.pages.plan import plan_pages
from terrain_editor.sheets.pages.setup_sheet import setup_sheet
from terrain_editor.sheets.paper.printing import PAPERS, Paper, pdf_bytes, usual_paper


def paper_named(name: str | None) -> Paper:
    """Returns the paper size of that name, or the country's usual one if there is no name.

    It also starts Qt if need be, since whoever asks for paper is about to lay out text.
    """
    ensure_qt()
    key = (name or usual_paper()).lower()
    if key not in PAPERS:
        raise unknown_name_error("paper size", key, PAPERS)
    return PAPERS[key]


def sheets_as_pdf(layouts: Sequence[Layout], paper: Paper, options: ExportOptions) -> bytes:
    """Returns a PDF of each board's setup sheet."""
    sheets = (setup_sheet(layout, paper, options) for layout in layouts)
    return pdf_bytes(sheets, paper, layouts[0].title or "Setup sheet")


def plans_as_pdf(layouts: Sequence[Layout], paper: Paper, overlay: Overlay | None) -> bytes:
    """Returns a PDF with a page for each step of each board's plans."""
    pages = (page for layout in layouts for page in plan_pages(layout, paper, overlay))
    return pdf_bytes(pages, paper, layouts[0].title or "Setup sheet")


def footprints_as_pdf(layouts: Sequence[Layout], paper: Paper) -> bytes:
    """Returns a PDF of enough full-size footprints to build all of the boards at once."""
    return pdf_bytes(footprint_pages(layouts, paper), paper, "Footprints")


def pack_as_pdf(event: Event, paper: Paper, wanted: PackContents) -> bytes:
    """Returns a PDF of the wanted parts of an event's pack."""
    return pdf_bytes(pack_sections(event, paper, wanted), paper, event.name)


def map_pack_as_pdf(pack: MapPack, paper: Paper) -> bytes:
    """Returns a PDF of a map pack."""
    return pdf_bytes(map_pack_sections(pack, paper), paper, pack.name)
