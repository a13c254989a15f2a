"""Commands that shape the whole board: generating it, and its scenery, table, rules, theme and zones."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from terrain_editor.api.boards import checked_seed, roll_board
from terrain_editor.files.reading import notes_on_text_file
from terrain_editor.files.stored.theme_file import read_theme
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.dialogs.files import file_to_open
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import tell
from terrain_editor.gui.base.dialogs.progress import wait_for
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.remembering import Remembered
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.storage.stores import stored_themes
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text
from terrain_editor.library.deployment import deploy, maps_of, redeploy, usual_maps
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Layout, Table, TerrainError, Theme
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shortened
from terrain_editor.model.table import parse_table
from terrain_editor.placement.scenery.scenery import scenery_added, without_scenery
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.playing import needs_search, takes_long
from terrain_editor.search.fair import fair_board
from terrain_editor.search.verdict import outcome


class BoardCommands(QObject):
    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        actions.on("table-size", partial(self.set_table, None))
        actions.on("settings", self._edit_settings)
        actions.on("edit-theme", self._edit_theme)
        actions.on("open-theme", self._open_theme)
        actions.on("names", self._edit_names)
        actions.on("scenery-add", self._add_scenery)
        actions.on("scenery-clear", self._clear_scenery)
        self.own_themes = Remembered(document, stored_themes())
        self.deployment_menu = QMenu("&Deployment Map", window)
        self._maps = QActionGroup(self)
        self.deployment_menu.aboutToShow.connect(self._list_maps)
        self._list_maps()

    @property
    def _layout(self) -> Layout:
        return self._document.committed

    def generate(self, seed: int | None) -> None:
        if not may_generate(self._window, self._document):
            return
        seed, layout = checked_seed(seed), self._document.for_new_board
        if not takes_long(layout):
            self._document.roll_anew("generate", partial(playing.generated, layout, seed))
        elif needs_search(layout):
            search = partial(fair_board, layout, seed)
            if found := wait_for(self._window, "Laying out a fair board…", [search]):
                self._document.roll_anew("generate", lambda: found[0].layout, outcome(found[0]))
        else:
            roll = partial(roll_board, layout, seed, False)
            if rolled := wait_for(self._window, "Rolling a board for this large table…", [roll]):
                self._document.roll_anew("generate", lambda: rolled[0][0])

    def set_rules(self, name: str) -> None:
        if name != self._layout.rules:
            change = partial(playing.under_rules, self._layout, name)
            self._change("change the rules", change, "These rules now check the board.")
        last_choices.note_rules(self._layout.rules)

    def set_theme(self, theme: str | Theme) -> bool:
        if theme != self._layout.theme:
            change = partial(self._layout.but, theme=theme)
            self._change("change the theme", change, "The mat and the palette have changed.")
        last_choices.note_theme(self._layout.theme)
        return theme == self._layout.theme

    def set_table(self, table: Table | None) -> None:
        """`None` asks for a size."""
        before = self._layout
        if (size := table or self._ask_size()) and size != before.table:
            change = partial(redeploy, before.but(table=size), before)
            self._change("resize the table", change, "The pieces stay where they were.")
        if size:
            self._document.adopt("table")
            last_choices.note_table(self._layout.table)

    def _add_scenery(self) -> None:
        if self._layout.progress.pending:
            self._document.refused.emit("Scenery comes last. Finish or stop the placement first.")
        else:
            self._document.attempt("add scenery", partial(scenery_added, self._layout))

    def _clear_scenery(self) -> None:
        cleared = without_scenery(self._layout)
        if cleared == self._layout:
            self._document.refused.emit("This board has no unlocked scenery to clear.")
        else:
            self._document.edit("clear the scenery", cleared)

    def _change(self, verb: str, change: Callable[[], Layout], effect: str) -> None:
        if self._document.attempt(verb, change) and self._layout.terrain and self._layout.rules:
            self._document.remarked.emit(f"{effect} Press Generate for a new board.")

    def _deploy(self, name: str, _checked: bool = False) -> None:
        self._document.attempt("change the deployment map", lambda: deploy(self._layout, name))
        self._document.adopt("map")

    def _list_maps(self) -> None:
        """The game's own, and the one that the board has."""
        layout, menu = self._layout, self.deployment_menu
        menu.clear()
        maps = maps_of(layout)
        for name in dict.fromkeys((*usual_maps(layout), *maps.keys() & {layout.deployment})):
            action = menu.addAction(button_text(shortened(maps[name].name)))
            action.setCheckable(True)
            action.setChecked(name == layout.deployment)
            action.triggered.connect(partial(self._deploy, name))
            self._maps.addAction(action)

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
        from terrain_editor.gui.features.placement.settings import SettingsDialog

        if changed := SettingsDialog(self._window, self._layout).ask():
            self._document.edit("change the settings", changed)

    def _edit_theme(self) -> None:
        from terrain_editor.gui.features.games.theme_editor import ThemeEditor

        old = self._layout.theme if isinstance(self._layout.theme, Theme) else None
        theme = theme_of(self._layout)
        start = old or theme.but(name=f"My {theme.name.lower()}")
        if edited := ThemeEditor(self._window, start).ask():
            self.own_themes.keep(edited, old, self.set_theme)

    def _open_theme(self) -> None:
        if path := file_to_open(self._window, "Open a theme", "Themes (*.toml)"):
            try:
                self.own_themes.keep(read_theme(path), None, self.set_theme)
                for note in notes_on_text_file(path):
                    tell(self._window, f"{path.name}: {note}")
            except TerrainError as error:
                tell(self._window, str(error))
