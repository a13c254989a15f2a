"""The page that says how far terrain keeps from other things: all of it, and class by class."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from terrain_editor.gui.base.appearance import ADVICE
from terrain_editor.gui.base.widgets.labels import PlainLabel, tooltip
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.base.widgets.live_form import Handler
from terrain_editor.gui.features.games.form.draft import FURTHEST, DraftForm, GameDraft, GamePage
from terrain_editor.library.authoring.classes import change_class
from terrain_editor.library.authoring.standard_set import can_be_in_set
from terrain_editor.model import Category, TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.units import Units
from terrain_editor.placement.space.crowding import check_room
from terrain_editor.rulesets.new_board import with_usual_map

_DISTANCES = {
    "between": "Between pieces",
    "from_edges": "From the table's edges",
    "from_centre": "From the centre",
    "from_objectives": "From objectives",
    "from_opponents": "From rival pieces",
}
_CLASS_DISTANCES = {
    "between": "Apart",
    "from_edges": "From edges",
    "from_objectives": "From objectives",
}


class _Columns(QWidget):
    """A name, and a cell under each heading of the table of classes."""

    def __init__(self, cells: list[QWidget]) -> None:
        super().__init__()
        self.name = PlainLabel()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for cell in (self.name, *cells):
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            row.addWidget(cell, 1)


class _ClassDistances(_Columns):
    """The row with the distances of one class."""

    def __init__(self, call: Handler) -> None:
        """`call` is given the field that the user changed, and its inches."""
        self._fields = {
            field: LengthField(label, partial(call, field), high=FURTHEST)
            for field, label in _CLASS_DISTANCES.items()
        }
        super().__init__(list(self._fields.values()))

    def show_class(self, category: Category, units: Units) -> None:
        """Shows a class's distances."""
        self.name.setText(shorten(category.name, 28))
        for field, control in self._fields.items():
            control.setAccessibleName(
                f"{shorten(category.name)}: {_CLASS_DISTANCES[field].lower()}"
            )
            control.setToolTip(tooltip(control.accessibleName()))
            control.show_length(getattr(category.spacing, field), units)


class SpacingPage(GamePage):
    """The page of least distances."""

    title = "Spacing"

    def __init__(self, draft: GameDraft) -> None:
        super().__init__(draft)
        self._all, self._by_class = self.add_form(3), self.add_form(4)

    def describe(self) -> None:
        with self._all.refill():
            self._describe_all(self._all)
        with self._by_class.refill():
            self._describe_classes(self._by_class)

    def _describe_all(self, form: DraftForm) -> None:
        """Adds the rules for every piece, and a warning if they leave no room."""
        form.heading("Keep every piece at least this far")
        for field, label in _DISTANCES.items():
            form.distance(label, f"spacing.{field}")
        form.switch("No terrain in the deployment zones", "spacing.out_of_zones")
        form.switch("Wholly in the placing player's half", "spacing.own_half")
        form.note("Distances are from a piece's edge. 0 is no rule.")
        try:
            check_room(with_usual_map(self.draft.board))
        except TerrainError as error:
            form.note(str(error), colour=ADVICE)

    def _describe_classes(self, form: DraftForm) -> None:
        """Adds a row of distances for each class whose pieces are put down one by one."""
        terrain = self.draft.game.terrain
        if not (keys := [key for key, category in terrain.items() if can_be_in_set(category)]):
            return
        form.heading("And by class")
        form.row("headings", lambda _: _Columns(list(map(PlainLabel, _CLASS_DISTANCES.values()))))
        for key in keys:
            row = form.row(("class", key), _ClassDistances, handler=partial(self._put, key))
            row.show_class(terrain[key], self.draft.units)
        form.note("Apart is from other pieces of the same class.")

    def _put(self, key: str, field: str, inches: float) -> None:
        """Sets one distance of the class with this key."""
        game = self.draft.game
        spacing = game.terrain[key].spacing.but(**{field: inches})
        self.draft.put(change_class(game, key, spacing=spacing))
