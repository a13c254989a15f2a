"""The status bar: what the tool does now, where the pointer is, and how the board stands."""

from PySide6.QtWidgets import QSizePolicy, QStatusBar

from terrain_editor.gui.base.appearance import ADVICE, ERROR, GOOD
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.library.games import has_saves
from terrain_editor.model.base.english import count_text

_USUAL_COVERAGE = "About 25% coverage is the usual advice."


class StatusBar(QStatusBar):
    """Shows the tool's hint, the pointer's position, the board's totals and whether it is legal."""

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
        """Shows how far a point is from the two nearest edges, if it is on the table."""
        layout = self._document.layout
        table, point = layout.table, (x, y)
        readings = (
            f"{layout.units.number_text(table.distance_from_edge(edge, point))} {edge.title()}"
            for edge in table.nearest_edges(point)
        )
        self.position.setText(", ".join(readings) if table.clamp(point) == point else "")

    def _show_board(self) -> None:
        """Shows how many pieces the board has, how much they cover, and whether it is legal."""
        layout = self._document.layout
        symmetry = {"none": "", "turn": " · 180°"}.get(layout.symmetry, " · mirrored")
        pieces = count_text(len(layout.terrain), "piece")
        self.totals.setText(f"{pieces} · {layout.coverage:.0f}% covered{symmetry}")
        self.totals.setToolTip(_USUAL_COVERAGE if has_saves(layout) else "")
        still_open = [finding for finding in self._document.findings if not finding.agreed]
        errors = sum(finding.is_open_error for finding in still_open)
        self.verdict.setText(count_text(errors, "error") if errors else "Legal")
        self.verdict.set_colour(ERROR if errors else ADVICE if still_open else GOOD)
