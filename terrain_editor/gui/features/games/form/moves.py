"""The page that says what each class of terrain costs a move, beside the game's rules of movement."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget

from terrain_editor.gui.features.games.form.draft import TALLEST, DraftForm, GameDraft, GamePage
from terrain_editor.gui.features.games.form.move_rules import describe_move_rules
from terrain_editor.library.authoring.move_costs import CostedTerrain, list_costs, set_cost
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.units import Units

_SPEEDS = {
    1: "Full speed",
    1.5: "⅔ speed",
    2: "Half speed",
    3: "⅓ speed",
    4: "Quarter speed",
}
_CHARGES = {
    "free": "As usual",
    "hindered": "Hindered",
    "lower-die": "Lower die",
    "barred": "Not allowed",
}
_CHARGES_IN_BRIEF = {"hindered": "hinders", "lower-die": "lower die", "barred": "no charges"}


class MovesPage(GamePage):
    """The page of the rules by which the planner moves models and works out charges."""

    title = "Moves"

    def __init__(self, draft: GameDraft) -> None:
        super().__init__(draft)
        self._list = QListWidget()
        self._list.setSpacing(4)
        self._list.setAccessibleName("What terrain costs")
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(lambda: self.describe())
        self.columns.addWidget(self._list, 4)
        self._cost, self._rules = self.add_form(6), self.add_form(6)

    def describe(self) -> None:
        entries = list_costs(self.draft.game)
        self._show_list(entries)
        with self._cost.refill():
            self._describe_cost(self._cost, entries[self._list.currentRow()])
        with self._rules.refill():
            describe_move_rules(self._rules, self.draft)

    def _show_list(self, entries: list[CostedTerrain]) -> None:
        """Lists the terrain with its costs. The rows are kept, since one may be in mid-click."""
        with QSignalBlocker(self._list):
            if self._list.count() != len(entries):
                self._list.clear()
                self._list.addItems([""] * len(entries))
                self._list.setCurrentRow(0)
            for row, entry in enumerate(entries):
                name = isolate_right_to_left(shorten(entry.name))
                self._list.item(row).setText(f"{name}: {_sum_up(entry, self.draft.units)}")

    def _describe_cost(self, form: DraftForm, entry: CostedTerrain) -> None:
        """Adds the rows for what the chosen terrain does to a move that touches it."""
        form.heading(f"Moving through: {shorten(entry.name, 28)}")
        if not (cost := entry.cost):
            form.note("Nobody can enter it. The Terrain page changes that.")
            return
        draft, movement = self.draft, self.draft.game.movement

        def put(field: str, value: object) -> None:
            draft.put(set_cost(draft.game, entry.key, cost.but(**{field: value})))

        speeds = {times: _name_speed(times) for times in sorted({*_SPEEDS, cost.times})}
        form.choice("Speed in it", speeds.items(), cost.times, partial(put, "times"))
        form.length("Move is less by", cost.loss, draft.units, partial(put, "loss"), high=TALLEST)
        form.length("Longest move", cost.cap, draft.units, partial(put, "cap"), high=TALLEST)
        form.choice("Charges", _CHARGES.items(), cost.charge, partial(put, "charge"))
        form.tick("A move ends on reaching it", cost.stops, partial(put, "stops"))
        if movement.fast or cost.bars_fast:
            form.tick("A fast move must go round it", cost.bars_fast, partial(put, "bars_fast"))
        if entry.is_wall:
            way = "climbed" if movement.climbing else "gone round"
            form.note(f"It is solid, so where it is high it is {way}.")
        elif movement.climbing or cost.is_climbed:
            form.tick("Its height is climbed", cost.is_climbed, partial(put, "is_climbed"))
        form.note("Lengths count for any move that touches it. 0 is no rule.")
        if draft.game.terrain:
            form.note("This is for planning. The sheet prints your words from the Terrain page.")


def _name_speed(times: float) -> str:
    """Returns a player's words for ground in which each inch counts so many times."""
    return _SPEEDS.get(times) or f"Counts {times:g} times"


def _sum_up(entry: CostedTerrain, units: Units) -> str:
    """Returns what some terrain costs, in a few words."""
    if not (cost := entry.cost):
        return "impassable"
    facts = (
        _name_speed(cost.times).lower() if cost.times > 1 else "",
        f"{units.text(cost.loss, 2)} less" if cost.loss else "",
        f"{units.text(cost.cap, 2)} at most" if cost.cap else "",
        "ends a move" if cost.stops else "",
        "no fast move" if cost.bars_fast else "",
        "solid" if entry.is_wall else "",
        "climbed" if cost.is_climbed else "",
        _CHARGES_IN_BRIEF.get(cost.charge, ""),
    )
    return ", ".join(filter(None, facts)) or "no cost"
