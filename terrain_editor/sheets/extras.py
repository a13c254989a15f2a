"""The choices that a setup sheet leaves to its user."""

from dataclasses import dataclass

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.sheets.measurements import Sheet


@dataclass(frozen=True)
class Extras:
    """What a sheet may carry beyond the board, and how closely it measures."""

    log: bool = False
    overlay: Overlay | None = None
    sheet: Sheet = "exact"
    plans: bool = False
    """Whether the armies show. In a PDF, the plans take the place of the sheet."""
    view: bytes = b""
    """A JPEG of the board in 3D."""
    areas: bool = True
    """Whether a Universal VTT file has the obscuring areas."""
    mat: int | None = None
    """Dots to the inch, if a PNG is to be a mat."""
    for_players: bool = False
    """They fetch nothing from the shelf, and the organiser has settled what is legal."""
