"""The edits of one side's army that the tray offers. The editor remembers each army by its name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.analysis.armies.joining import join_unit
from terrain_editor.editing import armies, hulls
from terrain_editor.gui.base.dialogs.form import ask_for_text
from terrain_editor.gui.base.dialogs.messages import ask
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.user_store import UserStore
from terrain_editor.gui.base.storage.stores import stored_armies
from terrain_editor.gui.features.armies.units.form import UnitDialog, default_unit
from terrain_editor.gui.features.armies.units.hull_dialog import HullDialog
from terrain_editor.gui.features.armies.units.hull_memory import HullMemory
from terrain_editor.gui.features.armies.units.picker import UnitPicker
from terrain_editor.library.games import game_of
from terrain_editor.model import Army, Layout, Player, TerrainError, Unit
from terrain_editor.model.base.english import count_text, shorten


class Roster:
    """Edits the army of `player`, on the board and among the user's stored armies."""

    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document = window, document
        self._remembered = UserStore(document, stored_armies())
        self._hulls = HullMemory(document)
        self.player: Player = 1

    @property
    def army(self) -> Army:
        return self._document.committed.army_of(self.player)

    def add_unit(self) -> None:
        """Asks for new units, by name if the game has usual ones, and adds them to the army."""
        layout, player = self._document.committed, self.player
        if game_of(layout).armies.units:
            units = UnitPicker(self._window, layout, player).ask()
        else:
            unit = UnitDialog(self._window, layout, default_unit(layout)).ask()
            units = [unit] if unit else []
        if units:
            add = partial(armies.with_new_units, layout, player, units)
            self._edit("add units" if units[1:] else "add a unit", add, name_if_none="My army")

    def change_unit(self, unit: Unit) -> bool:
        """Lets the user edit a unit, or only measure its hull if that is all that it lacks. Returns
        False if they cancel, or the change is refused.
        """
        layout, steps = self._document.committed, self._document.history.index()
        changed = self._ask_for_change(unit)
        if not changed or not self._edit(
            "change a unit", partial(hulls.with_unit_and_namesakes, layout, changed)
        ):
            return False
        if changed.has_hull and changed.base != unit.base:
            self._hulls.remember(changed, with_last_step=self._document.history.index() > steps)
        if unit.id in layout.models_by_unit and changed.bases != unit.bases:
            self._document.remarked.emit(
                f"{changed.label} has other bases now, so it is back in the tray."
            )
        return True

    def ask_for_bases(self, unit_id: str) -> bool:
        """Asks for any base that a unit or its leaders lack. Returns False if the user cancels."""
        joined = self._document.committed.units_joined_to(unit_id)
        return all(unit.base or self.change_unit(unit) for unit in joined)

    def join_unit(self, leader: Unit, host: str) -> None:
        """Joins a leader to the unit with the id `host`, or with none parts it from its unit."""
        if not host or (self.ask_for_bases(leader.id) and self.ask_for_bases(host)):
            change = partial(join_unit, self._document.committed, leader.id, host)
            self._edit("join a unit" if host else "leave a unit", change)

    def _ask_for_change(self, unit: Unit) -> Unit | None:
        """Returns the unit as the user wants it. A hull that they have measured is not asked for."""
        layout = self._document.committed
        if not hulls.lacks_size(unit):
            return UnitDialog(self._window, layout, unit).ask()
        measured = hulls.with_known_size(unit, self._hulls.read())
        return measured if measured.base else HullDialog(self._window, layout, unit).ask()

    def remove_unit(self, unit: Unit) -> None:
        """Takes a unit out of the army, and says so if the stored army loses it too."""
        change = partial(armies.without_unit, self._document.committed, unit.id)
        is_remembered = self.is_remembered
        if self._edit("remove a unit", change) and is_remembered:
            self._document.remarked.emit(
                f"{unit.label} is gone from the remembered army too. Undo puts it back."
            )

    def import_army(self, army: Army) -> None:
        """Takes and remembers an army from a list, and says how many of its units need the user."""
        sizes = self._hulls.read()
        army = army.but(units=tuple(hulls.with_known_size(unit, sizes) for unit in army.units))
        if self._remembered.apply_and_store(army, None, self.replace_army):
            self._document.remarked.emit(_describe_import(army))

    def replace_army(self, army: Army) -> bool:
        """Gives this side `army` in place of its own, asking first if that is on the table. Returns
        whether it did.
        """
        layout = self._document.committed
        steps = (step for plan in layout.plans for step in plan.steps)
        question = (
            f"To make way for {shorten(army.name) or 'a new army'}, take "
            f"{shorten(self.army.name) or 'this army'} off the table, in every plan?"
        )
        is_placed = any(model.player == self.player for step in steps for model in step.models)
        if is_placed and ask(self._window, question, ("Take it off", "Cancel")) == "Cancel":
            return False
        change = partial(armies.with_army, layout, army.but(player=self.player))
        return self._document.try_edit("change the army", change)

    def rename(self) -> None:
        """Asks for a new name for the army, and stores it under that."""
        old = self.army.name
        if (name := ask_for_text(self._window, "Army", "Name", old)) and name != old:
            layout = self._document.committed
            self._edit("name an army", partial(armies.rename_army, layout, self.player, name))

    @property
    def is_remembered(self) -> bool:
        """Returns whether this side's army is among the stored ones."""
        return self._remembered.folder.holds(self.army)

    def forget(self) -> None:
        """Deletes the army from the store, if the user confirms it. It stays on the board."""
        question = f"Forget {shorten(self.army.name)}? It stays on this board."
        if ask(self._window, question, ("Forget it", "Cancel")) == "Forget it":
            try:
                self._remembered.folder.forget(self.army)
            except TerrainError as error:
                self._document.refused.emit(str(error))

    def _edit(self, verb: str, change: Callable[[], Layout], name_if_none: str = "") -> bool:
        """Changes this side's army on the board and, if it has a name, in the store. Returns False
        if refused.
        """
        try:
            layout = change()
        except TerrainError as error:
            self._document.refused.emit(str(error))
            return False

        def put_on_board(army: Army) -> bool:
            return self._document.try_edit(
                verb, partial(armies.rename_army, layout, self.player, army.name)
            )

        army = layout.army_of(self.player)
        if not army.name and name_if_none:
            army = self._remembered.folder.with_free_name(army.but(name=name_if_none))
        if not army.name:
            return put_on_board(army)
        return self._remembered.apply_and_store(
            army, self.army if self.army.name else None, put_on_board
        )


def _describe_import(army: Army) -> str:
    """Returns the remark on a list that was read: its units, and how many lack a base or are in doubt."""
    sentences = [f"Read {count_text(len(army.units), 'unit')}."]
    if baseless := sum(not unit.base for unit in army.units):
        sentences.append(f"Give a base or a size to the {baseless} marked in the tray.")
    if doubted := sum(bool(unit.doubts) for unit in army.units):
        sentences.append(f"Check {count_text(doubted, 'unit')} in amber.")
    return " ".join(sentences)
