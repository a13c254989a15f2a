"""The inspector shows and edits the selected pieces, a section for each side of them."""

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.panels.inspector import course, effects, general, position, records
from terrain_editor.gui.panels.inspector.subject import Subject
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.gui.tools.toolbox import Toolbox


class Inspector(LivePanel):
    def __init__(self, toolbox: Toolbox) -> None:
        document = toolbox.canvas.document
        super().__init__(document, document.settled)
        self._toolbox = toolbox
        self._part: int | None = None
        self._position = position.Position()
        self._sections = (
            general.describe_name,
            self._position.describe,
            course.describe,
            effects.describe,
            records.describe,
            general.describe,
        )
        document.selection_changed.connect(self._position.forget)
        document.selection_changed.connect(self._choose_part)
        toolbox.canvas.overlays.append(self._paint_points)

    def describe(self) -> None:
        layout = self.document.committed
        pieces = [piece for piece in layout.pieces if piece.id in self.document.selection]
        if not pieces:
            self.note("Click a piece to see and change what it is.")
            return
        part = self._part if self._part is not None and self._part < len(pieces[0].parts) else None
        subject = Subject(self._toolbox, layout, pieces, part, self._choose_part)
        for section in self._sections:
            section(self, subject)

    def _paint_points(self, marker: Marker) -> None:
        if self.is_seen and self.document.layout is self.document.committed:
            self._position.paint(marker)

    def _choose_part(self, index: int | None = None) -> None:
        self._part = index
        self.refresh()
