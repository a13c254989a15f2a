"""What is selected on the open board."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from terrain_editor.editing.arranging import ids_with_group_members
from terrain_editor.editing.features import PieceFeature, features_of
from terrain_editor.editing.loose_parts import LoosePart, loose_part_holding
from terrain_editor.gui.base.documents.base import BaseDocument
from terrain_editor.model import Layout, Model, Piece, Thing


class SelectingDocument(BaseDocument):
    """The half of a `Document` that knows the board on show, and what the user has selected in it."""

    selection_changed = Signal()
    part_changed = Signal()

    def __init__(self, layout: Layout, parent: QObject | None = None) -> None:
        """Shows `layout`, with nothing selected and planning off."""
        super().__init__(parent)
        self.layout = layout
        """What is shown: `committed`, or a gesture's preview of the next."""
        self.selection: frozenset[str] = frozenset()
        self.part: int | None = None
        """The index of the selected part of a single piece, or `None` for the whole."""
        self.entered_group = ""
        """The group whose pieces are being selected one by one, if any."""
        self.is_planning = False
        """While this is true, the terrain is locked and models can be selected."""

    @property
    def selected(self) -> list[Piece]:
        """Returns the selected pieces."""
        return [piece for piece in self.layout.pieces if piece.id in self.selection]

    @property
    def selected_models(self) -> list[Model]:
        return [model for model in self.layout.models if model.id in self.selection]

    @property
    def selectable(self) -> list[Thing]:
        """Returns what can be selected now: the notes, and the models while planning or else the pieces."""
        layout = self.layout
        return [*(layout.models if self.is_planning else layout.pieces), *layout.shown_notes]

    @property
    def feature(self) -> PieceFeature | None:
        """Returns the selected part, if it is a feature that stands on an area."""
        pieces = self.selected if self.part else []
        features = (feature for piece in pieces for feature in features_of(piece))
        return next((feature for feature in features if feature.index == self.part), None)

    @property
    def loose_part(self) -> LoosePart | None:
        """Returns the selected part, if it is one house or wall of a piece of several."""
        if self.part is None or self.feature or not (pieces := self.selected):
            return None
        return loose_part_holding(pieces[0], self.part)

    @property
    def subjects(self) -> list[Piece]:
        """Returns the selected pieces, or the selected loose part as a piece of its own."""
        part = self.loose_part
        return [part.alone] if part else self.selected

    def select(self, ids: Iterable[str]) -> None:
        """Selects just the things with these ids and the rest of their groups, as far as they can
        be selected. Pieces of the entered group are selected singly, and any others leave it.
        """
        self._select(ids, self.entered_group)

    def enter_group(self, piece: Piece | None) -> None:
        """Selects one piece of a group alone, or with `None` the whole of the group again."""
        self._select([piece.id] if piece else self.selection, piece.group if piece else "")

    def select_part(self, index: int | None) -> None:
        """Selects the part with this index of the one selected piece, or with `None` the whole piece."""
        self.part = index if len(self.selection) == 1 else None
        self.part_changed.emit()

    def _select(self, ids: Iterable[str], group: str) -> None:
        """Selects these ids: inside `group` if they are all in it, or else with their whole groups."""
        groups = {thing.id: thing.group for thing in self.selectable}
        wanted = groups.keys() & set(ids)
        if not group or {groups[thing_id] for thing_id in wanted} != {group}:
            wanted, group = groups.keys() & ids_with_group_members(self.layout, wanted), ""
        if wanted != self.selection or group != self.entered_group:
            self.selection, self.entered_group, self.part = frozenset(wanted), group, None
            self.selection_changed.emit()
