"""Writing boards to files. What only some formats need, such as Qt, is loaded on first use."""

from collections.abc import Sequence
from pathlib import Path

from terrain_editor.api.boards import AnyPath
from terrain_editor.files.disk import write_atomically
from terrain_editor.files.exchange import vtt
from terrain_editor.files.exchange.geojson import geojson_to_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.model import Kind, Layout, TerrainError
from terrain_editor.model.base.english import listed
from terrain_editor.model.base.errors import unknown
from terrain_editor.sheets.extras import Extras
from terrain_editor.sheets.measurements import SHEETS, Sheet
from terrain_editor.sheets.readings_file import readings_csv

FORMATS = ("json", "geojson", "pdf", "png", "svg", "csv", "html", *vtt.EXTENSIONS, "tts")
"""Each is its file's extension too, but for `tts`, whose saves end in `.json`."""


def save(layout: Layout, path: AnyPath) -> None:
    """Writes the layout file. If that fails, the old file is as it was."""
    write_atomically(Path(path), layout_to_bytes(layout))


def export(
    layouts: Layout | Sequence[Layout],
    path: AnyPath,
    *,
    sheet: Sheet = "exact",
    paper: str | None = None,
    log: bool = False,
    map_only: bool = False,
    scenery: bool = True,
    footprints: bool = False,
    plans: bool = False,
    format: str | None = None,
    areas: bool = True,
    mat: int | None = None,
) -> None:
    """Writes `format`, or else the one that `path`'s extension names. Only a PDF takes several layouts."""
    boards = [layouts] if isinstance(layouts, Layout) else list(layouts)
    form = format_of(Path(path), format)
    if sheet not in SHEETS:
        raise unknown("sheet", str(sheet), SHEETS)
    if not boards or (len(boards) > 1 and form != "pdf"):
        raise TerrainError(
            f"A .{form} file holds one layout, not {len(boards)}. A .pdf holds many."
        )
    if footprints:
        write_atomically(Path(path), _footprints(boards, form, paper))
        return
    is_map = map_only and form in ("png", "svg") and mat is None
    if plans and not is_map and form not in ("pdf", "html"):
        raise TerrainError("Plans go in a .pdf file, in an .html file, or on the map alone.")
    if mat is not None and form != "png":
        raise TerrainError(f"A mat is a .png file, not a .{form} file.")
    if not scenery:
        boards = list(map(scenery_left_off, boards))
    extras = Extras(log, sheet=sheet, plans=plans, areas=areas, mat=mat)
    write_atomically(Path(path), encoded(boards, form, paper, extras, map_only))


def _footprints(layouts: Sequence[Layout], form: str, paper: str | None) -> bytes:
    if form != "pdf":
        raise TerrainError(f"Footprints keep their size only in a .pdf file, not a .{form} file.")
    from terrain_editor.sheets.exports import paper_named
    from terrain_editor.sheets.footprints.pages import footprint_pages
    from terrain_editor.sheets.paper.printing import pdf_bytes

    size = paper_named(paper)
    return pdf_bytes(footprint_pages(layouts, size), size, "Footprints")


def scenery_left_off(layout: Layout) -> Layout:
    return layout.without([piece.id for piece in layout.of_kind(Kind.DECORATION)])


def extension_of(form: str) -> str:
    return "json" if form == "tts" else form


def format_of(path: Path, wanted: str | None = None) -> str:
    form = path.suffix.lower().removeprefix(".")
    form = "json" if form == "terrain" else form
    if wanted:
        if wanted not in FORMATS:
            raise unknown("format", wanted, FORMATS)
        if form != extension_of(wanted):
            raise TerrainError(
                f"--format {wanted} does not match {path.name}. End the name in .{extension_of(wanted)}."
            )
        return wanted
    if form not in (extensions := dict.fromkeys(map(extension_of, FORMATS))):
        endings = listed((f".{each}" for each in extensions), "or")
        raise TerrainError(
            f"Cannot tell the format of {path.name or path}. End the name in {endings}."
        )
    return form


def encoded(
    layouts: Sequence[Layout], form: str, paper: str | None, extras: Extras | None, map_only: bool
) -> bytes:
    if form == "json":
        return layout_to_bytes(layouts[0])
    if form == "geojson":
        return geojson_to_bytes(layouts[0])
    if form == "tts":
        from terrain_editor.files.exchange.tts import tts_bytes

        return tts_bytes(layouts[0])
    extras = extras or Extras()
    if form == "csv":
        return readings_csv(layouts[0], extras.sheet)
    if form == "html":
        from terrain_editor.sheets.phone import board_page

        return board_page(
            layouts[0] if extras.plans else layouts[0].unplanned, extras.sheet, extras.view
        )
    from terrain_editor.sheets import exports

    if form in vtt.EXTENSIONS:
        return exports.as_vtt(layouts[0], extras.areas)
    if form == "png" and extras.mat is not None:
        return exports.as_mat(layouts[0], extras.mat)
    if form == "pdf":
        return exports.sheets_as_pdf(layouts, exports.paper_named(paper), extras)
    return exports.as_picture(layouts[0], form, exports.paper_named(paper), extras, map_only)
