"""The fields of a unit's form for the rules that only some games have."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.gui.base.widgets.labels import button_text
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten

_TITLE = "Special rules"


class SpecialRules:
    """Offers a unit the special rules of its game, in that game's words. It keeps any others."""

    def __init__(self, layout: Layout, unit: Unit) -> None:
        self._rules = game_of(layout).armies
        words = {
            "is_swift": self._rules.charge.swift,
            "arrives_anywhere": self._rules.arrivals.anywhere,
            "infiltrates": "Infiltrates" if self._rules.infiltration else "",
            "is_leader": "Leader" if self._rules.leaders else "",
        }
        self._words = {field: shorten(word) for field, word in words.items() if word}
        self._ticks = {field: QCheckBox(button_text(word)) for field, word in self._words.items()}
        for field, tick in self._ticks.items():
            tick.setChecked(getattr(unit, field))
        self._scouts = LengthField("Scout move").show_length(unit.scouts, layout.units)
        self._capacity = QSpinBox(maximum=limits.ARMY_MODELS, value=unit.capacity)
        self._capacity.setAccessibleName("Models carried")

    @property
    def has_any(self) -> bool:
        """Tells whether the game has any such rule."""
        return bool(self._ticks or self._rules.disembarking)

    def make_fold(self) -> Fold:
        """Returns the fields in a fold, whose heading names the unit's rules while it is shut."""
        rows = QFormLayout(body := QWidget())
        rows.setContentsMargins(20, 4, 0, 0)
        for tick in self._ticks.values():
            rows.addRow(tick)
        if self._rules.infiltration:
            rows.addRow(self._scouts.accessibleName(), self._scouts)
        if self._rules.disembarking:
            rows.addRow(self._capacity.accessibleName(), self._capacity)
        fold = Fold(_TITLE, body)
        fold.heading.setAccessibleName(_TITLE)
        fold.toggled.connect(partial(self._name_rules, fold))
        self._name_rules(fold, fold.is_open)
        return fold

    def _name_rules(self, fold: Fold, is_open: bool) -> None:
        """Lists the unit's rules in the heading of a fold that is shut, and not in an open one."""
        words = [self._words[field] for field, tick in self._ticks.items() if tick.isChecked()]
        if self._rules.infiltration and self._scouts.inches:
            words.append("Scouts")
        if self._rules.disembarking and self._capacity.value():
            words.append(f"Carries {self._capacity.value()}")
        title = f"{_TITLE}: {', '.join(words)}" if words and not is_open else _TITLE
        fold.heading.setText(button_text(shorten(title, 48)))

    def apply_to(self, unit: Unit) -> Unit:
        """Returns the unit with the rules that the fields give, or raises `TerrainError`."""
        self._scouts.commit_text()
        if self._scouts.problem:
            raise TerrainError(self._scouts.problem)
        return unit.but(
            **{field: tick.isChecked() for field, tick in self._ticks.items()},
            scouts=round(self._scouts.inches or 0, 3),
            capacity=self._capacity.value(),
        )
