"""The state of building by light, which the projector's window and the controls both show."""

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QPainter

from terrain_editor.gui.base.dialogs.preview import last_paper
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.projector.displays import DisplayChoice
from terrain_editor.gui.features.projector.line_up import LineUp
from terrain_editor.gui.features.projector.memory import identify_display
from terrain_editor.gui.features.projector.source import LightSource
from terrain_editor.sheets.projection.painting import StagePicture
from terrain_editor.sheets.projection.pattern import LineUpPattern
from terrain_editor.sheets.projection.stage import LightStage

_PAUSE_MS = 80  # A drag in the editor shows when it rests so long. Each frame would slow it.


class Projection(QObject):
    """Keeps the light in step with the board, the display and the stage that the user has reached.

    Whoever changes its `line_up` or its `source` calls `refresh` afterwards.
    """

    changed = Signal()

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._document = editor.document
        self.displays = DisplayChoice(editor.window, self)
        self.source = LightSource(editor, self)
        self._layout = editor.document.layout
        self._screen_key, self.display_size = self._measure_display()
        self.line_up = LineUp(self._screen_key, self.display_size, self._layout.table)
        self.stages: list[LightStage] = []
        """All the pieces, then each step, and last the zones. While the corners are open it is stale."""
        self.index = 0
        self._picture: StagePicture | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.refresh)
        self.source.changed.connect(self._timer.start)
        self.displays.changed.connect(self.refresh)
        self._document.renewed.connect(self._notice_new_board)
        self.refresh()

    @property
    def pattern(self) -> LineUpPattern:
        line_up = self.line_up
        return LineUpPattern(
            self._layout, line_up.alignment, line_up.chosen, last_paper(), line_up.paper_at
        )

    @property
    def last_index(self) -> int:
        return len(self.stages) - 1

    def refresh(self) -> None:
        """Reads the board and the display again, and keeps to the stage on show as far as it is left."""
        self._timer.stop()
        self._layout = self._document.layout
        if self.displays.lit:  # Otherwise all is kept as it was, for the display's return.
            self._screen_key, self.display_size = self._measure_display()
        if (self.line_up.display, self.line_up.table) != (self._screen_key, self._layout.table):
            self.line_up = LineUp(self._screen_key, self.display_size, self._layout.table)
        self.source.read_event()
        if self.line_up.is_open:
            self.changed.emit()
            return
        shown = self.stages[self.index].key if self.stages else ""
        self.stages = self.source.list_stages(self.line_up.patch)
        keys = [stage.key for stage in self.stages]
        self.go_to(keys.index(shown) if shown in keys else min(self.index, self.last_index - 1))

    def start_over(self) -> None:
        """Refreshes, and goes back to all the pieces, as for another table or another half."""
        self.stages, self.index = [], 0
        self.refresh()

    def go_to(self, index: int) -> None:
        """Lights the stage at `index`, or the nearest that there is."""
        self.index = min(max(index, 0), self.last_index)
        self._picture = StagePicture(self.stages[self.index], self.line_up.patch)
        self.changed.emit()

    def paint(self, painter: QPainter, size: QSize) -> None:
        """Paints the light over black, for the whole display or a small copy of it that has this size."""
        alignment = self.line_up.alignment
        if self.line_up.is_open:
            self.pattern.paint(painter, size)
        elif self._picture:
            painter.setTransform(alignment.transform_to(size))
            self._picture.paint(painter, alignment.measure_pixel(size))

    def _measure_display(self) -> tuple[str, QSize]:
        """Returns the key and the size of the lit display, or while none is lit of the editor's."""
        screen = self.displays.lit or self.displays.own
        return identify_display(screen), screen.size()

    def _notice_new_board(self) -> None:
        self.stages, self.index = self.stages[:1], 0
