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

from terrain_editor.files.theme_file import write_theme
from terrain_editor.gui.dialogs.files import file_to_save
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import ask
from terrain_editor.gui.widgets.charts import Bar, BarChart, BarRow
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.gui.widgets.live_form import Button, LiveForm
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.terrain import Kind
from terrain_editor.model.theme import ROLLS, Result, Texture, Theme, Variety
from terrain_editor.model.units import INCHES
from terrain_editor.model.wording import shortened, slug
from terrain_editor.rules.dice import ways_to_roll
from terrain_editor.rules.themes import builtin_theme, checked_theme, theme_names

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ThemeEditor(FormDialog):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, "Edit a theme", "Use this theme")
        self._theme = theme.but(
            table=tuple(theme.result(roll).but(rolls=(roll,)) for roll in ROLLS)
        )
        self._at_first = self._theme
        self._varieties = _all_varieties(theme)
        self.rolls, self.pieces = QListWidget(), QListWidget()
        self.rolls.setAccessibleName("Rolls")
        self.rolls.addItems([""] * len(ROLLS))
        self.rolls.setCurrentRow(ROLLS.index(7))
        self.pieces.setAccessibleName("Pieces for this roll")
        for variety, source in self._varieties.values():
            self.pieces.addItem(QListWidgetItem(f"{shortened(variety.name)} ({source})"))
        self.chart = BarChart("Chance of each kind")
        self._general, self._detail = LiveForm(), LiveForm()
        self._build()
        self.rolls.currentRowChanged.connect(self._describe)
        self.pieces.itemChanged.connect(self._tick)
        self.pieces.itemDoubleClicked.connect(
            lambda item: item.setCheckState(
                _UNCHECKED if item.checkState() == _CHECKED else _CHECKED
            )
        )
        save = self.buttons.addButton("Save as TOML…", QDialogButtonBox.ButtonRole.ActionRole)
        save.clicked.connect(self._save)
        self._describe()
        self.resize(980, 560)

    def ask(self) -> Theme | None:
        return self.answer(self._finished)

    def reject(self) -> None:
        unchanged = self._theme == self._at_first
        if (
            unchanged
            or ask(self, "Drop your changes to this theme?", ("Drop them", "Go on editing"))
            == "Drop them"
        ):
            super().reject()

    def _build(self) -> None:
        row = QHBoxLayout()
        odds = PlainLabel(
            "The chance that a turn gives each kind, if players pick evenly", bold=True
        )
        for widgets in (
            (self._general, self.rolls),
            (self._detail, self.pieces),
            (odds, self.chart),
        ):
            column = QVBoxLayout()
            column.addWidget(widgets[0])
            column.addWidget(widgets[1], widgets[1] is not self.chart)
            column.addStretch(widgets[1] is self.chart)
            row.addLayout(column, 1)
        for form in (self._general, self._detail):
            form.setFixedHeight(self.fontMetrics().height() * 9)
        self.form.addRow(row)

    @property
    def _result(self) -> Result:
        return self._theme.table[max(0, self.rolls.currentRow())]

    def _describe(self) -> None:
        theme, result, general, detail = self._theme, self._result, self._general, self._detail
        with general.refilled():
            general.heading("The theme")
            general.text(
                "Name", theme.name, lambda name: self._change(name=name.strip()[:500] or theme.name)
            )
            textures = [(texture, texture.title()) for texture in get_args(Texture)]
            general.choice(
                "Mat",
                textures,
                theme.mat.texture,
                lambda texture: self._change(mat=theme.mat.but(texture=texture)),
            )
            general.buttons([Button(f"Mat colour ({theme.mat.colour})…", self._pick_colour)])
        with detail.refilled():
            detail.heading(f"On a roll of {result.rolls[0]}")
            detail.text(
                "Result",
                result.name,
                lambda name: self._change_result(name=name.strip()[:500] or result.name),
            )
            groups = dict.fromkeys([(1, 1), (2, 2), (2, 3), (2, 4), result.group])
            labels = [
                (group, "One piece" if group == (1, 1) else f"{group[0]} to {group[1]} buildings")
                for group in groups
            ]
            detail.choice(
                "Group", labels, result.group, lambda group: self._change_result(group=group)
            )
            detail.length(
                "Obstacles",
                result.obstacles,
                INCHES,
                lambda inches: self._change_result(obstacles=inches),
                high=24,
            )
        for row, each in enumerate(theme.table):
            ways = ways_to_roll(each.rolls[0])
            self.rolls.item(row).setText(f"{each.rolls[0]}: {shortened(each.name)} ({ways} in 36)")
        with QSignalBlocker(self.pieces):
            for row, key in enumerate(self._varieties):
                self.pieces.item(row).setCheckState(
                    _CHECKED if key in result.pieces else _UNCHECKED
                )
        self.pieces.viewport().update()
        self.chart.show_rows(
            [
                BarRow(kind.title(), [Bar(share, f"{share:.1%}")])
                for kind, share in self._odds().items()
            ]
        )

    def _odds(self) -> dict[Kind, float]:
        shares: dict[Kind, float] = defaultdict(float)
        for result in self._theme.table:
            for key in result.pieces:
                shares[self._varieties[key][0].kind] += (
                    ways_to_roll(result.rolls[0]) / 36 / len(result.pieces)
                )
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    def _change(self, **changes: object) -> None:
        self._theme = self._theme.but(**changes)
        self.complain("")
        self._describe()

    def _change_result(self, **changes: object) -> None:
        old = self._result
        self._change(
            table=tuple(old.but(**changes) if each is old else each for each in self._theme.table)
        )

    def _tick(self) -> None:
        self._change_result(
            pieces=tuple(
                key
                for row, key in enumerate(self._varieties)
                if self.pieces.item(row).checkState() == _CHECKED
            )
        )

    def _pick_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(self._theme.mat.colour), self, "Mat colour")
        if colour.isValid():
            self._change(mat=self._theme.mat.but(colour=colour.name()))

    def _finished(self) -> Theme:
        theme = self._theme
        for result in theme.table:
            if not 1 <= len(result.pieces) <= 40:
                raise TerrainError(f"Tick 1 to 40 pieces for a roll of {result.rolls[0]}.")
        used = {key: self._varieties[key][0] for result in theme.table for key in result.pieces}
        return checked_theme(theme.but(pieces={**theme.pieces, **used}))

    def _save(self) -> None:
        try:
            theme = self._finished()
            if path := file_to_save(
                self, "Save the theme", slug(theme.name)[:60], {"toml": "Theme"}
            ):
                write_theme(theme, path)
        except TerrainError as error:
            self.complain(str(error))


def _all_varieties(theme: Theme) -> dict[str, tuple[Variety, str]]:
    """What a roll may give: the theme's own pieces, then those that it can borrow."""
    found = {key: (variety, "own") for key, variety in theme.pieces.items()}
    for name in theme_names():
        other = builtin_theme(name)
        known = {variety for variety, _ in found.values()}
        for key, variety in other.pieces.items():
            if variety not in known:
                found.setdefault(f"{name}-{key}", (variety, other.name))
    return {key: each for key, each in found.items() if each[0].kind is not Kind.DECORATION}
