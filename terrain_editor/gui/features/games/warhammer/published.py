"""Browses the published tournament layouts."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from terrain_editor.files.exchange.warhammer_40k.published import (
    CREDIT,
    LINK,
    PublishedEntry,
    data_version,
    published_layout,
    published_layouts,
)
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.progress import show_busy
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.gallery import Gallery
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, TerrainError

_OTHER = "Another way to play"


def open_published_layout(editor: Editor) -> None:
    """Lets the user browse the published layouts, and opens the chosen one in place of the board."""
    if layout := PublishedDialog(editor.window).ask():
        editor.open_layout(layout)


def ask_for_layout_id(editor: Editor, parent: QWidget) -> str | None:
    """Lets the user choose a published layout, and returns its id, or `None` if they cancel."""
    return PublishedDialog(parent, "Choose").ask_for_id()


class PublishedDialog(FormDialog):
    """Shows the published layouts for two players' dispositions, for the user to choose one."""

    def __init__(self, parent: QWidget, confirm: str = "Open") -> None:
        """Loads the published layouts, and builds their gallery under a chooser for each disposition."""
        super().__init__(parent, "Published layouts", confirm)
        with show_busy(parent.window(), "Loading the layouts…"):
            self._all = self._shown = published_layouts()
        names = sorted({name for entry in self._all for name in entry.dispositions})
        options = [(name, name) for name in names]
        others = [("", _OTHER)] if any(not entry.dispositions for entry in self._all) else []
        first = next(iter(names), "")
        self._yours = Chooser[str]("Your disposition", self._show_matches).offer(
            options + others, first
        )
        self._theirs = Chooser[str]("Opponent's disposition", self._show_matches).offer(
            options, first
        )
        players = QHBoxLayout()
        for chooser in (self._yours, self._theirs):
            players.addWidget(PlainLabel(chooser.accessibleName(), wrap=False))
            players.addWidget(chooser)
            players.addSpacing(12)
        players.addStretch()
        self.gallery = Gallery("Layouts", 330)
        self.gallery.itemDoubleClicked.connect(self.buttons.accepted)
        source = (
            f'<a href="{LINK}">{CREDIT}</a> ({data_version()}). '
            "Layouts get revised: check yours against your event's pack."
        )
        self.form.addRow(PlainLabel("Warhammer 40,000, 11th edition", bold=True))
        self.form.addRow(players)
        self.form.addRow(self.gallery)
        self.form.addRow(QLabel(source, openExternalLinks=True))
        self._show_matches()
        self.gallery.setMinimumHeight(self.gallery.gridSize().height() + 8)
        self.resize(1090, self.minimumSizeHint().height())

    def ask(self) -> Layout | None:
        """Shows the dialog, and returns the chosen layout, or `None` if the user cancels."""
        return self.run_until_valid(lambda: published_layout(self._chosen_id()))

    def ask_for_id(self) -> str | None:
        """Shows the dialog, and returns the chosen layout's id, or `None` if the user cancels."""
        return self.run_until_valid(self._chosen_id)

    def _show_matches(self, _: str = "") -> None:
        """Fills the gallery with the layouts for the two dispositions that are chosen."""
        self._theirs.setEnabled(bool(self._yours.value))
        wanted = {self._yours.value, self._theirs.value} if self._yours.value else set()
        matching = (entry for entry in self._all if set(entry.dispositions) == wanted)
        self._shown = sorted(matching, key=lambda entry: entry.letter)
        self.gallery.show_boards(
            [(_caption(entry), partial(published_layout, entry.id)) for entry in self._shown]
        )
        self.show_problem("" if self._shown else "There is no layout for those two dispositions.")

    def _chosen_id(self) -> str:
        """Returns the id of the layout that is chosen, or raises `TerrainError` if none is on show."""
        if not self._shown:
            raise TerrainError("Choose a layout first.")
        return self._shown[self.gallery.currentRow()].id


def _caption(listed: PublishedEntry) -> str:
    """Returns the text under a layout's thumbnail: its letter or name, and its deployment."""
    name = f"Layout {listed.letter}" if listed.dispositions and listed.letter else listed.name
    return f"{name}\n{listed.deployment}"
