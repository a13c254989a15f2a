"""This dialog asks for a unit's name, models, base, height, move, ranges and special rules."""

import re

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from terrain_editor.analysis.movement.passage import bases_in
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.gui.base.appearance import ADVICE
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.armies.units.hull_fields import HullFields
from terrain_editor.gui.features.armies.units.special_rules import SpecialRules
from terrain_editor.library.bases import name_of, parse_base
from terrain_editor.library.games import game_of
from terrain_editor.model import Base, Game, Layout, TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten

_TALLEST = 48


def default_unit(layout: Layout) -> Unit:
    """Returns a nameless unit that is typical of the board's game, for the dialog to start from."""
    game = game_of(layout)
    return Unit(
        id="new",
        name="",
        models=min(game.armies.usual_models, limits.UNIT_MODELS)
        or (1 if game.armies.ranked else 5),
        base=parse_base(next(iter(bases_in(game)))),
        height=usual_height(game),
        move=next(iter(game.moves), 6),
        passes_walls=bool(game.pass_walls),
        type=next(iter(game.armies.types[1:]), ""),
    )


class UnitDialog(FormDialog):
    """A form for a unit's name, models, base, height, move and ranges."""

    def __init__(self, parent: QWidget, layout: Layout, unit: Unit) -> None:
        """Builds the fields for an army unit's profile, and asks for its base if it has none."""
        super().__init__(parent, "Unit")
        self._unit, self._units, game = unit, layout.units, game_of(layout)
        units = layout.units
        self._name = QLineEdit(unit.name, maxLength=limits.NAME)
        self._models = QSpinBox(minimum=1, maximum=limits.UNIT_MODELS, value=unit.models)
        bases = [name_of(parse_base(size)) for size in bases_in(game)]
        self._base = _make_editable_box(bases, name_of(unit.base) if unit.base else "")
        self._base.setToolTip("In mm: 32, 120x92 for an oval, or 100x80 rectangle.")
        heights = [f"{units.text(high, 2)} ({name})" for name, high in game.heights.items()]
        self._height = _make_editable_box(heights, units.text(unit.height, 2))
        self._move = QLineEdit(units.text(unit.move, 2))
        self._ranges = QLineEdit("; ".join(units.text(inches, 2) for inches in unit.ranges))
        self._ranges.setPlaceholderText("Such as 12; 24")
        self._type = Chooser[str]("Type").offer(
            ((name, name) for name in game.armies.types), unit.type
        )
        self._walls = QCheckBox("Passes through walls")
        self._walls.setChecked(unit.passes_walls)
        self._flies = QCheckBox("Flies")
        self._flies.setChecked(unit.flies)
        self._hull = HullFields(unit.base if unit.has_hull else None)
        self._has_hull = QCheckBox("Has no base")
        self._has_hull.setChecked(unit.has_hull)
        self._rules = SpecialRules(layout, unit)
        self._add_rows(game)
        (self._base if unit.name and not unit.base else self._name).setFocus()

    def _add_rows(self, game: Game) -> None:
        """Lays out what is in doubt, and then those of the fields that bear on this unit and game."""
        unit = self._unit
        if not unit.base:
            why = "The data has no base for it." if unit.is_known else "It was not recognised."
            self.form.addRow(PlainLabel(f"{why} Give its base, and check the rest."))
        for doubt in unit.doubts:
            self.form.addRow(label := PlainLabel(doubt))
            label.set_colour(ADVICE)
        self.add("Name", self._name)
        self.add("Models", self._models)
        if unit.has_hull or not unit.base:
            self.form.addRow("", self._has_hull)
        self.add("Base", self._base)
        self._hull.add_to(self)
        self.add("Height", self._height)
        self.add("Move", self._move)
        self.add("Ranges", self._ranges)
        if game.armies.types:
            self.add("Type", self._type)
        for box in (self._walls, self._flies) if game.pass_walls else (self._flies,):
            self.form.addRow("", box)
        if self._rules.has_any:
            self.form.addRow(fold := self._rules.make_fold())
            fold.toggled.connect(self._fit_height)
        self._has_hull.toggled.connect(self._show_base_or_hull)
        self._has_hull.toggled.connect(self._fit_height)
        self._show_base_or_hull()

    def _show_base_or_hull(self) -> None:
        """Shows the field of a base, or else those of a hull."""
        has_hull = self._has_hull.isChecked()
        self.form.setRowVisible(self._base, not has_hull)
        for field in (self._hull.length, self._hull.width):
            self.form.setRowVisible(field, has_hull)

    def _fit_height(self) -> None:
        """Makes the dialog just as tall as the rows that are now on show."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.resize(self.width(), max(self.heightForWidth(self.width()), self.minimumHeight()))

    def ask(self) -> Unit | None:
        """Shows the dialog, and returns the edited unit, or `None` if the user cancels."""
        return self.run_until_valid(self._read_unit)

    def _read_unit(self) -> Unit:
        """Returns the unit that the fields describe, or raises `TerrainError` to say what is wrong."""
        base, old = self._read_base(), self._unit
        # A comma between two digits may be a decimal one, unless a whole range follows it.
        typed = re.split(r";|,(?=\s|\d\d)|(?<=\d)\s+(?=\d+(?![\d/]))", self._ranges.text())
        ranges = {self._parse_length("A range", text) for text in typed if text.strip()}
        if len(ranges) > limits.RANGES:
            raise TerrainError(f"A unit can have {limits.RANGES} ranges at most.")
        height = self._parse_length(
            "The height", self._height.currentText().partition("(")[0], _TALLEST
        )
        if not height:
            raise TerrainError("The height must be more than 0.")
        return self._rules.apply_to(old).but(
            name=shorten(self._name.text(), limits.NAME) or "Unit",
            models=self._models.value(),
            base=base,
            other_bases=old.other_bases if base == old.base else (),
            height=height,
            move=self._parse_length("The move", self._move.text()),
            ranges=tuple(sorted(ranges - {0})),
            passes_walls=self._walls.isChecked(),
            flies=self._flies.isChecked(),
            type=self._type.currentText() or old.type,
            has_hull=self._has_hull.isChecked(),
            is_known=True,
            doubts=(),
        )

    def _read_base(self) -> Base:
        """Returns the base that is typed, or the rectangle that stands for a hull."""
        if self._has_hull.isChecked():
            return self._hull.read()
        if not self._base.currentText().strip():
            raise TerrainError("Choose a base, or type its size in mm.")
        return parse_base(self._base.currentText())

    def _parse_length(self, what: str, text: str, most: float = limits.LARGEST_TABLE) -> float:
        """Returns typed text as inches, from 0 to `most`, or raises a `TerrainError` that names
        `what` it is.
        """
        if not 0 <= (inches := round(self._units.parse(text), 3)) <= most:
            raise TerrainError(f"{what} must be from 0 to {self._units.text(most)}.")
        return inches


def _make_editable_box(options: list[str], text: str) -> QComboBox:
    """Returns a combo box that starts with `text`, suggests `options`, and takes anything that is typed."""
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.addItems(options)
    box.setCompleter(None)  # type: ignore[arg-type]  # It would turn a typed 12 into 120×92.
    box.setEditText(text)
    return box
