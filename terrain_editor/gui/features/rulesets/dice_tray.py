"""Rolls for the battle panel, with real dice if any are typed, and shows what came of it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QLineEdit

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.charts import Bar, BarChart, BarRow
from terrain_editor.gui.base.widgets.dice import DiceView, parse_typed_dice
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.model import Layout, LogEntry
from terrain_editor.rules.play.dice import Dice

_MOST_DICE = 7
_MOST_LINES = 8


def show_odds(panel: LivePanel, name: str, chances: Mapping[str, Fraction]) -> None:
    """Adds a bar chart of these chances to the panel. `name` identifies its row."""
    rows = [
        BarRow(label, [Bar(float(chance), _chance_text(chance))])
        for label, chance in chances.items()
    ]
    panel.row(name, lambda _: BarChart(name)).show_rows(rows)


def _chance_text(chance: Fraction) -> str:
    """Returns a chance as a percentage, and as a fraction too if that is short enough to read."""
    exact = f" ({chance})" if 0 < chance < 1 and chance.denominator < 10_000 else ""
    return f"{float(chance):.1%}{exact}"


class DiceTray:
    """The battle panel's field for real dice, and its display of the last action's results."""

    def __init__(self, panel: LivePanel) -> None:
        self._panel = panel
        self._field = QLineEdit()
        self._results: Sequence[LogEntry] = ()

    def describe(self) -> None:
        """Adds the field for real dice and, while they are the latest in the log, the last results."""
        panel = self._panel
        self._field = panel.row(
            "real", lambda _: QLineEdit(placeholderText="Optional, such as 4 2 6"), "Real dice"
        )
        panel.set_row_tooltip(
            "Type your own dice in the order rolled, then press the button. "
            "Left empty, the editor rolls."
        )
        results = tuple(self._results)
        log = panel.document.committed.progress.log
        if not results or results != log[-len(results) :]:  # Undone, or no longer the latest.
            return
        if dice := next((entry.dice for entry in reversed(results) if entry.dice), ()):
            panel.row("dice", lambda _: DiceView()).show_dice(dice[:_MOST_DICE])
        panel.note("\n".join(entry.text for entry in results[-_MOST_LINES:]), bold=True)

    def button(
        self, text: str, resolve: Callable[[Dice], Layout], blocked: str = "", sides: int = 6
    ) -> Button:
        """Returns a button that edits the board to what `resolve` makes of the typed dice, or of none."""

        def roll() -> Layout:
            typed = self._field.text().strip()
            return resolve(parse_typed_dice(typed, sides) if typed else ())

        action = partial(self.apply_and_show, "a roll", roll)
        return Button(text, action, blocked, icon("dice-multiple-outline"))

    def apply_and_show(self, verb: str, change: Callable[[], Layout]) -> None:
        """Attempts an edit named `verb`, and shows at the top of the panel what it adds to the log."""
        document = self._panel.document
        logged = len(document.committed.progress.log)
        if document.try_edit(verb, change):
            self._results = document.committed.progress.log[logged:]
            self._field.clear()
            self._panel.refresh()
            self._panel.ensureVisible(0, 0)
