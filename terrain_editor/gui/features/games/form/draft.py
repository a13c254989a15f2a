"""The game that is being edited, and the base of the pages that edit it."""

from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.model import Game, Layout, TerrainError, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import UnitName, Units
from terrain_editor.model.table import parse_table

V = TypeVar("V", bound=Value)

FURTHEST = 120
"""The greatest distance that a game can state, in inches."""
TALLEST = 48
"""The greatest height or move that the form takes, in inches."""


class RefusedEdit(NamedTuple):
    """Why an edit was not made, and what the user had typed for it."""

    reason: str
    typed: str | None = None


class GameDraft(QObject):
    """A game that is being edited. It is always sound, since a faulty edit is kept beside it."""

    changed = Signal()

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = self.original = game
        self.refused: dict[str, RefusedEdit] = {}
        """The edits that could not be made, by the label of the field that asked for each."""

    @property
    def board(self) -> Layout:
        """Returns an empty board of the game, on its usual table."""
        game = self.game
        table = parse_table(game.tables[0])
        unit: UnitName = "cm" if table.label.endswith("cm") else "in"
        return Layout(game=game, theme=game.theme, table=table, unit=unit)

    @property
    def units(self) -> Units:
        """Returns the unit in which the game's usual table is measured."""
        return self.board.units

    def start_again(self, game: Game) -> None:
        """Drops all edits, and starts from another game."""
        self.original, self.refused = game, {}
        self.put(game)

    def put(self, game: Game) -> None:
        """Takes an edited game. What was refused is forgotten, unless it is still in a field."""
        self.game = game
        self.refused = {key: edit for key, edit in self.refused.items() if edit.typed is not None}
        self.changed.emit()

    def set(self, field: str, value: object) -> None:
        """Sets one field of the game, or with a name such as `spacing.between` one of a field's own."""
        self.put(_with_field(self.game, field, value))

    def attempt(self, label: str, edit: Callable[[], Game], typed: str | None = None) -> None:
        """Makes an edit, or keeps the reason why not, for the field with this label to show."""
        try:
            game = edit()
        except TerrainError as error:
            self.refused[label] = RefusedEdit(str(error), typed)
            self.changed.emit()
        else:
            self.refused.pop(label, None)
            self.put(game)


def _with_field(record: V, field: str, value: object) -> V:
    """Returns the record with a new value in the field that a dotted name leads to."""
    outer, _, inner = field.partition(".")
    new = _with_field(getattr(record, outer), inner, value) if inner else value
    return record.but(**{outer: new})


class DraftForm(LiveForm):
    """A column of fields of a draft, each of which shows its own problem."""

    label_room = 8

    def __init__(self, draft: GameDraft) -> None:
        super().__init__()
        self._draft = draft

    def checked_text(
        self, label: str, value: str, edit: Callable[[str], Game], hint: str = ""
    ) -> QLineEdit:
        """Adds a field for a name or a list. Text that `edit` refuses stays, with the reason under it."""

        def enter(text: str) -> None:
            self._draft.attempt(label, lambda: edit(" ".join(text.split())), text)

        refused = self._draft.refused.get(label)
        field = self.text(label, refused.typed if refused else value, enter, hint)
        set_look(field, "refusal" if refused else None)
        self.problem(label)
        return field

    def name(self, label: str, value: str, edit: Callable[[str], Game]) -> None:
        """Adds a field for a name, as `checked_text` does."""
        self.checked_text(label, value, lambda text: edit(text[: limits.NAME]))

    def problem(self, label: str) -> None:
        """Adds the reason why the edit with this label was refused, if it was."""
        if refused := self._draft.refused.get(label):
            self.note(refused.reason, colour=ERROR)

    def distance(self, label: str, field: str) -> None:
        """Adds a field for one of the game's distances, such as `spacing.between`."""
        draft, inches = self._draft, attrgetter(field)(self._draft.game)
        self.length(label, inches, draft.units, lambda new: draft.set(field, new), high=FURTHEST)

    def switch(self, text: str, field: str) -> None:
        """Adds a check box for one of the game's switches, such as `spacing.own_half`."""
        self.tick(text, attrgetter(field)(self._draft.game), partial(self._draft.set, field))

    def one_of(self, label: str, field: str, options: Mapping[Any, str]) -> None:
        """Adds a choice for one of the game's fields, among `options` and their labels."""
        current = attrgetter(field)(self._draft.game)
        self.choice(label, options.items(), current, partial(self._draft.set, field))

    def count_range(self, field: str, counts: tuple[int, int], most: int) -> None:
        """Adds fields for a least and a most number, of which each pushes the other along."""
        low, high = counts
        put, most = self._draft.set, max(most, high)
        self.number("At least", low, min(1, low), most, lambda n: put(field, (n, max(n, high))))
        self.number("At most", high, 1, most, lambda n: put(field, (min(n, low), n)))


class GamePage(QWidget):
    """One tab of the dialog. It is filled only while it is on show."""

    title = ""

    def __init__(self, draft: GameDraft) -> None:
        super().__init__()
        self.draft = draft
        self.columns = QHBoxLayout(self)

    def add_form(self, stretch: int = 1) -> DraftForm:
        """Adds a column of fields to the right of the others, and returns it."""
        form = DraftForm(self.draft)
        self.columns.addWidget(form, stretch)
        return form

    def describe(self) -> None:
        """Fills the page from the draft as it now stands."""
        raise NotImplementedError
