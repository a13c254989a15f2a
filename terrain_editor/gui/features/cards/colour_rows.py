"""Asks, once for each colour on a card, what its pieces are."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFormLayout, QLabel, QScrollArea, QWidget

from terrain_editor.cards.reading import CardReading
from terrain_editor.cards.sorts import Meaning, Sort, list_meanings
from terrain_editor.drawing.paths import path_of
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.cards.draft import CardDraft
from terrain_editor.library.games import game_of
from terrain_editor.model.base.english import shorten

_SAMPLE = 40  # Pixels.


class ColourRows(QScrollArea):
    """A row for each sort of piece that needs a name: one of them cut from the card, and a choice."""

    def __init__(self, answer: Callable[[Sort, Meaning | None], None]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._answer = answer
        self._shown: CardReading | None = None
        self._choosers: list[Chooser[Meaning | None]] = []

    def show_draft(self, draft: CardDraft) -> None:
        """Shows a draft's sorts. The rows are made anew only when what was read has changed."""
        if draft.reading is not self._shown:
            self._shown, self._choosers = draft.reading, []
            self.setWidget(self._make_rows(draft))
        options = [
            (meaning, shorten(meaning.name)) for meaning in list_meanings(game_of(draft.bare))
        ]
        for chooser, meaning in zip(self._choosers, draft.meanings, strict=True):
            chooser.offer([*options, (None, "Not terrain")], meaning)

    def _make_rows(self, draft: CardDraft) -> QWidget:
        rows = QWidget()
        form = QFormLayout(rows)
        form.setContentsMargins(0, 0, 0, 0)
        sorts = draft.reading.sorts if draft.reading else []
        if sorts:
            form.addRow(PlainLabel("What are these?", bold=True))
        for number, sort in enumerate(sorts, 1):
            chooser = Chooser[Meaning | None](f"Colour {number}", partial(self._answer, sort))
            self._choosers.append(chooser.allow_shrinking())
            chooser.setMinimumHeight(_SAMPLE)
            form.addRow(QLabel(pixmap=self._cut_out(draft, sort)), chooser)
        return rows

    def _cut_out(self, draft: CardDraft, sort: Sort) -> QPixmap:
        """Returns the first piece of a sort as the card draws it."""
        assert draft.reading
        outline = draft.reading.frame.to_picture().map(path_of(sort.members[0].shape))
        box, ratio = outline.boundingRect(), self.devicePixelRatioF()
        sample = QPixmap(round(_SAMPLE * ratio), round(_SAMPLE * ratio))
        sample.setDevicePixelRatio(ratio)
        sample.fill(Qt.GlobalColor.transparent)
        scale = _SAMPLE / max(box.width(), box.height())
        with QPainter(sample) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(_SAMPLE / 2, _SAMPLE / 2)
            painter.scale(scale, scale)
            painter.translate(-box.center())
            painter.setClipPath(outline)
            painter.drawImage(QRectF(draft.image.rect()), draft.image)
        return sample
