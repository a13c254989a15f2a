"""A unit's row in the tray: its number, its name, and where it is or what it lacks."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from terrain_editor.analysis.armies.fielding import (
    describe_whereabouts,
)
from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.sketch import disc
from terrain_editor.gui.base.appearance import ADVICE, readable_colour
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.model import Layout, Player, Unit
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.value import PLAYER_COLOURS

_BADGE = 48


def make_row(layout: Layout, unit: Unit) -> QListWidgetItem:
    """Returns a unit's row, which is amber if the unit needs the user."""
    _, player, number = layout.roster[unit.id]
    is_waiting = not (unit.id in layout.models_by_unit or describe_whereabouts(layout, unit.id))
    row = QListWidgetItem(
        _make_badge(number, player, is_waiting),
        f"{isolate_right_to_left(unit.label)}\n{_status_text(layout, unit)}",
    )
    row.setToolTip(tooltip(shorten(unit.name, 200)))
    if not unit.base or unit.doubts:
        row.setForeground(readable_colour(ADVICE))
    return row


def _status_text(layout: Layout, unit: Unit) -> str:
    """Returns the line under a unit's name: what it lacks, where it is, or else its size."""
    placed = len(layout.models_by_unit.get(unit.id, ()))
    if not unit.base:
        return (
            "Not recognised"
            if not unit.is_known
            else "Needs its size"
            if unit.has_hull
            else "Needs a base"
        )
    if unit.leads:
        return f"Leads unit {layout.roster[unit.leads].number}"
    if placed:
        return (
            "On the table" if placed >= unit.models else f"{placed} of {unit.models} on the table"
        )
    return describe_whereabouts(layout, unit.id) or f"{unit.models} × {unit.base.label}"


def _make_badge(number: int, player: Player, is_waiting: bool) -> QIcon:
    """Returns a unit's number on a disc of its player's colour, which is faint once the unit has
    a place.
    """
    image, middle = blank_image(QSize(_BADGE, _BADGE)), _BADGE / 2
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if is_waiting else 0.45)
        painter.fillPath(disc((middle, middle), middle - 1), QColor(PLAYER_COLOURS[player]))
        lettering = Lettering(_BADGE * 0.55, bold=True, colour="#ffffff")
        lettering.draw_centred(painter, QPointF(middle, middle), str(number))
    return QIcon(QPixmap.fromImage(image))
