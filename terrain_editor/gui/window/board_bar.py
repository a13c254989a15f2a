"""The toolbar: the game, rules, table, theme and seed of the board, and the main actions."""

from PySide6.QtCore import QRegularExpression, QSize, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QToolBar, QToolButton

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.field import Field
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.features.games.games import GameCommands
from terrain_editor.gui.features.placement.commands import BoardCommands
from terrain_editor.gui.window import menus
from terrain_editor.library.games import game_choices
from terrain_editor.library.themes import theme_choices
from terrain_editor.model import Game, Table, Theme
from terrain_editor.rulesets import offers

_WITH_TEXT = ("generate", "play", "print")


class BoardBar(QToolBar):
    def __init__(
        self, document: Document, actions: Actions, boards: BoardCommands, games: GameCommands
    ) -> None:
        super().__init__("Board")
        self.setObjectName("Board")
        self.setMovable(False)
        self.setIconSize(QSize(22, 22))
        self.toggleViewAction().setVisible(False)
        self._document, self._boards, self._games = document, boards, games
        self.game = Chooser[str | Game | None]("Game", games.choose).narrow(24)
        self.rules = Chooser[str]("Rules", boards.set_rules)
        self.table = Chooser[Table | None]("Table size", boards.set_table)
        self.theme = Chooser[str | Theme]("Theme", boards.set_theme)
        for chooser in (self.rules, self.table, self.theme):
            chooser.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.seed = Field("Seed")
        self.seed.setPlaceholderText("Seed")
        self.seed.setToolTip("The seed of this board. Type one and press Enter to get its board.")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,15}"), self))
        self.seed.setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 10))
        self.seed.returnPressed.connect(lambda: boards.generate(self.typed_seed(always=True)))
        actions.on("generate", lambda: boards.generate(self.typed_seed()))
        choosers = (self.game, self.rules, self.table, self.theme)
        for widget in (*choosers, self.seed):
            self.addWidget(widget)
        menus.fill(self, f"generate generate-fair play settings - {menus.TOOLBAR}", actions)
        for action in self.actions():
            button = self.widgetForAction(action)
            if isinstance(button, QToolButton) and action.objectName() in _WITH_TEXT:
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for each in choosers:
            each.activated.connect(self._show)  # A choice may be refused.
        games.own_games.changed.connect(self._show)
        boards.own_themes.changed.connect(self._show)
        document.settled.connect(self._show)
        document.planning_changed.connect(self._show)
        self._show()

    def typed_seed(self, always: bool = False) -> int | None:
        typed = self.seed.text() if always or self.seed.isModified() else ""
        self.seed.setModified(False)
        return int(typed) if typed else None

    def _show(self) -> None:
        layout = self._document.committed
        for widget in (self.game, self.rules, self.table, self.theme, self.seed):
            widget.setEnabled(not self._document.is_planning)
        games = game_choices(layout, self._games.own_games.values)
        self.game.offer([*games, (None, "House rules…")], layout.game)
        self.game.setToolTip(tooltip(f"The game: {self.game.currentText()}"))
        rules = {name: each.title for name, each in offers.rule_sets(layout).items()}
        self.rules.offer([*rules.items(), ("", "Ground rules only")], layout.rules)
        tables = dict.fromkeys((*offers.tables(layout), layout.table))
        self.table.offer(
            [*((table, table.label) for table in tables), (None, "Other size…")], layout.table
        )
        self.theme.offer(theme_choices(layout, self._boards.own_themes.values), layout.theme)
        if not self.seed.isModified():
            self.seed.setText("" if layout.progress.seed is None else str(layout.progress.seed))
