"""The table of export formats, which serves the Python API, the Export dialog and the commands.

To add a format, write its function in `encoders.py` and give it a row in `FORMATS`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from terrain_editor.model import Kind, Layout, TerrainError
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.sheets.export import encoders
from terrain_editor.sheets.export.options import ExportOptions, OptionName


@dataclass(frozen=True)
class ExportFormat:
    """One kind of file that a board can be written to."""

    name: str
    """What `--format` calls it. Rows may share a name, and then `switch` tells them apart."""
    title: str
    """What the Export dialog calls it. The dialog does not offer a row that has no title."""
    encoder: Callable[[Sequence[Layout], ExportOptions], bytes]
    options: tuple[OptionName, ...]
    """The options that make a difference to it. The commands note any other that is given."""
    signature: bytes
    """A regular expression that finds, in such a file, a sign that the editor wrote it."""
    switch: OptionName | None = None
    """The option that chooses this row over the earlier rows of the same name."""
    own_extension: str = ""
    """The extension of its files, if that is not its name."""
    idle_notes: Mapping[OptionName, str] = field(default_factory=dict)
    """Why an option has no effect on it, where the usual note would not do."""
    holds_many: bool = False
    """Whether one file can hold several layouts."""
    keeps_plans: bool = False
    """Whether it holds the armies and plans even when the `plans` option is off."""
    advice: Callable[[Layout], str] | None = None
    """Returns what the user must know in order to use the file."""

    @property
    def extension(self) -> str:
        """The extension of its files, without the dot."""
        return self.own_extension or self.name

    def encode(self, layouts: Sequence[Layout], options: ExportOptions) -> bytes:
        """Returns the file's bytes. The encoder never sees plans or scenery that are not wanted."""
        if not options.plans and not self.keeps_plans:
            layouts = [layout.without_armies for layout in layouts]
        if not options.scenery:
            layouts = [without_decorations(layout) for layout in layouts]
        if "measure_from" in self.options:
            layouts = [layout.but(measured_from=options.measure_from) for layout in layouts]
        return self.encoder(layouts, options)


_ON_ANY: tuple[OptionName, ...] = ("unit", "scenery")
_ON_READINGS: tuple[OptionName, ...] = (*_ON_ANY, "sheet", "measure_from")
_ON_A_SHEET: tuple[OptionName, ...] = (*_ON_READINGS, "paper", "log", "overlay", "view")
_ON_A_MAP: tuple[OptionName, ...] = (*_ON_ANY, "map_only", "plans", "overlay")
_NOT_ON_A_MAP: Mapping[OptionName, str] = dict.fromkeys(
    ("sheet", "measure_from", "paper", "log"), "it is for the setup sheet, not the map alone"
)
_PDF = rb"/Creator \(\xfe\xff" + "Terrain Editor".encode("utf-16-be")
_PNG = rb"zTXtterrain-editor-layout"
_SVG = rb"<title>Terrain Editor</title>"


def _vtt_format(name: str, title: str = "") -> ExportFormat:
    """Returns a row for Universal VTT, which each map maker gives its own extension."""
    return ExportFormat(
        name,
        title,
        encoders.encode_vtt,
        ("scenery", "areas"),
        rb'^\{"format":0\.3,"resolution":',
        idle_notes={"unit": f"a .{name} file has one cell to the inch"},
        advice=encoders.describe_vtt_grid,
    )


LAYOUT_FILE = ExportFormat(
    "json", "", encoders.encode_layout_file, _ON_ANY, rb'"terrain-editor-layout"', keeps_plans=True
)
FORMATS = (
    LAYOUT_FILE,
    ExportFormat(
        "pdf", "Setup sheet as PDF", encoders.encode_sheets_pdf, _ON_A_SHEET, _PDF, holds_many=True
    ),
    ExportFormat("png", "Setup sheet as PNG", encoders.encode_sheet_png, _ON_A_SHEET, _PNG),
    ExportFormat("svg", "Setup sheet as SVG", encoders.encode_sheet_svg, _ON_A_SHEET, _SVG),
    ExportFormat(
        "html",
        "Setup sheet for a phone, as a web page",
        encoders.encode_phone_page,
        (*_ON_READINGS, "plans", "view"),
        rb'<meta name="generator" content="Terrain Editor board page">|"tables":\[\{"number":0,"boards":',
    ),
    ExportFormat(
        "csv",
        "The sheet's measurements as CSV",
        encoders.encode_readings_csv,
        _ON_READINGS,
        rb"^piece,name,point,edge,distance",
    ),
    ExportFormat(
        "png",
        "Map in colour as PNG",
        encoders.encode_map_png,
        _ON_A_MAP,
        _PNG,
        switch="map_only",
        idle_notes=_NOT_ON_A_MAP,
    ),
    ExportFormat(
        "svg",
        "Map in colour as SVG",
        encoders.encode_map_svg,
        _ON_A_MAP,
        _SVG,
        switch="map_only",
        idle_notes=_NOT_ON_A_MAP,
    ),
    ExportFormat(
        "png",
        "A mat to print at full size, as PNG",
        encoders.encode_mat_png,
        ("scenery", "mat"),
        _PNG,
        switch="mat",
        idle_notes=dict.fromkeys(
            ("sheet", "measure_from", "paper", "unit", "log", "map_only", "areas"),
            "it is not for a mat",
        ),
    ),
    _vtt_format("dd2vtt", "Universal VTT for Fantasy Grounds or Foundry, with areas to enter"),
    replace(
        _vtt_format("dd2vtt", "Universal VTT for Owlbear Rodeo, with solid walls only"),
        switch="areas",
        advice=None,
    ),
    _vtt_format("df2vtt"),
    _vtt_format("uvtt"),
    ExportFormat(
        "tts",
        "A save for Tabletop Simulator",
        encoders.encode_tts,
        ("scenery",),
        rb'"SaveName":[^{]*"ObjectStates"',
        own_extension="json",
        idle_notes={"unit": "Tabletop Simulator has one unit to the inch"},
    ),
    ExportFormat(
        "geojson",
        "Shapes as GeoJSON",
        encoders.encode_geojson,
        _ON_ANY,
        rb'"editor"\s*:',
        keeps_plans=True,
    ),
    ExportFormat(
        "pdf",
        "",
        encoders.encode_plans_pdf,
        (*_ON_ANY, "measure_from", "paper", "plans", "overlay"),
        _PDF,
        switch="plans",
        idle_notes=dict.fromkeys(("sheet", "log"), "it is for the setup sheet, not the plans"),
        holds_many=True,
    ),
    ExportFormat(
        "pdf",
        "",
        encoders.encode_footprints_pdf,
        ("unit", "paper", "footprints"),
        _PDF,
        switch="footprints",
        idle_notes=dict.fromkeys(get_args(OptionName), "it is not for footprints"),
        holds_many=True,
    ),
)
"""The Export dialog offers the rows in this order."""


def format_names() -> tuple[str, ...]:
    """Returns each name that `--format` takes, once."""
    return tuple(dict.fromkeys(row.name for row in FORMATS))


def formats_for_dialog() -> list[ExportFormat]:
    """Returns the formats that the Export dialog offers."""
    return [row for row in FORMATS if row.title]


def find_format(name: str, options: ExportOptions | None = None) -> ExportFormat:
    """Returns the last row of that name that `options` switch on, or else the one with no switch."""
    rows = [row for row in FORMATS if row.name == name]
    if not rows:
        raise unknown_name_error("format", name, format_names())
    switched_on = [row for row in rows if row.switch and options and options.is_changed(row.switch)]
    return switched_on[-1] if switched_on else rows[0]


def format_for_file(path: Path, name: str | None, options: ExportOptions) -> ExportFormat:
    """Returns the format called `name`, which must suit the file, or else the extension's format."""
    extension = path.suffix.lower().removeprefix(".")
    if extension == "terrain":
        extension = LAYOUT_FILE.extension
    if name:
        chosen = find_format(name, options)
        if extension != chosen.extension:
            raise TerrainError(
                f"--format {name} does not match {path.name}. End the name in .{chosen.extension}."
            )
        return chosen
    for row in FORMATS:
        if row.extension == extension:
            return find_format(row.name, options)
    endings = join_words(dict.fromkeys(f".{row.extension}" for row in FORMATS), "or")
    raise TerrainError(f"Cannot tell the format of {path.name or path}. End the name in {endings}.")


def without_decorations(layout: Layout) -> Layout:
    """Returns the board without its scenery, and with nothing else changed."""
    return layout.without_pieces([piece.id for piece in layout.of_kind(Kind.DECORATION)])
