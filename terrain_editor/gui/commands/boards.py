"""Commands that shape the whole board: generating it, and its table, rules, theme and zones."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from terrain_editor.api.boards import checked_seed
from terrain_editor.files.theme_file import read_theme
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.dialogs.files import file_to_open
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import may_replace, tell
from terrain_editor.gui.dialogs.progress import wait_for
from terrain_editor.gui.document import Document
from terrain_editor.gui.storage import remember_theme, remembered_themes
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import Table, parse_table
from terrain_editor.model.theme import Theme
from terrain_editor.planning.fair import fair_board, needs_search
from terrain_editor.planning.verdict import outcome
from terrain_editor.rules import play
from terrain_editor.rules.deployment import deploy, deployment_maps, redeploy
from terrain_editor.rules.themes import theme_of


class BoardCommands(QObject):
    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        actions.on("table-size", partial(self.set_table, None))
        actions.on("settings", self._edit_settings)
        actions.on("edit-theme", self._edit_theme)
        actions.on("open-theme", self._open_theme)
        actions.on("names", self._edit_names)
        self.own_themes = remembered_themes()
        self.deployment_menu = QMenu("&Deployment Map", window)
        self._maps = QActionGroup(self)
        for name, plan in deployment_maps().items():
            action = self.deployment_menu.addAction(plan.name)
            action.setCheckable(True)
            action.setObjectName(name)
            action.triggered.connect(partial(self._deploy, name))
            self._maps.addAction(action)
        self.deployment_menu.aboutToShow.connect(self._show_map)

    @property
    def _layout(self) -> Layout:
        return self._document.committed

    def generate(self, seed: int | None) -> None:
        if not may_replace(self._window, self._layout, self._document.is_modified):
            return
        seed = checked_seed(seed)
        if not needs_search(self._layout):
            self._document.roll_anew("generate", partial(play.start, self._layout, seed))
            return
        search = partial(fair_board, self._layout, seed)
        if found := wait_for(self._window, "Laying out a fair board…", [search]):
            self._document.roll_anew("generate", lambda: found[0].layout)
            self._document.remarked.emit(outcome(found[0]))

    def set_rules(self, name: str) -> None:
        if name != self._layout.rules:
            change = partial(play.under_rules, self._layout, name)
            self._change("change the rules", change, "These rules now check the board.")

    def set_theme(self, theme: str | Theme) -> None:
        if isinstance(theme, Theme):
            remember_theme(theme)
            self.own_themes = remembered_themes()
        if theme != self._layout.theme:
            change = partial(self._layout.but, theme=theme)
            self._change("change the theme", change, "The mat and the palette have changed.")

    def set_table(self, table: Table | None) -> None:
        """`None` asks for a size."""
        before = self._layout
        if (size := table or self._ask_size()) and size != before.table:
            change = partial(redeploy, before.but(table=size), before)
            self._change("resize the table", change, "The pieces stay where they were.")

    def _change(self, verb: str, change: Callable[[], Layout], effect: str) -> None:
        if self._document.attempt(verb, change) and self._layout.terrain and self._layout.rules:
            self._document.remarked.emit(f"{effect} Press Generate for a new board.")

    def _deploy(self, name: str, _checked: bool = False) -> None:
        self._document.attempt("change the deployment map", lambda: deploy(self._layout, name))

    def _show_map(self) -> None:
        for action in self._maps.actions():
            action.setChecked(action.objectName() == self._layout.deployment)

    def _ask_size(self) -> Table | None:
        dialog = FormDialog(self._window, "Table size")
        size = QLineEdit(self._layout.table.label.replace("×", " x "))
        size.selectAll()
        dialog.add("Size", size)
        dialog.form.addRow(PlainLabel("For example 5 x 3 ft, 72 x 44 in or 200 x 150 cm."))
        return dialog.answer(lambda: parse_table(size.text(), self._layout.units))

    def _edit_names(self) -> None:
        layout = self._layout
        dialog = FormDialog(self._window, "Title and players")
        texts = (layout.title, *layout.players)
        title, first, second = (QLineEdit(text, maxLength=limits.NAME) for text in texts)
        for label, field in (("Title", title), ("Player 1", first), ("Player 2", second)):
            dialog.add(label, field)

        def renamed() -> Layout:
            return layout.but(title=title.text(), players=(first.text(), second.text()))

        if named := dialog.answer(renamed):
            self._document.edit("change the names", named)

    def _edit_settings(self) -> None:
        from terrain_editor.gui.dialogs.settings import SettingsDialog

        if changed := SettingsDialog(self._window, self._layout).ask():
            self._document.edit("change the settings", changed)

    def _edit_theme(self) -> None:
        from terrain_editor.gui.dialogs.theme_editor import ThemeEditor

        theme = theme_of(self._layout)
        if not isinstance(self._layout.theme, Theme):
            theme = theme.but(name=f"My {theme.name.lower()}")
        if edited := ThemeEditor(self._window, theme).ask():
            self.set_theme(edited)

    def _open_theme(self) -> None:
        if path := file_to_open(self._window, "Open a theme", "Themes (*.toml)"):
            try:
                self.set_theme(read_theme(path))
            except TerrainError as error:
                tell(self._window, str(error))
