"""The open board."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import count
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from terrain_editor.editing.arranging import carry_stacked_pieces
from terrain_editor.editing.features import PieceFeature
from terrain_editor.editing.loose_parts import follow_part
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.gui.base.dialogs.progress import show_progress
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.documents.selecting import SelectingDocument
from terrain_editor.model import Game, Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.english import slug
from terrain_editor.model.collection import Collections
from terrain_editor.placement.upkeep.keeper import SceneryKeeper
from terrain_editor.rules.checks.blame import Breach, MoveOrder, list_breaches, number_moves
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


class _BoardRecord(NamedTuple):
    """One of the boards in the undo history."""

    number: int
    """Rises with each board that is generated."""
    pieces: tuple[Piece, ...]
    """Its pieces as it was opened or generated, before any work by hand."""
    leftovers: new_board.Leftovers
    """What it has only from games that it was in before."""
    is_rolled: bool = False
    """Whether it was generated in this window, and not opened."""
    moves: MoveOrder = MappingProxyType({})
    """Which of its pieces were moved last, and so answer for any breach."""


class _SavedState(NamedTuple):
    """What the document's file holds."""

    number: int
    layout: Layout


class Lender(Protocol):
    """Other work that the open board is a part of, and that has a say in how it changes."""

    def find_objection(self, layout: Layout) -> str:
        """Returns why the board may not become `layout`, or "" if it may."""

    def may_replace_board(self) -> bool:
        """Returns whether a new board may take this one's place. It tells or asks the user."""


class Document(SelectingDocument):
    """The open board, with its undo history, its selection, and the preview of any drag."""

    changed = Signal()
    """`layout` has changed, if only for one frame of a gesture."""
    settled = Signal()
    """`committed` has changed: after an edit, an undo or opening a file."""
    renewed = Signal()
    """Another board has come, whose pieces have nothing to do with the last one's."""
    replaced = Signal()
    """Other work has been opened, with an undo history of its own."""
    declined = Signal()
    """An edit has been turned down, so a control may show a value that the board does not have."""
    planning_changed = Signal()
    noun = "board"

    def __init__(self, layout: Layout, parent: QObject | None = None) -> None:
        """Opens `layout` as the board, counted as saved, with nothing selected and planning off."""
        super().__init__(layout, parent)
        self.committed = layout
        self._previewed = layout
        """A gesture's own part of `layout`, before anything followed it."""
        self._judged = layout
        """`layout` as the rules see it: without the scenery that a gesture only carries along."""
        self._scenery = SceneryKeeper()
        self._checked: tuple[Layout, list[Finding]] | None = None
        self._board = _BoardRecord(0, layout.pieces, {}, layout.progress.seed is not None)
        self._saved = _SavedState(0, layout)
        self._numbers = count(1)
        self.lender: Lender | None = None

    @property
    def layout_for_new_board(self) -> Layout:
        """Returns the layout to generate from: this one, with the table and map that its game should have."""
        return self.fit_to_game(self.committed)

    def fit_to_game(self, layout: Layout) -> Layout:
        """Returns an edit of this board without what it has only from games that it was in before."""
        return new_board.fit_to_game(layout, self._board.leftovers)

    @property
    def is_untouched(self) -> bool:
        """Returns whether the board is just as Generate left it, so that rolling another loses nothing."""
        layout, board = self.committed, self._board
        is_played = layout.progress.people or layout.progress.has_battle or layout.models
        has_work = (
            self.own_file
            or new_board.collect_plans_and_notes(layout)
            or layout.underlay
            or layout.mat
        )
        is_as_rolled = (
            board.is_rolled and layout.rules and layout.terrain and layout.pieces == board.pieces
        )
        return bool(is_as_rolled and not is_played and not has_work)

    def blank_board(self, owned: Collections) -> Layout:
        """Returns an empty table for the same game, as File > New gives a user with these collections."""
        return new_board.blank_board(self.committed, self._board.leftovers, owned)

    @property
    def findings(self) -> list[Finding]:
        """Returns what the rules find wrong with the board on show. Each layout is checked only once."""
        layout = self.committed if self.is_planning else self._judged
        if not self._checked or self._checked[0] is not layout:
            self._checked = layout, registry.check(layout)
        return self._checked[1]

    @property
    def move_order(self) -> MoveOrder:
        """Returns which pieces of the board on show were moved last. That is undone, but not saved."""
        order = self._board.moves
        return {**order, **number_moves(order, self.committed, self._previewed, self.layout)}

    @property
    def breaches(self) -> list[Breach]:
        """Returns the open findings about pieces, by the piece that answers for each."""
        return list_breaches(self.layout, self.findings, self.move_order)

    @property
    def own_file(self) -> FileRecord | None:
        return self.file if self._board.number <= self._saved.number else None

    @property
    def unsaved_pieces(self) -> list[Piece]:
        """Returns the pieces that a new board would drop, and that no file holds."""
        loose = [
            piece
            for piece in self.committed.pieces
            if not piece.locked and piece.kind is not Kind.OBJECTIVE
        ]
        return _new_or_changed(self._saved.layout.pieces, loose) if self.is_modified else []

    @property
    def unsaved_hand_edits(self) -> list[Piece]:
        """Returns the unsaved pieces that the user has put down or changed since the board was generated."""
        return _new_or_changed(self._board.pieces, self.unsaved_pieces)

    @property
    def has_unsaved_plans(self) -> bool:
        """Returns whether a new board would drop plans or notes of the user's that no file holds."""
        dropped = new_board.collect_plans_and_notes(self.committed)
        return self.is_modified and not dropped <= new_board.collect_plans_and_notes(
            self._saved.layout
        )

    @property
    def file_stem(self) -> str:
        """Returns the name of the board's file without its suffix, or one made from its title or seed."""
        seed = self.committed.progress.seed
        unnamed = "board" if seed is None else f"board-{seed}"
        file = self.own_file
        return file.path.stem if file else slug(self.committed.title)[:60] or unnamed

    def to_bytes(self) -> bytes:
        return layout_to_bytes(self.committed)

    def edit(self, text: str, layout: Layout) -> None:
        """Makes `layout` the board, as one undo step named `text`, or none if nothing differs.
        Twins and scenery follow.
        """
        if self._refuse_if_locked(layout):
            return
        logged = with_edit_logged(self.committed, layout, text in _REPEATED)
        by_hand, layout = layout, self._with_twins(layout)
        layout = self._scenery.follow(self.committed, layout)
        if logged.progress is not layout.progress:
            layout = layout.but(progress=logged.progress)
        if layout == self.committed:
            self.preview(None)
        else:
            moves = number_moves(self._board.moves, self.committed, by_hand, layout)
            earlier = {piece_id: self._board.moves.get(piece_id, 0) for piece_id in moves}
            undo = partial(self._commit_edit, self.committed, earlier)
            self._push_undo_step(text, undo, partial(self._commit_edit, layout, moves))
            if self._scenery.remark:
                self.remarked.emit(self._scenery.remark)

    def try_edit(self, text: str, change: Callable[[], Layout]) -> bool:
        """Edits the board to what `change` returns, and returns True; or tells the user its
        `TerrainError`, or why it is refused.
        """
        try:
            if self._refuse_if_locked(layout := self._work_out(change)):
                return False
            self.edit(text, layout)
        except TerrainError as error:
            self.preview(None)
            self.refused.emit(str(error))
            return False
        return True

    def _work_out(self, change: Callable[[], Layout]) -> Layout:
        """Returns what `change` does. If that is slow, the user sees its progress and may cancel."""
        window = self.parent()
        with show_progress(window if isinstance(window, QWidget) else None, "Changing the board…"):
            return change()

    def change_setup(self, text: str, change: Callable[[], Layout], effect: str) -> None:
        """Attempts an edit that matters most to the next board, and tells the user its `effect`."""
        if self.try_edit(text, change) and self.committed.terrain and self.committed.rules:
            self.remarked.emit(f"{effect} Press Generate for a new board.")

    def change_game(
        self,
        game: str | Game,
        adjust: Callable[[Layout], Layout] = lambda layout: layout,
        kept: Collection[str] = (),
    ) -> bool:
        """Makes the same pieces play by another game, and then `adjust`s the board, as one undo step.

        The `kept` aspects, such as its map, do not count as the old game's, so the next board has them.
        Returns False if the change is refused.
        """
        if game == self.committed.game:
            return True
        try:
            layout = adjust(playing.switch_game(self.committed, game))
            leftovers = new_board.find_leftovers(self.committed, layout, self._board.leftovers)
            leftovers = {
                name: value
                for name, value in leftovers.items()
                if name not in kept or self._board.leftovers.get(name) == value
            }
            if not layout.terrain:
                layout = new_board.fit_empty_table(layout, leftovers)
        except TerrainError as error:
            self.refused.emit(str(error))
            return False
        if self._refuse_if_locked(layout):
            return False
        by_hand = {piece.id for piece in self.unsaved_hand_edits}
        rolled = tuple(piece for piece in layout.pieces if piece.id not in by_hand)
        self._push_undo_step(
            "change the game",
            partial(self._commit_game_change, self.committed, self._board),
            partial(
                self._commit_game_change,
                layout,
                self._board._replace(pieces=rolled, leftovers=leftovers),
            ),
        )
        return True

    def mark_chosen_by_user(self, aspect: Literal["table", "map"]) -> None:
        """Notes that the user has chosen the table or the map that an earlier game had left."""
        others = {name: value for name, value in self._board.leftovers.items() if name != aspect}
        self._board = self._board._replace(leftovers=others)

    def start_new_board(self, text: str, change: Callable[[], Layout], remark: str = "") -> bool:
        """Puts the new board that `change` returns in this one's place, as one undo step.

        Save will then ask before it writes over the old board's file. Returns False if the change
        is refused, and otherwise shows any `remark`.
        """
        try:
            layout = self._work_out(change)
        except TerrainError as error:
            self.refused.emit(str(error))
            return False
        if self._refuse_if_locked(layout):
            return False
        if layout.symmetry != self.committed.symmetry:
            remark = f"{symmetry_text(layout)} {remark}".strip()
        remark = f"{remark} {playing.describe_shortfalls(layout)}".strip()
        undo = partial(self._commit_new_board, self.committed, self._board)
        board = _BoardRecord(next(self._numbers), layout.pieces, {}, is_rolled=True)
        self._push_undo_step(text, undo, partial(self._commit_new_board, layout, board))
        if remark:
            self.remarked.emit(remark)
        return True

    def add(self, text: str, pieces: Sequence[Piece]) -> None:
        """Adds new pieces, as an undo step named `text`, and selects them."""
        ids = self.committed.fresh_ids(len(pieces))
        if self.try_edit(text, lambda: self.committed.with_added_pieces(*pieces)):
            self.select(ids)

    def preview(self, layout: Layout | None) -> None:
        """Shows `layout` without committing to it. `None` ends the preview."""
        shown = self._with_twins(layout) if layout else self.committed
        if shown is not self._judged:
            self._judged, self._previewed = shown, layout or shown
            self.layout = self._scenery.carry(self.committed, shown)
            self.changed.emit()

    def set_planning(self, is_planning: bool) -> None:
        """Switches between placing armies and editing terrain. A switch clears the selection."""
        if is_planning != self.is_planning:
            self.preview(None)
            self.is_planning = is_planning
            self.select(())
            self.planning_changed.emit()

    def edit_feature(self, text: str, change: Callable[[PieceFeature], Piece]) -> None:
        """Applies `change` to the selected feature, if there is one, as an undo step named `text`."""
        self.preview(None)
        if feature := self.feature:
            self.try_edit(text, lambda: self.committed.with_pieces([change(feature)]))

    def add_feature(self, make: Callable[[], PieceFeature]) -> None:
        """Puts the feature that `make` returns on the board, as one undo step, and selects it."""
        if self.try_edit("add a feature", lambda: self.committed.with_pieces([make().piece])):
            self.select_part(make().index)

    def replace(self, layout: Layout, file: FileRecord | None) -> None:
        """Opens another layout, which `file` holds, and clears the undo history."""
        self.history.clear()
        self._commit_new_board(layout, _BoardRecord(0, layout.pieces, {}))
        self.mark_saved(file)
        self.set_planning(bool(layout.models) and not layout.progress.pending)
        self.replaced.emit()

    def mark_saved(self, file: FileRecord | None) -> None:
        self._saved = _SavedState(self._board.number, self.committed)
        super().mark_saved(file)

    def mark_unsaved(self) -> None:
        self._board, self._saved = _BoardRecord(0, (), {}), _SavedState(0, Layout())
        super().mark_unsaved()

    def _refuse_if_locked(self, layout: Layout) -> bool:
        """Refuses `layout`, and tells the user, if it changes the terrain during planning or if the
        lender objects. Returns whether it did.
        """
        reason = self.lender.find_objection(layout) if self.lender else ""
        if self.is_planning and layout.pieces != self.committed.pieces:
            reason = "The terrain is locked while you plan. F8 goes back to it."
        if reason:
            self.preview(None)
            self.declined.emit()
            self.refused.emit(reason)
        return bool(reason)

    def _commit_edit(self, layout: Layout, moves: MoveOrder) -> None:
        """Commits an edit of the same board, with the places in the order of those that it moves."""
        self._board = self._board._replace(moves={**self._board.moves, **moves})
        self._commit(layout)

    def _commit_game_change(self, layout: Layout, board: _BoardRecord) -> None:
        """Commits the same board under another game, with its record `board`, and keeps the selection."""
        self._board = board
        self._commit(layout)

    def _commit_new_board(self, layout: Layout, board: _BoardRecord) -> None:
        """Commits another board, with its record `board`, and clears the selection."""
        self._board = board
        self.select(())
        self._commit(layout)
        self.renewed.emit()

    def _with_twins(self, layout: Layout) -> Layout:
        """Returns `layout` with twins, and whatever stands on a piece, moved to follow an edit by hand."""
        return (
            sync_twins(self.committed, carry_stacked_pieces(self.committed, layout))
            if layout.progress == self.committed.progress and not self.is_planning
            else layout
        )

    def _commit(self, layout: Layout) -> None:
        """Makes `layout` the board without an undo step, drops what is gone from the selection, and
        signals.
        """
        before = self.selected
        self.committed = self.layout = self._judged = layout
        if self.part is not None:
            after = self.selected
            self.part = follow_part(before[0], after[0], self.part) if before and after else None
        self.select(self.selection)
        self.settled.emit()
        self.changed.emit()


def symmetry_text(layout: Layout) -> str:
    """Returns a sentence that tells the user which symmetry a new board has."""
    return f"Symmetry is {_SYMMETRIES[layout.symmetry]} on the new board."


def _new_or_changed(known: Iterable[Piece], pieces: Iterable[Piece]) -> list[Piece]:
    """Returns those of `pieces` that are new or changed since `known`. A change of twin does not count."""
    old = {piece.id: piece.but(twin="") for piece in known}
    return [piece for piece in pieces if old.get(piece.id) != piece.but(twin="")]
