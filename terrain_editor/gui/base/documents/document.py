"""The open layout, and what is selected in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Signal

from terrain_editor.editing.arranging import carried, with_groups
from terrain_editor.editing.features import Feature, features_of
from terrain_editor.editing.symmetry import followed
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.gui.base.documents.base import BaseDocument
from terrain_editor.gui.base.documents.file import File
from terrain_editor.model import Game, Kind, Layout, Model, Piece, TerrainError, Thing
from terrain_editor.model.base.english import slug
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rules.play.hand_edits import with_edit_logged
from terrain_editor.rulesets import new_board, playing, registry

_SYMMETRIES = {
    "none": "off",
    "turn": "180°",
    "north-south": "mirrored north and south",
    "west-east": "mirrored west and east",
}
_REPEATED = ("nudge", "turn")  # Edits that a held key makes many of.


class _Board(NamedTuple):
    """One of the boards in the undo history."""

    number: int
    """Higher for each that is generated."""
    pieces: tuple[Piece, ...]
    """As it was opened or generated."""
    leftovers: new_board.Leftovers
    """What it has only from games that it was in before."""


class _Saved(NamedTuple):
    """What the document's file holds."""

    number: int
    layout: Layout


class Document(BaseDocument):
    changed = Signal()
    """`layout` is another, if only for one frame of a gesture."""
    settled = Signal()
    """`committed` is another: after an edit, an undo or opening a file."""
    renewed = Signal()
    """It is another board, whose pieces have nothing to do with the last one's."""
    replaced = Signal()
    """It is other work, with a history of its own."""
    selection_changed = Signal()
    part_changed = Signal()
    planning_changed = Signal()
    noun = "board"

    def __init__(self, layout: Layout, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.committed = layout
        self.layout = layout
        """What is shown: `committed`, or a gesture's preview of the next."""
        self.selection: frozenset[str] = frozenset()
        self.part: int | None = None
        """Which part of a single selected piece, if not the whole."""
        self.is_planning = False
        """While it is, the terrain is locked and models can be selected."""
        self._checked: tuple[Layout, list[Finding]] | None = None
        self._board = _Board(0, layout.pieces, {})
        self._saved = _Saved(0, layout)
        self._numbers = count(1)

    @property
    def for_new_board(self) -> Layout:
        """What the next board starts from."""
        return new_board.fit_to_game(self.committed, self._board.leftovers)

    @property
    def blank(self) -> Layout:
        """What File > New gives."""
        return new_board.blank_board(self.committed, self._board.leftovers)

    @property
    def findings(self) -> list[Finding]:
        layout = self.committed if self.is_planning else self.layout
        if not self._checked or self._checked[0] is not layout:
            self._checked = layout, registry.check(layout)
        return self._checked[1]

    @property
    def selected(self) -> list[Piece]:
        return [piece for piece in self.layout.pieces if piece.id in self.selection]

    @property
    def selected_models(self) -> list[Model]:
        return [model for model in self.layout.models if model.id in self.selection]

    @property
    def within_reach(self) -> list[Thing]:
        """What can be selected now."""
        layout = self.layout
        return [*(layout.models if self.is_planning else layout.pieces), *layout.shown_notes]

    @property
    def feature(self) -> Feature | None:
        """The selected part, if it stands on an area."""
        pieces = self.selected if self.part else []
        features = (each for piece in pieces for each in features_of(piece))
        return next((each for each in features if each.index == self.part), None)

    @property
    def own_file(self) -> File | None:
        return self.file if self._board.number <= self._saved.number else None

    @property
    def unsaved_pieces(self) -> list[Piece]:
        """Those that a new board would drop, and no file holds."""
        loose = [p for p in self.committed.pieces if not p.locked and p.kind is not Kind.OBJECTIVE]
        return _not_among(self._saved.layout.pieces, loose) if self.is_modified else []

    @property
    def unsaved_handiwork(self) -> list[Piece]:
        """Of those, the ones that were put down or changed since the board was generated."""
        return _not_among(self._board.pieces, self.unsaved_pieces)

    @property
    def has_unsaved_plans(self) -> bool:
        """Whether a new board would drop plans or notes of the user's that no file holds."""
        dropped = new_board.plans_and_notes(self.committed)
        return self.is_modified and not dropped <= new_board.plans_and_notes(self._saved.layout)

    @property
    def file_stem(self) -> str:
        seed = self.committed.progress.seed
        unnamed = "board" if seed is None else f"board-{seed}"
        file = self.own_file
        return file.path.stem if file else slug(self.committed.title)[:60] or unnamed

    def to_bytes(self) -> bytes:
        return layout_to_bytes(self.committed)

    def edit(self, text: str, layout: Layout) -> None:
        """Makes `layout` the document's, as one undo step; none if nothing differs."""
        if self._is_locked_against(layout):
            return
        logged = with_edit_logged(self.committed, layout, text in _REPEATED)
        layout = self._with_twins(layout)
        if logged.progress is not layout.progress:
            layout = layout.but(progress=logged.progress)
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

    def change_setup(self, text: str, change: Callable[[], Layout], effect: str) -> None:
        """Attempts an edit that matters most to the next board, and tells the user its `effect`."""
        if self.attempt(text, change) and self.committed.terrain and self.committed.rules:
            self.remarked.emit(f"{effect} Press Generate for a new board.")

    def change_game(self, game: str | Game) -> bool:
        """Makes the same pieces play by another game, as one undo step."""
        if game == self.committed.game:
            return True
        try:
            layout = playing.under_game(self.committed, game)
            leftovers = new_board.find_leftovers(self.committed, layout, self._board.leftovers)
            if not layout.terrain:
                layout = new_board.fit_empty_table(layout, leftovers)
        except TerrainError as error:
            self.refused.emit(str(error))
            return False
        if self._is_locked_against(layout):
            return False
        by_hand = {piece.id for piece in self.unsaved_handiwork}
        rolled = tuple(piece for piece in layout.pieces if piece.id not in by_hand)
        self._step(
            "change the game",
            partial(self._convert, self.committed, self._board),
            partial(self._convert, layout, _Board(self._board.number, rolled, leftovers)),
        )
        return True

    def adopt(self, aspect: Literal["table", "map"]) -> None:
        """Notes that the user has chosen the table or the map that an earlier game had left."""
        others = {name: value for name, value in self._board.leftovers.items() if name != aspect}
        self._board = self._board._replace(leftovers=others)

    def roll_anew(self, text: str, change: Callable[[], Layout], remark: str = "") -> bool:
        """An edit that makes another board, which Save must not write over the old one's file."""
        try:
            layout = change()
        except TerrainError as error:
            self.refused.emit(str(error))
            return False
        if self._is_locked_against(layout):
            return False
        if layout.symmetry != self.committed.symmetry:
            remark = f"{symmetry_note(layout)} {remark}".strip()
        undo = partial(self._renew, self.committed, self._board)
        board = _Board(next(self._numbers), layout.pieces, {})
        self._step(text, undo, partial(self._renew, layout, board))
        if remark:
            self.remarked.emit(remark)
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
        wanted = frozenset(with_groups(self.layout, ids) & {e.id for e in self.within_reach})
        if wanted != self.selection:
            self.selection, self.part = wanted, None
            self.selection_changed.emit()

    def set_planning(self, is_planning: bool) -> None:
        if is_planning != self.is_planning:
            self.preview(None)
            self.is_planning = is_planning
            self.select(())
            self.planning_changed.emit()

    def select_part(self, index: int | None) -> None:
        self.part = index if len(self.selection) == 1 else None
        self.part_changed.emit()

    def edit_feature(self, text: str, change: Callable[[Feature], Piece]) -> None:
        self.preview(None)
        if feature := self.feature:
            self.attempt(text, lambda: self.committed.with_pieces([change(feature)]))

    def add_feature(self, make: Callable[[], Feature]) -> None:
        """Adds it and selects it."""
        if self.attempt("add a feature", lambda: self.committed.with_pieces([make().piece])):
            self.select_part(make().index)

    def replace(self, layout: Layout, file: File | None) -> None:
        """Begins afresh with another layout."""
        self.history.clear()
        self._renew(layout, _Board(0, layout.pieces, {}))
        self.saved_as(file)
        self.set_planning(bool(layout.models) and not layout.progress.pending)
        self.replaced.emit()

    def saved_as(self, file: File | None) -> None:
        self._saved = _Saved(self._board.number, self.committed)
        super().saved_as(file)

    def mark_unsaved(self) -> None:
        self._board, self._saved = _Board(0, (), {}), _Saved(0, Layout())
        super().mark_unsaved()

    def _is_locked_against(self, layout: Layout) -> bool:
        if is_refused := self.is_planning and layout.pieces != self.committed.pieces:
            self.preview(None)
            self.refused.emit("The terrain is locked while you plan. F8 goes back to it.")
        return is_refused

    def _convert(self, layout: Layout, board: _Board) -> None:
        self._board = board
        self._commit(layout)

    def _renew(self, layout: Layout, board: _Board) -> None:
        self._board = board
        self.select(())
        self._commit(layout)
        self.renewed.emit()

    def _with_twins(self, layout: Layout) -> Layout:
        """Twins, and what stands on a piece, follow edits by hand, but not what the dice do."""
        return (
            followed(self.committed, carried(self.committed, layout))
            if layout.progress == self.committed.progress and not self.is_planning
            else layout
        )

    def _commit(self, layout: Layout) -> None:
        counts = [len(piece.parts) for piece in self.selected]
        self.committed = self.layout = layout
        if counts != [len(piece.parts) for piece in self.selected]:
            self.part = None  # The index would now mean another.
        self.select(self.selection)
        self.settled.emit()
        self.changed.emit()


def symmetry_note(layout: Layout) -> str:
    return f"Symmetry is {_SYMMETRIES[layout.symmetry]} on the new board."


def _not_among(known: Iterable[Piece], pieces: Iterable[Piece]) -> list[Piece]:
    """Pairing twins does not make a piece another."""
    old = {piece.id: piece.but(twin="") for piece in known}
    return [piece for piece in pieces if old.get(piece.id) != piece.but(twin="")]
