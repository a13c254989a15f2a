"""Edits a copy of a theme: its name, its mat and its dice table."""

from collections import defaultdict
from typing import get_args

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.files.stored.theme_file import write_theme
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import confirm_discard
from terrain_editor.gui.base.widgets.charts import Bar, BarChart, BarRow
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.library.themes import builtin_theme, theme_names, validate_theme
from terrain_editor.model import Kind, RollResult, TerrainError, Texture, Theme, Variety
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten, slug
from terrain_editor.model.base.units import INCHES
from terrain_editor.model.pieces.terrain import LANDSCAPE
from terrain_editor.model.theme import ROLLS
from terrain_editor.rules.play.dice import ways_to_roll

_CHECKED = Qt.CheckState.Checked
_UNCHECKED = Qt.CheckState.Unchecked
_GROUPS = [(1, 1), (2, 2), (2, 3), (2, 4)]  # The least and most pieces that a roll gives.
_MOST_PIECES = 40  # For one roll.


class ThemeEditor(FormDialog):
    """A dialog that edits a theme, and charts how often its dice table gives each kind of piece."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        """Splits the theme's table into a row for each roll, and builds the lists of rolls and pieces."""
        super().__init__(parent, "Edit a theme", "Use this theme")
        one_for_each_roll = tuple(theme.result(roll).but(rolls=(roll,)) for roll in ROLLS)
        self._theme = theme.but(table=one_for_each_roll)
        self._original = self._theme
        self._varieties = _all_varieties(theme)
        self.rolls = QListWidget()
        self.rolls.setAccessibleName("Rolls")
        self.rolls.addItems([""] * len(ROLLS))
        self.rolls.setCurrentRow(ROLLS.index(7))
        self.pieces = QListWidget()
        self.pieces.setAccessibleName("Pieces for this roll")
        for variety, source in self._varieties.values():
            self.pieces.addItem(QListWidgetItem(f"{shorten(variety.name)} ({source})"))
        self.chart = BarChart("Chance of each kind")
        self._general = LiveForm()
        self._detail = LiveForm()
        self._lay_out()
        self.rolls.currentRowChanged.connect(self._describe)
        self.pieces.itemChanged.connect(self._apply_ticked_pieces)
        self.pieces.itemDoubleClicked.connect(_toggle)
        save = self.buttons.addButton("Save as TOML…", QDialogButtonBox.ButtonRole.ActionRole)
        save.clicked.connect(self._save)
        self._describe()
        self.resize(980, 560)

    def ask(self) -> Theme | None:
        """Shows the dialog, and returns the edited theme, or `None` if the user cancels."""
        return self.run_until_valid(self._validate_theme)

    def reject(self) -> None:
        """Closes the dialog, but asks first if that would lose changes."""
        if self._theme == self._original or confirm_discard(self, "this theme"):
            super().reject()

    def _lay_out(self) -> None:
        """Arranges the widgets in three columns: the rolls, the chosen roll's pieces, and the odds."""
        row = QHBoxLayout()
        for form, entries in ((self._general, self.rolls), (self._detail, self.pieces)):
            form.setFixedHeight(self.fontMetrics().height() * 9)
            column = QVBoxLayout()
            column.addWidget(form)
            column.addWidget(entries, 1)
            row.addLayout(column, 1)
        caption = "The chance that a turn gives each kind, if players pick evenly"
        odds = QVBoxLayout()
        odds.addWidget(PlainLabel(caption, bold=True))
        odds.addWidget(self.chart)
        odds.addStretch(1)
        row.addLayout(odds, 1)
        self.form.addRow(row)

    @property
    def _result(self) -> RollResult:
        """Returns the dice table's entry for the roll that is chosen."""
        return self._theme.table[max(0, self.rolls.currentRow())]

    def _describe(self) -> None:
        """Fills the forms, the lists and the chart from the theme as it now stands."""
        with self._general.refill():
            self._describe_theme(self._general)
        with self._detail.refill():
            self._describe_result(self._detail)
        self._show_lists()
        odds = self._odds().items()
        rows = [BarRow(kind.title(), [Bar(share, f"{share:.1%}")]) for kind, share in odds]
        self.chart.show_rows(rows)

    def _describe_theme(self, form: LiveForm) -> None:
        """Adds the rows for the theme's name and its mat."""
        theme = self._theme
        form.heading("The theme")
        form.text(
            "Name", theme.name, lambda name: self._change(name=_tidy_name(name) or theme.name)
        )
        textures = [(texture, texture.title()) for texture in get_args(Texture)]
        form.choice("Mat", textures, theme.mat.texture, lambda new: self._change_mat(texture=new))
        form.button(Button(f"Mat colour ({theme.mat.colour})…", self._pick_colour))

    def _describe_result(self, form: LiveForm) -> None:
        """Adds the rows for the chosen roll: its name, its size of group, and its obstacles."""
        result = self._result
        change = self._change_result
        form.heading(f"On a roll of {result.rolls[0]}")
        form.text("Result", result.name, lambda name: change(name=_tidy_name(name) or result.name))
        groups = {group: _group_label(*group) for group in (*_GROUPS, result.group)}
        form.choice("Group", groups.items(), result.group, lambda group: change(group=group))
        form.length(
            "Obstacles", result.obstacles, INCHES, lambda inches: change(obstacles=inches), high=24
        )

    def _show_lists(self) -> None:
        """Names each roll in its list, and ticks the pieces that the chosen roll can give."""
        for row, result in enumerate(self._theme.table):
            roll = result.rolls[0]
            text = f"{roll}: {shorten(result.name)} ({ways_to_roll(roll)} in 36)"
            self.rolls.item(row).setText(text)
        ticked = self._result.pieces
        with QSignalBlocker(self.pieces):
            for row, key in enumerate(self._varieties):
                self.pieces.item(row).setCheckState(_CHECKED if key in ticked else _UNCHECKED)
        self.pieces.viewport().update()

    def _odds(self) -> dict[Kind, float]:
        """Returns the chance that a turn gives each kind of piece, likeliest first, if players pick
        evenly.
        """
        shares: dict[Kind, float] = defaultdict(float)
        for result in self._theme.table:
            chance = ways_to_roll(result.rolls[0]) / 36
            for key in result.pieces:
                variety, _ = self._varieties[key]
                shares[variety.kind] += chance / len(result.pieces)
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    def _change(self, **changes: object) -> None:
        """Sets these fields of the theme, and shows the result."""
        self._theme = self._theme.but(**changes)
        self.show_problem("")
        self._describe()

    def _change_mat(self, **changes: object) -> None:
        """Sets these fields of the theme's mat."""
        self._change(mat=self._theme.mat.but(**changes))

    def _change_result(self, **changes: object) -> None:
        """Sets these fields of the chosen roll's entry in the dice table."""
        old = self._result
        table = tuple(
            old.but(**changes) if result is old else result for result in self._theme.table
        )
        self._change(table=table)

    def _apply_ticked_pieces(self) -> None:
        """Gives the chosen roll the pieces that are now ticked."""
        rows = enumerate(self._varieties)
        ticked = tuple(key for row, key in rows if self.pieces.item(row).checkState() == _CHECKED)
        self._change_result(pieces=ticked)

    def _pick_colour(self) -> None:
        """Asks for a colour, and gives it to the mat."""
        colour = QColorDialog.getColor(QColor(self._theme.mat.colour), self, "Mat colour")
        if colour.isValid():
            self._change_mat(colour=colour.name())

    def _validate_theme(self) -> Theme:
        """Returns the edited theme with the pieces that it borrows, or raises `TerrainError` if it
        is unsound.
        """
        theme = self._theme
        for result in theme.table:
            if not 1 <= len(result.pieces) <= _MOST_PIECES:
                roll = result.rolls[0]
                raise TerrainError(f"Tick 1 to {_MOST_PIECES} pieces for a roll of {roll}.")
        used = {key: self._varieties[key][0] for result in theme.table for key in result.pieces}
        pieces = {**theme.pieces, **used}
        places = {*pieces, *Kind}
        for key, variety in used.items():
            if variety.near:  # A borrowed piece may name neighbours that stayed in its own theme.
                pieces[key] = variety.but(
                    near=tuple(neighbour for neighbour in variety.near if neighbour in places)
                )
        return validate_theme(theme.but(pieces=pieces))

    def _save(self) -> None:
        """Asks for a file, and writes the theme to it as TOML."""
        try:
            theme = self._validate_theme()
            name = slug(theme.name)[:60]
            if path := ask_for_file_to_save(self, "Save the theme", name, {"toml": "Theme"}):
                write_theme(theme, path)
        except TerrainError as error:
            self.show_problem(str(error))


def _toggle(item: QListWidgetItem) -> None:
    """Ticks an item of a list, or unticks it."""
    item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)


def _tidy_name(name: str) -> str:
    """Returns a typed name without spaces at its ends, and cut to the length that a name may have."""
    return name.strip()[: limits.NAME]


def _group_label(least: int, most: int) -> str:
    """Returns the words for a roll that gives from `least` to `most` pieces."""
    return "One piece" if least == most == 1 else f"{least} to {most} buildings"


def _all_varieties(theme: Theme) -> dict[str, tuple[Variety, str]]:
    """Returns every piece that a roll may give, by key, with where it is from: this theme or a
    built-in one.
    """
    found = {key: (variety, "own") for key, variety in theme.pieces.items()}
    for name in theme_names():
        other = builtin_theme(name)
        known = {variety for variety, _ in found.values()}
        for key, variety in other.pieces.items():
            if variety not in known:
                found.setdefault(f"{name}-{key}", (variety, other.name))
    return {
        key: (variety, source)
        for key, (variety, source) in found.items()
        if variety.kind in LANDSCAPE
    }
