"""Universal VTT: a map's picture with its walls and doors, for playing online."""

from terrain_editor.files.exchange.vtt.reading import layout_from_vtt
from terrain_editor.files.exchange.vtt.writing import (
    EXTENSIONS,
    cells_and_pixels,
    grid_note,
    vtt_bytes,
)

__all__ = ["EXTENSIONS", "cells_and_pixels", "grid_note", "layout_from_vtt", "vtt_bytes"]
