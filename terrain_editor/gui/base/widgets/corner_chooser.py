"""The choice of where on the table a sheet's readings are taken from, which every print shares."""

from PySide6.QtCore import QSettings

from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.model import Corner

MEASURE_FROM = "Measure from"
"""The label of the chooser's row in a form."""
_KEY = "measure-from"


def last_corner() -> Corner | None:
    """Returns the corner that the user last chose to measure from, or `None` for the nearest edges."""
    remembered = QSettings().value(_KEY)
    return next((corner for corner in Corner if corner == remembered), None)


def make_corner_chooser() -> Chooser[Corner | None]:
    """Returns a chooser of the nearest edges or one corner, which remembers the user's choice."""
    chooser = Chooser[Corner | None](
        MEASURE_FROM, lambda corner: QSettings().setValue(_KEY, str(corner or ""))
    )
    chooser.setToolTip(
        "The nearest edges: the shortest measurements, taken from all round the table.\n"
        "A corner: every measurement from its two edges, so you need not walk round.\n"
        "North is at the top of the map."
    )
    corners = [(corner, f"The {corner} corner") for corner in Corner]
    return chooser.offer([(None, "The nearest edges"), *corners], last_corner())
