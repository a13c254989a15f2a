"""The open layout, and what is selected in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.gui.work import Work
from terrain_editor.model.editing import with_groups
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.symmetry import followed
from terrain_editor.model.wording import slug
from terrain_editor.rules import registry
from terrain_editor.rules.findings import Finding


class Document(Work):
    changed = Signal()
    """`layout` is another, if only for one frame of a gesture."""
    settled = Signal()
    """`committed` is another: after an edit, an undo or opening a file."""
    renewed = Signal()
    """It is another board, whose pieces have nothing to do with the last one's."""
    replaced = Signal()
    """It is other work, with a history of its own."""
    selection_changed = Signal()
    noun = "board"

    def __init__(self, layout: Layout, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.committed = layout
        self.layout = layout
        """What is shown: `committed`, or a gesture's preview of the next."""
        self.selection: frozenset[str] = frozenset()
        self._checked: tuple[Layout, list[Finding]] | None = None

    @property
    def findings(self) -> list[Finding]:
        if not self._checked or self._checked[0] is not self.layout:
            self._checked = self.layout, registry.check(self.layout)
        return self._checked[1]

    @property
    def selected(self) -> list[Piece]:
        return [piece for piece in self.layout.pieces if piece.id in self.selection]

    @property
    def file_stem(self) -> str:
        seed = self.committed.game.seed
        unnamed = "board" if seed is None else f"board-{seed}"
        return self.path.stem if self.path else slug(self.committed.title)[:60] or unnamed

    def to_bytes(self) -> bytes:
        return layout_to_bytes(self.committed)

    def edit(self, text: str, layout: Layout) -> None:
        """Makes `layout` the document's, as one undo step; none if nothing differs."""
        layout = self._with_twins(layout)
        if layout == self.committed:
            self.preview(None)
        else:
            self._step(text, partial(self._commit, self.committed), partial(self._commit, layout))

    def attempt(self, text: str, change: Callable[[], Layout]) -> bool:
        """An edit that may be refused, in which case nothing changes and the user is told why."""
        try:
            self.edit(text, change())
        except TerrainError as error:
            self.preview(None)
            self.refused.emit(str(error))
            return False
        return True

    def roll_anew(self, text: str, change: Callable[[], Layout]) -> bool:
        """An edit that makes another board, which Save must not write over the old one's file."""
        try:
            layout = change()
        except TerrainError as error:
            self.refused.emit(str(error))
            return False
        path = self.path if any(piece.locked for piece in layout.pieces) else None
        undo = partial(self._renew, self.committed, self.path)
        self._step(text, undo, partial(self._renew, layout, path))
        return True

    def add(self, text: str, pieces: Sequence[Piece]) -> None:
        """Adds new pieces and selects them."""
        ids = self.committed.fresh_ids(len(pieces))
        if self.attempt(text, lambda: self.committed.adding(*pieces)):
            self.select(ids)

    def preview(self, layout: Layout | None) -> None:
        """Shows `layout` without committing to it. `None` ends the preview."""
        shown = self._with_twins(layout) if layout else self.committed
        if shown is not self.layout:
            self.layout = shown
            self.changed.emit()

    def select(self, ids: Iterable[str]) -> None:
        wanted = frozenset(with_groups(self.layout, ids))
        if wanted != self.selection:
            self.selection = wanted
            self.selection_changed.emit()

    def replace(self, layout: Layout, path: Path | None) -> None:
        """Begins afresh with another layout."""
        self.history.clear()
        self._renew(layout, path)
        self.saved_as(path)
        self.replaced.emit()

    def _renew(self, layout: Layout, path: Path | None) -> None:
        self.path = path
        self.select(())
        self._commit(layout)
        self.renewed.emit()

    def _with_twins(self, layout: Layout) -> Layout:
        """Twins follow edits by hand, but not what the dice do."""
        return followed(self.committed, layout) if layout.game == self.committed.game else layout

    def _commit(self, layout: Layout) -> None:
        self.committed = self.layout = layout
        self.select(self.selection)
        self.settled.emit()
        self.changed.emit()
