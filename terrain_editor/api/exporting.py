"""Writing boards to files. Qt is loaded only for the formats that are drawn."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from terrain_editor.api.boards import AnyPath
from terrain_editor.files.disk import write_atomically
from terrain_editor.files.geojson import geojson_to_bytes
from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.wording import listed

if TYPE_CHECKING:
    from terrain_editor.sheets.setup_sheet import Extras

FORMATS = ("json", "geojson", "pdf", "png", "svg", "dd2vtt")


def save(layout: Layout, path: AnyPath) -> None:
    """Writes the layout file. If that fails, the old file is as it was."""
    write_atomically(Path(path), layout_to_bytes(layout))


def export(
    layouts: Layout | Sequence[Layout],
    path: AnyPath,
    *,
    paper: str | None = None,
    log: bool = False,
    map_only: bool = False,
) -> None:
    """Writes the format that `path`'s extension names. Only a PDF takes several layouts."""
    boards = [layouts] if isinstance(layouts, Layout) else list(layouts)
    form = format_of(Path(path))
    if not boards or (len(boards) > 1 and form != "pdf"):
        raise TerrainError(
            f"A .{form} file holds one layout, not {len(boards)}. A .pdf holds many."
        )
    extras = None
    if log:
        from terrain_editor.sheets.setup_sheet import Extras

        extras = Extras(log=True)
    write_atomically(Path(path), encoded(boards, form, paper, extras, map_only))


def format_of(path: Path) -> str:
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        endings = listed((f".{each}" for each in FORMATS), "or")
        raise TerrainError(
            f"Cannot tell the format of {path.name or path}. End the name in {endings}."
        )
    return form


def encoded(
    layouts: Sequence[Layout], form: str, paper: str | None, extras: "Extras | None", map_only: bool
) -> bytes:
    if form == "json":
        return layout_to_bytes(layouts[0])
    if form == "geojson":
        return geojson_to_bytes(layouts[0])
    from terrain_editor.sheets import exports
    from terrain_editor.sheets.setup_sheet import Extras

    if form == "dd2vtt":
        return exports.as_vtt(layouts[0])
    if form == "pdf":
        return exports.sheets_as_pdf(layouts, exports.paper_named(paper), extras or Extras())
    return exports.as_picture(
        layouts[0], form, exports.paper_named(paper), extras or Extras(), map_only
    )
