"""The dialog in which a mission is picked by its picture, or rolled for."""

import math
from collections.abc import Collection
from functools import partial
from random import SystemRandom

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text, tooltip
from terrain_editor.gui.base.widgets.mission_button import mission_icon
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.missions.choice import (
    list_offered_missions,
    roll_for_mission,
    set_up_empty_table,
)
from terrain_editor.library.missions.known import list_rolled_missions, mission_noun, placing_of
from terrain_editor.model import Layout
from terrain_editor.model.base.english import shorten

_MOST_COLUMNS = 6
_MOST_ROWS = 3  # In view at once.
_PICTURE = (10.5, 7.2)  # In heights of the font.
_NOTE_LINES = 2
_STEPS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}
_RINGS = "Broken rings stand for objectives that the players place."


def ask_for_mission(
    editor: Editor, parent: QWidget, layout: Layout, taken: Collection[str]
) -> str | None:
    """Lets the user choose a mission for `layout`, and returns its key, or `None` if they cancel."""
    return MissionGallery(parent, layout, taken).ask()


class MissionGallery(FormDialog):
    """Shows every mission of a board's game as it would lie on that board's table."""

    def __init__(self, parent: QWidget, layout: Layout, taken: Collection[str] = ()) -> None:
        """Builds the pictures, with the board's own in focus. A roll passes over those `taken`."""
        super().__init__(parent, f"Choose the {mission_noun(layout).lower()}", "Choose")
        self._board, self._taken = layout, taken
        self._missions = list_offered_missions(layout)
        self._cards: dict[str, QToolButton] = {}
        self._rows: list[list[str]] = []
        self._chosen = ""
        self._name, self._notes = PlainLabel(bold=True), PlainLabel()
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes.setMinimumHeight(_NOTE_LINES * self.fontMetrics().lineSpacing())
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(page := self._make_page())
        for widget in (self._scroll, self._name, self._notes):
            self.form.addRow(widget)
        if len({self._missions[key].group for key in list_rolled_missions(layout)}) > 1:
            roll = self._make_roll_button("Roll among all", None)
            self.buttons.addButton(roll, QDialogButtonBox.ButtonRole.ResetRole)
        self._fit_to(page)
        self._focus(layout.deployment if layout.deployment in self._cards else self._rows[0][0])

    def ask(self) -> str | None:
        """Shows the dialog, and returns the chosen key. A mission that does not fit is refused."""
        return self.run_until_valid(
            lambda: set_up_empty_table(self._board, self._chosen).deployment
        )

    def _make_page(self) -> QWidget:
        """Returns the grid of pictures, with each group under its heading and its Roll."""
        groups: dict[str, list[str]] = {}
        for key, mission in self._missions.items():
            groups.setdefault(mission.group, []).append(key)
        columns = _count_columns([len(keys) for keys in groups.values()])
        page = QWidget()
        grid = QGridLayout(page)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for group, keys in groups.items():
            title = group or ("Others" if len(groups) > 1 else "")
            grid.addLayout(self._make_heading(group, title), grid.rowCount(), 0, 1, columns)
            for start in range(0, len(keys), columns):
                self._rows.append(keys[start : start + columns])
                row = grid.rowCount()
                for column, key in enumerate(self._rows[-1]):
                    grid.addWidget(self._make_card(key), row, column)
        grid.setRowStretch(grid.rowCount(), 1)
        return page

    def _make_heading(self, group: str, title: str) -> QHBoxLayout:
        """Returns a group's title, and its Roll if it has several missions to roll among."""
        line = QHBoxLayout()
        line.setSpacing(self.fontMetrics().height() // 2)
        if title:
            line.addWidget(PlainLabel(shorten(title), wrap=False, bold=True))
        if len(list_rolled_missions(self._board, group)) > 1:
            line.addWidget(roll := self._make_roll_button("Roll", group))
            roll.setAccessibleName(f"Roll for {title}" if title else "Roll")
        line.addStretch()
        return line

    def _make_roll_button(self, text: str, group: str | None) -> QPushButton:
        """Returns a button that rolls among a group's missions, or with `None` among all."""
        button = QPushButton(icon("dice-multiple-outline"), text, autoDefault=False)
        button.setToolTip(f"Let a die choose among {len(list_rolled_missions(self._board, group))}")
        button.clicked.connect(lambda: self._roll(group))
        return button

    def _make_card(self, key: str) -> QToolButton:
        """Returns a mission's picture over its name, as a button that stays down."""
        card = self._cards[key] = QToolButton()
        card.setCheckable(True)
        metrics, name = self.fontMetrics(), self._missions[key].name
        size = QSize(*(round(lines * metrics.height()) for lines in _PICTURE))
        # The heading over it need not be said twice.
        short = name.removesuffix(f", {self._missions[key].group}")
        shown = metrics.elidedText(shorten(short), Qt.TextElideMode.ElideRight, size.width())
        card.setText(button_text(shown))
        card.setAccessibleName(name)
        card.setAccessibleDescription(self._missions[key].notes)
        card.setToolTip(tooltip(name) if shown != name else "")
        card.setIcon(mission_icon(self._board, key, size, self.devicePixelRatioF()))
        card.setIconSize(size)
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        set_look(card, "picture")
        card.clicked.connect(partial(self._focus, key))
        card.installEventFilter(self)
        return card

    def _fit_to(self, page: QWidget) -> None:
        """Makes the dialog as large as its pictures, unless they are so many that they must scroll."""
        wanted = page.sizeHint()
        if len(self._rows) > _MOST_ROWS:
            card = next(iter(self._cards.values())).sizeHint()
            bar = self._scroll.verticalScrollBar().sizeHint()
            wanted = QSize(wanted.width() + bar.width(), round((_MOST_ROWS + 0.4) * card.height()))
        self._scroll.setMinimumSize(wanted.boundedTo(self.screen().availableSize() * 0.8))
        self.resize(
            self.sizeHint()
            + wanted
            - self._scroll.sizeHint().expandedTo(self._scroll.minimumSize())
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Has a double click on a picture choose it, and the arrow keys move among the pictures."""
        if watched not in self._cards.values():
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.MouseButtonDblClick:
            self.buttons.accepted.emit()
            return True
        if isinstance(event, QKeyEvent) and (step := _STEPS.get(Qt.Key(event.key()))):
            if event.type() != QEvent.Type.KeyPress:
                return False
            self._move(*step)
            return True
        return False

    def _move(self, down: int, right: int) -> None:
        """Moves the focus by so many rows, or by so many pictures in the order in which they are read."""
        row = next(index for index, keys in enumerate(self._rows) if self._chosen in keys)
        if right:
            keys, place = list(self._cards), list(self._cards).index(self._chosen) + right
        else:
            keys = self._rows[min(max(row + down, 0), len(self._rows) - 1)]
            place = self._rows[row].index(self._chosen)
        self._focus(keys[min(max(place, 0), len(keys) - 1)])

    def _roll(self, group: str | None) -> None:
        """Rolls among a group's missions, or all of them, and says what came up."""
        key = roll_for_mission(self._board, SystemRandom(), group, self._taken)
        faces = list_rolled_missions(self._board, group)
        self._focus(key)
        self._name.setText(f"Rolled {faces.index(key) + 1} on a D{len(faces)}: {self._name.text()}")

    def _focus(self, key: str, _checked: bool = False) -> None:
        """Makes a mission the chosen one, and shows how it is set up. Tab stops at its picture alone."""
        self._chosen, mission = key, self._missions[key]
        for other, card in self._cards.items():
            card.setChecked(other == key)
            policy = Qt.FocusPolicy.StrongFocus if other == key else Qt.FocusPolicy.ClickFocus
            card.setFocusPolicy(policy)
        self._cards[key].setFocus()
        self._scroll.ensureWidgetVisible(self._cards[key], 0, 0)
        rings = _RINGS if placing_of(self._board.but(deployment=key)) else ""
        self._name.setText(shorten(mission.name, 60))
        self._notes.setText(f"{shorten(mission.notes, 300)} {rings}".strip())
        self.show_problem("")


def _count_columns(group_sizes: list[int]) -> int:
    """Returns how many pictures stand in a row, so that groups of these sizes fill few and even rows."""
    largest = max(group_sizes)
    rows = 1 if len(group_sizes) > 1 or largest <= 3 else 2 if largest <= 8 else _MOST_ROWS
    return min(_MOST_COLUMNS, math.ceil(largest / rows))
