"""The status bar: what the tool does now, where the pointer is, and how the board stands."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.library.games import has_saves
from terrain_editor.model.base.english import count_text

_USUAL_COVERAGE = "About 25% coverage is the usual advice."
_BETWEEN_TIPS = " · "


class _HintLabel(PlainLabel):
    """Shows as many of a hint's tips as fit whole."""

    def __init__(self) -> None:
        super().__init__(wrap=False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._hint = ""

    def show_hint(self, hint: str) -> None:
        """Shows this hint in place of the last."""
        if hint != self._hint:
            self._hint = hint
            self._fit_tips()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tips()

    def _fit_tips(self) -> None:
        """Leaves out the last tips until the rest fit. Even the first may need an ellipsis."""
        tips, metrics = self._hint.split(_BETWEEN_TIPS), self.fontMetrics()
        while len(tips) > 1 and metrics.horizontalAdvance(_BETWEEN_TIPS.join(tips)) > self.width():
            tips.pop()
        shown = _BETWEEN_TIPS.join(tips)
        self.setText(metrics.elidedText(shown, Qt.TextElideMode.ElideRight, self.width()))


class StatusBar(QStatusBar):
    """Shows the tool's hint, the pointer's position, and the board's totals."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self._document = document
        self.setSizeGripEnabled(False)
        self.hint = _HintLabel()
        self.position, self.totals = PlainLabel(wrap=False), PlainLabel(wrap=False)
        self.setContentsMargins(6, 0, 8, 0)
        self.addWidget(self.hint, 1)
        # Fixed widths spare the window a new layout on each frame of a drag.
        widest = ("888.8 West, 888.8 North", "888 pieces · 100% covered · mirrored")
        for label, text in zip((self.position, self.totals), widest, strict=True):
            label.setFixedSize(
                self.fontMetrics().horizontalAdvance(text) + 14, self.fontMetrics().height() + 2
            )
            label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.addPermanentWidget(label)
        canvas.hinted.connect(self.hint.show_hint)
        canvas.pointed.connect(self._show_position)
        canvas.pointer_left.connect(self.position.clear)
        document.settled.connect(self._show_board)
        self.hint.show_hint(canvas.tool.hint)
        self._show_board()

    def _show_position(self, x: float, y: float) -> None:
        """Shows how far a point is from the two nearest edges, if it is on the table."""
        layout = self._document.layout
        table, point = layout.table, (x, y)
        readings = (
            f"{layout.units.number_text(table.distance_from_edge(edge, point))} {edge.title()}"
            for edge in table.nearest_edges(point)
        )
        self.position.setText(", ".join(readings) if table.clamp(point) == point else "")

    def _show_board(self) -> None:
        """Shows how many pieces the board has, and how much they cover."""
        layout = self._document.committed
        symmetry = {"none": "", "turn": " · 180°"}.get(layout.symmetry, " · mirrored")
        pieces = count_text(len(layout.terrain), "piece")
        self.totals.setText(f"{pieces} · {layout.coverage:.0f}% covered{symmetry}")
        self.totals.setToolTip(_USUAL_COVERAGE if has_saves(layout) else "")
