"""What is built by light: the editor's board, or one table of the event that has lent that board."""

from PySide6.QtCore import QObject, Signal

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.editing.privacy import as_on_a_sheet
from terrain_editor.events.room_maps import RoomMap, find_room_map
from terrain_editor.gui.base import hooks
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Event
from terrain_editor.sheets.content.moves.changeover import Changeover, list_changeovers
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.event.room_sheet import room_sheet_content, split_by_table
from terrain_editor.sheets.measurements import default_sheet_kind
from terrain_editor.sheets.projection.stage import LightStage
from terrain_editor.sheets.projection.staging import stage_board, stage_changeover


class LightSource(QObject):
    """Gives the stages of the board on show. They come from its sheet, which has no armies or plans."""

    changed = Signal()
    """The board has changed, or the event that it belongs to."""

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._lent: hooks.LentBoard | None = None
        self._is_following_event = False
        self._changeovers: tuple[Event, int, list[Changeover]] | None = None
        self.tables: dict[int, RoomMap] = {}
        """The map of each of an event's tables that follow the board, with that table's own pieces."""
        self.table_number = 0
        self.is_only_moves = True
        editor.document.changed.connect(self.changed)
        editor.document.replaced.connect(self.changed)

    @property
    def round(self) -> int:
        """Gives the index of the board's round in its event. A board that is in none counts as the first."""
        return self._lent.round if self._lent else 0

    def read_event(self) -> None:
        """Finds out whether the board is an event's, and which tables follow it."""
        is_lent = self._editor.document.lender
        self._lent = lent = self._editor.hook(hooks.FIND_LENT_BOARD)() if is_lent else None
        maps = split_by_table(find_room_map(lent.event, lent.round, lent.table)) if lent else []
        self.tables = {room_map.tables[0].number: room_map for room_map in maps}
        if lent and self.table_number not in self.tables:
            self.table_number = lent.table
        if lent and not self._is_following_event:
            self._is_following_event = True
            lent.event_changed.connect(self.changed)

    def list_stages(self, patch: Bounds) -> list[LightStage]:
        """Returns the stages that build the board on a patch of the table."""
        if not self._lent:
            layout = as_on_a_sheet(self._editor.document.layout)
            return stage_board(sheet_content(layout, default_sheet_kind(layout)).map, patch)
        event, own = self._lent.event, self.tables[self.table_number]
        for changeover in self._list_changeovers(event) if self.is_only_moves else ():
            if self.table_number in changeover.tables:
                return stage_changeover(changeover.narrowed_to(event, own), patch)
        return stage_board(room_sheet_content(event, own).map, patch)

    def _list_changeovers(self, event: Event) -> list[Changeover]:
        """Returns the change-overs into the board's round, which are worked out once for each event."""
        known = self._changeovers
        if not known or known[0] is not event or known[1] != self.round:
            known = self._changeovers = event, self.round, list_changeovers(event, self.round)
        return known[2]
