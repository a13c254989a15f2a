"""Using gates, generators, control panels and doors."""

from functools import partial

from terrain_editor.gui.panels.battle.dice_tray import DiceTray, chance_text
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.gui.widgets.live_form import Button
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.wording import listed
from terrain_editor.rules.devices import fields, jumps, settings
from terrain_editor.rules.devices.pieces import STATES, device_of, is_working, linked

_VERBS = {
    "working": "Mend",
    "broken": "Break",
    "shut-down": "Switch off",
    "open": "Open",
    "closed": "Close",
    "locked": "Lock",
}


class Devices:
    def __init__(self, panel: LivePanel, tray: DiceTray) -> None:
        self._panel, self._tray = panel, tray
        self._unit, self._skilled, self._shots = "", False, 1

    @property
    def _layout(self) -> Layout:
        return self._panel.document.committed

    def describe_pending(self) -> None:
        """The rolls and choices that are still owed, whatever is selected."""
        panel, tray, layout = self._panel, self._tray, self._layout
        for index, unit in enumerate(jumps.travellers(layout)):
            if unit.dice:
                panel.note(f"{unit.name} picks a die:")
                picks = {
                    f"{die}: {jumps.outcome(layout, unit, die)}": partial(
                        jumps.pick_die, layout, index, die
                    )
                    for die in unit.dice
                }
                panel.buttons(
                    [
                        Button(text, partial(tray.act, "pick a die", pick), help=text)
                        for text, pick in picks.items()
                    ],
                    1,
                )
            else:
                panel.note(f"{unit.name} waits off the table until the end of its next turn.")
                panel.buttons(
                    [
                        tray.button(
                            f"Roll for {unit.name}",
                            partial(jumps.come_back, layout, index),
                            sides=jumps.faces(layout),
                        )
                    ]
                )
        if strained := fields.strained(layout):
            panel.note(f"{listed(each.label for each in strained)} stopped a shot this turn.")
            panel.buttons(
                [tray.button("End the turn: roll for overloads", partial(fields.end_turn, layout))]
            )

    def describe(self, piece: Piece) -> None:
        self._panel.heading(f"{piece.label}: {device_of(piece).state.replace('-', ' ')}")
        if piece.kind is Kind.GATE:
            self._describe_gate(piece)
        elif piece.kind is Kind.GENERATOR:
            self._describe_generator(piece)
        self._describe_switches(piece)
        if piece.kind is Kind.PANEL:
            self._describe_panel(piece)

    def _describe_gate(self, gate: Piece) -> None:
        from terrain_editor.gui.widgets.charts import Bar, BarChart, BarRow

        panel, layout = self._panel, self._layout
        panel.text("Unit", self._unit, partial(self._set, "_unit"), "Its name")
        panel.tick("A skilled character", self._skilled, partial(self._set, "_skilled"))
        sides, blocked = (
            jumps.faces(layout),
            "" if is_working(gate) else "This gate is not working.",
        )
        panel.buttons(
            [
                self._tray.button(
                    f"Jump (D{sides})",
                    lambda dice: jumps.jump(layout, gate, self._unit, self._skilled, dice),
                    blocked,
                    sides,
                )
            ]
        )
        if not blocked:
            odds = jumps.odds(layout, self._skilled)
            rows = {
                "Arrives": odds.arrives,
                "At a given gate": odds.one_gate,
                "Stays": odds.stays,
                "Leaves": odds.leaves,
                "Is lost": odds.lost,
            }
            chart = panel.row("jump odds", lambda _: BarChart("Odds for the jump"))
            chart.show_rows(
                [
                    BarRow(label, [Bar(float(chance), chance_text(chance))])
                    for label, chance in rows.items()
                ]
            )

    def _describe_generator(self, generator: Piece) -> None:
        self._panel.number("Shots into the field", self._shots, 1, 60, partial(self._set, "_shots"))
        blocked = "" if is_working(generator) else "It is shut down, and stops nothing."
        self._panel.buttons(
            [
                self._tray.button(
                    "Roll the saves (4+)",
                    partial(fields.save_shots, self._layout, generator, self._shots),
                    blocked,
                )
            ]
        )

    def _describe_panel(self, control: Piece) -> None:
        panel, device = self._panel, device_of(control)
        panel.note(device.purpose)
        panel.note(device.attackers and f"May be attacked by: {device.attackers}")
        blocked = "" if is_working(control) else f"{control.label} is broken."
        panel.note(blocked and f"{blocked} {device.when_broken}")
        targets = linked(self._layout, control)
        panel.note("" if targets else "It is linked to nothing. Link it in the Piece panel.")
        for piece in targets:
            panel.note(f"{piece.label}: {device_of(piece).state.replace('-', ' ')}")
            self._describe_switches(piece, blocked, remote=True)

    def _describe_switches(self, piece: Piece, blocked: str = "", remote: bool = False) -> None:
        layout, now = self._layout, device_of(piece).state
        verbs = {**_VERBS, "working": "Switch on"} if now == "shut-down" else _VERBS
        # A panel switches a gate on and off, but neither breaks nor mends it.
        states = [
            each
            for each in STATES[piece.kind]
            if each != now and not (remote and "broken" in (each, now))
        ]
        buttons = []
        for state in states:
            if state == "shut-down" and piece.kind is Kind.GENERATOR:
                text = f"Shut down {piece.label} ({settings.SHUT_DOWN.of(layout)}+)"
                buttons.append(
                    self._tray.button(text, partial(fields.shut_down, layout, piece), blocked)
                )
            else:
                change = partial(
                    self._tray.act, "work a device", partial(fields.switch, layout, piece, state)
                )
                buttons.append(Button(f"{verbs[state]} {piece.label}", change, blocked))
        self._panel.buttons(buttons)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._panel.refresh()
