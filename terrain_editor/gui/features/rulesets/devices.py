"""Using gates, generators, control panels and doors."""

from functools import partial

from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.features.rulesets.dice_tray import DiceTray, show_odds
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.english import join_words
from terrain_editor.rules.play.dice import Dice
from terrain_editor.rulesets.devices import fields, jumps, settings
from terrain_editor.rulesets.devices.pieces import (
    STATES,
    device_of,
    is_working,
    list_linked_devices,
)

_VERBS = {
    "working": "Mend",
    "broken": "Break",
    "shut-down": "Switch off",
    "open": "Open",
    "closed": "Close",
    "locked": "Lock",
}


class DeviceSection:
    """The battle panel's rows for using devices. It keeps what the user has typed into them."""

    def __init__(self, panel: LivePanel, tray: DiceTray) -> None:
        self._panel = panel
        self._tray = tray
        self._unit = ""
        self._skilled = False
        self._shots = 1

    @property
    def _layout(self) -> Layout:
        return self._panel.document.committed

    def describe_pending(self) -> None:
        """Adds the rolls and choices that are still owed, whatever is selected: units in transit,
        and overloads.
        """
        panel, tray, layout = self._panel, self._tray, self._layout
        for index, unit in enumerate(jumps.travellers(layout)):
            if unit.dice:
                panel.note(f"{unit.name} picks a die:")
                buttons = []
                for die in dict.fromkeys(unit.dice):
                    text = f"{die}: {jumps.describe_jump_outcome(layout, unit, die)}"
                    pick = partial(jumps.pick_die, layout, index, die)
                    buttons.append(
                        Button(text, partial(tray.apply_and_show, "pick a die", pick), help=text)
                    )
                panel.buttons(buttons, columns=1)
            else:
                panel.note(f"{unit.name} waits off the table until the end of its next turn.")
                roll = partial(jumps.roll_to_return, layout, index)
                panel.button(
                    tray.button(f"Roll for {unit.name}", roll, sides=jumps.count_die_faces(layout))
                )
        if strained := fields.list_strained_generators(layout):
            panel.note(
                f"{join_words(generator.label for generator in strained)} stopped a shot this turn."
            )
            end_turn = partial(fields.end_turn, layout)
            panel.button(tray.button("End the turn: roll for overloads", end_turn))

    def describe(self, piece: Piece) -> None:
        """Adds the state of the selected device, and all that can be done with it."""
        self._panel.heading(_status_text(piece))
        if piece.kind is Kind.GATE:
            self._describe_gate(piece)
        elif piece.kind is Kind.GENERATOR:
            self._describe_generator(piece)
        self._describe_switches(piece)
        if piece.kind is Kind.PANEL:
            self._describe_control_panel(piece)

    def _describe_gate(self, gate: Piece) -> None:
        """Adds the rows that send a unit through a gate, and the odds of its jump."""
        panel, layout = self._panel, self._layout
        panel.text("Unit", self._unit, partial(self._set, "_unit"), "Its name")
        panel.tick("A skilled character", self._skilled, partial(self._set, "_skilled"))

        def jump(dice: Dice) -> Layout:
            return jumps.jump(layout, gate, self._unit, self._skilled, dice)

        sides = jumps.count_die_faces(layout)
        blocked = "" if is_working(gate) else "This gate is not working."
        panel.button(self._tray.button(f"Jump (D{sides})", jump, blocked, sides))
        if not blocked:
            odds = jumps.compute_jump_odds(layout, self._skilled)
            chances = {
                "Arrives": odds.arrives,
                "…at one given gate": odds.one_gate,
                "Stays": odds.stays,
                "Leaves": odds.leaves,
                "…and is lost": odds.lost,
            }
            show_odds(panel, "Odds for the jump", chances)

    def _describe_generator(self, generator: Piece) -> None:
        """Adds the rows that roll saves for shots into a generator's field."""
        self._panel.number("Shots into the field", self._shots, 1, 60, partial(self._set, "_shots"))
        blocked = "" if is_working(generator) else "It is shut down, and stops nothing."
        save = partial(fields.save_shots, self._layout, generator, self._shots)
        self._panel.button(self._tray.button("Roll the saves (4+)", save, blocked))

    def _describe_control_panel(self, control: Piece) -> None:
        """Adds what a control panel is for, and the switches of the devices that it works."""
        panel, device = self._panel, device_of(control)
        panel.note(device.purpose)
        if device.attackers:
            panel.note(f"May be attacked by: {device.attackers}")
        blocked = "" if is_working(control) else f"{control.label} is broken."
        if blocked:
            panel.note(f"{blocked} {device.when_broken}")
        targets = list_linked_devices(self._layout, control)
        if not targets:
            panel.note("It is linked to nothing. Link it in the Piece panel.")
        for piece in targets:
            panel.note(_status_text(piece))
            self._describe_switches(piece, blocked, remote=True)

    def _describe_switches(self, piece: Piece, blocked: str = "", remote: bool = False) -> None:
        """Adds a button for each state that a device can be put in.

        `blocked` says why they are disabled, if they are. With `remote`, it is worked from a
        control panel.
        """
        layout, now = self._layout, device_of(piece).state
        verbs = {**_VERBS, "working": "Switch on"} if now == "shut-down" else _VERBS
        # A panel switches a gate on and off, but neither breaks nor mends it.
        states = [
            state
            for state in STATES[piece.kind]
            if state != now and not (remote and "broken" in (state, now))
        ]
        buttons = []
        for state in states:
            if state == "shut-down" and piece.kind is Kind.GENERATOR:
                text = f"Shut down {piece.label} ({settings.SHUT_DOWN.of(layout)}+)"
                shut_down = partial(fields.shut_down, layout, piece)
                buttons.append(self._tray.button(text, shut_down, blocked))
            else:
                switch = partial(fields.set_device_state, layout, piece, state)
                change = partial(self._tray.apply_and_show, "work a device", switch)
                buttons.append(Button(f"{verbs[state]} {piece.label}", change, blocked))
        self._panel.buttons(buttons)

    def _set(self, name: str, value: object) -> None:
        """Sets the attribute of this object that is called `name`, and refreshes the panel."""
        setattr(self, name, value)
        self._panel.refresh()


def _status_text(piece: Piece) -> str:
    """Returns a device's label and its state, as one line."""
    return f"{piece.label}: {device_of(piece).state.replace('-', ' ')}"
