"""Changes to one map of a round, on all the tables that follow it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.events.changes.boards import make_map_fair, reroll_map, with_lock
from terrain_editor.events.room_maps import RoomMap
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.gui.features.event.overview.words import is_locked
from terrain_editor.model import Event
from terrain_editor.model.event import tables_text
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.search.workers import Job
from terrain_editor.sheets.event.contents import count_open_errors

BY_DISPOSITIONS = "In this round the players' dispositions choose among the published layouts."
_NO_BETTER = "Nothing has moved, since no fairer map was found."
_FIX_IT = "To put right what breaks the rules, press Edit map."


def toggle_lock(document: EventDocument, room_map: RoomMap) -> None:
    """Locks a map against being laid out again, or unlocks it."""
    locks = not is_locked(room_map)
    document.edit("lock" if locks else "unlock", with_lock(document.current, room_map, locks))


def roll_again(window: QWidget, document: EventDocument, room_map: RoomMap) -> None:
    """Lays a map out anew from another seed, if it may be changed."""
    job = partial(reroll_map, document.current, room_map, new_seed())
    _change_map(window, document, room_map, "roll again", job)


def make_fair(window: QWidget, document: EventDocument, room_map: RoomMap) -> None:
    """Moves a map's pieces to make it fair on all its tables, if it may be changed."""
    job = partial(make_map_fair, document.current, room_map)
    _change_map(window, document, room_map, "make fair", job)


def lay_out(window: QWidget, job: Job[Event]) -> Event | None:
    """Runs `job` in a worker and returns its event, or `None` if it is cancelled or refused."""
    events = run_with_progress(window, "Laying that out…", [job])
    return events[0] if events else None


def _change_map(
    window: QWidget, document: EventDocument, room_map: RoomMap, text: str, job: Job[Event]
) -> None:
    """Takes the job's event as an undo step named `text`, or says why the map must stay."""
    if document.current.rounds[room_map.round].letters:
        show_warning(window, BY_DISPOSITIONS)
    elif is_locked(room_map):
        show_warning(window, "That map is locked. Unlock it first.")
    elif (changed := lay_out(window, job)) == document.current:
        is_illegal = any(count_open_errors(build.board) for build in room_map.builds)
        show_warning(window, f"{_NO_BETTER} {_FIX_IT}" if is_illegal else _NO_BETTER)
    elif changed:
        document.edit(text, changed)
        locked = [table.number for table in room_map.tables if table.boards[room_map.round].locked]
        if locked:
            show_warning(window, f"Locked, and so not changed: {tables_text(locked)}.")
