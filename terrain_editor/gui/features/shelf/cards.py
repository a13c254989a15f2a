"""A card: the picture of one piece, its size, and how many the user has."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPixmap
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QToolButton, QVBoxLayout

from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel, tooltip
from terrain_editor.library.shelf_cards import Card
from terrain_editor.model import Item, Piece
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import Units

_PICTURE = QSize(76, 46)
_LARGE = 12  # A piece of so many inches fills the picture.


class CardView(QFrame):
    """Shows a card, with − and +. A click on the picture counts one more too."""

    stepped = Signal(int)
    """The user wants one more, or with -1 one fewer."""

    def __init__(self, card: Card, piece: Piece, units: Units) -> None:
        """Builds the card, with `piece` as its picture."""
        super().__init__()
        self.card = card
        item = card.item
        self.setAccessibleName(item.name)
        self.setToolTip(tooltip(item.name))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._fewer = self._make_button("\N{MINUS SIGN}", f"Fewer: {item.name}", -1)
        self._more = self._make_button("+", f"More: {item.name}", 1)
        self._count = PlainLabel(wrap=False, bold=True)
        self._count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        counter = QHBoxLayout()
        for widget in (self._fewer, self._count, self._more):
            counter.addWidget(widget, stretch=widget is self._count)
        words = QVBoxLayout()
        words.setSpacing(0)
        metrics = self.fontMetrics()
        room = metrics.horizontalAdvance("30 × 20 cm") + 4
        words_shown = metrics.elidedText(card.word, Qt.TextElideMode.ElideRight, 2 * room).split()
        title = " ".join(
            metrics.elidedText(word, Qt.TextElideMode.ElideRight, room) for word in words_shown
        )
        places = 0 if units.name == "cm" else 1
        size = f"{units.number_text(item.width, places)} × {units.text(item.depth, places)}"
        for text in (title, size):
            label = PlainLabel(text)
            label.setFixedWidth(room)
            words.addWidget(label)
        words.addLayout(counter)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 3, 5, 4)
        row.setSpacing(4)
        row.addWidget(self._make_picture(item, piece))
        row.addLayout(words)

    def show_count(self, count: int) -> None:
        """Shows how many the user has, and tints the card if that is any."""
        self._count.setText(str(count))
        self._fewer.setEnabled(count > 0)
        self._more.setEnabled(count < limits.QUANTITY)
        set_look(self, "chosen" if count else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Counts one more, unless the click was meant for a greyed-out button."""
        is_on_a_button = isinstance(self.childAt(event.position().toPoint()), QToolButton)
        if event.button() == Qt.MouseButton.LeftButton and not is_on_a_button:
            self._more.click()

    def _make_button(self, text: str, name: str, step: int) -> QToolButton:
        """Returns a button that asks for `step` more."""
        button = QToolButton()
        button.setText(text)
        button.setAccessibleName(name)
        button.clicked.connect(lambda: self.stepped.emit(step))
        return button

    def _make_picture(self, item: Item, piece: Piece) -> QLabel:
        """Returns the piece's picture, in which a small piece looks smaller than a large one."""
        share = min(1, 0.35 + 0.65 * max(item.width, item.depth) / _LARGE)
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap.fromImage(piece_image(piece, _PICTURE * (share * ratio)))
        pixmap.setDevicePixelRatio(ratio)
        picture = QLabel(pixmap=pixmap, alignment=Qt.AlignmentFlag.AlignCenter)
        picture.setFixedSize(_PICTURE)
        return picture
