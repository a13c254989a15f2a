"""Opens a file for use. That may take Qt, to make another program's picture fit to store."""

from pathlib import Path

from terrain_editor.files.reading import Opened, read_file
from terrain_editor.model import Game, TerrainError


def open_file(path: Path, game: str | Game = "") -> Opened:
    """Reads a layout or an event as `read_file` does, and shrinks any underlay that needs it.

    A picture that cannot be read is left out, with a remark. Qt is loaded only for a picture.
    """
    opened = read_file(path, game)
    if not (opened.has_raw_picture and (underlay := opened.layout().underlay)):
        return opened
    from terrain_editor.drawing.underlay import reduced

    try:
        layout, remarks = opened.layout().but(underlay=reduced(underlay)), opened.remarks
    except TerrainError as error:
        layout = opened.layout().but(underlay=None)
        remarks = (*opened.remarks, f"Its picture was left out. {error}")
    return Opened(layout, is_ours=False, remarks=remarks)
