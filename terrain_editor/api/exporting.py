"""Writing boards to files. What only some formats need, such as Qt, is loaded on first use."""

from collections.abc import Sequence
from pathlib import Path

from terrain_editor.api.boards import AnyPath
from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.sheets.export.formats import ExportFormat, format_for_file
from terrain_editor.sheets.export.options import (
    NEAREST,
    ExportOptions,
    OptionName,
    find_corner_named,
)
from terrain_editor.sheets.measurements import SHEET_KINDS, SheetKind

# These ask for another document altogether, so a format that cannot give it must not ignore them.
_REFUSALS: dict[OptionName, str] = {
    "footprints": "Footprints keep their size only in a .pdf file, not a .{name} file.",
    "plans": "Plans go in a .pdf file, in an .html file, or on the map alone.",
    "mat": "A mat is a .png file, not a .{name} file.",
}


def save(layout: Layout, path: AnyPath) -> None:
    """Writes the layout file. If that fails, the old file is as it was."""
    write_atomically(Path(path), layout_to_bytes(layout))


def export(
    layouts: Layout | Sequence[Layout],
    path: AnyPath,
    *,
    sheet: SheetKind = "exact",
    measure_from: str | None = NEAREST,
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
    """Writes a file in `format`, or else in the one that `path`'s extension names.

    Only a PDF takes several layouts. `measure_from` may name a corner, such as `north-west`.
    """
    boards = [layouts] if isinstance(layouts, Layout) else list(layouts)
    options = ExportOptions(
        sheet=sheet,
        measure_from=find_corner_named(measure_from),
        paper=paper,
        log=log,
        map_only=map_only,
        scenery=scenery,
        footprints=footprints,
        plans=plans,
        areas=areas,
        mat=mat,
    )
    chosen = format_for_file(Path(path), format, options)
    _refuse_if_impossible(chosen, len(boards), options)
    write_atomically(Path(path), chosen.encode(boards, options))


def map_pack(
    layouts: Layout | Sequence[Layout],
    path: AnyPath,
    *,
    name: str = "",
    measure_from: str | None = NEAREST,
    paper: str | None = None,
) -> None:
    """Writes a PDF with a cover that bears `name`, the contents, and a page for each layout."""
    from terrain_editor.sheets.export.pdfs import map_pack_as_pdf, paper_named
    from terrain_editor.sheets.map_pack import gather_map_pack

    if Path(path).suffix.lower() != ".pdf":
        raise TerrainError("A map pack is a PDF. End the name in .pdf.")
    boards = [layouts] if isinstance(layouts, Layout) else layouts
    pack = gather_map_pack(boards, name, find_corner_named(measure_from))
    write_atomically(Path(path), map_pack_as_pdf(pack, paper_named(paper)))


def _refuse_if_impossible(chosen: ExportFormat, layout_count: int, options: ExportOptions) -> None:
    """Raises `TerrainError` if the format cannot hold that many layouts, or serve those options."""
    if options.sheet not in SHEET_KINDS:
        raise unknown_name_error("sheet", str(options.sheet), SHEET_KINDS)
    if not layout_count or (layout_count > 1 and not chosen.holds_many):
        raise TerrainError(
            f"A .{chosen.name} file holds one layout, not {layout_count}. A .pdf holds many."
        )
    for option, refusal in _REFUSALS.items():
        is_allowed = option in chosen.options or option in chosen.idle_notes
        if options.is_changed(option) and not is_allowed:
            raise TerrainError(refusal.format(name=chosen.name))
