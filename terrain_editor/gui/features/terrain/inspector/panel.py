"""The inspector shows and edits the selected pieces, with a section for each topic."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.documents.subject import InspectedPieces
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.features.terrain.inspector import (
    course,
    effects,
    features,
    general,
    position,
    records,
)
from terrain_editor.gui.features.terrain.tools.points import edit_points
from terrain_editor.model import Kind
from terrain_editor.model.pieces.terrain import DEVICES

_FITTINGS = DEVICES | {Kind.CRATE, Kind.OBJECTIVE}


class Inspector(LivePanel):
    """The Piece panel, which puts together the sections that suit the selection."""

    def __init__(self, editor: Editor) -> None:
        """Refreshes the panel when the board or selection changes, and draws its tapes on the canvas."""
        document = editor.document
        super().__init__(document, document.settled)
        self._edit_points = partial(edit_points, editor)
        self._position = position.PositionSection()
        self._record_sections = (records.describe, *editor.hooks(hooks.DESCRIBE_PIECES))
        document.selection_changed.connect(self._position.clear_marks)
        document.selection_changed.connect(self.refresh)
        document.part_changed.connect(self.refresh)
        editor.canvas.overlays.append(self._paint_measurements)

    def describe(self) -> None:
        """Adds the sections that edit the selected feature or pieces, or a hint if none is selected."""
        layout = self.document.committed
        pieces = [piece for piece in layout.pieces if piece.id in self.document.selection]
        if not pieces:
            self.note("Click a piece to see and change what it is.")
            return
        subject = InspectedPieces(
            self.document,
            layout,
            pieces,
            self.document.part,
            self.document.select_part,
            self._edit_points,
        )
        if feature := self.document.feature:
            self._position.clear_marks()
            features.describe_feature(self, subject, feature)
            return
        size, place = self._position.describe_size, self._position.describe_place
        # What is changed most comes first: a device's number and state, but a hill's size.
        if all(piece.kind in _FITTINGS for piece in pieces):
            sections = (*self._record_sections, place, size, effects.describe)
        else:
            sections = (
                size,
                course.describe,
                features.describe_area,
                effects.describe,
                place,
                *self._record_sections,
            )
        for section in (general.describe_name, *sections, general.describe):
            section(self, subject)

    def _paint_measurements(self, marker: MarkPainter) -> None:
        """Marks on the table what the Position section measures, while the panel is seen and
        nothing is dragged.
        """
        if self.is_seen and self.document.layout is self.document.committed:
            self._position.paint(marker)
