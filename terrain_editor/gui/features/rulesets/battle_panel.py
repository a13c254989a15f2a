"""Resolves what happens to crates and devices during the battle."""

from terrain_editor.editing import battle
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.rulesets.crates import ShootingSection
from terrain_editor.gui.features.rulesets.devices import DeviceSection
from terrain_editor.gui.features.rulesets.dice_tray import DiceTray
from terrain_editor.model import Kind
from terrain_editor.model.pieces.terrain import DEVICES


class BattlePanel(LivePanel):
    """The Battle panel, which shoots at the selected crate or works the selected device."""

    def __init__(self, editor: Editor) -> None:
        """Makes the sections for shooting and devices, which share one dice tray."""
        document = editor.document
        super().__init__(document, document.settled, document.selection_changed)
        self._tray = DiceTray(self)
        self._shooting = ShootingSection(self, self._tray)
        self._devices = DeviceSection(self, self._tray)

    def describe(self) -> None:
        """Adds the dice tray and the rows for using the selected crate or device, or a hint if none is."""
        layout = self.document.committed
        usable = layout.of_kind(Kind.CRATE, *DEVICES)
        chosen = [piece for piece in usable if piece.id in self.document.selection]
        self._describe_reset_button()
        self._tray.describe()
        self._devices.describe_pending()
        if not chosen:
            self.note(
                "Click a crate to shoot at it; "
                "or a gate, generator, control panel or door to use it."
            )
        elif chosen[0].kind is Kind.CRATE:
            self._shooting.describe()
        else:
            self._devices.describe(chosen[0])

    def _describe_reset_button(self) -> None:
        """Adds the button that undoes the battle. It is always there, so that the first roll shifts
        no buttons.
        """
        document = self.document
        self.button(
            Button(
                "Return to the set-up",
                self._return_to_setup,
                "" if document.committed.progress.has_battle else "The battle has not begun.",
                help="Puts back shot crates, resets devices and clears the marks. Your edits stay.",
            )
        )

    def _return_to_setup(self) -> None:
        """Puts crates and devices back as they were before the battle, as one undo step."""
        self.setFocus()  # Or it would pass to the dice field, which takes Ctrl+Z for itself.
        self.document.try_edit(
            "return to the set-up", lambda: battle.before_battle(self.document.committed)
        )
