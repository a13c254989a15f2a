"""Opens a layout or an event, and shrinks another program's picture so it can be stored."""

from pathlib import Path

from terrain_editor.files.reading import OpenedFile, read_file
from terrain_editor.model import Game, TerrainError


def open_file(path: Path, game: str | Game = "") -> OpenedFile:
    """Reads a layout or an event as `read_file` does, and shrinks any underlay that needs it.

    A picture that cannot be read is left out, with a remark. Qt is loaded only for a picture.
    """
    opened = read_file(path, game)
    if not (opened.has_raw_picture and (underlay := opened.layout().underlay)):
        return opened
    from terrain_editor.drawing.images.underlay import shrink_underlay

    try:
        layout, remarks = opened.layout().but(underlay=shrink_underlay(underlay)), opened.remarks
    except TerrainError as error:
        layout = opened.layout().but(underlay=None)
        remarks = (*opened.remarks, f"Its picture was left out. {error}")
    return OpenedFile(layout, is_ours=False, remarks=remarks)
