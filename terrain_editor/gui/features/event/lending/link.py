"""Opens one of an event's boards in the editor, and copies each edit back into the event."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from terrain_editor.editing.privacy import with_plans_of, without_plans
from terrain_editor.events.changes.boards import with_edited_board, with_lock
from terrain_editor.events.changes.schedule import with_round
from terrain_editor.events.room_maps import RoomMap, find_room_map
from terrain_editor.gui.base.dialogs.messages import ask
from terrain_editor.gui.base.hooks import LentBoard
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.gui.features.event.lending import objections
from terrain_editor.gui.features.event.lending.bar import LinkBar
from terrain_editor.model import EventTable, Layout
from terrain_editor.model.base.english import shorten
from terrain_editor.sheets.content.titles import own_title

_UNLOCK, _LOOK = "Unlock and edit", "Only look"


class BoardLink(QObject):
    """While it lasts, the editor and the event show the same board, whichever changes it.

    Armies, plans and a picture to trace stay in the editor, since an event is handed out. So does
    the title that names the board's table and round, which is worked out and so is always true.
    """

    def __init__(self, event: EventDocument, editor: Editor) -> None:
        """Starts watching the editor and the event for changes, with no board lent yet."""
        super().__init__(event)
        self._event, self._editor, self._saving = event, editor.document, editor.saver
        self._window = editor.window
        self._lent: tuple[int, int] | None = None
        """The table's number and the round's id of the board that is lent."""
        self._heading = ""
        """The title that the editor has been given for a board that has none."""
        self._agreed: Layout | None = None
        """The board as both last had it."""
        self._is_copying = False
        """Whether the event is changing because the editor has."""
        self._names: dict[str, str] = {}
        """The round's printed name under each mission that it has had, which Undo must bring back."""
        self._bar = LinkBar()
        editor.over_views.addWidget(self._bar)
        self._bar.back.clicked.connect(editor.actions["event-show"].trigger)
        self._bar.unlock.clicked.connect(self._unlock)
        self._bar.copy.clicked.connect(self.unlink_board)
        self._editor.replaced.connect(self._forget_link)
        self._editor.settled.connect(self._follow_editor, Qt.ConnectionType.QueuedConnection)
        event.changed.connect(self._follow_event)

    def open_in_editor(self, parent: QWidget, room_map: RoomMap, is_to_edit: bool = True) -> bool:
        """Opens a map in the editor, as most of its tables have it. Returns False if the user keeps
        their own board, or leaves a locked map alone. `parent` is the window to ask that over.

        Only if the user `is_to_edit` it are they offered to unlock it.
        """
        table, index, answer = room_map.builds[0].tables[0], room_map.round, _LOOK
        if is_to_edit and table.boards[index].locked:
            question = f"The map of {_name_map(room_map)} is locked."
            answer = ask(parent, question, (_UNLOCK, _LOOK, "Cancel"))
        if answer == "Cancel" or not (self._editor.is_untouched or self._saving.may_drop_changes()):
            return False
        self._editor.replace(_read_board(table, index), None)
        self._lent, self._agreed = (table.number, self._event.round_ids[index]), None
        self._follow_event()
        if answer == _UNLOCK:
            self._unlock()
        return True

    def read_open_board(self) -> Layout:
        """Returns the editor's board, without any title that the link has given it."""
        return self._without_heading(self._editor.committed)

    def locate_board(self) -> LentBoard | None:
        """Returns where in the event the editor's board belongs, while one is lent."""
        if not (place := self._find_linked_board()):
            return None
        table, index = place
        return LentBoard(self._event.current, index, table.number, self._event.changed)

    def find_objection(self, layout: Layout) -> str:
        """Returns why the editor's board may not become `layout`, or "". Plans are always free."""
        place, edited = self._find_linked_board(), without_plans(self._without_heading(layout))
        if not place or edited == without_plans(self.read_open_board()):
            return ""
        return objections.find_objection(self._event.current, *place, edited)

    def may_replace_board(self) -> bool:
        """Returns whether a new board may take the map's place. It asks, unless that was just generated."""
        if not (place := self._find_linked_board()):
            return True
        table, index = place
        if table.boards[index].locked:
            self._editor.refused.emit(objections.LOCKED)
            return False
        whose = _name_map(find_room_map(self._event.current, index, table.number))
        question = f"A new board replaces the event's map of {whose}, with any edits."
        return (
            self._editor.is_untouched
            or ask(self._window, question, ("Replace it", "Cancel")) == "Replace it"
        )

    def unlink_board(self) -> None:
        """Ends the link. The editor keeps the board, but without the event's title."""
        if self._lent:
            self._show_in_editor(self.read_open_board())
            self._editor.remarked.emit("This board is no longer part of the event.")

    def _forget_link(self) -> None:
        """Forgets the link, since the editor has opened something else."""
        self._lent = self._editor.lender = None
        self._bar.hide()

    def _unlock(self) -> None:
        """Unlocks the lent map on all its tables, as an undo step of the event."""
        if place := self._find_linked_board():
            event, (table, index) = self._event.current, place
            room_map = find_room_map(event, index, table.number)
            self._event.edit("unlock", with_lock(event, room_map, False))
            self._editor.remarked.emit("Unlocked. Your changes go to the event.")

    def _without_heading(self, board: Layout) -> Layout:
        """Returns one of the editor's boards without any title that the link has given it."""
        return board.but(title="") if self._lent and board.title == self._heading else board

    def _make_heading(self, table: EventTable, index: int) -> str:
        """Returns the title that says whose board this is in the round at `index`."""
        event = self._event.current
        where = find_room_map(event, index, table.number).where
        return event.heading(shorten(where, 28), index + 1)

    def _find_linked_board(self) -> tuple[EventTable, int] | None:
        """Returns the table and the round's index of the linked board, if it can still be edited."""
        event, ids = self._event.planned, self._event.round_ids
        if not event or not self._lent or self._lent[1] not in ids:
            return None
        number, index = self._lent[0], ids.index(self._lent[1])
        table = next((table for table in event.tables if table.number == number), None)
        return (table, index) if table and not event.rounds[index].letters else None

    def _follow_event(self) -> None:
        """Shows the event's change to the linked board in the editor, or unlinks it if it is gone."""
        if not (place := self._find_linked_board()):
            self.unlink_board()
            return
        if self._is_copying:
            return
        table, index = place
        layout, heading = _read_board(table, index), self._make_heading(table, index)
        event, is_locked = self._event.current, table.boards[index].locked
        if layout != self._agreed or heading != self._heading:
            self._agreed, self._heading, self._names = layout, heading, {}
            lent = self._lent  # Opening a board in the editor ends the loan.
            self._show_in_editor(layout.but(title=layout.title or heading))
            self._lent, self._editor.lender = lent, self
        self._bar.show_map(_name_map(find_room_map(event, index, table.number)), is_locked)

    def _show_in_editor(self, layout: Layout) -> None:
        """Opens `layout` in the editor, with the plans that the editor has. Unsaved ones stay unsaved."""
        before = self._editor.committed
        has_unsaved_plans = self._editor.is_modified and before != without_plans(before)
        self._editor.replace(with_plans_of(layout, before), None)
        if has_unsaved_plans:
            self._editor.mark_unsaved()

    def _follow_editor(self) -> None:
        """Copies the editor's change to the linked board into the event, as one undo step there."""
        place, edited = self._find_linked_board(), without_plans(self.read_open_board())
        if not place or not self._agreed or edited == without_plans(self._agreed):
            return
        table, index = place
        # Undo and Redo ask nobody, and may lead to a board that has since been ruled out.
        if objection := objections.find_objection(self._event.current, table, index, edited):
            self._agreed = None
            self._follow_event()
            self._editor.refused.emit(objection)
            return
        self._agreed = edited
        changed = with_edited_board(self._event.current, table, index, edited)
        before, after = self._event.current.rounds[index], changed.rounds[index]
        if after.deployment != before.deployment:
            self._names[before.deployment] = before.mission
            name = self._names.get(after.deployment, after.mission)
            changed = with_round(changed, index, after.but(mission=name))
        self._is_copying = True
        self._event.edit("edit a map", changed)
        self._is_copying = False
        if edited == self.read_open_board():
            self._editor.history.setClean()  # The event now holds it all, and asks to be saved.


def _name_map(room_map: RoomMap) -> str:
    """Returns whose map it is, such as `round 2 (tables 1–6)`."""
    return f"round {room_map.round + 1} ({shorten(room_map.where, 28).lower()})"


def _read_board(table: EventTable, index: int) -> Layout:
    """Returns a table's board in a round, without the heading that an old event stored as its title."""
    layout = table.boards[index].layout
    return layout.but(title=own_title(layout))
