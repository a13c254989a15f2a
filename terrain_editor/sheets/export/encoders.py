"""One function for each export format, which returns the bytes of the file.

Each imports its code when it is called, so that listing the formats loads neither Qt nor any writer.
Only a format that holds many layouts is given more than one.
"""

from collections.abc import Sequence

from terrain_editor.model import Layout
from terrain_editor.sheets.export.options import ExportOptions


def encode_layout_file(layouts: Sequence[Layout], _options: ExportOptions) -> bytes:
    """Returns the editor's own layout file, which holds everything."""
    from terrain_editor.files.stored.layout_file import layout_to_bytes

    return layout_to_bytes(layouts[0])


def encode_geojson(layouts: Sequence[Layout], _options: ExportOptions) -> bytes:
    """Returns the board's shapes as GeoJSON."""
    from terrain_editor.files.exchange.geojson import geojson_to_bytes

    return geojson_to_bytes(layouts[0])


def encode_sheets_pdf(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns a PDF of each board's setup sheet."""
    from terrain_editor.sheets.export.pdfs import paper_named, sheets_as_pdf

    return sheets_as_pdf(layouts, paper_named(options.paper), options)


def encode_plans_pdf(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns a PDF with a page for each step of each board's plans."""
    from terrain_editor.sheets.export.pdfs import paper_named, plans_as_pdf

    return plans_as_pdf(layouts, paper_named(options.paper), options.overlay)


def encode_footprints_pdf(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns a PDF of enough full-size footprints to build all of the boards at once."""
    from terrain_editor.sheets.export.pdfs import footprints_as_pdf, paper_named

    return footprints_as_pdf(layouts, paper_named(options.paper))


def encode_sheet_png(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the setup sheet as one tall PNG, which carries the board so that it opens again."""
    from terrain_editor.editing.privacy import as_on_a_sheet
    from terrain_editor.sheets.export.pictures import png_with_layout, sheet_picture

    return png_with_layout(sheet_picture(layouts[0], options), as_on_a_sheet(layouts[0]))


def encode_map_png(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the map alone as a PNG, which carries the board so that it opens again."""
    from terrain_editor.editing.privacy import as_on_a_map
    from terrain_editor.sheets.export.pictures import map_picture, png_with_layout

    return png_with_layout(map_picture(layouts[0], options), as_on_a_map(layouts[0]))


def encode_sheet_svg(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the setup sheet as one tall SVG."""
    from terrain_editor.sheets.export.pictures import sheet_picture
    from terrain_editor.sheets.paper.printing import svg_bytes

    return svg_bytes(sheet_picture(layouts[0], options))


def encode_map_svg(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the map alone as an SVG."""
    from terrain_editor.sheets.export.pictures import map_picture
    from terrain_editor.sheets.paper.printing import svg_bytes

    return svg_bytes(map_picture(layouts[0], options))


def encode_mat_png(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns a PNG of the board at full size, to print as a mat."""
    from terrain_editor.sheets.export.pictures import mat_as_png

    return mat_as_png(layouts[0], options.mat or 0)


def encode_phone_page(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the setup sheet as one HTML file for a phone."""
    from terrain_editor.sheets.phone import board_page

    return board_page(layouts[0], options.sheet, options.view)


def encode_readings_csv(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the setup sheet's tape readings as CSV."""
    from terrain_editor.sheets.export.readings import readings_csv

    return readings_csv(layouts[0], options.sheet)


def encode_vtt(layouts: Sequence[Layout], options: ExportOptions) -> bytes:
    """Returns the board as a Universal VTT map: its picture, walls and doors."""
    from terrain_editor.files.exchange.vtt import vtt_bytes
    from terrain_editor.sheets.export.pictures import vtt_picture_as_png

    return vtt_bytes(layouts[0], vtt_picture_as_png(layouts[0]), options.areas)


def describe_vtt_grid(layout: Layout) -> str:
    """Returns the sentence that tells the user what grid a Universal VTT map of the board has."""
    from terrain_editor.files.exchange.vtt import grid_note

    return grid_note(layout.table)


def encode_tts(layouts: Sequence[Layout], _options: ExportOptions) -> bytes:
    """Returns the board as a save for Tabletop Simulator."""
    from terrain_editor.files.exchange.tts import tts_bytes

    return tts_bytes(layouts[0])
