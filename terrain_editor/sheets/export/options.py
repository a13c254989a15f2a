"""The choices that a user can make when printing or exporting a board."""

from dataclasses import dataclass
from typing import Literal

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.model import Corner
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.sheets.measurements import SheetKind

OptionName = Literal[
    "areas",
    "unit",
    "map_only",
    "scenery",
    "plans",
    "sheet",
    "measure_from",
    "paper",
    "log",
    "mat",
    "footprints",
    "overlay",
    "view",
]
"""A field of the options below, or `unit`, which the commands set on the board itself."""
NEAREST = "nearest"
"""What the commands and the API take in place of a corner, to measure from the nearest edges."""


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """The options of one export or print. Each format reads only those that apply to it."""

    sheet: SheetKind = "exact"
    measure_from: Corner | None = None
    """The corner from whose edges every reading is taken, or None for each point's nearest edges."""
    paper: str | None = None
    """The name of the paper size, or None for the usual size in the user's country."""
    log: bool = False
    """Whether the sheet lists every roll and choice that made the board."""
    map_only: bool = False
    """Whether a picture is of the map alone, in colour, instead of the whole sheet."""
    scenery: bool = True
    footprints: bool = False
    """Whether a PDF holds the footprints at full size, instead of the sheet."""
    plans: bool = False
    """Whether the armies show. In a PDF, the plans take the place of the sheet."""
    areas: bool = True
    """Whether a Universal VTT file has the obscuring areas."""
    mat: int | None = None
    """Dots to the inch, if a PNG is to be a mat."""
    overlay: Overlay | None = None
    view: bytes = b""
    """A JPEG of the board in 3D."""

    def is_changed(self, option: OptionName) -> bool:
        """Tells whether an option has any other value than its default."""
        return bool(getattr(self, option) != getattr(_DEFAULTS, option))


_DEFAULTS = ExportOptions()


def find_corner_named(name: str | None) -> Corner | None:
    """Returns the corner called such as `north-west`, `North West` or `nw`, or None for `nearest`."""
    letters = "".join(filter(str.isalpha, NEAREST if name is None else str(name))).lower()
    for corner in Corner:
        across, down = corner.edges
        if letters in (down + across, down[0] + across[0]):
            return corner
    if letters != NEAREST:
        raise unknown_name_error("corner", str(name), (NEAREST, *Corner))
    return None
