"""What a piece is, its lock, and its name, owner and notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.gui.base.documents.subject import InspectedPieces, common_value
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.model import Piece, Player
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets import registry

_PICTURE = QSize(4, 3)  # In heights of the font.


class _Portrait(QWidget):
    """A picture of the selection beside its name, over the button that changes it into another."""

    def __init__(self, change: Callable[[], object]) -> None:
        super().__init__()
        self._picture = QLabel()
        self._picture.setFixedSize(_PICTURE * self.fontMetrics().height())
        self._shown: object = None
        self._name = PlainLabel(bold=True)
        self._button = QPushButton("Change into…", self, autoDefault=False)
        self._button.clicked.connect(lambda: change())
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setVerticalSpacing(2)
        grid.addWidget(self._picture, 0, 0, 2, 1)
        grid.addWidget(self._name, 0, 1)
        grid.addWidget(self._button, 1, 1)
        grid.setColumnStretch(1, 1)

    def show_pieces(self, pieces: list[Piece], change: QAction) -> None:
        """Shows the one piece, or how many there are, and the button if `change` can be done."""
        first, is_one = pieces[0], len(pieces) == 1
        self._name.setText(first.label if is_one else f"{len(pieces)} pieces")
        self._picture.setVisible(is_one)
        self._button.setVisible(change.isEnabled())
        self._button.setEnabled(not all(piece.locked for piece in pieces))
        self._button.setToolTip(change.toolTip())
        if is_one and self._shown != (first.parts, first.number):
            self._shown, ratio = (first.parts, first.number), self.devicePixelRatioF()
            image = piece_image(first.but(angle=0), self._picture.size() * ratio)
            image.setDevicePixelRatio(ratio)
            self._picture.setPixmap(QPixmap.fromImage(image))


def describe_what(form: LiveForm, subject: InspectedPieces, change: QAction) -> None:
    """Adds the row that says what is selected, and opens the pictures of what it can become."""
    form.row("what", _Portrait, handler=change.trigger).show_pieces(subject.pieces, change)
    if subject.is_scenery:
        form.note("Scenery has no effect on the game.")


def describe_lock(form: LiveForm, subject: InspectedPieces) -> None:
    is_locked = all(piece.locked for piece in subject.pieces)
    form.tick("Locked", is_locked, partial(subject.set, "locked"))
    form.set_row_tooltip("A locked piece stays where it is, also through Generate.")


def describe_name(form: LiveForm, subject: InspectedPieces) -> None:
    names = (piece.name for piece in subject.pieces)
    form.text("Name", common_value(names), partial(subject.set, "name"))


def describe_labels(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the fold with the name, the owner and the notes."""
    with form.fold("Name and notes"):
        describe_name(form, subject)
        if not subject.is_scenery:
            _describe_owner(form, subject)
        notes = common_value(piece.notes for piece in subject.pieces)
        form.text("Notes", notes, partial(subject.set, "notes"), hint="For the sheet")


def _describe_owner(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the choice of the player whom the selected pieces belong to."""
    layout = subject.layout

    def give(player: Player | None) -> None:
        """Gives the selected pieces to `player`, or to nobody, as one undo step."""
        given_to, given = registry.usual_rules(layout).given_to, layout
        for piece in subject.pieces:
            given = given.with_pieces([given_to(given, piece, player)])
        subject.document.edit("change the owner", given)

    options = [(None, "Nobody"), *((player, layout.player_name(player)) for player in PLAYERS)]
    owners = {piece.player for piece in subject.pieces}
    # Not `common_value`, whose None would read as "Nobody".
    form.choice("Owner", options, owners.pop() if len(owners) == 1 else "several", give)
