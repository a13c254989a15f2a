"""The quick tests by which the actions on a selection follow the document."""

from terrain_editor.editing.loose_parts import loose_parts_of
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.model import Kind
from terrain_editor.model.pieces.terrain import DEVICES, LANDSCAPE


def has_selection(document: Document) -> bool:
    return bool(document.selection)


def has_selected_pieces(document: Document) -> bool:
    """Returns whether any terrain is selected, as opposed to models or notes alone."""
    return bool(document.selection and document.selected)


def can_change(document: Document) -> bool:
    """Returns whether anything is selected that can be changed into another sort of piece."""
    kinds = {piece.kind for piece in document.selected} - DEVICES - {Kind.OBJECTIVE}
    return bool(kinds) and not document.feature


def can_roll_again(document: Document) -> bool:
    """Returns whether whole pieces are selected, all of a sort that the dice give."""
    kinds = {piece.kind for piece in document.selected}
    return bool(kinds) and kinds <= LANDSCAPE and not (document.feature or document.loose_part)


def can_open(document: Document) -> bool:
    """Returns whether the selection is one piece, or one group."""
    return len(document.selected) == 1 or _is_one_group(document)


def can_group(document: Document) -> bool:
    return len(document.selected) > 1 and not _is_one_group(document)


def can_ungroup(document: Document) -> bool:
    """Returns whether a group or a whole piece of several parts is selected."""
    pieces = document.selected if document.part is None else []
    return any(piece.group or loose_parts_of(piece) for piece in pieces)


def open_text(document: Document) -> str:
    """Returns the text of the action that goes into the selection, or else edits its outline."""
    pieces = document.selected
    is_hamlet = len(pieces) == 1 and document.part is None and loose_parts_of(pieces[0])
    return "&Edit Its Parts" if len(pieces) > 1 or is_hamlet else "R&eshape"


def lock_text(document: Document) -> str:
    return "Unloc&k" if _is_all_locked(document) else "Loc&k"


def lock_icon(document: Document) -> str:
    return "lock-open-variant-outline" if _is_all_locked(document) else "lock-outline"


def _is_all_locked(document: Document) -> bool:
    selected = [thing for thing in document.layout.things if thing.id in document.selection]
    return bool(selected) and all(thing.locked for thing in selected)


def _is_one_group(document: Document) -> bool:
    groups = {piece.group for piece in document.selected}
    return len(groups) == 1 and "" not in groups
