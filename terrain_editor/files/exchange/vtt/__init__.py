"""Universal VTT: a map's picture with its walls and doors, for playing online."""

from terrain_editor.files.exchange.vtt.reading import layout_from_vtt
from terrain_editor.files.exchange.vtt.writing import (
    EXTENSIONS,
    grid_note,
    grid_size_of,
    vtt_bytes,
)

__all__ = ["EXTENSIONS", "grid_note", "grid_size_of", "layout_from_vtt", "vtt_bytes"]
