"""The inspector shows and edits the selected pieces, with a section for each topic."""

from functools import partial

from terrain_editor.editing.loose_parts import LoosePart
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.documents.subject import InspectedPieces
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.features.terrain.inspector import (
    course,
    effects,
    features,
    general,
    loose_part,
    position,
    records,
)
from terrain_editor.gui.features.terrain.tools.points import edit_points
from terrain_editor.model import Kind
from terrain_editor.model.pieces.terrain import DEVICES

_FITTINGS = DEVICES | {Kind.CRATE, Kind.OBJECTIVE}


class Inspector(LivePanel):
    """The Piece panel, which puts together the sections that suit the selection."""

    label_room = 4.4

    def __init__(self, editor: Editor) -> None:
        """Refreshes the panel when the board or selection changes, and draws its tapes on the canvas."""
        document = editor.document
        super().__init__(document, document.settled)
        self._edit_points = partial(edit_points, editor)
        self._position = position.PositionSection(editor.canvas.update)
        self._change_action = editor.actions["change-into"]
        self._marker_sections = (records.describe_marker, *editor.hooks(hooks.DESCRIBE_PIECES))
        document.selection_changed.connect(self._position.clear_marks)
        document.selection_changed.connect(self.refresh)
        document.part_changed.connect(self.refresh)
        editor.canvas.overlays.append(self._paint_measurements)

    def describe(self) -> None:
        """Adds the sections that edit the selected feature or pieces, or a hint if none is selected."""
        self._position.clear_marks()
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
            features.describe_feature(self, subject, feature)
            return
        if part := self.document.loose_part:
            self._describe_part(subject, part)
            return
        general.describe_what(self, subject, self._change_action)
        # What is changed most comes first: a device's number and state, but a hill's size.
        if all(piece.kind in _FITTINGS for piece in pieces):
            sections = [
                general.describe_lock,
                *self._marker_sections,
                effects.describe,
                _describe_folded_size,
            ]
        else:
            sections = [
                position.describe_size,
                course.describe_width,
                general.describe_lock,
                course.describe_crossings,
                effects.describe,
                features.describe_area,
                *self._marker_sections,
            ]
        sections += [
            records.describe_profile,
            effects.describe_levels,
            self._position.describe,
            general.describe_labels,
        ]
        for section in sections:
            section(self, subject)

    def _describe_part(self, whole: InspectedPieces, part: LoosePart) -> None:
        """Adds the sections that edit one house or wall of a hamlet."""
        subject = loose_part.InspectedPart.within(whole, part)
        general.describe_what(self, subject, self._change_action)
        position.describe_size(self, subject)
        general.describe_name(self, subject)
        effects.describe(self, subject)
        records.describe_profile(self, subject)
        effects.describe_levels(self, subject)
        loose_part.describe_way_out(self, whole)

    def _paint_measurements(self, marker: MarkPainter) -> None:
        """Marks what the Measurements fold gives, while it is seen and nothing is dragged."""
        if self.is_seen and self.document.layout is self.document.committed:
            self._position.paint(marker)


def _describe_folded_size(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds a fold with the size of a marker, a crate or a device, which seldom changes."""
    with form.fold("Size and angle"):
        position.describe_size(form, subject)
