"""The inspector reads and edits the selected pieces through this module."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from terrain_editor.editing import arranging
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.model import Kind, Layout, Part, Piece

T = TypeVar("T")


def common_value(values: Iterable[T]) -> T | None:
    """Returns the one value that all of `values` have, or `None` if they differ or there are none."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


@dataclass(frozen=True)
class InspectedPieces:
    """The selected pieces as the inspector's sections see them. Each of its edits is one undo step."""

    document: Document
    layout: Layout
    pieces: list[Piece]
    part: int | None
    """The index of the chosen part of a single piece, or `None` for the main parts of all."""
    choose_part: Callable[[int | None], None]
    edit_points: Callable[[Piece, int], None]
    """Takes up the tool that reshapes one part of a piece."""

    @property
    def only_piece(self) -> Piece | None:
        """Returns the piece, if just one is selected."""
        return self.pieces[0] if len(self.pieces) == 1 else None

    @property
    def is_scenery(self) -> bool:
        return all(piece.kind is Kind.DECORATION for piece in self.pieces)

    @property
    def parts(self) -> list[Part]:
        """Returns the parts that the inspector is about: the chosen one, or else the main parts of
        every piece.
        """
        return [
            part
            for piece in self.pieces
            for index, part in enumerate(piece.parts)
            if self._includes_part(piece, index)
        ]

    def change(self, verb: str, change: Callable[[Piece], Piece]) -> None:
        """Applies `change` to each piece, as an undo step named `verb`."""
        self.document.try_edit(verb, lambda: self.layout.with_pieces(map(change, self.pieces)))

    def change_unlocked(self, verb: str, change: Callable[[Piece], Piece]) -> None:
        """Applies `change` to each piece that is not locked, as an undo step named `verb`."""
        layout = self.layout
        ids = [piece.id for piece in self.pieces]
        self.document.try_edit(
            verb,
            lambda: layout.with_pieces(map(change, arranging.require_movable_pieces(layout, ids))),
        )

    def set(self, field: str, value: object) -> None:
        """Sets a field of every piece."""
        self.change(f"change the {field}", lambda piece: piece.but(**{field: value}))

    def change_parts(self, verb: str, change: Callable[[Part], Part]) -> None:
        """Applies `change` to each of `parts`, as an undo step named `verb`."""

        def changed(piece: Piece) -> Piece:
            """Returns the piece with `change` applied to those of its parts that are being inspected."""
            parts = (
                change(part) if self._includes_part(piece, index) else part
                for index, part in enumerate(piece.parts)
            )
            return piece.but(parts=tuple(parts))

        self.change(verb, changed)

    def set_on_parts(self, field: str, value: object) -> None:
        """Sets a field of each of `parts`."""
        self.change_parts(f"change the {field}", lambda part: part.but(**{field: value}))

    def _includes_part(self, piece: Piece, index: int) -> bool:
        """Returns whether the piece's part with this index is one of `parts`."""
        if self.part is not None:
            return index == self.part
        part = piece.parts[index]
        return index == 0 or (part.kind is piece.kind and not part.attached)
