"""Resolves what happens to crates and devices during the battle."""

from terrain_editor.gui.document import Document
from terrain_editor.gui.panels.battle.crates import Shooting
from terrain_editor.gui.panels.battle.devices import Devices
from terrain_editor.gui.panels.battle.dice_tray import DiceTray
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.model.terrain import Kind
from terrain_editor.rules.devices.pieces import DEVICES


class BattlePanel(LivePanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document, document.settled, document.selection_changed)
        self._tray = DiceTray(self)
        self._shooting = Shooting(self, self._tray)
        self._devices = Devices(self, self._tray)

    def describe(self) -> None:
        layout = self.document.committed
        usable = layout.of_kind(Kind.CRATE, *DEVICES)
        chosen = [piece for piece in usable if piece.id in self.document.selection]
        self._tray.describe()
        self._devices.describe_pending()
        if not chosen:
            self.note(
                "Click a crate to shoot at it; "
                "or a gate, generator, control panel or door to use it."
            )
            if not usable:
                self.note("This board has none. Add them from the Placement panel or the palette.")
        elif chosen[0].kind is Kind.CRATE:
            self._shooting.describe()
        else:
            self._devices.describe(chosen[0])
