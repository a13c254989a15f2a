"""The edits of one side's army that the tray offers. The editor remembers each army by its name."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from terrain_editor.editing import armies
from terrain_editor.gui.app import storage
from terrain_editor.gui.dialogs.form import ask_for_text
from terrain_editor.gui.dialogs.messages import ask
from terrain_editor.gui.documents.document import Document
from terrain_editor.gui.plans.list_dialog import ask_for_list
from terrain_editor.gui.plans.unit_dialog import UnitDialog, usual_unit
from terrain_editor.model import Army, Layout, Player, Unit
from terrain_editor.model.base.english import counted, shortened, slug


class Roster:
    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document = window, document
        self.player: Player = 1

    @property
    def army(self) -> Army:
        return self._document.committed.army_of(self.player)

    def add_unit(self) -> None:
        layout, player = self._document.committed, self.player
        if unit := UnitDialog(self._window, layout, usual_unit(layout)).ask():
            name = self.army.name or _free_name("My army")
            self._edit(
                "add a unit",
                lambda: armies.renamed(armies.with_new_units(layout, player, [unit]), player, name),
            )

    def change_unit(self, unit: Unit) -> bool:
        layout = self._document.committed
        changed = UnitDialog(self._window, layout, unit).ask()
        return bool(
            changed and self._edit("change a unit", partial(armies.with_unit, layout, changed))
        )

    def remove_unit(self, unit: Unit) -> None:
        self._edit("remove a unit", partial(armies.without_unit, self._document.committed, unit.id))

    def paste_list(self) -> None:
        if not (army := ask_for_list(self._window)):
            return
        if self.take(army.but(name=_free_name(army.name, army))):
            storage.remember_army(self.army)
            unclear = sum(not unit.base for unit in army.units)
            asked = f" Give a base to the {unclear} marked in the tray." * bool(unclear)
            self._document.remarked.emit(f"Read {counted(len(army.units), 'unit')}.{asked}")

    def take(self, army: Army) -> bool:
        """In place of this side's."""
        layout = self._document.committed
        steps = (step for plan in layout.plans for step in plan.steps)
        question = f"Take {shortened(self.army.name) or 'this army'} off the table, in every plan?"
        is_placed = any(model.player == self.player for step in steps for model in step.models)
        if is_placed and ask(self._window, question, ("Take it off", "Cancel")) == "Cancel":
            return False
        change = partial(armies.with_army, layout, army.but(player=self.player))
        return self._document.attempt("change the army", change)

    def rename(self) -> None:
        old = self.army.name
        if (name := ask_for_text(self._window, "Army", "Name", old)) and name != old:
            storage.forget_army(old)
            layout = self._document.committed
            self._edit(
                "name an army", partial(armies.renamed, layout, self.player, _free_name(name))
            )

    def forget(self) -> None:
        question = f"Forget {shortened(self.army.name)}? It stays on this board."
        if ask(self._window, question, ("Forget it", "Cancel")) == "Forget it":
            storage.forget_army(self.army.name)

    def _edit(self, verb: str, change: Callable[[], Layout]) -> bool:
        if (is_done := self._document.attempt(verb, change)) and self.army.name:
            storage.remember_army(self.army)
        return is_done


def _free_name(name: str, same: Army | None = None) -> str:
    """One that no other remembered army has."""

    def units(army: Army) -> list[Unit]:
        return [unit.but(id="") for unit in army.units]

    others = (
        each for each in storage.remembered_armies() if not same or units(each) != units(same)
    )
    taken, stem = {slug(each.name) for each in others}, shortened(name, 50)
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(each for each in names if slug(each) not in taken)
