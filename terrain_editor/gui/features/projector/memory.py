"""Keeps, in the user's settings, how each display was lined up with each size of table."""

import hashlib
from typing import NamedTuple

from PySide6.QtCore import QSettings
from PySide6.QtGui import QScreen

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.model import Table
from terrain_editor.sheets.projection.alignment import Alignment
from terrain_editor.sheets.projection.patches import TableShare, size_of

_LAST_DISPLAY = "projector/display"
_ROUNDING = 0.01


class KeptAlignment(NamedTuple):
    """An alignment that the user has confirmed, and what it was for."""

    table: Table
    share: TableShare
    alignment: Alignment


def identify_display(screen: QScreen) -> str:
    """Returns a key for a display at its present resolution, since another would move the picture."""
    size = screen.size() * screen.devicePixelRatio()
    name = "|".join((screen.name(), screen.manufacturer(), screen.model(), screen.serialNumber()))
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return f"{digest}-{size.width()}x{size.height()}"


def remember_alignment(display: str, kept: KeptAlignment) -> None:
    """Remembers an alignment, as the latest for its display and for its size of table."""
    settings, group = QSettings(), _group_of(display, kept.table)
    shares = (share for corner in kept.alignment.corners for share in corner)
    numbers = " ".join(f"{number:.6f}" for number in (*kept.alignment.patch, *shares))
    settings.setValue(f"{group}/{kept.share}", numbers)
    settings.setValue(f"{group}/share", str(kept.share))
    settings.setValue(f"projector/{display}/table", _size_text(kept.table))
    settings.setValue(_LAST_DISPLAY, display)


def last_display() -> str:
    """Returns the key of the display that was last lined up, or ""."""
    return str(QSettings().value(_LAST_DISPLAY, ""))


def recall_alignment(
    display: str, table: Table, share: TableShare | None = None
) -> KeptAlignment | None:
    """Returns a display's alignment for a share of this very size of table, by default the latest.

    One that has been damaged counts as none.
    """
    settings, group = QSettings(), _group_of(display, table)
    try:
        share = share or TableShare(str(settings.value(f"{group}/share")))
        left, top, right, bottom, *shares = map(
            float, str(settings.value(f"{group}/{share}")).split()
        )
        corners = tuple(zip(shares[::2], shares[1::2], strict=True))
    except ValueError:
        return None
    alignment = Alignment(Bounds(left, top, right, bottom), corners)
    margins = (left, top, table.width - right, table.depth - bottom)
    is_on_the_table = all(margin > -_ROUNDING for margin in margins)
    is_whole = len(corners) == 4 and is_on_the_table and min(size_of(alignment.patch)) > 0
    is_usable = is_whole and alignment.is_on_the_display and alignment.is_sound
    return KeptAlignment(table, share, alignment) if is_usable else None


def recall_latest_alignment(display: str) -> KeptAlignment | None:
    """Returns the alignment that was last confirmed on a display, for whatever size of table."""
    try:
        width, depth = map(float, str(QSettings().value(f"projector/{display}/table")).split("x"))
    except ValueError:
        return None
    return recall_alignment(display, Table(width, depth))


def _group_of(display: str, table: Table) -> str:
    return f"projector/{display}/{_size_text(table)}"


def _size_text(table: Table) -> str:
    return f"{table.width:.3f}x{table.depth:.3f}"
