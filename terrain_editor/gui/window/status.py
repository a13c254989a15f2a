"""The status bar: what the tool does now, where the pointer is, and how the board stands."""

from PySide6.QtWidgets import QSizePolicy, QStatusBar

from terrain_editor.gui.base.appearance import ADVICE, ERROR, GOOD
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.library.games import has_saves
from terrain_editor.model.base.english import counted


class Status(QStatusBar):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self._document = document
        self.hint, self.position, self.totals, self.verdict = (
            PlainLabel(wrap=False) for _ in range(4)
        )
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(self.hint, 1)
        # Fixed widths spare the window a new layout on each frame of a drag.
        widest = ("888.8 West, 888.8 North", "888 pieces · 100% covered · mirrored", "888 errors")
        for label, text in zip((self.position, self.totals, self.verdict), widest, strict=True):
            label.setFixedSize(
                self.fontMetrics().horizontalAdvance(text) + 14, self.fontMetrics().height() + 2
            )
            self.addPermanentWidget(label)
        canvas.hinted.connect(self.hint.setText)
        canvas.pointed.connect(self._show_position)
        document.changed.connect(self._show_board)
        self.hint.setText(canvas.tool.hint)
        self._show_board()

    def _show_position(self, x: float, y: float) -> None:
        layout = self._document.layout
        edges = layout.table.nearest_edges((x, y))
        readings = (
            f"{layout.units.number(layout.table.from_edge(edge, (x, y)))} {edge.title()}"
            for edge in edges
        )
        self.position.setText(", ".join(readings) if layout.table.clamp((x, y)) == (x, y) else "")

    def _show_board(self) -> None:
        layout = self._document.layout
        twins = {"none": "", "turn": " · 180°"}.get(layout.symmetry, " · mirrored")
        self.totals.setText(
            f"{counted(len(layout.terrain), 'piece')} · {layout.coverage:.0f}% covered{twins}"
        )
        self.totals.setToolTip("About 25% coverage is the usual advice." * has_saves(layout))
        still_open = [finding for finding in self._document.findings if not finding.agreed]
        errors = sum(finding.is_open_error for finding in still_open)
        self.verdict.setText(counted(errors, "error") if errors else "Legal")
        self.verdict.set_colour(ERROR if errors else ADVICE if still_open else GOOD)
