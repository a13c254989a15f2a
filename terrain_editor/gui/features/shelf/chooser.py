"""The control that says where new boards take their pieces from."""

from typing import NamedTuple

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.english import shorten
from terrain_editor.rules.settings import SHELF
from terrain_editor.rulesets.registry import usual_rules


class Source(NamedTuple):
    """Where pieces come from: one of the built-in shelves, or one of the user's collections."""

    shelf: str = ""
    collection: str = ""


_ON_THE_BOARD = Source()  # A list that came with the board, and is none of the user's.
_HELP = {
    "Usual shelf": "New boards keep to the terrain that an ordinary club has.",
    "Bare dice": "New boards get whatever the dice give, however much terrain that takes.",
    "Standard set": "New boards use the game's standard set of terrain.",
    "Any terrain": "New boards use whatever these rules give.",
}


class ShelfChooser(Chooser[Source | None]):
    """Offers the usual shelf, the bare dice and the user's collections. `None` asks what they have."""

    def __init__(self, editor: Editor) -> None:
        """Lists the sources, and lists them again when the board or the collections change."""
        super().__init__("Shelf", self._choose)
        self._editor = editor
        self.allow_shrinking(10)
        editor.document.settled.connect(self._show_sources)
        editor.owned.changed.connect(self._show_sources)
        self._show_sources()

    def use(self, source: Source) -> None:
        """Makes new boards take their pieces from `source`, in new windows too."""
        editor, layout = self._editor, self._editor.document.committed
        if source.collection:
            editor.owned.choose(source.collection)
            changed = layout.but(stock=editor.owned.items or None)
            effect = f"New boards use only what is in “{shorten(source.collection)}”."
        else:
            changed = SHELF.put(layout.but(stock=None), source.shelf)
            effect = "New boards do not keep to a collection."
        last_choices.remember_shelf(source.shelf)
        if changed != layout:
            editor.hook(hooks.CHANGE_SETUP)("change the shelf", lambda: changed, effect)

    def _choose(self, source: Source | None) -> None:
        """Switches to the source that the user picked, or with `None` asks what they have got."""
        if source is None:
            self._editor.actions["shelf"].trigger()
        elif source != _ON_THE_BOARD:
            self.use(source)
        self._show_sources()  # The change may have been refused.

    def _show_sources(self) -> None:
        """Offers the sources that suit the board's rules, with the board's own chosen."""
        layout, owned = self._editor.document.committed, self._editor.owned
        labels = _label_shelves(layout)
        labels |= {
            Source(collection=name): shorten(name)
            for name, items in owned.collections.items()
            if items
        }
        current = Source(SHELF.of(layout)) if Source("any") in labels else Source("usual")
        if layout.stock is not None:
            current = Source(collection=owned.name_of(layout.stock))
            labels.setdefault(current, "This board's own list")
        self.offer([*labels.items(), (None, "What have you got?…")], current)
        self.setToolTip(
            tooltip(_HELP.get(self.currentText(), f"New boards use only: {self.currentText()}"))
        )


def _label_shelves(layout: Layout) -> dict[Source, str]:
    """Returns the built-in shelves that the board's rules know, with their labels."""
    if SHELF in usual_rules(layout).wishes:
        return {Source("usual"): "Usual shelf", Source("any"): "Bare dice"}
    return {Source("usual"): "Standard set" if game_of(layout).pieces else "Any terrain"}
