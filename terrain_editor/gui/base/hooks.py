"""What one feature may ask of another, without knowing which feature answers.

A feature answers a hook by naming it in its `FeatureSpec`, and asks through `Editor.hook`.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, ParamSpec, TypeVar

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.model import Army, Event, Game, Items, Layout
from terrain_editor.model.collection import Collections

if TYPE_CHECKING:
    from terrain_editor.gui.base.documents.subject import InspectedPieces
    from terrain_editor.gui.base.widgets.live_form import LiveForm

Parameters = ParamSpec("Parameters")
Answer = TypeVar("Answer")


class ItemsInUse(NamedTuple):
    """A list of items, some of which are spoken for."""

    name: str
    items: Items
    used: Items
    keep: Callable[[Items], None]
    """Takes the edited list, or raises `TerrainError` to refuse it."""


class LentBoard(NamedTuple):
    """Where in an event the editor's board belongs."""

    event: Event
    round: int
    """The round's index."""
    table: int
    """The number of a table that has this board."""
    event_changed: SignalInstance


class Hook(Generic[Parameters, Answer]):
    """The signature of a call between features."""


BUILD_BY_LIGHT: Hook[[], None] = Hook()
"""Shows the editor's board on the real table, and brings the controls for that to the front."""

CHANGE_SETUP: Hook[[str, Callable[[], Layout], str], None] = Hook()
"""Does what `Document.change_setup` does, but rolls a new board if nobody has touched this one."""

CHOOSE_MISSION: Hook[[QWidget, Layout, Collection[str]], str | None] = Hook()
"""Asks for a board's mission, over the given window, and returns its key. A roll avoids those given."""

CHOOSE_PUBLISHED_LAYOUT: Hook[[QWidget], str | None] = Hook()
"""Asks for one of the published layouts, over the given window, and returns its id."""

COLLECTION_CHANGED: Hook[[Collections], None] = Hook()
"""Tells that the user's collections have changed from the given ones."""

DESCRIBE_PIECES: Hook[["LiveForm", "InspectedPieces"], None] = Hook()
"""Adds rows about the selected pieces to the inspector."""

EDIT_COLLECTION: Hook[[QWidget, Game], None] = Hook()
"""Lets the user edit their collection, over the given window and in the given game's terms."""

EDIT_ITEMS_IN_USE: Hook[[QWidget, Game, ItemsInUse], None] = Hook()
"""Lets the user edit a list of items that is not one of their collections, and see what is spare."""

FIND_LENT_BOARD: Hook[[], LentBoard | None] = Hook()
"""Returns where in the open event the editor's board belongs, if it does."""

OPEN_DROPPED: Hook[[Path | QImage], None] = Hook()
"""Opens a file or a picture that was dropped or pasted, whatever it holds."""

OPEN_EVENT: Hook[[Event, FileRecord | None], None] = Hook()
"""Shows an event that has been read from a file."""

PICTURE_OF_3D_VIEW: Hook[[], QImage | None] = Hook()
"""Returns a picture of the 3D view, if that is on show."""

READ_CARD: Hook[[Path | QImage], None] = Hook()
"""Reads a board from a layout card, which is a file or a picture that was pasted or dropped."""

TAKE_ARMY: Hook[[Army], None] = Hook()
"""Gives an army that has been read from a list to the side that is being planned."""

TAKE_SEED: Hook[[], int] = Hook()
"""Returns the seed for the next board: one that the user has just typed, or else a random one."""
