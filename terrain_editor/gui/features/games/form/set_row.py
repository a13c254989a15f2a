"""The row of fields for one sort of piece in a standard set."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSpinBox, QToolButton, QWidget

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.widgets.field import TextField, WheelPassesThrough
from terrain_editor.gui.base.widgets.labels import PlainLabel, tooltip
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.base.widgets.live_form import Handler
from terrain_editor.gui.base.widgets.palette_cells import ICON
from terrain_editor.gui.features.games.form.draft import TALLEST, GameDraft
from terrain_editor.gui.features.games.form.pictures import (
    draw_piece,
    make_piece_of_item,
)
from terrain_editor.model import Item
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.units import INCHES

_SMALLEST_SIDE, _LARGEST_SIDE = 0.25, 60
_THUMBNAIL = ICON * 0.7


class SetRow(QWidget):
    """One sort of piece in the set: its picture, name, number and size."""

    def __init__(self, call: Handler) -> None:
        """`call` is given the field that the user changed and its value, or the name of a button."""
        super().__init__()
        self._picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._picture.setFixedSize(_THUMBNAIL)
        self._name = name = TextField("")
        name.setMaxLength(limits.NAME)
        name.editingFinished.connect(lambda: name.isModified() and call("name", name.text()))
        self._number = QSpinBox(maximum=limits.QUANTITY)
        self._number.setKeyboardTracking(False)
        WheelPassesThrough(self._number)
        self._number.valueChanged.connect(partial(call, "quantity"))
        self._width, self._depth = (
            LengthField(side, partial(call, side), _SMALLEST_SIDE, _LARGEST_SIDE)
            for side in ("width", "depth")
        )
        self._height = LengthField("Height", partial(call, "height"), high=TALLEST)
        self._copy = _make_icon_button("content-duplicate", partial(call, "copy", None))
        self._remove = _make_icon_button("delete-outline", partial(call, "remove", None))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for field in (self._width, self._depth, self._height):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("000.00 cm"))
        self._number.setFixedWidth(self.fontMetrics().horizontalAdvance("000.00 in"))
        by = PlainLabel("×", wrap=False)
        for widget in (self._picture, self._number, name, self._width, by, self._depth):
            row.addWidget(widget, stretch=widget is name)
        row.addWidget(self._height)
        row.addWidget(PlainLabel("high", wrap=False))
        row.addWidget(self._copy)
        row.addWidget(self._remove)

    def show_item(self, item: Item, draft: GameDraft) -> None:
        """Shows a row of the draft's set. One whose outline or walls are exact keeps its size."""
        game = draft.game
        piece = make_piece_of_item(draft.board, item.but(quantity=1))
        self._picture.setPixmap(draw_piece(piece, self, _THUMBNAIL))
        self._name.setText(item.name)
        self._name.setCursorPosition(0)
        with QSignalBlocker(self._number):
            self._number.setValue(item.quantity)
        self._width.show_length(item.width, draft.units)
        self._depth.show_length(item.depth, draft.units)
        self._height.show_length(
            piece.parts[0].height, INCHES if game.height_levels else draft.units
        )
        is_exact = bool(item.features or item.outline)
        for widget in (self._width, self._depth, self._copy):
            widget.setEnabled(not is_exact)
        category = game.terrain.get(item.category)
        self._height.setEnabled(not is_exact and (not category or category.height is None))
        words = {
            self._name: "Name",
            self._number: "Number",
            self._width: "Length",
            self._depth: "Breadth",
            self._height: "Height",
            self._copy: "Another size",
            self._remove: "Remove",
        }
        for control, word in words.items():
            control.setAccessibleName(f"{word}: {shorten(item.name)}")
            control.setToolTip(tooltip(control.accessibleName()))


def _make_icon_button(name: str, action: Handler) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(name))
    button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # A click enters what was being typed.
    button.clicked.connect(lambda: action())
    return button
